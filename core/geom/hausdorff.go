package geom

import (
	"cmp"
	"math"
	"slices"
)

// Hausdorff returns the Hausdorff distance between the boundaries of two
// unions, to within 1e-7, or +Inf if either is empty. The tolerance is that of Boundary.
func Hausdorff(a, b Region, tolerance float64) float64 {
	from, to := a.Boundary(tolerance), b.Boundary(tolerance)
	if len(from) == 0 || len(to) == 0 {
		return math.Inf(1)
	}
	return farthest(to, from, farthest(from, to, 0))
}

// span is a part of an edge, as distances from its start.
type span struct{ from, to float64 }

// Boundary returns the parts of the polygons' edges that bound their union, clockwise. A seam narrower
// than tolerance does not, and a part shorter than that is left out.
func (r Region) Boundary(tolerance float64) []Segment {
	clockwise, boxes := make(Region, len(r)), make([]Rect, len(r))
	for i, p := range r {
		clockwise[i], boxes[i] = p.Clockwise(), Bounds(p).Grow(tolerance)
	}
	visible, specks := make([]Segment, 0, 4*len(r)), []Segment(nil)
	var hidden []span
	for i, p := range clockwise {
		for k := range p {
			e := p.Edge(k)
			box, dir, length := Bounds(Polygon{e.A, e.B}), e.Dir(), e.Len()
			hidden = append(hidden[:0], span{length, length})
			for j, other := range clockwise {
				if j != i && boxes[j].Overlaps(box) {
					hidden = other.hides(e.A, dir, length, tolerance, hidden)
				}
			}
			slices.SortFunc(hidden, func(s, t span) int { return cmp.Compare(s.from, t.from) })
			at := 0.0
			for _, s := range hidden {
				if part := (Segment{e.A.Add(dir.Mul(at)), e.A.Add(dir.Mul(s.from))}); s.from-at > tolerance {
					visible = append(visible, part)
				} else if s.from > at {
					specks = append(specks, part)
				}
				at = max(at, s.to)
			}
		}
	}
	if len(visible) == 0 { // the whole region is a speck
		return specks
	}
	return visible
}

// hides appends the parts of an edge that lie inside the clockwise polygon p, or face one of its edges across a seam.
func (p Polygon) hides(start, dir Point, length, tolerance float64, hidden []span) []span {
	const outwards, facing = 1e-9, -0.999
	inside, probe := span{0, length}, start.Add(Point{dir.Y, -dir.X}.Mul(outwards))
	for k := range p {
		f := p.Edge(k)
		along := f.B.Sub(f.A)
		switch depth, rate := along.Cross(probe.Sub(f.A)), along.Cross(dir); {
		case rate > 0:
			inside.from = max(inside.from, -depth/rate)
		case rate < 0:
			inside.to = min(inside.to, -depth/rate)
		case depth < 0:
			inside.to = 0
		}
		if towards := along.Dot(dir); towards < 0 && towards*towards > facing*facing*along.Dot(along) {
			seam := span{max(0, f.B.Sub(start).Dot(dir)), min(length, f.A.Sub(start).Dot(dir))}
			if seam.from < seam.to && f.Dist(start.Add(dir.Mul((seam.from+seam.to)/2))) <= tolerance {
				hidden = append(hidden, seam)
			}
		}
	}
	if inside.from < inside.to {
		hidden = append(hidden, inside)
	}
	return hidden
}

// farthest returns how far a point of from can be from to, if that is more than known.
func farthest(from, to []Segment, known float64) float64 {
	for _, s := range from {
		known = s.farthest(to, known)
	}
	return known
}

// farthest halves s while it may hold a farther point. The distance to one
// segment is convex along s, so it is greatest at an end.
func (s Segment) farthest(to []Segment, known float64) float64 {
	atA, atB, bound := math.Inf(1), math.Inf(1), math.Inf(1)
	for _, t := range to {
		p, q := t.Nearest(s.A).Sub(s.A), t.Nearest(s.B).Sub(s.B)
		a, b := p.Dot(p), q.Dot(q)
		atA, atB, bound = min(atA, a), min(atB, b), min(bound, max(a, b))
	}
	if known = max(known, math.Sqrt(max(atA, atB))); math.Sqrt(bound) <= known+1e-7 {
		return known
	}
	middle := s.A.Add(s.B).Mul(0.5)
	return Segment{middle, s.B}.farthest(to, Segment{s.A, middle}.farthest(to, known))
}
