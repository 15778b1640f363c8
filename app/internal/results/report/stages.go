package report

import (
	"cmp"
	"fmt"
	"sync"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
)

// stages is a refined answer's score as it stood after each stage, and what the search alone makes of two starts.
type stages struct {
	first, rounds, searched, final float64
	searchFromFirst                float64
	// searchFromConstant is nil if baseline:constant has no answer to the item.
	searchFromConstant *float64
}

// stagesOf takes the answer of baseline:constant to the same item, which may be nil.
func stagesOf(a, constant *results.Answer, metric refine.Metric, search *searcher) stages {
	iou := func(pieces []tangram.Piece) float64 { return metric.Of(a.Item.Truth, pieces) }
	options := a.By.Setting.Options
	options.Threshold = cmp.Or(options.Threshold, refine.Recommended().Threshold)

	first := afterRound(a, 1)
	s := stages{
		first:           iou(first),
		rounds:          iou(afterRound(a, options.Loops)),
		searched:        iou(beforePolish(a)),
		final:           iou(a.Pieces),
		searchFromFirst: iou(search.from(a.Item, first, options)),
	}
	if constant != nil {
		s.searchFromConstant = new(iou(search.from(a.Item, constant.Pieces, options)))
	}
	return s
}

// stagesOfTrial is for a participant, whose only stage is their tries.
func stagesOfTrial(a *results.Answer, metric refine.Metric) stages {
	final := metric.Of(a.Item.Truth, a.Pieces)
	return stages{first: metric.Of(a.Item.Truth, afterRound(a, 1)), rounds: final, searched: final, final: final}
}

// afterRound returns the answer that stood after a round. Past the last round it is the one that was kept of them all.
// An agent's whole episode is one round.
func afterRound(a *results.Answer, round int) []tangram.Piece {
	if len(a.Tries) > 0 {
		return a.BestTry(round)
	}
	return keptAmong(a, func(s refine.Step) bool {
		return s.Stage == refine.ByMove || s.Stage == refine.ByModel && s.Round <= round
	})
}

func beforePolish(a *results.Answer) []tangram.Piece {
	return keptAmong(a, func(s refine.Step) bool { return s.Stage != refine.ByPolish })
}

func keptAmong(a *results.Answer, counts func(refine.Step) bool) []tangram.Piece {
	steps := where(a.Steps, counts)
	if len(steps) == 0 {
		return a.Pieces
	}
	return steps[refine.Kept(steps)].Pieces
}

// searcher remembers where the search ends, since settings share their first answers. It is safe for concurrent use.
type searcher struct{ ends sync.Map }

func (s *searcher) from(item *results.Item, start []tangram.Piece, o refine.Options) []tangram.Piece {
	key := fmt.Sprint(item.Edition, start, o.Threshold, o.Metric, o.SinglePass)
	if end, ok := s.ends.Load(key); ok {
		return end.([]tangram.Piece)
	}

	o.Search = true
	o.Polish = false
	end := start
	for step := range refine.After(item.Item, refine.Step{Pieces: start}, o) {
		end = step.Pieces
	}
	s.ends.Store(key, end)
	return end
}
