package report

import (
	"context"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
	"tangram-workbench/core/stats"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// pieceError is an error that a piece has if its task asks for the field.
type pieceError struct {
	field tangram.Fields
	name  string
	most  float64
	of    func(score.Piece) *float64
}

var pieceErrors = []pieceError{
	{tangram.Pos, "Position error", unbounded, func(p score.Piece) *float64 { return p.PosError }},
	{tangram.Angle, "Angle error, degrees", 180, func(p score.Piece) *float64 { return p.AngleError }},
	{tangram.Size, "Size error, relative", unbounded, func(p score.Piece) *float64 { return p.SizeError }},
}

type scoresByAnswer map[*results.Answer]score.Score

// measure returns the mean of the error over the pieces that an answer has.
func (e pieceError) measure(scores scoresByAnswer) measure {
	return optional(e.most, func(a *results.Answer) *float64 { return results.MeanError(scores[a].Pieces, e.of) })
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
	if c.variation.Change != "" && c.variation.Change != task.Jittered && c.variation.Change != task.Free {
		return nil
	}

	var all []*results.Answer
	for _, r := range c.rows {
		all = append(all, c.results(r)...)
	}
	scores, err := forEach(ctx, all, func(a *results.Answer) score.Score {
		s := score.Exact(a.Item.Truth, a.Pieces)
		s.Hausdorff = score.Hausdorff(a.Item.Truth, a.Pieces)
		return s
	})
	if err != nil {
		return err
	}

	withTilings := where(all, func(a *results.Answer) bool { return wasRead(a) && a.Item.Task.Pieces() != 1 })
	nearest, err := forEach(ctx, withTilings, (*results.Answer).NearestScore)
	if err != nil {
		return err
	}

	b.add(c.errorsTable(scores))
	b.add(c.nearestErrorsTable(nearest))
	b.add(c.failuresTable())
	for _, t := range c.tasks {
		b.addDistribution(c, t, b.metricName(), b.score())
		for _, e := range pieceErrors {
			if t.Asked().Has(e.field) {
				b.addDistribution(c, t, e.name, e.measure(scores))
			}
		}
	}
	return nil
}

// nearestErrorsTable has no row for a task on one piece, which has only one tiling.
func (c cohort) nearestErrorsTable(nearest scoresByAnswer) Table {
	t := Table{
		Topic: Errors,
		Title: "Errors against the nearest tiling: " + c.title(),
		Text: "Against the valid tiling that each answer comes closest to, so that another right answer has no " +
			"error. An export has these as nearest_pos_error and nearest_angle_error.",
		Head: []string{"Respondent", "Task", "n read", "Position, nearest", "Angle, nearest"},
		Keys: 2,
	}
	for _, r := range c.rows {
		for _, tk := range c.tasks {
			read := where(onTask(c.results(r), tk), wasRead)
			if tk.Pieces() == 1 || len(read) == 0 {
				continue
			}
			errors := errorCells(tk, read, nearest)
			t.addRow(text(r.Label), text(string(tk)), count(read), errors[0], errors[1])
		}
	}
	return t
}

func (c cohort) errorsTable(scores scoresByAnswer) Table {
	t := Table{
		Topic: Errors,
		Title: "Errors: " + c.title(),
		Text: "The share that is solved is of all answers. The errors are means over the answers that could be " +
			"read, and over their pieces, against the stored tiling. An export has these as pos_error, " +
			"angle_error and size_error.",
		Head: []string{
			"Respondent", "Task", "Solved", "n read",
			"Position", "Angle, degrees", "Size, relative", "Hausdorff", "Overlap", "Position, median",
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
			t.addRow(append(row, medianPosition(tk, read, scores))...)
		}
	}
	return t
}

// medianPosition stands beside the mean, which one answer in pixels can make as large as it likes.
func medianPosition(t task.Task, read []*results.Answer, scores scoresByAnswer) Cell {
	position := pieceErrors[0]
	values := position.measure(scores).values(read)
	if !t.Asked().Has(position.field) || len(values) == 0 {
		return blank
	}

	c := number(stats.Median(values), 3)
	c.N = independentReplies(read)
	return c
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

func (b *builder) addDistribution(c cohort, t task.Task, quantity string, m measure) {
	var all []series
	for _, r := range c.rows {
		if values := m.values(onTask(c.results(r), t)); len(values) > 0 {
			all = append(all, series{name: r.Label, values: values})
		}
	}
	if len(all) > 0 {
		b.Plots = append(b.Plots, distributionPlot(quantity+": "+c.titleOfTask(t), quantity, all))
	}
}
