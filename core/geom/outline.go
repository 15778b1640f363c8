package geom

import (
	"slices"
)

// Outline returns the straight stretches of the region's boundary, as an
// onlooker sees them. Gaps narrower than tolerance count as closed, and edges
// that continue each other are joined, so the result does not tell where one
// polygon ends and the next begins.
func (r Region) Outline(tolerance float64) []Segment {
	var visible []Segment
	for i, p := range r {
		p = p.Clockwise()
		others := slices.Concat(r[:i], r[i+1:])
		for k := range p {
			visible = append(visible, others.exposed(p.Edge(k), tolerance)...)
		}
	}

	stretches := joinStraight(visible, tolerance)
	return slices.DeleteFunc(stretches, func(s Segment) bool { return s.Len() <= 2*tolerance })
}

// exposed returns the parts of a clockwise edge that have none of r just outside them.
func (r Region) exposed(e Segment, tolerance float64) []Segment {
	dir, length := e.Dir(), e.Len()

	// What is outside can change only where a corner is near the edge, or another edge crosses its line.
	stops := []float64{0, length}
	for _, p := range r {
		for k, v := range p {
			if e.Dist(v) <= tolerance {
				stops = append(stops, e.Nearest(v).Dist(e.A))
			}
			f := p.Edge(k)
			a := dir.Cross(f.A.Sub(e.A))
			b := dir.Cross(f.B.Sub(e.A))
			if min(a, b) < -tolerance && max(a, b) > tolerance {
				crossing := f.A.Add(f.B.Sub(f.A).Mul(a / (a - b)))
				stops = append(stops, min(max(crossing.Sub(e.A).Dot(dir), 0), length))
			}
		}
	}
	slices.Sort(stops)

	var parts []Segment
	for i := 1; i < len(stops); i++ {
		part := Segment{e.A.Add(dir.Mul(stops[i-1])), e.A.Add(dir.Mul(stops[i]))}
		probe := part.middle().Add(e.Normal().Mul(tolerance))
		if part.Len() > tolerance && !r.Contains(probe) {
			parts = append(parts, part)
		}
	}
	return parts
}

// joinStraight merges the segments that continue each other, in place.
func joinStraight(segments []Segment, tolerance float64) []Segment {
	const straight = 0.9993 // the cosine of about 2°
	for i := 0; i < len(segments); i++ {
		for j := 0; j < len(segments); j++ {
			s, t := segments[i], segments[j]
			if i == j || t.Dist(s.B) > 2*tolerance || s.Dir().Dot(t.Dir()) < straight {
				continue
			}

			if t.A.Sub(s.A).Dot(s.Dir()) < 0 {
				s.A = t.A
			}
			segments[i] = Segment{s.A, t.B}
			segments = slices.Delete(segments, j, j+1)
			i = -1 // the longer segment may now continue any other
			break
		}
	}
	return segments
}

// SharedEdge returns the length along which the boundaries of a and b run
// within tolerance of each other.
func SharedEdge(a, b Polygon, tolerance float64) float64 {
	var total float64
	for i := range a {
		for j := range b {
			total += alongside(a.Edge(i), b.Edge(j), tolerance)
		}
	}
	return total
}

// alongside returns how much of e has f within tolerance, measured square to e.
func alongside(e, f Segment, tolerance float64) float64 {
	// In local terms, x runs along e and y is the distance to its side.
	dir := e.Dir()
	local := func(p Point) Point { return Point{p.Sub(e.A).Dot(dir), dir.Cross(p.Sub(e.A))} }
	a, b := local(f.A), local(f.B)
	if a.Y > b.Y {
		a, b = b, a
	}
	if a.Y > tolerance || b.Y < -tolerance {
		return 0
	}

	x := func(y float64) float64 { return a.X + (b.X-a.X)*(y-a.Y)/(b.Y-a.Y) }
	from, to := a.X, b.X
	if a.Y < -tolerance {
		from = x(-tolerance)
	}
	if b.Y > tolerance {
		to = x(tolerance)
	}

	start := max(min(from, to), 0)
	end := min(max(from, to), e.Len())
	return max(0, end-start)
}
