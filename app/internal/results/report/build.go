package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers"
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
// Without a metric it takes the one that the set's runs agree on, or else the exact IoU.
func Build(
	ctx context.Context, s *results.Set, rules *answers.Baselines, metric refine.Metric, progress guard.Progress,
) (*Report, error) {
	withImages, err := s.AddBaselines(ctx, rules, progress)
	if err != nil {
		return nil, err
	}

	b := &builder{
		Report:  Report{Title: s.Title, Set: s, Metric: cmp.Or(metric, agreedMetric(s), refine.Exact)},
		rows:    where(s.Rows, func(r *results.Row) bool { return !r.FreePlay }),
		answers: where(s.Answers, func(a *results.Answer) bool { return !a.By.FreePlay }),
	}
	if err := b.measureRaster(ctx); err != nil {
		return nil, err
	}

	b.builder = b
	b.cohorts = b.mainCohorts()
	for _, c := range b.cohorts {
		if err := b.addCohort(ctx, c); err != nil {
			return nil, err
		}
	}
	b.addStress()
	b.addOutcomes()
	b.addWarnings()
	b.addNotes(withImages)
	b.addSummary()
	b.colourPlots()
	b.Compare(Comparison{})
	return &b.Report, ctx.Err()
}

// agreedMetric returns the metric of the set's runs, or "" if they differ.
func agreedMetric(s *results.Set) refine.Metric {
	if len(s.Runs) == 0 {
		return ""
	}
	for _, run := range s.Runs {
		if run.Metric != s.Runs[0].Metric {
			return ""
		}
	}
	return s.Runs[0].Metric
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
	for _, smaller := range c.smallerCohorts() {
		c.family.addScores(b, smaller)
	}
	if !c.family.onBoard() {
		return nil
	}
	if err := b.addRefinement(ctx, c); err != nil {
		return err
	}
	return b.addErrors(ctx, c)
}

// add takes in a table unless it is empty.
func (b *builder) add(t Table) {
	if len(t.Rows) == 0 {
		return
	}
	t.Keys = max(t.Keys, 1)
	b.Tables = append(b.Tables, t)
}

func (b *builder) warn(format string, args ...any) {
	b.Warnings = append(b.Warnings, fmt.Sprintf(format, args...))
}

func (b *builder) addWarnings() {
	if n := b.Set.Unfinished; n > 0 {
		b.warn("Not finished: %d answers are still to come. Start the run again, or merge its other shards.", n)
	}
	if n := len(where(b.answers, hasFailed)); n > 0 {
		b.warn("The calls for %d answers failed. They enter no mean; start the run again to retry them.", n)
	}

	// The advice is for runs: a study keeps the items that it froze.
	outdated := where(b.answers, func(a *results.Answer) bool { return a.Outdated && a.Participant == "" })
	if len(outdated) > 0 {
		b.warn("%d answers are to figures that have been corrected since. They are scored against what was shown; "+
			"start the run again to ask the new items.", len(outdated))
	}

	for _, g := range b.Set.AllExcluded {
		b.warn("The people of %s, %s condition, have no row: all who answered are excluded. "+
			"The Study screen says why, under Participants.", g.Study, g.Condition)
	}
}

func (b *builder) addNotes(withImages bool) {
	for _, run := range b.Set.Runs {
		for _, note := range run.Remarks() {
			if !slices.Contains(b.Notes, note) {
				b.Notes = append(b.Notes, note)
			}
		}
	}

	if !withImages {
		const note = "Beyond %d items, the baselines that read the image are shown only if they were run as models."
		b.Notes = append(b.Notes, fmt.Sprintf(note, results.MostForImages))
	}
	b.Notes = append(b.Notes, "Brackets hold 95% intervals, clustered by figure or image, and for people by "+
		"participant too. Each item weighs the same. An unreadable reply counts 0. "+
		"Baselines are fixed rules, not models, and pilots and free play enter no table.")
}
