package report

import (
	"cmp"
	"math"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// pieceErrors are the errors that a task can have, by the field that it asks for.
var pieceErrors = []struct {
	field tangram.Fields
	name  string
	of    func(score.Piece) *float64
}{
	{tangram.Pos, "Position error", func(p score.Piece) *float64 { return p.PosError }},
	{tangram.Angle, "Angle error, degrees", func(p score.Piece) *float64 { return p.AngleError }},
	{tangram.Size, "Size error, relative", func(p score.Piece) *float64 { return p.SizeError }},
}

// overPieces measures the mean of an error over the pieces that an answer has.
func overPieces(scores map[*results.Answer]score.Score, of func(score.Piece) *float64) measure {
	return func(a *results.Answer) (float64, bool) {
		var sum, n float64
		for _, p := range scores[a].Pieces {
			if v := of(p); v != nil {
				sum, n = sum+*v, n+1
			}
		}
		return sum / n, n > 0
	}
}

func errorCells(t task.Task, answers []*results.Answer, scores map[*results.Answer]score.Score) (cells []Cell) {
	for _, e := range pieceErrors {
		if cells = append(cells, blank); t.Asked().Has(e.field) {
			cells[len(cells)-1] = mean(answers, overPieces(scores, e.of), 0, math.Inf(1))
		}
	}
	return cells
}

func optional(v *float64) (float64, bool) { return *cmp.Or(v, new(0.0)), v != nil }

func (b *builder) errors(c cohort) {
	if c.family.IsQuiz() || c.variation.Change != "" && c.variation.Change != task.Jittered {
		return
	}
	sizes := Table{Topic: Errors, Title: "Errors: " + c.title(), Keys: 2,
		Head: []string{"Respondent", "Task", "Solved", "n read", "Position", "Angle, degrees", "Size, relative", "Hausdorff", "Overlap"},
		Text: "The share that is solved is of all answers. The errors are means over the answers that could be read, and over their pieces, against the nearest valid tiling."}
	names := Table{Topic: Errors, Title: "Named failures: " + c.title(), Head: []string{"Respondent", "Answers"}, Text: "An answer can have several. They are against the stored tiling, and a solved answer has none."}
	for _, f := range score.EachFailure() {
		names.Head = append(names.Head, f.String())
	}
	spreads := make([][]series, 1+len(pieceErrors))
	for _, r := range c.rows {
		answers, scores := c.answers(r, ""), map[*results.Answer]score.Score{}
		for _, a := range answers {
			s := a.NearestScore()
			s.Hausdorff = score.Hausdorff(a.Item.Truth, a.Pieces)
			scores[a] = s
		}
		for _, t := range c.tasks {
			if row := errorRow(t, c.answers(r, t), scores); row != nil {
				sizes.Rows = append(sizes.Rows, append([]Cell{text(r.Label), text(string(t))}, row...))
			}
		}
		names.Rows = append(names.Rows, failureRow(r, answers))
		spreads[0] = append(spreads[0], valuesOf(r, answers, b.value))
		for i, e := range pieceErrors {
			asked := where(answers, func(a *results.Answer) bool { return a.Item.Task.Asked().Has(e.field) })
			spreads[i+1] = append(spreads[i+1], valuesOf(r, asked, overPieces(scores, e.of)))
		}
	}
	b.add(sizes)
	b.add(names)
	for i, name := range []string{b.metricName(), pieceErrors[0].name, pieceErrors[1].name, pieceErrors[2].name} {
		if all := where(spreads[i], func(s series) bool { return len(s.values) > 0 }); len(all) > 0 {
			b.Plots = append(b.Plots, distribution(name+": "+c.title(), name, all))
		}
	}
}

func errorRow(t task.Task, answers []*results.Answer, scores map[*results.Answer]score.Score) []Cell {
	if len(answers) == 0 {
		return nil
	}
	read := where(answers, func(a *results.Answer) bool { return len(a.Pieces) > 0 })
	row := []Cell{mean(answers, func(a *results.Answer) (float64, bool) { return share(scores[a].Solved), true }, 0, 1), count(read)}
	row = append(append(row, errorCells(t, read, scores)...),
		mean(read, func(a *results.Answer) (float64, bool) { return optional(scores[a].Hausdorff) }, 0, math.Inf(1)), blank)
	if t.Pieces() != 1 {
		row[len(row)-1] = mean(read, func(a *results.Answer) (float64, bool) { return optional(scores[a].Overlap) }, 0, 1)
	}
	return row
}

func failureRow(r *results.Row, answers []*results.Answer) []Cell {
	row := []Cell{text(r.Label), count(answers)}
	for _, f := range score.EachFailure() {
		row = append(row, count(where(answers, func(a *results.Answer) bool { return a.Failures&f != 0 })))
	}
	return row
}

func valuesOf(r *results.Row, answers []*results.Answer, m measure) series {
	s := series{name: r.Label}
	_, observations := sample(answers, m)
	for _, o := range observations {
		s.values = append(s.values, o.Value)
	}
	return s
}
