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
	none dragKind = iota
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

// handles returns where on the screen a piece's handles are: the stalk that
// ends in the turn handle, on the first corner with room for it, and the size handle.
func (b *Board) handles(p tangram.Piece) (turn geom.Segment, size geom.Point) {
	corners, room := p.Polygon().Transform(b.view.toScreen()), b.view.area().Grow(-handleRadius-1)
	for i, v := range corners {
		turn = geom.Segment{A: v, B: v.Add(v.Sub(corners.Centroid()).Unit().Mul(handleStalk))}
		if size = corners.Edge(i).B; room.Clamp(turn.B) == turn.B {
			break
		}
	}
	turn.B = room.Clamp(turn.B)
	return turn, size
}

// hit returns what a press at a place on the screen would grab.
func (b *Board) hit(at geom.Point) (kind dragKind, piece int) {
	board, free, selected := b.Editor().Board(), b.Editor().Free(), b.Editor().Selected()
	if at.X > b.view.area().Max.X {
		for i, slot := range board {
			if slot.InTray && b.view.trayCell(i, len(board)).Clamp(at) == at {
				return moving, i
			}
		}
		return none, -1
	}
	if selected >= 0 && !board[selected].InTray {
		turn, size := b.handles(board[selected].Piece)
		if free.Has(tangram.Angle) && turn.B.Dist(at) < handleRadius+5 {
			return turning, selected
		} else if free.Has(tangram.Size) && size.Dist(at) < handleRadius+3 {
			return sizing, selected
		}
	}
	switch piece = b.pieceAt(b.view.toCanvas(at)); {
	case piece < 0:
		return panning, -1
	case free.Has(tangram.Pos):
		return moving, piece
	case free.Has(tangram.Angle):
		return turning, piece
	}
	return sizing, piece
}

// pieceAt returns the topmost piece at a point of the canvas, or -1. The selected piece is on top.
func (b *Board) pieceAt(p geom.Point) int {
	found := -1
	for i, slot := range b.Editor().Board() {
		if !slot.InTray && slot.Polygon().Contains(p) && (found < 0 || found != b.Editor().Selected()) {
			found = i
		}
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
	if b.space || e.Button == desktop.MouseButtonTertiary {
		kind, piece = panning, b.Editor().Selected()
	}
	if kind != panning {
		if b.Select(piece); piece >= 0 && b.OnGrabbed != nil {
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
	b.drag = drag{kind: kind, from: b.view.toCanvas(at)}
	if b.drag.piece, _ = b.Editor().Piece(); kind == moving && b.Editor().Board()[piece].InTray {
		b.drag.from = b.drag.piece.Pos // it comes out of the tray centred on the pointer
	}
}

// Dragged implements fyne.Draggable.
func (b *Board) Dragged(e *fyne.DragEvent) {
	b.hover = point(e.Position)
	d, at, reach := b.drag, b.view.toCanvas(b.hover), snapReach/b.view.scale()
	b.drag.moved = true
	switch d.kind {
	case moving:
		b.adjust("move", tangram.Pos, func(p *tangram.Piece) {
			p.Pos = d.piece.Pos.Add(at.Sub(d.from))
			*p = b.guides().Move(*p, reach)
		})
	case turning:
		b.adjust("rotate", tangram.Angle, func(p *tangram.Piece) {
			p.Angle = d.piece.Angle + at.Sub(p.Pos).Angle() - d.from.Sub(p.Pos).Angle()
			if step := b.aids.Step; step > 0 && modifiers()&fyne.KeyModifierShift == 0 {
				p.Angle = step * math.Round(p.Angle/step)
			}
			*p = b.guides().Turn(*p, 3)
			p.Angle = math.Mod(p.Angle+720, 360)
		})
	case sizing:
		b.adjust("resize", tangram.Size, func(p *tangram.Piece) {
			p.Size = d.piece.Size + (at.Dist(p.Pos)-d.from.Dist(p.Pos))/max(d.from.Dist(p.Pos)/d.piece.Size, 0.4)
			*p = b.guides().Resize(*p, reach/2)
		})
	case panning:
		b.view.lookAt(b.view.centre.Add(d.from.Sub(at)))
		b.Refresh()
	}
}

// MouseUp implements desktop.Mouseable.
func (b *Board) MouseUp(*desktop.MouseEvent) { b.DragEnd() }

// DragEnd implements fyne.Draggable. Fyne may send it, MouseUp, or both.
func (b *Board) DragEnd() {
	switch d := b.drag; {
	case d.kind == none:
		return
	case d.kind == moving && d.moved && b.view.tray && b.hover.X > b.view.area().Max.X:
		b.Editor().PutBack()
	case d.kind == panning && !d.moved && !b.space:
		b.Select(-1)
	}
	b.Finish()
}

// Scrolled implements fyne.Scrollable. The wheel turns the piece under the pointer, and elsewhere it zooms.
func (b *Board) Scrolled(e *fyne.ScrollEvent) {
	const notch = 25
	notches := min(max(float64(e.Scrolled.DY+e.Scrolled.DX)/notch, -2), 2) // Shift turns DY into DX
	at := b.view.toCanvas(point(e.Position))
	if b.drag.kind == none && b.action == "" && b.pieceAt(at) >= 0 {
		b.Editor().Select(b.pieceAt(at))
	}
	p, ok := b.Editor().Piece()
	// A turning piece can leave the pointer, so anywhere within its sweep counts.
	onPiece := ok && !b.Editor().Board()[b.Editor().Selected()].InTray && at.Dist(p.Pos) < 1.1*math.Sqrt(p.Area())
	if !onPiece || !b.Editor().Free().Has(tangram.Angle) || modifiers()&(fyne.KeyModifierControl|fyne.KeyModifierSuper) != 0 {
		b.view.zoomAbout(at, math.Pow(1.15, notches))
		b.Refresh()
		return
	}
	b.wheel += notches
	if steps := math.Trunc(b.wheel * 1.001); steps != 0 {
		b.wheel -= steps
		b.Turn(-steps, modifiers()&fyne.KeyModifierShift != 0)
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
	b.space = false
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
func (b *Board) KeyDown(e *fyne.KeyEvent) { b.space = b.space || e.Name == fyne.KeySpace }

// KeyUp implements desktop.Keyable.
func (b *Board) KeyUp(e *fyne.KeyEvent) {
	b.space = b.space && e.Name != fyne.KeySpace
	if b.drag.kind == none {
		b.Finish()
	}
}
