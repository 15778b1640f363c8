// Package edit holds the state of a board that a person is working on:
// selection, locked fields, snapping, and undo by whole gestures.
package edit

import (
	"slices"

	"tangram-workbench/core/tangram"
)

// Slot is a piece on the board or in the tray.
type Slot struct {
	tangram.Piece
	InTray bool `json:"in_tray,omitempty"`
}

// Board is all the pieces at one moment.
type Board []Slot

// NewBoard returns a board with the pieces lying where they are.
func NewBoard(pieces []tangram.Piece) Board {
	b := make(Board, len(pieces))
	for i, p := range pieces {
		b[i].Piece = p
	}
	return b
}

// Placed returns the pieces that are not in the tray.
func (b Board) Placed() []tangram.Piece {
	placed := make([]tangram.Piece, 0, len(b))
	for _, s := range b {
		if !s.InTray {
			placed = append(placed, s.Piece)
		}
	}
	return placed
}

// The actions that move through the history. Any other action is a step in it.
const (
	Undo = "undo"
	Redo = "redo"
)

// Gesture is a finished action and the board that it left. A list of them is
// all that is needed to restore an editor, with its undo and redo.
type Gesture struct {
	Action string
	Board  Board
}

// Editor changes a board. Changes gather until Finish makes them one gesture.
type Editor struct {
	free          tangram.Fields
	board, before Board
	undo, redo    []Board
	selected      int
}

// New returns an editor in which only the free fields can be changed, after replaying the history.
func New(start Board, free tangram.Fields, history ...Gesture) *Editor {
	e := &Editor{free: free, before: start, selected: -1}
	for _, g := range history {
		e.record(g)
	}
	e.board = slices.Clone(e.before)
	return e
}

func (e *Editor) record(g Gesture) {
	switch g.Action {
	case Undo:
		e.undo = withoutLast(e.undo)
		e.redo = append(e.redo, e.before)
	case Redo:
		e.undo = append(e.undo, e.before)
		e.redo = withoutLast(e.redo)
	default:
		e.undo = append(e.undo, e.before)
		e.redo = nil
	}

	e.before = g.Board
	e.Replace(g.Board)
}

func withoutLast(stack []Board) []Board { return stack[:max(0, len(stack)-1)] }

// Board returns the board as it is now. The caller must not change it.
func (e *Editor) Board() Board { return e.board }

// Free returns the fields that may be changed.
func (e *Editor) Free() tangram.Fields { return e.free }

// Selected returns the index of the selected piece, or -1.
func (e *Editor) Selected() int { return e.selected }

// Piece returns the selected piece, if there is one.
func (e *Editor) Piece() (tangram.Piece, bool) {
	if e.selected < 0 {
		return tangram.Piece{}, false
	}
	return e.board[e.selected].Piece, true
}

// Select selects a piece, or none if there is no such index.
func (e *Editor) Select(i int) {
	if i < 0 || i >= len(e.board) {
		i = -1
	}
	e.selected = i
}

// Pose gives the selected piece the free fields of p and puts it on the board.
// Its centroid stays on the canvas, and its size from 0.1 to 20.
func (e *Editor) Pose(p tangram.Piece) {
	const leastSize, mostSize = 0.1, 20
	if e.selected < 0 {
		return
	}

	p.Pos = tangram.Canvas().Clamp(p.Pos)
	p.Size = min(max(p.Size, leastSize), mostSize)
	posed := e.board[e.selected].With(e.free, p)
	if posed.Validate() != nil {
		return
	}
	e.board[e.selected] = Slot{Piece: posed}
}

// PutBack returns the selected piece to the tray, if its position is free.
func (e *Editor) PutBack() {
	if e.selected >= 0 && e.free.Has(tangram.Pos) {
		e.board[e.selected].InTray = true
	}
}

// Replace swaps the whole board, whatever is locked.
func (e *Editor) Replace(b Board) {
	e.board = slices.Clone(b)
	e.Select(e.selected)
}

// Cancel drops the changes since the last gesture.
func (e *Editor) Cancel() { e.Replace(e.before) }

// Finish makes the changes since the last gesture one step of the history. It
// reports false if there were none, so it is safe to call twice.
func (e *Editor) Finish(action string) (Gesture, bool) {
	if slices.Equal(e.board, e.before) {
		return Gesture{}, false
	}
	g := Gesture{action, slices.Clone(e.board)}
	e.record(g)
	return g, true
}

// Undo takes back the last step, if there is one.
func (e *Editor) Undo() (Gesture, bool) { return e.travel(Undo, e.undo) }

// Redo repeats the last step that was undone, if there is one.
func (e *Editor) Redo() (Gesture, bool) { return e.travel(Redo, e.redo) }

func (e *Editor) travel(action string, stack []Board) (Gesture, bool) {
	if len(stack) == 0 {
		return Gesture{}, false
	}
	g := Gesture{action, stack[len(stack)-1]}
	e.record(g)
	return g, true
}
