package fit

import (
	"math"
	"slices"

	"tangram-workbench/core/geom"
)

// cornersOf returns the clockwise polygon of at most n corners that stands for
// the shape. Redundant vertices vanish, and rounded corners become sharp.
func cornersOf(shape geom.Polygon, n int) geom.Polygon {
	p := thinned(geom.Hull(shape))
	for len(p) > n {
		p = withOneFewer(p)
	}
	return p
}

// thinned keeps a bounded number of a hull's corners: the farthest in each of many directions.
func thinned(hull geom.Polygon) geom.Polygon {
	const directions = 72
	if len(hull) <= directions {
		return hull
	}

	var kept []geom.Point
	for i := range directions {
		d := geom.Pt(1, 0).Rotate(float64(i) * 360 / directions)
		farthest := hull[0]
		for _, v := range hull[1:] {
			if ahead := v.Sub(farthest).Dot(d); !math.Signbit(ahead) {
				farthest = v
			}
		}
		kept = append(kept, farthest)
	}
	return geom.Hull(kept)
}

// withOneFewer cuts off a corner, or replaces an edge by the meeting point of
// its neighbours, whichever changes the area least.
func withOneFewer(p geom.Polygon) geom.Polygon {
	// Either way an edge shrinks to a point.
	least := math.Inf(1)
	edge, point := 0, p[1]
	for i := range p {
		before := p.Edge((i + len(p) - 1) % len(p))
		e := p.Edge(i)
		after := p.Edge((i + 1) % len(p))

		if lost := (geom.Polygon{before.A, e.A, e.B}).Area(); lost < least {
			least = lost
			edge, point = i, e.B
		}
		if turn := before.Dir().Cross(after.Dir()); turn > 1e-9 {
			meet := e.A.Add(before.Dir().Mul(e.B.Sub(e.A).Cross(after.Dir()) / turn))
			if gained := (geom.Polygon{e.A, meet, e.B}).Area(); gained < least {
				least = gained
				edge, point = i, meet
			}
		}
	}

	q := slices.Clone(p)
	q[(edge+1)%len(q)] = point
	return slices.Delete(q, edge, edge+1)
}

// convexParts returns the shape as convex polygons: its hull if that is the
// same thing, and otherwise trapezoids.
func convexParts(shape geom.Polygon) geom.Region {
	hull := geom.Hull(shape)
	if hull.Area()-shape.Area() <= 1e-4*hull.Area() {
		return geom.Region{hull}
	}
	return geom.Fill(shape)
}
