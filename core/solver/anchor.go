package solver

import (
	"math/rand/v2"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// anchor is a way to put a piece into a corner: one of its own corners is at the origin,
// with the edge after it along the x axis.
type anchor struct {
	piece   tangram.Piece
	shape   shape
	degrees float64 // the width of that corner
	// back turns it so that the edge before that corner lies along the x axis.
	back geom.Point
}

// anchors has every distinct one, the largest pieces first, since they have the fewest places to go.
var anchors = allAnchors()

func allAnchors() []anchor {
	pieces := []tangram.Piece{
		{Kind: tangram.LargeTriangle, Size: 1},
		{Kind: tangram.Square, Size: 1},
		{Kind: tangram.Parallelogram, Size: 1},
		{Kind: tangram.Parallelogram, Size: 1, Flip: true},
		{Kind: tangram.MediumTriangle, Size: 1},
		{Kind: tangram.SmallTriangle, Size: 1},
	}

	var all []anchor
	for _, p := range pieces {
		ring := p.Polygon().Clockwise()
		distinct := len(ring) * int(p.Kind.Period()) / 360 // the other corners repeat these, by symmetry
		for i := range distinct {
			p.Angle = -ring.Edge(i).Dir().Angle()
			p.Pos = ring[i].Mul(-1).Rotate(p.Angle)
			before := ring.Edge((i + len(ring) - 1) % len(ring)).Dir().Rotate(p.Angle)
			all = append(all, anchor{
				piece:   p,
				shape:   shapeOf(p.Polygon()),
				degrees: 180 + before.Angle(),
				back:    geom.Pt(before.X, -before.Y),
			})
		}
	}
	return all
}

func randomAnchor(random *rand.Rand) *anchor { return &anchors[random.IntN(len(anchors))] }

// choice is an anchor with its corner at a point, and its x axis along the unit vector turn.
type choice struct {
	anchor   *anchor
	at, turn geom.Point
}

func (c choice) piece() tangram.Piece {
	p := c.anchor.piece
	p.Pos = turned(p.Pos, c.turn).Add(c.at)
	p.Angle += c.turn.Angle()
	return p
}

func (c choice) shape() shape { return c.anchor.shape.placed(c.at, c.turn, 1) }
