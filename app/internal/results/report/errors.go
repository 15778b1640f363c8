package report

import (
	"context"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// pieceError is an error that a piece has if its task asks for the field.
type pieceError struct {
	field tangram.Fields
	name  string
	of    func(score.Piece) *float64
}

var pieceErrors = []pieceError{
	{tangram.Pos, "Position error", func(p score.Piece) *float64 { return p.PosError }},
	{tangram.Angle, "Angle error, degrees", func(p score.Piece) *float64 { return p.AngleError }},
	{tangram.Size, "Size error, relative", func(p score.Piece) *float64 { return p.SizeError }},
}

type scoresByAnswer map[*results.Answer]score.Score

// measure returns the mean of the error over the pieces that an answer has.
func (e pieceError) measure(scores scoresByAnswer) measure {
	return optional(unbounded, func(a *results.Answer) *float64 { return results.MeanError(scores[a].Pieces, e.of) })
}

func errorCells(t task.Task, answers []*results.Answer, scores scoresByAnswer) []Cell {
	cells := make([]Cell, len(pieceErrors))
	for i, e := range pieceErrors {
		cells[i] = blank
		if t.Asked().Has(e.field) {
			cells[i] = e.measure(scores).mean(answers)
		}
	}
	return cells
}

func (b *builder) addErrors(ctx context.Context, c cohort) error {
	if c.variation.Change != "" && c.variation.Change != task.Jittered {
		return nil
	}

	var all []*results.Answer
	for _, r := range c.rows {
		all = append(all, c.results(r)...)
	}
	scores, err := forEach(ctx, all, func(a *results.Answer) score.Score {
		s := a.NearestScore()
		s.Hausdorff = score.Hausdorff(a.Item.Truth, a.Pieces)
		return s
	})
	if err != nil {
		return err
	}

	b.add(c.errorsTable(scores))
	b.add(c.failuresTable())
	b.addDistribution(c, b.metricName(), b.score(), 0)
	for _, e := range pieceErrors {
		b.addDistribution(c, e.name, e.measure(scores), e.field)
	}
	return nil
}

func (c cohort) errorsTable(scores scoresByAnswer) Table {
	t := Table{
		Topic: Errors,
		Title: "Errors: " + c.title(),
		Text: "The share that is solved is of all answers. The errors are means over the answers that could be " +
			"read, and over their pieces, against the nearest valid tiling.",
		Head: []string{
			"Respondent", "Task", "Solved", "n read",
			"Position", "Angle, degrees", "Size, relative", "Hausdorff", "Overlap",
		},
		Keys: 2,
	}
	solved := share(func(a *results.Answer) bool { return scores[a].Solved })
	hausdorff := optional(unbounded, func(a *results.Answer) *float64 { return scores[a].Hausdorff })
	overlap := optional(1, func(a *results.Answer) *float64 { return scores[a].Overlap })

	for _, r := range c.rows {
		for _, tk := range c.tasks {
			answers := onTask(c.results(r), tk)
			if len(answers) == 0 {
				continue
			}

			read := where(answers, wasRead)
			row := []Cell{text(r.Label), text(string(tk)), solved.mean(answers), count(read)}
			row = append(row, errorCells(tk, read, scores)...)
			row = append(row, hausdorff.mean(read))
			if tk.Pieces() == 1 {
				row = append(row, blank)
			} else {
				row = append(row, overlap.mean(read))
			}
			t.addRow(row...)
		}
	}
	return t
}

func (c cohort) failuresTable() Table {
	t := Table{
		Topic: Errors,
		Title: "Named failures: " + c.title(),
		Text:  "An answer can have several. They are against the stored tiling, and a solved answer has none.",
		Head:  []string{"Respondent", "Answers"},
	}
	for _, f := range score.EachFailure() {
		t.Head = append(t.Head, f.String())
	}

	for _, r := range c.rows {
		answers := c.results(r)
		row := []Cell{text(r.Label), count(answers)}
		for _, f := range score.EachFailure() {
			row = append(row, count(where(answers, func(a *results.Answer) bool { return a.Failures&f != 0 })))
		}
		t.addRow(row...)
	}
	return t
}

// addDistribution plots a measure over the answers whose task asks for some fields.
func (b *builder) addDistribution(c cohort, quantity string, m measure, fields tangram.Fields) {
	asked := func(a *results.Answer) bool { return a.Item.Task.Asked()&fields == fields }

	var all []series
	for _, r := range c.rows {
		if values := m.values(where(c.results(r), asked)); len(values) > 0 {
			all = append(all, series{name: r.Label, values: values})
		}
	}
	if len(all) > 0 {
		b.Plots = append(b.Plots, distributionPlot(quantity+": "+c.title(), quantity, all))
	}
}
