package solver

import (
	"cmp"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// movable is the fields that settling can change.
const movable = tangram.Pos | tangram.Angle

func kindsOf(pieces []tangram.Piece) []tangram.Kind {
	kinds := make([]tangram.Kind, len(pieces))
	for i, p := range pieces {
		kinds[i] = p.Kind
	}
	return kinds
}

func areaOf(pieces []tangram.Piece) float64 {
	var area float64
	for _, p := range pieces {
		area += p.Area()
	}
	return area
}

func pieceIoU(p, q tangram.Piece) float64 {
	return geom.IoU(geom.Region{p.Polygon()}, geom.Region{q.Polygon()})
}

func sortByKind(pieces []tangram.Piece) {
	slices.SortStableFunc(pieces, func(a, b tangram.Piece) int { return cmp.Compare(a.Kind, b.Kind) })
}

// scaled returns the pieces moved by -origin and then scaled.
func scaled(pieces []tangram.Piece, origin geom.Point, k float64) []tangram.Piece {
	out := slices.Clone(pieces)
	for i, p := range out {
		out[i].Pos = p.Pos.Sub(origin).Mul(k)
		out[i].Size = p.Size * k
	}
	return out
}
