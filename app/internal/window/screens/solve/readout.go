package solve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// boardChanged runs for every mouse event of a drag.
func (s *Screen) boardChanged() {
	s.ghosts.chooseOwn()
	s.showHint(s.showOwnReadout())
}

// showReadout shows the errors of the answer that is chosen in the list. A ghost that has no pose yet has none.
func (s *Screen) showReadout() {
	g := s.ghosts.focused
	if s.ghosts.isOwnChosen || g == nil || !g.showsAStep() {
		s.showOwnReadout()
		return
	}

	s.readout.SetTitle("Answer by " + g.name())
	s.readout.SetNote(s.ghosts.tilingNote(g))
	if g.outdated != nil {
		s.readout.ShowScore(g.outdatedScore(), -1) // its pieces may not be today's
	} else {
		board := inTrayOrder(s.item().Truth, g.steps[g.shownStep].Pieces)
		s.readout.ShowBoard(s.tilings.Score(board.Placed()), board, "missing")
		s.readout.Highlight(nil)
	}
	s.fitReadout()
}

// showOwnReadout scores against the nearest valid tiling, so that a right answer never reads as wrong.
func (s *Screen) showOwnReadout() score.Score {
	board := s.board.Editor().Board()
	result := s.tilings.Score(board.Placed())

	s.readout.SetTitle(phrase.Join(": ", ownName, s.attemptTitle))
	s.readout.SetNote(s.tilingNote())
	s.readout.ShowBoard(result, board, "in the tray")
	s.readout.Highlight(s.board.Editor().Selection())
	s.fitReadout()
	return result
}

// fitReadout lays the side out again if the readout has gained or lost a line.
func (s *Screen) fitReadout() {
	if size := s.readout.MinSize(); size != s.readoutSize {
		s.readoutSize = size
		s.side.content.Refresh()
	}
}

func (s *Screen) foldTable(folded bool) {
	s.side.setFolded(folded)
	s.Refocus()
}

func (s *Screen) readoutCommands() []ui.Command {
	return []ui.Command{{
		Menu: "View", Group: "ghosts", Label: "Each piece's errors",
		Ticked: func() bool { return !s.side.isFolded() },
		Run:    func() { s.foldTable(!s.side.isFolded()) },
	}}
}

// inTrayOrder gives each of an answer's pieces the first free slot of its kind. Slots that are left are in the tray.
func inTrayOrder(truth, answer []tangram.Piece) edit.Board {
	board := make(edit.Board, len(truth))
	for i, p := range truth {
		board[i] = edit.Slot{Piece: tangram.Piece{Kind: p.Kind}, InTray: true}
	}

	for _, p := range answer {
		if i := slices.IndexFunc(board, func(s edit.Slot) bool { return s.InTray && s.Kind == p.Kind }); i >= 0 {
			board[i] = edit.Slot{Piece: p}
		}
	}
	return board
}

func (s *Screen) showHint(result score.Score) {
	board := s.board.Editor().Board()
	selected := len(s.board.Editor().Selection())
	switch {
	case selected > 1:
		s.Hint(fmt.Sprintf("%d pieces are selected, and move together. Shift-click adds or removes a piece, "+
			"and Escape clears the selection.", selected))
	case result.Solved:
		s.Hint("Solved. U opens the next unsolved puzzle, or ask a model to compare.")
	case selected == 1:
		s.Hint(editingHint(s.place.Task.Asked()))
	case len(board.Placed()) == len(board):
		s.Hint(cmp.Or(s.warning, "Click a piece, or press its number, to change it."))
	default:
		s.Hint(cmp.Or(s.warning,
			"Drag a piece from the tray onto the silhouette, or press its number and Enter. F1 lists all the keys."))
	}
}

// tilingNote is empty if the stored tiling is the only one, and so the nearest too.
func (s *Screen) tilingNote() string {
	if len(s.tilings.All) < 2 {
		return ""
	}
	return fmt.Sprintf("Errors are against the nearest of %d valid tilings.", len(s.tilings.All))
}

var fieldHints = []struct {
	field       tangram.Fields
	name, howTo string
}{
	{tangram.Pos, "position", "Move: drag or arrows (Ctrl suspends snapping)."},
	{tangram.Angle, "angle", "Turn: round handle, wheel, Q, E."},
	{tangram.Size, "size", "Resize: square handle, Z, X."},
	{tangram.Flip, "flip", "Flip: right-click, F."},
}

// editingHint says how to change each free field, and names the others.
func editingHint(free tangram.Fields) string {
	var parts, locked []string
	for _, hint := range fieldHints {
		if free.Has(hint.field) {
			parts = append(parts, hint.howTo)
		} else {
			locked = append(locked, hint.name)
		}
	}

	parts = append(parts, "Hold Shift for fine steps.", "Locked in this task: "+strings.Join(locked, ", ")+".")
	return strings.Join(parts, "   ")
}
