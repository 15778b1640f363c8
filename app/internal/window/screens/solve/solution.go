package solve

import (
	"fmt"
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
)

// inPlaceIoU is the IoU with its place above which a piece needs no hint.
const inPlaceIoU = 0.9

// nearestSolution returns the valid tiling that the board comes closest to, in the order of the board's slots,
// and which slots are in place already.
func (s *Screen) nearestSolution() (solution edit.Board, inPlace []bool) {
	board := s.board.Editor().Board()
	placed := board.Placed()
	tiling := s.tilings.All[s.tilings.Nearest(placed)]

	var slotOfPlaced []int
	targetOfSlot := make([]int, len(board)) // indexes into the tiling
	for i, slot := range board {
		targetOfSlot[i] = i
		if !slot.InTray {
			slotOfPlaced = append(slotOfPlaced, i)
		}
	}

	// Like pieces trade targets, so that one that is right already stays where it is.
	solution = edit.NewBoard(tiling)
	inPlace = make([]bool, len(board))
	for target, match := range score.Exact(tiling, placed).Pieces {
		if match.Paired < 0 || match.IoU <= inPlaceIoU {
			continue
		}
		slot := slotOfPlaced[match.Paired]
		if !sameGivenFields(board[slot].Piece, tiling[target], s.item().Task) {
			continue
		}

		other := slices.Index(targetOfSlot, target)
		solution[slot], solution[other] = solution[other], solution[slot]
		targetOfSlot[slot], targetOfSlot[other] = targetOfSlot[other], targetOfSlot[slot]
		inPlace[slot] = true
	}
	return solution, inPlace
}

// placeOnePiece is the hint: it puts the largest piece that is not yet right in its place.
func (s *Screen) placeOnePiece() {
	s.board.Finish()
	solution, inPlace := s.nearestSolution()
	board := slices.Clone(s.board.Editor().Board())

	largest := -1
	for i := range board {
		if !inPlace[i] && (largest < 0 || board[i].Area() > board[largest].Area()+1e-9) {
			largest = i
		}
	}
	if largest < 0 {
		s.Hint("Every piece is in its place, or very near it.")
		return
	}

	board[largest] = solution[largest]
	s.noteSeen(results.AidHint)
	s.board.Replace(hintAction, board)
	s.Hint("The " + board[largest].Kind.Label() + " goes there. " +
		"From now on, attempts at this figure are marked as helped; Undo does not change that.")
}

func (s *Screen) showSolution() {
	s.board.Finish()
	solution, _ := s.nearestSolution()
	s.noteSeen(results.AidSolution)
	s.board.Replace(solutionAction, solution)

	which := "This is the solution."
	if n := len(s.tilings.All); n > 1 {
		which = fmt.Sprintf("Of %d valid tilings, this is the nearest to your pieces.", n)
	}
	s.Hint(which + " From now on, attempts at this figure are marked as helped.")
}
