package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// afterRound returns the answer that stood after a round. Past the last round it is the best of them all.
func afterRound(a *results.Answer, round int) []tangram.Piece {
	rounds := where(a.Steps, func(s refine.Step) bool { return s.Stage == refine.ByModel && s.Round <= round })
	if len(rounds) == 0 {
		return a.Pieces
	}
	return rounds[refine.Kept(rounds)].Pieces
}

func afterSearch(a *results.Answer) []tangram.Piece {
	steps := where(a.Steps, func(s refine.Step) bool { return s.Stage != refine.ByPolish })
	if len(steps) == 0 {
		return a.Pieces
	}
	return steps[refine.Kept(steps)].Pieces
}

// split is an answer's score at each stage, and what the search alone makes of two starts.
type split struct{ first, rounds, searched, final, searchFirst, searchConstant float64 }

// searcher remembers the search's ends, since settings share their first answers.
type searcher struct{ ends sync.Map }

func (s *searcher) from(item *results.Item, start []tangram.Piece, o refine.Options) []tangram.Piece {
	o.Search, o.Polish = true, false
	key := fmt.Sprint(item.Edition, start, o.Threshold, o.Metric, o.SinglePass)
	if end, ok := s.ends.Load(key); ok {
		return end.([]tangram.Piece)
	}
	for step := range refine.After(item.Item, refine.Step{Pieces: start}, o) {
		start = step.Pieces
	}
	s.ends.Store(key, start)
	return start
}

func (b *builder) split(a *results.Answer, search *searcher) split {
	iou, o := func(pieces []tangram.Piece) float64 { return b.Metric.Of(a.Item.Truth, pieces) }, a.By.Setting.Options
	o.Threshold = cmp.Or(o.Threshold, refine.Recommended().Threshold)
	s := split{first: iou(afterRound(a, 1)), rounds: iou(afterRound(a, o.Loops)), searched: iou(afterSearch(a)), final: iou(a.Pieces), searchConstant: math.NaN()}
	s.searchFirst = iou(search.from(a.Item, afterRound(a, 1), o))
	for _, other := range a.Item.Answers {
		if other.By.IsPlainBaseline() && other.By.Setting.Respondent == answers.Constant {
			s.searchConstant = iou(search.from(a.Item, other.Pieces, o))
		}
	}
	return s
}

func (b *builder) refinement(c cohort) {
	refined := where(c.rows, func(r *results.Row) bool { return r.Setting.Refines() })
	t := Table{Topic: Refinement, Title: "Where the gain comes from: " + c.title(), Keys: 2,
		Head: []string{"Respondent", "Task", "First answer", "+ model's rounds", "+ search", "+ polish", "Final", "Search alone, from the first answer", "Search alone, with no model"},
		Text: "Mean " + b.metricName() + ". The true IoU picks the best round and steers the search, so the last two columns show what that achieves by itself; " +
			"with no model, it starts from baseline:constant. The search moves only positions."}
	search := &searcher{}
	for _, tk := range c.tasks {
		var curves []series
		for _, r := range refined {
			answers := c.answers(r, tk)
			if len(answers) == 0 {
				continue
			}
			t.Rows = append(t.Rows, append([]Cell{text(r.Label), text(string(tk))}, b.splitCells(answers, search)...))
			curves = append(curves, b.curve(r, answers))
		}
		if len(curves) > 0 {
			b.Plots = append(b.Plots, byRound(fmt.Sprintf("%s by round: %s, %s", b.metricName(), tk, c.title()), b.metricName(), curves))
			b.Plots = append(b.Plots, b.ablationPlot(c, tk))
		}
	}
	if !slices.ContainsFunc(refined, func(r *results.Row) bool { return r.Setting.Polish }) {
		const polish = 5
		t.Head = slices.Delete(t.Head, polish, polish+1)
		for i := range t.Rows {
			t.Rows[i] = slices.Delete(t.Rows[i], polish, polish+1)
		}
	}
	b.add(t)
}

func (b *builder) splitCells(answers []*results.Answer, search *searcher) (cells []Cell) {
	splits, index := make([]split, len(answers)), map[*results.Answer]int{}
	b.failure = cmp.Or(b.failure, guard.Parallel(b.ctx, len(answers), func(i int) error {
		splits[i] = b.split(answers[i], search)
		return nil
	}))
	for i, a := range answers {
		index[a] = i
	}
	for _, part := range []struct {
		least float64
		of    func(split) float64
	}{
		{0, func(s split) float64 { return s.first }},
		{-1, func(s split) float64 { return s.rounds - s.first }},
		{-1, func(s split) float64 { return s.searched - s.rounds }},
		{-1, func(s split) float64 { return s.final - s.searched }},
		{0, func(s split) float64 { return s.final }},
		{0, func(s split) float64 { return s.searchFirst }},
		{0, func(s split) float64 { return s.searchConstant }},
	} {
		cells = append(cells, mean(answers, func(a *results.Answer) (float64, bool) {
			v := part.of(splits[index[a]])
			return v, !math.IsNaN(v)
		}, part.least, 1))
	}
	return cells
}

// curve has the mean after each round, and last the final one.
func (b *builder) curve(r *results.Row, answers []*results.Answer) series {
	s := series{name: r.Label}
	for round := 1; round <= r.Setting.Loops; round++ {
		s.values = append(s.values, *mean(answers, func(a *results.Answer) (float64, bool) { return b.Metric.Of(a.Item.Truth, afterRound(a, round)), true }, 0, 1).Value)
	}
	s.values = append(s.values, *mean(answers, b.value, 0, 1).Value)
	return s
}

func (b *builder) ablationPlot(c cohort, t task.Task) Plot {
	var bars []bar
	for _, r := range c.rows {
		if ours := mean(c.answers(r, t), b.value, 0, 1); ours.Value != nil {
			if bars = append(bars, bar{name: r.Label, ours: ours}); c.isAblation() {
				bars[len(bars)-1].published = publishedFor(r).Value
			}
		}
	}
	return forest(fmt.Sprintf("Ablations: %s, %s", t, c.title()), b.metricName(), bars)
}
