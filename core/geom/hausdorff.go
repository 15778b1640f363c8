package geom

import "math"

// Hausdorff returns the Hausdorff distance between the boundaries of two
// unions, to within 1e-7, or +Inf if either is empty. The tolerance is that of Boundary.
func Hausdorff(a, b Region, tolerance float64) float64 {
	from, to := a.Boundary(tolerance), b.Boundary(tolerance)
	if len(from) == 0 || len(to) == 0 {
		return math.Inf(1)
	}

	oneWay := farthest(from, to, 0)
	return farthest(to, from, oneWay)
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
	// Squared distances: from each end to its nearest segment, and one that no point of s exceeds.
	atA, atB, bound := math.Inf(1), math.Inf(1), math.Inf(1)
	for _, t := range to {
		p := t.Nearest(s.A).Sub(s.A)
		q := t.Nearest(s.B).Sub(s.B)
		a, b := p.Dot(p), q.Dot(q)
		atA = min(atA, a)
		atB = min(atB, b)
		bound = min(bound, max(a, b))
	}

	known = max(known, math.Sqrt(max(atA, atB)))
	if math.Sqrt(bound) <= known+1e-7 {
		return known
	}

	middle := s.middle()
	known = Segment{s.A, middle}.farthest(to, known)
	return Segment{middle, s.B}.farthest(to, known)
}
