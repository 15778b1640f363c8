// Package widgets holds the board, the readout and the other pictures of the
// window. They report gestures and never save. Call them on the UI thread only.
package widgets

import (
	"image/color"
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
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
}

// Aids are the kinds of help that a board gives.
type Aids struct {
	Snap bool `json:"snap"`
	// Step is the degrees that pieces turn by, or 0 to turn freely.
	Step float64 `json:"step"`
	// Shade marks uncovered, outside and overlapping areas.
	Shade bool `json:"shade"`
}

// Ghost is a respondent's answer, drawn over the board.
type Ghost struct {
	Pieces []tangram.Piece
	// Index picks the dash, and the colour unless there is a Colour.
	Index   int
	Colour  color.NRGBA
	Focused bool
	// AsIf is another reading of the same answer, which is dotted in its colour.
	AsIf []tangram.Piece
}

// Style returns how the ghost is outlined.
func (g Ghost) Style(colours render.Palette) render.Style {
	style := colours.Ghost(g.Index, g.Focused)
	if g.Colour.A == 0 {
		return style
	}

	style.Stroke = g.Colour
	if g.Focused {
		style.Fill = color.NRGBA{R: g.Colour.R, G: g.Colour.G, B: g.Colour.B, A: style.Fill.A}
	}
	return style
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

	b.outline = edit.OutlineGuides(p.Target[:min(len(p.Target), tangram.MaxPieces)])
	for _, seam := range p.Seams {
		b.outline = append(b.outline, edit.OutlineGuides(geom.Region{seam})...)
	}

	b.view.tray = p.Tray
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

// selectedOnBoard returns the selected piece, unless there is none or it is in the tray.
func (b *Board) selectedOnBoard() (tangram.Piece, bool) {
	p, ok := b.Editor().Piece()
	return p, ok && !b.Editor().Board()[b.Editor().Selected()].InTray
}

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

// adjust changes the selected piece, if the field is free. A run of like
// changes, from a held key or the wheel, is one gesture: it ends with the key
// or the drag, with a different action, or after a pause.
func (b *Board) adjust(action string, field tangram.Fields, change func(*tangram.Piece)) {
	p, ok := b.Editor().Piece()
	if !ok || !b.Editor().Free().Has(field) {
		return
	}
	if !b.dragging() && b.action != action {
		b.Finish()
	}

	change(&p)
	b.Editor().Pose(p)
	if !b.inGesture() {
		b.action = action
		b.Refresh() // takes the piece out of the resting raster
	}
	b.changed()

	if !b.dragging() {
		b.finishAfterPause()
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
	if !b.inGesture() {
		return
	}

	action := b.action
	b.action = ""
	b.report(b.Editor().Finish(action))
}

func (b *Board) report(g edit.Gesture, happened bool) {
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

// Select selects piece i, or none for -1.
func (b *Board) Select(i int) {
	b.Finish()
	b.Editor().Select(i)
	b.changed()
}

// Nudge moves the selected piece, without snapping.
func (b *Board) Nudge(by geom.Point) {
	b.adjust("move", tangram.Pos, func(p *tangram.Piece) { p.Pos = p.Pos.Add(by) })
}

// Turn turns the selected piece clockwise by so many steps, onto a multiple of
// the step. Without steps it turns 5° for each, and a fine turn is 0.5°.
func (b *Board) Turn(steps float64, fine bool) {
	b.adjust("rotate", tangram.Angle, func(p *tangram.Piece) {
		switch step := b.aids.Step; {
		case fine:
			p.Angle += steps / 2
		case step == 0:
			p.Angle += 5 * steps
		case steps > 0:
			p.Angle = step * (math.Floor(p.Angle/step+1e-6) + steps)
		default:
			p.Angle = step * (math.Ceil(p.Angle/step-1e-6) + steps)
		}
		p.Angle = math.Mod(p.Angle+3600, 360) // whole turns are added, since Mod keeps a minus sign
	})
}

// Grow multiplies the selected piece's size.
func (b *Board) Grow(factor float64) {
	b.adjust("resize", tangram.Size, func(p *tangram.Piece) { p.Size *= factor })
}

// Flip mirrors the selected piece left to right on the screen.
func (b *Board) Flip() {
	b.adjust("flip", tangram.Flip, func(p *tangram.Piece) {
		p.Flip = !p.Flip
		p.Angle = -p.Angle
		*p = p.Canonical()
	})
	if !b.dragging() {
		b.Finish()
	}
}

// Settle takes the selected piece from the tray, or else snaps it to what is near, if snapping is on.
func (b *Board) Settle() {
	const (
		reach    = 0.3 // on the canvas
		degrees  = 6
		anyField = 0
	)
	i := b.Editor().Selected()
	if i < 0 {
		return
	}

	b.adjust("move", anyField, func(p *tangram.Piece) {
		if b.Editor().Board()[i].InTray {
			return // posing it as it is takes it out
		}
		guides, free := b.guides(), b.Editor().Free()
		*p = p.With(free, guides.Turn(*p, degrees))
		*p = p.With(free, guides.Resize(*p, reach/3))
		*p = guides.Move(*p, reach)
	})
	b.Finish()
}

// PutBack returns the selected piece to the tray.
func (b *Board) PutBack() {
	b.Finish()
	b.Editor().PutBack()
	b.report(b.Editor().Finish("put back"))
}

// guides returns what the selected piece may snap to.
func (b *Board) guides() edit.Guides {
	if !b.aids.Snap || controlHeld() {
		return nil
	}
	return b.outline.With(b.Editor().Board(), b.Editor().Selected())
}
