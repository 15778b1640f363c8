package widgets

import (
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// handles returns where on the screen the handles of some pieces are: the stalk that ends in the turn handle,
// and the size handle. Each is on the first corner with room for it, and always in view.
func (b *Board) handles(pieces ...tangram.Piece) (turn geom.Segment, size geom.Point) {
	corners := b.frameOf(pieces)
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

// frameOf returns the outline on the screen of one piece, or the box round several.
func (b *Board) frameOf(pieces []tangram.Piece) geom.Polygon {
	const clearance = 4

	shapes := tangram.Region(pieces).Transform(b.view.toScreen())
	if len(shapes) == 1 {
		return shapes[0]
	}
	return geom.Bounds(shapes...).Grow(clearance).Polygon()
}

func within(r geom.Rect, p geom.Point) bool { return r.Clamp(p) == p }

// hit returns what a press at a place on the screen would grab.
func (b *Board) hit(at geom.Point) (kind dragKind, piece int) {
	if b.view.pastArea(at) {
		return b.hitInTray(at)
	}

	free := b.Editor().Free()
	if group := b.selectedOnBoard(); len(group) > 0 {
		turn, size := b.handles(group...)
		if free.Has(tangram.Angle) && turn.B.Dist(at) < handleRadius+5 {
			return turning, b.Editor().Selected()
		}
		if free.Has(tangram.Size) && size.Dist(at) < handleRadius+3 {
			return sizing, b.Editor().Selected()
		}
	}

	piece = b.pieceAt(b.view.toCanvas(at))
	switch {
	case piece < 0 && b.selectsSeveral():
		return banding, -1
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

// pieceAt returns the topmost piece at a point of the canvas, or -1. The selected pieces are on top.
func (b *Board) pieceAt(p geom.Point) int {
	if b.piecesHidden {
		return -1
	}

	editor := b.Editor()
	found := -1
	for i, slot := range editor.Board() {
		if slot.InTray || !slot.Polygon().Contains(p) {
			continue
		}
		if editor.IsSelected(i) {
			return i
		}
		found = i
	}
	return found
}
