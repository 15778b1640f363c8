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
	// selection is in the order of selecting. If it has several pieces, all of them are on the board.
	selection []int
}

// New returns an editor in which only the free fields can be changed, after replaying the history.
func New(start Board, free tangram.Fields, history ...Gesture) *Editor {
	e := &Editor{free: free, before: start}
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

// The limits of a piece's size.
const leastSize, mostSize = 0.1, 20

// Pose gives the piece that was selected last the free fields of p and puts it on the board.
// Its centroid stays on the canvas, and its size from 0.1 to 20.
func (e *Editor) Pose(p tangram.Piece) {
	i := e.Selected()
	if i < 0 {
		return
	}

	p.Pos = tangram.Canvas().Clamp(p.Pos)
	p.Size = min(max(p.Size, leastSize), mostSize)
	posed := e.board[i].With(e.free, p)
	if posed.Validate() != nil {
		return
	}
	e.board[i] = Slot{Piece: posed}
}

// PoseGroup is Pose for all the selected pieces, in the order of Group. Several pieces are never pulled out of shape:
// it is their common centre that stays on the canvas, and if one cannot take its pose, none does.
func (e *Editor) PoseGroup(g Group) {
	selection := e.Selection()
	if len(g) != len(selection) {
		return
	}
	if len(g) == 1 {
		e.Pose(g[0])
		return
	}

	if centre := tangram.Canvas().Clamp(g.Centre()); centre != g.Centre() {
		g = g.CentredOn(centre)
	}
	for k, i := range selection {
		if !e.allows(e.board[i].Piece, g[k]) {
			return
		}
	}
	for k, i := range selection {
		e.board[i].Piece = g[k]
	}
}

func (e *Editor) allows(from, to tangram.Piece) bool {
	sizeFits := to.Size == from.Size || leastSize <= to.Size && to.Size <= mostSize
	return sizeFits && from.With(e.free, to) == to && to.Validate() == nil
}

// PutBack returns the selected pieces to the tray, if their position is free.
func (e *Editor) PutBack() {
	if !e.free.Has(tangram.Pos) {
		return
	}

	for _, i := range e.selection {
		e.board[i].InTray = true
	}
	e.pruneSelection()
}

// Replace swaps the whole board, whatever is locked.
func (e *Editor) Replace(b Board) {
	e.board = slices.Clone(b)
	e.pruneSelection()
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
