package widgets

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Distances on the screen, in logical units.
const (
	handleRadius = 8
	handleStalk  = 24
	snapReach    = 11
)

type dragKind int

const (
	noDrag dragKind = iota
	moving
	turning
	sizing
	panning
	banding // drawing a band round the pieces to select
)

type drag struct {
	kind dragKind
	// from is where on the canvas the pointer went down, and group the selected pieces' poses then.
	from  geom.Point
	group edit.Group
	moved bool
	// kept stay selected whatever the band takes in.
	kept []int
	// clicked, if set, is called when the button comes up and the pointer has not moved.
	clicked func()
}

func (b *Board) dragging() bool { return b.drag.kind != noDrag }

var _ interface {
	desktop.Mouseable
	desktop.Hoverable
	desktop.Cursorable
	desktop.Keyable
	fyne.Draggable
	fyne.Scrollable
} = (*Board)(nil)

// modifiers asks the driver, because drag and scroll events carry none.
func modifiers() fyne.KeyModifier {
	if d, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return d.CurrentKeyModifiers()
	}
	return 0
}

func shiftHeld() bool { return modifiers()&fyne.KeyModifierShift != 0 }

// controlHeld counts the Mac's Command key too.
func controlHeld() bool { return modifiers()&(fyne.KeyModifierControl|fyne.KeyModifierSuper) != 0 }

// wheelNotches turns a scrolled distance into notches, at most two an event, since a touchpad can send hundreds.
func wheelNotches(distance float32) float64 {
	const notch, most = 25, 2
	return min(max(float64(distance)/notch, -most), most)
}

// MouseDown implements desktop.Mouseable.
func (b *Board) MouseDown(e *desktop.MouseEvent) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(b); c != nil {
		c.Focus(b)
	}

	at := point(e.Position)
	kind, piece := b.hit(at)
	if b.spaceHeld || e.Button == desktop.MouseButtonTertiary {
		kind, piece = panning, b.Editor().Selected()
	}

	var clicked func()
	adding := e.Modifier&fyne.KeyModifierShift != 0
	if kind != panning {
		clicked = b.selectByPress(kind, piece, adding)
		if piece >= 0 && b.OnGrabbed != nil {
			b.OnGrabbed()
		}
	}

	if e.Button == desktop.MouseButtonSecondary {
		if piece >= 0 {
			b.Flip()
		}
		return
	}

	b.Finish()
	editor := b.Editor()
	b.drag = drag{kind: kind, from: b.view.toCanvas(at), group: editor.Group(), kept: editor.Selection(), clicked: clicked}
	if kind == moving && editor.Board()[piece].InTray {
		b.drag.from = b.drag.group.Centre() // it comes out of the tray centred on the pointer
	}
}

// Dragged implements fyne.Draggable.
func (b *Board) Dragged(e *fyne.DragEvent) {
	b.hover = point(e.Position)
	b.drag.moved = true

	at := b.view.toCanvas(b.hover)
	switch b.drag.kind {
	case moving:
		b.moveTo(at)
	case turning:
		b.turnTo(at)
	case sizing:
		b.resizeTo(at)
	case banding:
		b.stretchBand(at)
	case panning:
		b.changeView(func(v *viewport) { v.lookAt(v.centre.Add(b.drag.from.Sub(at))) })
	}
}

// MouseUp implements desktop.Mouseable.
func (b *Board) MouseUp(*desktop.MouseEvent) { b.DragEnd() }

// DragEnd implements fyne.Draggable. Fyne may send it, MouseUp, or both.
func (b *Board) DragEnd() {
	switch d := b.drag; {
	case d.kind == noDrag:
		return
	case d.kind == moving && d.moved && b.view.tray && b.view.pastArea(b.hover):
		b.Editor().PutBack()
	case d.kind == turning && b.action == rotateAction && !shiftHeld():
		b.seatTurned()
	case d.kind == panning && !d.moved && !b.spaceHeld:
		b.Select(-1)
	case d.clicked != nil && !d.moved && !b.inGesture():
		d.clicked()
	}
	b.Finish()
}

// Scrolled implements fyne.Scrollable. The wheel turns the piece under the pointer, with any that are
// selected with it, and elsewhere it zooms.
func (b *Board) Scrolled(e *fyne.ScrollEvent) {
	notches := wheelNotches(e.Scrolled.DY + e.Scrolled.DX) // Shift turns DY into DX
	at := b.view.toCanvas(point(e.Position))
	under := b.pieceAt(at)
	if under >= 0 && !b.dragging() && !b.inGesture() && !b.Editor().IsSelected(under) {
		b.Editor().Select(under)
	}

	if !b.turnsAt(at) || !b.Editor().Free().Has(tangram.Angle) || controlHeld() {
		b.changeView(func(v *viewport) { v.zoomAbout(at, math.Pow(1.15, notches)) })
		return
	}

	b.wheel += notches
	steps := math.Trunc(b.wheel * 1.001) // parts of a notch may add up to just under one
	if steps != 0 {
		b.wheel -= steps
		b.Turn(-steps, shiftHeld())
	}
}

// turnsAt reports whether the wheel turns the selection at a point of the canvas. A turning piece can leave the
// pointer, so anywhere within its sweep counts. That of several may fill the board, and counts only once they turn.
func (b *Board) turnsAt(at geom.Point) bool {
	group := b.selectedOnBoard()
	switch len(group) {
	case 0:
		return false
	case 1:
		return at.Dist(group[0].Pos) < 1.1*math.Sqrt(group[0].Area())
	}
	return b.action == rotateAction || tangram.Region(group).Contains(at)
}

// MouseIn implements desktop.Hoverable.
func (b *Board) MouseIn(e *desktop.MouseEvent) { b.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (b *Board) MouseMoved(e *desktop.MouseEvent) { b.hover = point(e.Position) }

// MouseOut implements desktop.Hoverable.
func (b *Board) MouseOut() {}

// Cursor implements desktop.Cursorable.
func (b *Board) Cursor() desktop.Cursor {
	if _, piece := b.hit(b.hover); piece >= 0 {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// FocusGained implements fyne.Focusable.
func (b *Board) FocusGained() {}

// FocusLost implements fyne.Focusable. No other event ends a gesture when the window loses the focus.
func (b *Board) FocusLost() {
	b.spaceHeld = false
	b.Finish()
}

// TypedRune implements fyne.Focusable.
func (b *Board) TypedRune(rune) {}

// TypedKey implements fyne.Focusable.
func (b *Board) TypedKey(e *fyne.KeyEvent) {
	if b.OnKey != nil {
		b.OnKey(e)
	}
}

// KeyDown implements desktop.Keyable.
func (b *Board) KeyDown(e *fyne.KeyEvent) {
	if e.Name == fyne.KeySpace {
		b.spaceHeld = true
	}
}

// KeyUp implements desktop.Keyable.
func (b *Board) KeyUp(e *fyne.KeyEvent) {
	if e.Name == fyne.KeySpace {
		b.spaceHeld = false
	}
	if !b.dragging() {
		b.Finish()
	}
}
