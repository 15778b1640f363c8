package task

import (
	"math"
	"math/rand/v2"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// The sizes of a Free item. Any one piece fits on the canvas at the largest, however it is turned.
const (
	smallestFreeSize = 0.75
	largestFreeSize  = 3.0
)

// freeMove draws a turn, a size and a place. The bounds of each draw depend on no asked-for field where a given one
// could betray it: a centroid near an edge would otherwise tell that a piece is small, or which way it points.
// The items' editions depend on the order of the draws.
func freeMove(it Item, random *rand.Rand) move {
	size := it.Truth[0].Size
	largest := min(largestFreeSize, size*canvasRoom/diameter(footprint(it.Task, it.Truth)))
	smallest := min(smallestFreeSize, largest/2)

	m := move{turn: 360 * random.Float64()}
	m.scale = smallest * math.Pow(largest/smallest, random.Float64()) / size

	roomFor := m
	if asked := it.Task.Asked(); asked.Has(tangram.Size) && !asked.Has(tangram.Pos) {
		roomFor.scale = largest / size
	}
	box := bounds(footprint(it.Task, roomFor.of(it.Truth)))
	slack := geom.Pt(canvasRoom, canvasRoom).Sub(box.Size())
	corner := geom.Pt(canvasMargin+slack.X*random.Float64(), canvasMargin+slack.Y*random.Float64())

	// The two moves may differ in scale, and must agree on where the first piece goes.
	place := roomFor.of(it.Truth)[0].Pos.Add(corner.Sub(box.Min))
	m.shift = place.Sub(m.of(it.Truth)[0].Pos)
	return m
}

type disc struct {
	centre geom.Point
	radius float64
}

// footprint is what must lie on the canvas: the pieces' corners, or, where a task gives the centroids and asks for the
// angles, all that the pieces sweep as they turn.
func footprint(t Task, pieces []tangram.Piece) []disc {
	turnsInPlace := t.Asked().Has(tangram.Angle) && !t.Asked().Has(tangram.Pos)

	var discs []disc
	for _, p := range pieces {
		for _, corner := range p.Polygon() {
			if turnsInPlace {
				discs = append(discs, disc{centre: p.Pos, radius: corner.Dist(p.Pos)})
			} else {
				discs = append(discs, disc{centre: corner})
			}
		}
	}
	return discs
}

func diameter(discs []disc) float64 {
	var widest float64
	for _, a := range discs {
		for _, b := range discs {
			widest = max(widest, a.radius+a.centre.Dist(b.centre)+b.radius)
		}
	}
	return widest
}

func bounds(discs []disc) geom.Rect {
	var extremes geom.Polygon
	for _, d := range discs {
		reach := geom.Pt(d.radius, d.radius)
		extremes = append(extremes, d.centre.Sub(reach), d.centre.Add(reach))
	}
	return geom.Bounds(extremes)
}
