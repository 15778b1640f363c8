package results

import (
	"cmp"
	"slices"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// triesIn returns the boards that were handed in during a trial.
func triesIn(t study.Attempt) [][]tangram.Piece {
	var tries [][]tangram.Piece
	for _, e := range t.Events {
		if e.Kind == study.Submitted {
			tries = append(tries, e.Board.Placed())
		}
	}
	return tries
}

// BestTry returns the best of the first so many tries, by the IoU that the participant was told, and of equal ones
// the first. Without a try it is the board as it was left.
func (a *Answer) BestTry(among int) []tangram.Piece {
	if len(a.Tries) == 0 {
		return a.Pieces
	}
	return slices.MaxFunc(a.Tries[:min(among, len(a.Tries))], func(x, y []tangram.Piece) int {
		return cmp.Compare(score.IoU(a.Item.Truth, x), score.IoU(a.Item.Truth, y))
	})
}
