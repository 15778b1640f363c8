package solve

import (
	"fmt"

	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/tangram"
)

// adoptFocused asks first if the ghost's pieces would land where they cannot be seen.
func (gs *ghosts) adoptFocused() {
	g, s := gs.focused, gs.screen
	if !g.canBeAdopted() {
		return
	}

	pieces := g.steps[g.shownStep].Pieces
	warning := offCanvasWarning(pieces)
	if warning == "" {
		s.adopt(pieces)
		return
	}

	if other, fitsBetter := g.betterFrame(); fitsBetter {
		warning += fmt.Sprintf(" Its numbers fit the frame %s much better, but it is adopted as given.", other.Frame)
	}
	warning += "\n\nAdopting it replaces your pieces, and the view widens to show it. Undo brings your pieces back."
	s.Ask("This answer is off the canvas", "Adopt anyway", ui.Note(warning), fyne.NewSize(480, 230), func() error {
		s.adopt(pieces)
		s.board.Fit()
		return nil
	})
}

// offCanvasWarning is empty if every piece's centre is on the canvas.
func offCanvasWarning(pieces []tangram.Piece) string {
	off := 0
	for _, p := range pieces {
		if tangram.Canvas().Clamp(p.Pos) != p.Pos {
			off++
		}
	}

	switch {
	case off == 0:
		return ""
	case len(pieces) == 1:
		return "Its piece lies outside the canvas."
	case off == 1:
		return fmt.Sprintf("One of its %d pieces lies outside the canvas.", len(pieces))
	}
	return fmt.Sprintf("%d of its %d pieces lie outside the canvas.", off, len(pieces))
}

// adopt puts an answer's pieces on the board. A piece that it leaves out goes to the tray.
func (s *Screen) adopt(pieces []tangram.Piece) {
	item := s.item()
	board := startingBoard(item)
	for i, slot := range board {
		if len(pieces) > 0 && sameGivenFields(pieces[0], slot.Piece, item.Task) {
			board[i] = edit.Slot{Piece: pieces[0]}
			pieces = pieces[1:]
		}
	}
	s.board.Replace(adoptAction, board)
}
