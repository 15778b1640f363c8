package solve

import (
	"cmp"
	"fmt"
	"strings"

	"tangram-workbench/core/tangram"
)

// showScore runs for every mouse event of a drag. It scores against the nearest valid tiling,
// so that a right answer never reads as wrong.
func (s *Screen) showScore() {
	board := s.board.Editor().Board()
	selected := s.board.Editor().Selected()
	placed := board.Placed()
	result := s.tilings.Score(placed)

	row := -1 // the selected piece's place among those on the canvas
	if selected >= 0 && !board[selected].InTray {
		row = len(board[:selected].Placed())
	}
	s.readout.ShowScore(result, row)

	allPlaced := len(placed) == len(board)
	switch {
	case result.Solved && allPlaced:
		s.Hint("Solved. Page Down opens the next figure, or ask a model to compare.")
	case selected >= 0:
		s.Hint(editingHint(s.place.Task.Asked()))
	case allPlaced:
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

	parts = append(parts, "Shift makes steps fine.", "Given, so locked: "+strings.Join(locked, ", ")+".")
	return strings.Join(parts, "   ")
}
