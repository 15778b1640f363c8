// Package widgets holds the board, the readout and the other pictures of the
// window. They report gestures and never save. Call them on the UI thread only.
package widgets

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Puzzle is what a board shows.
type Puzzle struct {
	Editor *edit.Editor
	// Target is the silhouette under the pieces.
	Target geom.Region
	// Seams are outlines to show within the target, which pieces may then snap to.
	Seams []geom.Polygon
	// Tray shows a tray for the pieces that are not on the board.
	Tray bool
	// SeeThrough lets the target show through the pieces, at a contrast of at least 3 to 1 in the light theme.
	SeeThrough bool
	// FixedView keeps the whole canvas on show, whatever the wheel, a drag or a key asks for.
	FixedView bool
	// Assisted lets several pieces be selected and changed together, snaps a piece again once it is turned or
	// flipped, and widens the view to what lies off the canvas. A study's boards are not assisted.
	Assisted bool
}

// Aids are the kinds of help that a board gives.
type Aids struct {
	Snap bool `json:"snap"`
	// Step is the degrees that pieces turn by, or 0 to turn freely.
	Step float64 `json:"step"`
	// Shade marks uncovered, outside and overlapping areas.
	Shade bool `json:"shade"`
}

// Board lets a person place pieces with the mouse, and through its methods with keys.
type Board struct {
	widget.BaseWidget
	// OnChanged is called whenever a piece or the selection changes, also within a gesture.
	OnChanged func()
	// OnGesture is called once for each finished gesture.
	OnGesture func(edit.Gesture)
	// OnGrabbed is called when the mouse goes down on a piece.
	OnGrabbed func()
	// OnViewChanged is called when the user has zoomed or panned.
	OnViewChanged func()
	// OnKey is given the keys that are typed while the board has the focus.
	OnKey func(*fyne.KeyEvent)

	puzzle  Puzzle
	aids    Aids
	ghosts  []Ghost
	outline edit.Guides // of the target and its seams
	view    viewport
	layers  *boardRenderer

	underlay     underlay
	piecesHidden bool

	lastSnap  snap
	action    string      // of the gesture in progress, or ""
	idle      *time.Timer // ends a gesture of the keys or the wheel
	drag      drag
	wheel     float64 // notches not yet turned into steps
	spaceHeld bool    // which makes a drag pan
	hover     geom.Point
}

// NewBoard returns an empty board.
func NewBoard() *Board {
	b := &Board{puzzle: Puzzle{Editor: edit.New(nil, 0)}}
	b.layers = newBoardRenderer(b)
	b.view.world = b.world()
	b.view.fit()
	b.ExtendBaseWidget(b)
	return b
}

// CreateRenderer implements fyne.Widget.
func (b *Board) CreateRenderer() fyne.WidgetRenderer { return b.layers }

// SetPuzzle finishes any gesture and shows another puzzle, whole.
func (b *Board) SetPuzzle(p Puzzle) {
	b.Finish()
	b.puzzle = p
	b.ghosts = nil
	b.underlay = underlay{}
	b.piecesHidden = false
	b.lastSnap = snap{}

	b.outline = edit.OutlineGuides(p.Target[:min(len(p.Target), tangram.MaxPieces)])
	for _, seam := range p.Seams {
		b.outline = append(b.outline, edit.OutlineGuides(geom.Region{seam})...)
	}

	b.view.tray = p.Tray
	b.view.world = b.world()
	b.view.fit()
	b.changed()
}

// Editor returns the state of the pieces.
func (b *Board) Editor() *edit.Editor { return b.puzzle.Editor }

// Aids returns the help that is on.
func (b *Board) Aids() Aids { return b.aids }

// SetAids changes the help that is on.
func (b *Board) SetAids(a Aids) {
	b.aids = a
	b.Refresh()
}

// SetGhosts replaces the ghosts.
func (b *Board) SetGhosts(ghosts []Ghost) {
	b.ghosts = ghosts
	b.Refresh()
}

// PositionOf returns where a point of the canvas is in the widget.
func (b *Board) PositionOf(p geom.Point) fyne.Position {
	return position(b.view.toScreen().Apply(p))
}

// GripOf returns where piece i can be grabbed, on the board or in the tray.
func (b *Board) GripOf(i int) fyne.Position {
	if slot := b.Editor().Board()[i]; !slot.InTray {
		return b.PositionOf(slot.Pos)
	}
	return position(b.view.trayCell(i, len(b.Editor().Board())).Centre())
}

func (b *Board) inGesture() bool { return b.action != "" }

func (b *Board) changed() {
	if b.inGesture() {
		b.layers.follow()
	} else {
		b.Refresh()
	}
	if b.OnChanged != nil {
		b.OnChanged()
	}
}

func (b *Board) finishAfterPause() {
	const pause = 400 * time.Millisecond
	b.stopIdle()

	var timer *time.Timer
	timer = time.AfterFunc(pause, func() {
		fyne.Do(func() {
			if b.idle == timer { // it may have been stopped while this waited for the UI thread
				b.Finish()
			}
		})
	})
	b.idle = timer
}

func (b *Board) stopIdle() {
	if b.idle != nil {
		b.idle.Stop()
		b.idle = nil
	}
}

// Finish ends the gesture in progress, if there is one.
func (b *Board) Finish() {
	b.stopIdle()
	b.drag = drag{}
	b.layers.band.Hide()
	if !b.inGesture() {
		return
	}

	action := b.action
	b.action = ""
	b.report(b.Editor().Finish(action))
}

func (b *Board) report(g edit.Gesture, happened bool) {
	if happened {
		b.piecesHidden = false
	}
	if happened && b.OnGesture != nil {
		b.OnGesture(g)
	}
	b.changed()
}

// Replace swaps all the pieces, as one gesture that can be undone.
func (b *Board) Replace(action string, pieces edit.Board) {
	b.Finish()
	b.Editor().Replace(pieces)
	b.report(b.Editor().Finish(action))
}

// Undo takes back the last gesture.
func (b *Board) Undo() {
	b.Finish()
	b.report(b.Editor().Undo())
}

// Redo repeats the last gesture that was undone.
func (b *Board) Redo() {
	b.Finish()
	b.report(b.Editor().Redo())
}

// Cancel drops the gesture in progress, or else the selection.
func (b *Board) Cancel() {
	if !b.inGesture() {
		b.Editor().Select(-1)
	}
	b.Editor().Cancel()
	b.Finish()
	b.changed()
}
