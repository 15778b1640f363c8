package report

import (
	"context"
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/task"
)

// stagesByAnswer has the stages of every refined answer of a cohort.
type stagesByAnswer map[*results.Answer]stages

// stageColumn is a column of the table that says where the gain comes from.
type stageColumn struct {
	head    string
	measure measure
}

func (all stagesByAnswer) columns(withPolish bool) []stageColumn {
	first := func(a *results.Answer) float64 { return all[a].first }
	rounds := func(a *results.Answer) float64 { return all[a].rounds }
	searched := func(a *results.Answer) float64 { return all[a].searched }
	final := func(a *results.Answer) float64 { return all[a].final }
	fromFirst := func(a *results.Answer) float64 { return all[a].searchFromFirst }
	fromConstant := func(a *results.Answer) *float64 { return all[a].searchFromConstant }

	columns := []stageColumn{
		{"First answer", fraction(first)},
		{"+ model's rounds", change(first, rounds)},
		{"+ search", change(rounds, searched)},
	}
	if withPolish {
		columns = append(columns, stageColumn{"+ polish", change(searched, final)})
	}
	return append(columns,
		stageColumn{"Final", fraction(final)},
		stageColumn{"Search alone, from the first answer", fraction(fromFirst)},
		stageColumn{"Search alone, with no model", optional(1, fromConstant)},
	)
}

func (b *builder) addRefinement(ctx context.Context, c cohort) error {
	refined := where(c.rows, func(r *results.Row) bool { return r.Setting.Refines() })
	var answers []*results.Answer
	constants := map[*results.Row]map[*results.Item]*results.Answer{}
	for _, r := range refined {
		answers = append(answers, c.results(r)...)
		constants[r] = c.constantBeside(r)
	}

	search := &searcher{}
	all, err := forEach(ctx, answers, func(a *results.Answer) stages {
		return stagesOf(a, constants[a.By][a.Item], b.Metric, search)
	})
	if err != nil {
		return err
	}

	b.add(b.gainsTable(c, refined, all))
	b.addFeedbackControl(c, refined, all)
	for _, t := range c.tasks {
		b.addRefinementPlots(c, refined, t)
	}
	return nil
}

// constantBeside returns the answers of baseline:constant to a row's items.
func (c cohort) constantBeside(r *results.Row) map[*results.Item]*results.Answer {
	byItem := map[*results.Item]*results.Answer{}
	for _, constant := range where(c.rows, (*results.Row).IsFitted) {
		for _, a := range c.resultsFor(constant, r) {
			byItem[a.Item] = a
		}
	}
	return byItem
}

func (b *builder) gainsTable(c cohort, refined []*results.Row, all stagesByAnswer) Table {
	t := Table{
		Topic: Refinement,
		Title: "Where the gain comes from: " + c.title(),
		Text: "Mean " + b.metricName() + ". The true IoU picks the best round, so even a guesser gains from " +
			"its rounds. It also steers the search, so the last two columns show what that achieves by itself; " +
			"with no model, it starts from baseline:constant. The search moves only positions.",
		Head: []string{"Respondent", "Task"},
		Keys: 2,
	}
	withPolish := slices.ContainsFunc(refined, func(r *results.Row) bool { return r.Setting.Polish })
	columns := all.columns(withPolish)
	for _, col := range columns {
		t.Head = append(t.Head, col.head)
	}

	for _, tk := range c.tasks {
		for _, r := range refined {
			answers := onTask(c.results(r), tk)
			if len(answers) == 0 {
				continue
			}
			row := []Cell{text(r.Label), text(string(tk))}
			for _, col := range columns {
				row = append(row, col.measure.mean(answers))
			}
			t.addRow(row...)
		}
	}
	return t
}

func (b *builder) addRefinementPlots(c cohort, refined []*results.Row, t task.Task) {
	var curves []series
	for _, r := range refined {
		if answers := onTask(c.results(r), t); len(answers) > 0 {
			curves = append(curves, b.curve(r, answers))
		}
	}
	if len(curves) == 0 {
		return
	}

	title := b.metricName() + " by round: " + c.titleOfTask(t)
	b.Plots = append(b.Plots, roundsPlot(title, b.metricName(), curves), b.ablationPlot(c, t))
}

// curve has the mean after each round, and last the final one.
func (b *builder) curve(r *results.Row, answers []*results.Answer) series {
	s := series{name: r.Label}
	for round := 1; round <= r.Setting.Loops; round++ {
		soFar := fraction(func(a *results.Answer) float64 { return b.Metric.Of(a.Item.Truth, afterRound(a, round)) })
		s.values = append(s.values, *soFar.mean(answers).Value)
	}
	s.values = append(s.values, *b.score().mean(answers).Value)
	return s
}

func (b *builder) ablationPlot(c cohort, t task.Task) Plot {
	var means []plottedMean
	for _, r := range c.rows {
		m := plottedMean{name: r.Label, ours: b.score().mean(onTask(c.results(r), t))}
		if m.ours.Value == nil {
			continue
		}
		if c.isAblation() {
			m.published = publishedAblation(r).Value
		}
		means = append(means, m)
	}
	return meansPlot("Ablations: "+c.titleOfTask(t), b.metricName(), means)
}
