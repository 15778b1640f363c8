package report

import (
	"iter"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/refine"
)

func isAgent(r *results.Row) bool { return r.Setting.Moves > 0 }

func hasSamples(r *results.Row) bool { return r.Setting.Samples > 1 }

// byTask yields the results on each task of the rows that something holds of, after the cells that name them.
func (c cohort) byTask(holds func(*results.Row) bool) iter.Seq2[[]Cell, []*results.Answer] {
	return func(yield func([]Cell, []*results.Answer) bool) {
		for _, r := range where(c.rows, holds) {
			for _, tk := range c.tasks {
				own := onTask(c.results(r), tk)
				if len(own) > 0 && !yield([]Cell{text(r.Label), text(string(tk))}, own) {
					return
				}
			}
		}
	}
}

func (c cohort) movesTable() Table {
	t := Table{
		Topic: Refinement,
		Title: "Agents' moves: " + c.title(),
		Text: "Means over the episodes. Bad calls and the call to submit count as moves. " +
			"An episode that was not submitted ran out of moves, and its board counts as it stood.",
		Head: []string{"Respondent", "Task", "Moves", "Bad moves", "Submitted"},
		Keys: 2,
	}
	moves := optional(unbounded, func(a *results.Answer) *float64 { return new(float64(a.Moves)) })
	bad := optional(unbounded, func(a *results.Answer) *float64 { return new(float64(a.BadMoves)) })
	submitted := share(func(a *results.Answer) bool { return a.Submitted })

	for keys, own := range c.byTask(isAgent) {
		t.addRow(append(keys, moves.mean(own), bad.mean(own), submitted.mean(own))...)
	}
	return t
}

func (b *builder) samplesTable(c cohort) Table {
	t := Table{
		Topic: Refinement,
		Title: "What samples gain: " + c.title(),
		Text: "Mean " + b.metricName() + " in the first round. The most central sample is chosen without the truth, " +
			"so it can score less than an average one.",
		Head: []string{"Respondent", "Task", "An average sample", "The most central", "Gain"},
		Keys: 2,
	}
	central := func(a *results.Answer) float64 { return b.Metric.Of(a.Item.Truth, afterRound(a, 1)) }

	for keys, own := range c.byTask(hasSamples) {
		t.addRow(append(keys,
			fraction(b.averageSample).mean(own), fraction(central).mean(own), change(b.averageSample, central).mean(own),
		)...)
	}
	return t
}

// averageSample is the mean score of the first round's samples. A retry stands for the reply that it replaced.
func (b *builder) averageSample(a *results.Answer) float64 {
	samples := where(a.Steps, func(s refine.Step) bool { return s.Stage == refine.ByModel && s.Round == 1 })

	var total, n float64
	for i, s := range samples {
		wasRetried := i+1 < len(samples) && samples[i+1].Sample == s.Sample
		if !wasRetried {
			total += b.Metric.Of(a.Item.Truth, s.Pieces)
			n++
		}
	}
	return total / max(n, 1)
}
