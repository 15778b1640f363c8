package geom

import (
	"cmp"
	"math"
	"slices"
)

// Polygon is a ring of corners, without the first repeated at the end.
// Either winding is accepted everywhere.
type Polygon []Point

// Edge returns the edge that starts at corner i.
func (p Polygon) Edge(i int) Segment { return Segment{p[i], p[(i+1)%len(p)]} }

// SignedArea is positive for a clockwise polygon. It is summed about the
// first corner, so it keeps its precision far from the origin.
func (p Polygon) SignedArea() float64 {
	var twice float64
	for i := 2; i < len(p); i++ {
		twice += p[i-1].Sub(p[0]).Cross(p[i].Sub(p[0]))
	}
	return twice / 2
}

// Area returns the enclosed area.
func (p Polygon) Area() float64 { return math.Abs(p.SignedArea()) }

// Centroid returns the centre of mass of a polygon that has an area.
func (p Polygon) Centroid() Point {
	var moment Point
	for i := 2; i < len(p); i++ {
		a, b := p[i-1].Sub(p[0]), p[i].Sub(p[0])
		moment = moment.Add(a.Add(b).Mul(a.Cross(b)))
	}
	return p[0].Add(moment.Mul(1 / (6 * p.SignedArea())))
}

// Clockwise returns p if it winds clockwise, and otherwise a reversed copy.
func (p Polygon) Clockwise() Polygon {
	if p.SignedArea() >= 0 {
		return p
	}
	q := slices.Clone(p)
	slices.Reverse(q)
	return q
}

// Transform returns the image of p under m.
func (p Polygon) Transform(m Affine) Polygon {
	q := make(Polygon, len(p))
	for i, v := range p {
		q[i] = m.Apply(v)
	}
	return q
}

// Contains reports whether q is inside p. A point on an edge may go either way.
func (p Polygon) Contains(q Point) bool {
	inside := false
	for i := range p {
		e := p.Edge(i)
		if (e.A.Y > q.Y) != (e.B.Y > q.Y) && q.X < e.A.X+(q.Y-e.A.Y)/(e.B.Y-e.A.Y)*(e.B.X-e.A.X) {
			inside = !inside
		}
	}
	return inside
}

// Dist returns the distance from q to the boundary of p.
func (p Polygon) Dist(q Point) float64 {
	least := math.Inf(1)
	for i := range p {
		least = min(least, p.Edge(i).Dist(q))
	}
	return least
}

// Bounds returns the smallest rectangle around the polygons, or the zero Rect if they have no corners.
func Bounds(polygons ...Polygon) Rect {
	var r Rect
	first := true
	for _, p := range polygons {
		for _, v := range p {
			if first {
				r = Rect{v, v}
				first = false
			}
			r.Min = Point{min(r.Min.X, v.X), min(r.Min.Y, v.Y)}
			r.Max = Point{max(r.Max.X, v.X), max(r.Max.Y, v.Y)}
		}
	}
	return r
}

// Hull returns the convex hull of the points, clockwise, without collinear corners.
func Hull(points []Point) Polygon {
	sorted := slices.Clone(points)
	slices.SortFunc(sorted, func(a, b Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	sorted = slices.Compact(sorted)
	if len(sorted) < 3 {
		return sorted
	}

	var hull Polygon
	for range 2 { // the upper chain, then the lower
		start := len(hull)
		for _, v := range sorted {
			for len(hull) >= start+2 && turnAt(hull[len(hull)-2], hull[len(hull)-1], v) <= 0 {
				hull = hull[:len(hull)-1]
			}
			hull = append(hull, v)
		}
		hull = hull[:len(hull)-1] // the other chain starts there
		slices.Reverse(sorted)
	}
	return hull
}

// turnAt is positive if the way from a to c turns clockwise at b.
func turnAt(a, b, c Point) float64 { return b.Sub(a).Cross(c.Sub(b)) }

// Corners returns the indexes of the corners that a ring needs to stay within tolerance of itself,
// by Douglas and Peucker's rule.
func (p Polygon) Corners(tolerance float64) []int {
	if len(p) < 3 {
		return nil
	}

	// Indexes run on past the ring's end, once round from a corner that is sure to be needed.
	first, _ := p.farthestCorner(Segment{p[0], p[0]}, 0, len(p))
	kept := []int{first}
	pending := []int{first + len(p)}
	for len(pending) > 0 {
		from, to := kept[len(kept)-1], pending[len(pending)-1]
		chord := Segment{p[from%len(p)], p[to%len(p)]}
		if at, distance := p.farthestCorner(chord, from+1, to); distance > tolerance {
			pending = append(pending, at)
			continue
		}
		kept = append(kept, to)
		pending = pending[:len(pending)-1]
	}

	for i := range kept {
		kept[i] %= len(p)
	}
	return kept[:len(kept)-1]
}

// farthestCorner returns the corner in [from, to) that lies farthest from s. The indexes wrap round.
func (p Polygon) farthestCorner(s Segment, from, to int) (at int, distance float64) {
	for i := from; i < to; i++ {
		if d := s.Dist(p[i%len(p)]); d > distance {
			at, distance = i, d
		}
	}
	return at, distance
}
