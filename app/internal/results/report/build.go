package report

import (
	"cmp"
	"context"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/refine"
)

// builder fills a report.
type builder struct {
	Report
	// rows and answers are those that were given under a protocol.
	rows    []*results.Row
	answers []*results.Answer
	cohorts []cohort
	// rasterIoUs is empty unless that is the report's metric.
	rasterIoUs map[*results.Answer]float64
}

// Build adds the baselines to a set and reports on it.
// Without a metric it takes the set's own.
func Build(ctx context.Context, s *results.Set, metric refine.Metric, progress guard.Progress) (*Report, error) {
	withImages, err := s.AddBaselines(ctx, progress)
	if err != nil {
		return nil, err
	}

	b, err := newBuilder(ctx, s, metric)
	if err != nil {
		return nil, err
	}

	for i := range b.cohorts {
		if err := b.cohorts[i].addParts(ctx); err != nil {
			return nil, err
		}
		if err := b.addCohort(ctx, b.cohorts[i]); err != nil {
			return nil, err
		}
	}

	b.addFairTrial()
	b.addStress()
	b.addOutcomes()
	b.addWarnings()
	b.addNotes(withImages)

	b.addSummary()
	b.colourPlots()
	b.Compare(Comparison{})
	return &b.Report, ctx.Err()
}

// newBuilder measures the answers, and sorts them into cohorts.
func newBuilder(ctx context.Context, s *results.Set, metric refine.Metric) (*builder, error) {
	b := &builder{
		Report:  Report{Title: s.Title, Set: s, Metric: cmp.Or(metric, s.Metric)},
		rows:    where(s.Rows, func(r *results.Row) bool { return !r.FreePlay }),
		answers: where(s.Answers, func(a *results.Answer) bool { return !a.By.FreePlay }),
	}
	if err := b.measureRaster(ctx); err != nil {
		return nil, err
	}

	b.builder = b
	b.cohorts = b.mainCohorts()
	return b, nil
}

func (b *builder) measureRaster(ctx context.Context) error {
	if b.Metric != refine.Raster {
		return nil
	}

	placed := where(b.answers, func(a *results.Answer) bool { return a.Item.Kind().OnBoard() })
	var err error
	b.rasterIoUs, err = forEach(ctx, placed, func(a *results.Answer) float64 {
		return b.Metric.Of(a.Item.Truth, a.Pieces)
	})
	return err
}

// forEach works something out for each answer, on every core.
func forEach[T any](
	ctx context.Context, answers []*results.Answer, work func(*results.Answer) T,
) (map[*results.Answer]T, error) {
	values := make([]T, len(answers))
	err := guard.Parallel(ctx, len(answers), func(i int) error {
		values[i] = work(answers[i])
		return nil
	})
	if err != nil {
		return nil, err
	}

	byAnswer := make(map[*results.Answer]T, len(answers))
	for i, a := range answers {
		byAnswer[a] = values[i]
	}
	return byAnswer, nil
}

// value is an answer's score by the report's metric.
func (b *builder) value(a *results.Answer) float64 {
	if v, ok := b.rasterIoUs[a]; ok {
		return v
	}
	if b.Metric == refine.Raster && a.Item.Kind().OnBoard() { // a baseline's, fitted for one table
		return b.Metric.Of(a.Item.Truth, a.Pieces)
	}
	return a.Value
}

func (b *builder) score() measure { return fraction(b.value) }

func (b *builder) metricName() string {
	if b.Metric == refine.Raster {
		return "raster IoU"
	}
	return "IoU"
}

func (b *builder) addCohort(ctx context.Context, c cohort) error {
	if err := ctx.Err(); err != nil {
		return err
	}

	c.family.addScores(b, c)
	for _, part := range c.parts {
		c.family.addScores(b, part)
	}
	if !c.family.onBoard() {
		return nil
	}

	if err := b.addRefinement(ctx, c); err != nil {
		return err
	}
	b.add(b.samplesTable(c))
	b.add(c.movesTable())

	if err := b.addErrors(ctx, c); err != nil {
		return err
	}
	b.add(c.framesTable())
	return b.addDrawn(ctx, c)
}

// add takes in a table unless it is empty.
func (b *builder) add(t Table) {
	if len(t.Rows) == 0 {
		return
	}
	t.Keys = max(t.Keys, 1)
	b.Tables = append(b.Tables, t)
}
