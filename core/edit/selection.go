package edit

import (
	"slices"

	"tangram-workbench/core/tangram"
)

// Selected returns the index of the piece that was selected last, or -1.
func (e *Editor) Selected() int {
	if len(e.selection) == 0 {
		return -1
	}
	return e.selection[len(e.selection)-1]
}

// Piece returns the piece that was selected last, if there is one.
func (e *Editor) Piece() (tangram.Piece, bool) {
	if e.Selected() < 0 {
		return tangram.Piece{}, false
	}
	return e.board[e.Selected()].Piece, true
}

// Selection returns the indexes of all the selected pieces, in ascending order.
func (e *Editor) Selection() []int { return slices.Sorted(slices.Values(e.selection)) }

// IsSelected reports whether piece i is among the selected.
func (e *Editor) IsSelected(i int) bool { return slices.Contains(e.selection, i) }

// Group returns the selected pieces, in the order of Selection.
func (e *Editor) Group() Group {
	var g Group
	for _, i := range e.Selection() {
		g = append(g, e.board[i].Piece)
	}
	return g
}

// Select selects a piece, or none if there is no such index.
func (e *Editor) Select(i int) { e.SelectSeveral([]int{i}) }

// SelectSeveral selects these pieces and no others. One in the tray can only be selected alone.
func (e *Editor) SelectSeveral(indexes []int) {
	e.selection = nil
	for _, i := range indexes {
		if !e.IsSelected(i) {
			e.selection = append(e.selection, i)
		}
	}
	e.pruneSelection()
}

func (e *Editor) pruneSelection() {
	e.selection = slices.DeleteFunc(e.selection, func(i int) bool { return i < 0 || i >= len(e.board) })
	if len(e.selection) > 1 {
		e.selection = slices.DeleteFunc(e.selection, func(i int) bool { return e.board[i].InTray })
	}
}
