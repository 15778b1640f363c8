package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
)

const (
	hintAction     = "hint"
	solutionAction = "solution"
)

// nearest returns the valid tiling that the board comes closest to, in the order of the board's pieces.
func (s *Screen) nearest() (edit.Board, []bool) {
	board := s.board.Editor().Board()
	placed := board.Placed()
	tiling := s.tilings.All[s.tilings.Nearest(placed)]
	goal, right := edit.NewBoard(tiling), make([]bool, len(board))
	var slots []int // of the placed pieces
	for i, slot := range board {
		if !slot.InTray {
			slots = append(slots, i)
		}
	}
	// Like pieces trade places, so that one that is right already stays where it is.
	from := make([]int, len(board))
	for i := range from {
		from[i] = i
	}
	for i, p := range score.Exact(tiling, placed).Pieces {
		if p.Paired >= 0 && p.IoU > 0.9 {
			slot, holder := slots[p.Paired], slices.Index(from, i)
			if given := s.item().Task.Asked(); board[slot].With(given, tiling[i]) == tiling[i] {
				goal[slot], goal[holder], from[slot], from[holder], right[slot] = goal[holder], goal[slot], from[holder], from[slot], true
			}
		}
	}
	return goal, right
}

// hint puts the largest piece that is not yet right in its place.
func (s *Screen) hint() {
	goal, right := s.nearest()
	board, at := slices.Clone(s.board.Editor().Board()), -1
	for i := range board {
		if !right[i] && (at < 0 || board[i].Area() > board[at].Area()+1e-9) {
			at = i
		}
	}
	if at < 0 {
		s.Hint("Every piece is in its place, or very near it.")
		return
	}
	board[at] = goal[at]
	s.board.Replace(hintAction, board)
	s.Hint("The " + board[at].Kind.Label() + " goes there. This attempt is marked as helped; Undo does not change that.")
}

func (s *Screen) showSolution() {
	goal, _ := s.nearest()
	s.board.Replace(solutionAction, goal)
	s.Hint(fmt.Sprintf("Valid tilings: %d. This is the one nearest to your pieces. This attempt is marked as helped.", len(s.tilings.All)))
}

// judge scores pieces against the nearest valid tiling, so that a right answer never reads as wrong.
func (s *Screen) judge(pieces []tangram.Piece) score.Score { return s.tilings.Score(pieces) }

func (s *Screen) generate() {
	set, count, seed := ui.Entry("fresh"), ui.Entry("50"), ui.Entry("1")
	level := &widget.RadioGroup{Options: []string{"any"}, Selected: "any", Required: true, Horizontal: true}
	for _, d := range solver.Difficulties() {
		level.Options = append(level.Options, string(d))
	}
	s.Form("Generate figures", "Generate", ui.Note("New seven-piece figures, which no model has been trained on. The same seed gives the same ones."),
		[]*widget.FormItem{{Text: "Into set", Widget: set}, {Text: "How many", Widget: count}, {Text: "Seed", Widget: seed}, {Text: "Difficulty", Widget: level}}, func() error {
			name, fresh := strings.TrimSpace(set.Text), figures.GenerateOptions{Difficulty: solver.Difficulty(strings.TrimPrefix(level.Selected, "any"))}
			err := errors.Join(items.CheckSet(name), ui.Number("the count", count, &fresh.Count), ui.Number("the seed", seed, &fresh.Seed))
			if err = cmp.Or(err, fresh.Validate()); err != nil {
				return err
			}
			s.Work("Generating", func(ctx context.Context, progress guard.Progress) error {
				made, err := figures.Generate(ctx, fresh, progress)
				if err != nil {
					return err
				}
				return figures.AddGenerated(s.Store, name, workspace.Author(), made)
			}, func(err error) {
				if !s.Failed(err) {
					s.Enter(name, "")
				}
			})
			return nil
		})
}
