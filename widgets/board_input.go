package widgets

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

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
)

type drag struct {
	kind dragKind
	// from is where on the canvas the pointer went down, and piece the pose then.
	from  geom.Point
	piece tangram.Piece
	moved bool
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

// handles returns where on the screen a piece's handles are: the stalk that ends in the turn handle,
// and the size handle. Each is on the first corner with room for it, and always in view.
func (b *Board) handles(p tangram.Piece) (turn geom.Segment, size geom.Point) {
	corners := p.Polygon().Transform(b.view.toScreen())
	room := b.view.area().Grow(-handleRadius - 1)

	turnCorner := 0
	for i, corner := range corners {
		turnCorner = i
		outwards := corner.Sub(corners.Centroid()).Unit()
		turn = geom.Segment{A: corner, B: corner.Add(outwards.Mul(handleStalk))}
		if within(room, turn.B) {
			break
		}
	}
	turn.B = room.Clamp(turn.B)

	for i := range corners {
		size = corners[(turnCorner+1+i)%len(corners)]
		if within(room, size) {
			return turn, size
		}
	}
	return turn, room.Clamp(corners.Edge(turnCorner).B)
}

func within(r geom.Rect, p geom.Point) bool { return r.Clamp(p) == p }

// hit returns what a press at a place on the screen would grab.
func (b *Board) hit(at geom.Point) (kind dragKind, piece int) {
	if b.view.pastArea(at) {
		return b.hitInTray(at)
	}

	free := b.Editor().Free()
	if p, ok := b.selectedOnBoard(); ok {
		turn, size := b.handles(p)
		if free.Has(tangram.Angle) && turn.B.Dist(at) < handleRadius+5 {
			return turning, b.Editor().Selected()
		}
		if free.Has(tangram.Size) && size.Dist(at) < handleRadius+3 {
			return sizing, b.Editor().Selected()
		}
	}

	piece = b.pieceAt(b.view.toCanvas(at))
	switch {
	case piece < 0:
		return panning, -1
	case free.Has(tangram.Pos):
		return moving, piece
	case free.Has(tangram.Angle):
		return turning, piece
	}
	return sizing, piece
}

func (b *Board) hitInTray(at geom.Point) (kind dragKind, piece int) {
	board := b.Editor().Board()
	for i, slot := range board {
		if slot.InTray && within(b.view.trayCell(i, len(board)), at) {
			return moving, i
		}
	}
	return noDrag, -1
}

// pieceAt returns the topmost piece at a point of the canvas, or -1. The selected piece is on top.
func (b *Board) pieceAt(p geom.Point) int {
	found := -1
	for i, slot := range b.Editor().Board() {
		if slot.InTray || !slot.Polygon().Contains(p) {
			continue
		}
		if i == b.Editor().Selected() {
			return i
		}
		found = i
	}
	return found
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
	if kind != panning {
		b.Select(piece)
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
	grabbed, _ := b.Editor().Piece()
	b.drag = drag{kind: kind, from: b.view.toCanvas(at), piece: grabbed}
	if kind == moving && b.Editor().Board()[piece].InTray {
		b.drag.from = grabbed.Pos // it comes out of the tray centred on the pointer
	}
}

// Dragged implements fyne.Draggable.
func (b *Board) Dragged(e *fyne.DragEvent) {
	b.hover = point(e.Position)
	b.drag.moved = true

	d := b.drag
	at := b.view.toCanvas(b.hover)
	reach := snapReach / b.view.scale()
	switch d.kind {
	case moving:
		b.adjust("move", tangram.Pos, func(p *tangram.Piece) {
			p.Pos = d.piece.Pos.Add(at.Sub(d.from))
			*p = b.guides().Move(*p, reach)
		})
	case turning:
		b.adjust("rotate", tangram.Angle, func(p *tangram.Piece) {
			p.Angle = d.piece.Angle + at.Sub(p.Pos).Angle() - d.from.Sub(p.Pos).Angle()
			if step := b.aids.Step; step > 0 && !shiftHeld() {
				p.Angle = step * math.Round(p.Angle/step)
			}
			*p = b.guides().Turn(*p, 3)
			p.Angle = math.Mod(p.Angle+720, 360)
		})
	case sizing:
		b.adjust("resize", tangram.Size, func(p *tangram.Piece) {
			// The grabbed point follows the pointer. The floor keeps a grab near the centre from being too keen.
			grabbedAt := d.from.Dist(p.Pos)
			lever := max(grabbedAt/d.piece.Size, 0.4)
			p.Size = d.piece.Size + (at.Dist(p.Pos)-grabbedAt)/lever
			*p = b.guides().Resize(*p, reach/2)
		})
	case panning:
		b.changeView(func(v *viewport) { v.lookAt(v.centre.Add(d.from.Sub(at))) })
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
	case d.kind == panning && !d.moved && !b.spaceHeld:
		b.Select(-1)
	}
	b.Finish()
}

// Scrolled implements fyne.Scrollable. The wheel turns the piece under the pointer, and elsewhere it zooms.
func (b *Board) Scrolled(e *fyne.ScrollEvent) {
	notches := wheelNotches(e.Scrolled.DY + e.Scrolled.DX) // Shift turns DY into DX
	at := b.view.toCanvas(point(e.Position))
	if under := b.pieceAt(at); under >= 0 && !b.dragging() && !b.inGesture() {
		b.Editor().Select(under)
	}

	// A turning piece can leave the pointer, so anywhere within its sweep counts.
	p, ok := b.selectedOnBoard()
	onPiece := ok && at.Dist(p.Pos) < 1.1*math.Sqrt(p.Area())
	if !onPiece || !b.Editor().Free().Has(tangram.Angle) || controlHeld() {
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
