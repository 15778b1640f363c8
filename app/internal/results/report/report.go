// Package report turns results into tables and plots, and writes them as
// Markdown, CSV, LaTeX and HTML.
package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/stats"
)

// Topic groups a report's tables.
type Topic string

// The topics, in a report's order.
const (
	Scores      Topic = "Scores"
	Differences Topic = "Differences"
	Refinement  Topic = "Refinement"
	Stress      Topic = "Stress tests"
	Errors      Topic = "Errors"
	Outcomes    Topic = "Outcomes and cost"
)

// Topics returns the topics.
func Topics() []Topic { return []Topic{Scores, Differences, Refinement, Stress, Errors, Outcomes} }

// Report is all that is said about a set of results.
type Report struct {
	Title string
	// Warnings bear on how the numbers may be used, and Notes say what was assumed or left out.
	Warnings, Notes []string
	Tables          []Table
	Plots           []Plot
	Set             *results.Set
	Metric          refine.Metric
}

// Empty reports whether there is neither a table nor a warning that says why.
func (r *Report) Empty() bool { return len(r.Tables) == 0 && len(r.Warnings) == 0 }

// Table is rows of cells under a head. The first Keys columns name the row.
type Table struct {
	Topic       Topic
	Title, Text string
	Head        []string
	Keys        int
	Rows        [][]Cell
}

// Cell is a number with its interval, or a text.
type Cell struct {
	// Text is the cell without its interval and remark.
	Text string
	// Value is nil for a cell that is only text, and Interval for one that has none.
	Value    *float64
	Interval *[2]float64
	// N counts the answers behind the value, and Failed the calls that gave none.
	N, Failed int
	Remark    string
	// Theirs marks a value that a paper published.
	Theirs bool
	// Answers are those that the cell sums up.
	Answers []*results.Answer
}

func text(s string) Cell { return Cell{Text: s} }

func count(answers []*results.Answer) Cell {
	return Cell{Text: strconv.Itoa(len(answers)), Value: new(float64(len(answers))), Answers: answers}
}

func number(v float64, decimals int) Cell {
	return Cell{Text: strconv.FormatFloat(v, 'f', decimals, 64), Value: &v}
}

var blank = text("–")

// Bounds returns the interval in brackets, or "".
func (c Cell) Bounds() string {
	if c.Interval == nil {
		return ""
	}
	return fmt.Sprintf("[%s, %s]", decimals(c.Interval[0]), decimals(c.Interval[1]))
}

func decimals(v float64) string { return strings.Replace(fmt.Sprintf("%.3f", v), "-0.000", "0.000", 1) }

func (c Cell) String() string {
	s := strings.TrimSpace(c.Text + " " + c.Bounds())
	if c.Remark != "" {
		s += " (" + c.Remark + ")"
	}
	return s
}

// measure gives an answer's value, if it has one.
type measure func(*results.Answer) (float64, bool)

// sample returns the answers that have a value, as they are and as observations.
func sample(answers []*results.Answer, m measure) (valued []*results.Answer, observations []stats.Observation) {
	for _, a := range answers {
		if !a.HasResult() {
			continue
		}
		if v, ok := m(a); ok {
			valued = append(valued, a)
			observations = append(observations, stats.Observation{Value: v, Item: a.Item.Edition, Figure: a.Item.Figure.ID(), Participant: a.Participant})
		}
	}
	return valued, observations
}

// estimate cuts the interval to the range that the value can have.
func estimate(e stats.Estimate, answers []*results.Answer, least, most float64) Cell {
	if e.N == 0 {
		return blank
	}
	c := Cell{Text: decimals(e.Mean), Value: &e.Mean, N: e.N, Answers: answers}
	if low, high, ok := e.Interval(); ok {
		c.Interval = &[2]float64{max(low, least), min(high, most)}
	}
	return c
}

func mean(answers []*results.Answer, m measure, least, most float64) Cell {
	valued, observations := sample(answers, m)
	return estimate(stats.Mean(observations), valued, least, most)
}

func where[T any](all []T, keep func(T) bool) (kept []T) {
	for _, one := range all {
		if keep(one) {
			kept = append(kept, one)
		}
	}
	return kept
}

// builder fills a report.
type builder struct {
	Report
	ctx     context.Context
	failure error
	// values has each answer's score by the report's metric.
	values map[*results.Answer]float64
	rows   []*results.Row
}

func (b *builder) value(a *results.Answer) (float64, bool) {
	if v, ok := b.values[a]; ok {
		return v, true
	}
	return a.Value, true
}

func (b *builder) metricName() string {
	if b.Metric == refine.Raster {
		return "raster IoU"
	}
	return "IoU"
}

// Build adds the baselines to a set and reports on it. Without a metric it takes the one that the set's runs agree on, or else the exact IoU.
func Build(ctx context.Context, s *results.Set, rules *answers.Baselines, metric refine.Metric, progress guard.Progress) (*Report, error) {
	withImages, err := s.AddBaselines(ctx, rules, progress)
	if err != nil {
		return nil, err
	}
	if metric == "" && len(s.Runs) > 0 && !slices.ContainsFunc(s.Runs, func(r experiment.Summary) bool { return r.Metric != s.Runs[0].Metric }) {
		metric = s.Runs[0].Metric
	}
	b := &builder{Report: Report{Title: s.Title, Set: s, Metric: cmp.Or(metric, refine.Exact)}, ctx: ctx}
	b.rows = where(s.Rows, func(r *results.Row) bool { return !r.FreePlay })
	if err := b.measureAll(); err != nil {
		return nil, err
	}
	for _, c := range b.cohorts() {
		for _, part := range []func(cohort){b.scores, b.differences, b.refinement, b.errors} {
			if err := cmp.Or(b.failure, ctx.Err()); err != nil {
				return nil, err
			}
			part(c)
		}
	}
	b.stress()
	b.outcomes()
	b.remark(withImages)
	slices.SortStableFunc(b.Tables, func(x, y Table) int { return slices.Index(Topics(), x.Topic) - slices.Index(Topics(), y.Topic) })
	return &b.Report, ctx.Err()
}

func (b *builder) measureAll() error {
	if b.Metric != refine.Raster {
		return nil
	}
	placed := where(b.Set.Answers, func(a *results.Answer) bool { return a.Item.Quiz == nil && !a.By.FreePlay })
	values := make([]float64, len(placed))
	err := guard.Parallel(b.ctx, len(placed), func(i int) error {
		values[i] = b.Metric.Of(placed[i].Item.Truth, placed[i].Pieces)
		return nil
	})
	b.values = make(map[*results.Answer]float64, len(placed))
	for i, a := range placed {
		b.values[a] = values[i]
	}
	return err
}

func (b *builder) add(t Table) {
	if len(t.Rows) > 0 {
		t.Keys = max(t.Keys, 1)
		b.Tables = append(b.Tables, t)
	}
}

func (b *builder) remark(withImages bool) {
	counted := func(keep func(*results.Answer) bool) int {
		return len(where(b.Set.Answers, func(a *results.Answer) bool { return !a.By.FreePlay && keep(a) }))
	}
	warn := func(n int, format string) {
		if n > 0 {
			b.Warnings = append(b.Warnings, fmt.Sprintf(format, n))
		}
	}
	warn(b.Set.Unfinished, "Not finished: %d answers are still to come. Start the run again, or merge its other shards.")
	warn(counted(func(a *results.Answer) bool { return !a.HasResult() }), "The calls for %d answers failed. They enter no mean; start the run again to retry them.")
	// The advice is for runs: a study keeps the items that it froze.
	warn(counted(func(a *results.Answer) bool { return a.Outdated && a.Participant == "" }), "%d answers are to figures that have been corrected since. They are scored against what was shown; start the run again to ask the new items.")
	for _, g := range b.Set.AllExcluded {
		b.Warnings = append(b.Warnings, fmt.Sprintf("The people of %s, %s condition, have no row: all who answered are excluded. The Study screen says why, under Participants.", g.Study, g.Condition))
	}
	for _, run := range b.Set.Runs {
		for _, note := range run.Remarks() {
			if !slices.Contains(b.Notes, note) {
				b.Notes = append(b.Notes, note)
			}
		}
	}
	if !withImages {
		b.Notes = append(b.Notes, fmt.Sprintf("Beyond %d items, the baselines that read the image are shown only if they were run as models.", results.MostForImages))
	}
	b.Notes = append(b.Notes, "Brackets hold 95% intervals, clustered by figure or image, and for people by participant too. Each item weighs the same. "+
		"An unreadable reply counts 0. Baselines are fixed rules, not models, and pilots and free play enter no table.")
}

// remarks returns the warnings, marked as such, and then the notes.
func (r *Report) remarks() (all []string) {
	for _, warning := range r.Warnings {
		all = append(all, "Warning: "+warning)
	}
	return append(all, r.Notes...)
}
