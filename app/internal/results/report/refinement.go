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
	// applies says which rows have a value. A column that applies to none is left out.
	applies func(*results.Row) bool
}

func (all stagesByAnswer) columns(withPolish bool) []stageColumn {
	first := func(a *results.Answer) float64 { return all[a].first }
	rounds := func(a *results.Answer) float64 { return all[a].rounds }
	searched := func(a *results.Answer) float64 { return all[a].searched }
	final := func(a *results.Answer) float64 { return all[a].final }
	fromFirst := func(a *results.Answer) float64 { return all[a].searchFromFirst }
	fromConstant := func(a *results.Answer) *float64 { return all[a].searchFromConstant }
	anyone := func(*results.Row) bool { return true }

	columns := []stageColumn{
		{"First answer", fraction(first), anyone},
		{"+ model's rounds", change(first, rounds), isRefined},
		{"+ people's tries", change(first, rounds), hasTries},
		{"+ search", change(rounds, searched), isRefined},
	}
	if withPolish {
		columns = append(columns, stageColumn{"+ polish", change(searched, final), isRefined})
	}
	return append(columns,
		stageColumn{"Final", fraction(final), anyone},
		stageColumn{"Search alone, from the first answer", fraction(fromFirst), isRefined},
		stageColumn{"Search alone, with no model", optional(1, fromConstant), isRefined},
	)
}

func isRefined(r *results.Row) bool { return r.Setting.Refines() }

// hasTries holds for the people of a condition with feedback.
func hasTries(r *results.Row) bool {
	return r.Group != nil && slices.ContainsFunc(r.Answers(), func(a *results.Answer) bool { return len(a.Tries) > 0 })
}

func (b *builder) addRefinement(ctx context.Context, c cohort) error {
	refined := where(c.rows, func(r *results.Row) bool { return isRefined(r) || hasTries(r) })
	var answers []*results.Answer
	constants := map[*results.Row]map[*results.Item]*results.Answer{}
	for _, r := range refined {
		answers = append(answers, c.results(r)...)
		constants[r] = c.constantBeside(r)
	}

	search := &searcher{}
	all, err := forEach(ctx, answers, func(a *results.Answer) stages {
		if a.By.Group != nil {
			return stagesOfTrial(a, b.Metric)
		}
		return stagesOf(a, constants[a.By][a.Item], b.Metric, search)
	})
	if err != nil {
		return err
	}

	b.add(b.gainsTable(c, refined, all))
	b.addFeedbackControl(c, where(refined, isRefined), all)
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

func (b *builder) explainGains(refined []*results.Row) string {
	said := "Mean " + b.metricName() + ". The true IoU picks the best round, so even a guesser gains from its rounds."
	if slices.ContainsFunc(refined, lastAnswerCounts) {
		said = "Mean " + b.metricName() + ". With picture feedback the last answer counts, so rounds can also lose. " +
			"Otherwise the true IoU picks the best round, so even a guesser gains from its rounds."
	}

	if slices.ContainsFunc(refined, isRefined) {
		said += " It also steers the search, so the last two columns show what that achieves by itself; " +
			"with no model, it starts from baseline:constant. The search moves only positions."
	}
	if slices.ContainsFunc(refined, isAgent) {
		said += " An agent's first answer is the board as it left it."
	}
	if slices.ContainsFunc(refined, hasTries) {
		said += " A person's rounds are the submissions of a trial with feedback; " +
			"a trial without any counts as it was left, and gains nothing."
	}
	return said
}

func (b *builder) gainsTable(c cohort, refined []*results.Row, all stagesByAnswer) Table {
	t := Table{
		Topic: Refinement,
		Title: "Where the gain comes from: " + c.title(),
		Text:  b.explainGains(refined),
		Head:  []string{"Respondent", "Task"},
		Keys:  2,
	}
	withPolish := slices.ContainsFunc(refined, func(r *results.Row) bool { return r.Setting.Polish })
	columns := where(all.columns(withPolish), func(col stageColumn) bool {
		return slices.ContainsFunc(refined, col.applies)
	})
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
				row = append(row, col.cell(r, answers))
			}
			t.addRow(row...)
		}
	}
	return t
}

func (col stageColumn) cell(r *results.Row, answers []*results.Answer) Cell {
	if !col.applies(r) {
		return blank
	}
	return col.measure.mean(answers)
}

func (b *builder) addRefinementPlots(c cohort, refined []*results.Row, t task.Task) {
	var curves []series
	var hasAblation bool
	for _, r := range refined {
		if answers := onTask(c.results(r), t); len(answers) > 0 {
			curves = append(curves, b.curve(r, answers))
			hasAblation = hasAblation || isRefined(r)
		}
	}
	if len(curves) == 0 {
		return
	}

	title := b.metricName() + " by round: " + c.titleOfTask(t)
	b.Plots = append(b.Plots, roundsPlot(title, b.metricName(), curves))
	if hasAblation {
		b.Plots = append(b.Plots, b.ablationPlot(c, t))
	}
}

// curve has the mean after each round, and last the final one.
func (b *builder) curve(r *results.Row, answers []*results.Answer) series {
	rounds := r.Setting.Loops
	for _, a := range answers {
		rounds = max(rounds, len(a.Tries))
	}

	s := series{name: r.Label}
	for round := 1; round <= rounds; round++ {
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
