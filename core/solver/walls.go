package solver

import (
	"cmp"
	"math"
	"slices"

	"tangram-workbench/core/geom"
)

// wall is a stretch of the outline of what is still to be covered, which lies on its clockwise side.
// Lengths are in sides of the square.
type wall struct {
	from, dir geom.Point
	length    float64
	// trust is the length of the edge that it is part of. A longer edge has a surer direction.
	trust float64
}

func wallOf(a, b geom.Point) wall {
	length := a.Dist(b)
	return wall{from: a, dir: b.Sub(a).Mul(1 / length), length: length, trust: length}
}

func (w wall) at(distance float64) geom.Point { return w.from.Add(w.dir.Mul(distance)) }

func (w wall) part(from, to float64) wall {
	return wall{from: w.at(from), dir: w.dir, length: to - from, trust: w.trust}
}

// wallsOf joins the segments that run on from each other, and drops seams and what is too short to see at a tolerance.
func wallsOf(segments []geom.Segment, tolerance float64) []wall {
	var walls []wall
	for _, s := range joinRunningOn(segments, tolerance) {
		walls = addWall(walls, wallOf(s.A, s.B), tolerance)
	}
	align(walls, tolerance)
	return walls
}

// joinRunningOn merges the segments that continue each other. Its rule differs from that of geom's Outline, and the
// figures that a seed generates depend on it.
func joinRunningOn(segments []geom.Segment, tolerance float64) []geom.Segment {
	segments = slices.Clone(segments)
	for i := 0; i < len(segments); i++ {
		for j := range segments {
			if i == j || !runsOn(segments[i], segments[j], tolerance) {
				continue
			}

			// If i is the last, the joined segment is cut off here, and the search goes without j's wall.
			// Mending that would change difficulties, and so the figures that a seed generates.
			last := segments[len(segments)-1]
			segments[i].B = segments[j].B
			segments[j] = last
			segments = segments[:len(segments)-1]
			i = min(i, j) - 1 // both places may have changed, so look at them again
			break
		}
	}
	return segments
}

// runsOn reports whether t continues s in a straight line.
func runsOn(s, t geom.Segment, tolerance float64) bool {
	whole := geom.Segment{A: s.A, B: t.B}
	return s.B.Dist(t.A) <= tolerance &&
		max(whole.Dist(s.B), whole.Dist(t.A)) <= tolerance/3 &&
		s.Dir().Dot(t.Dir()) > 0.9
}

// align turns each wall to the direction, give or take 45°, that longer ones share, if that moves its ends by little.
func align(walls []wall, tolerance float64) {
	slices.SortStableFunc(walls, func(a, b wall) int { return cmp.Compare(b.length, a.length) })
	for i, w := range walls {
		for _, longer := range walls[:i] {
			turn := geom.Wrap(longer.dir.Angle()-w.dir.Angle(), 45)
			swing := math.Abs(turn) * math.Pi / 180 * w.length
			if math.Abs(turn) < 8 && swing < tolerance/2 {
				dir := w.dir.Rotate(turn)
				from := w.at(w.length / 2).Sub(dir.Mul(w.length / 2)) // it turns about its middle
				walls[i] = wall{from: from, dir: dir, length: w.length, trust: longer.trust}
				break
			}
		}
	}
}

// addWall adds a wall. Where it faces another across less than the tolerance, both go.
func addWall(walls []wall, added wall, tolerance float64) []wall {
	const facing = -0.985                                   // the cosine of 170°
	if isVisible := added.length >= tolerance; !isVisible { // NaN is not
		return walls
	}

	for i, w := range walls {
		if w.dir.Dot(added.dir) > facing {
			continue
		}

		// They run side by side from near to far along w. Seen from the added wall's start, that is from a to b.
		near := max(0, added.at(added.length).Sub(w.from).Dot(w.dir))
		far := min(w.length, added.from.Sub(w.from).Dot(w.dir))
		a := w.at(near).Sub(added.from)
		b := w.at(far).Sub(added.from)
		apart := math.Abs(added.dir.Cross(a)) > tolerance || math.Abs(added.dir.Cross(b)) > tolerance
		if far-near < tolerance/2 || apart {
			continue
		}

		walls[i] = walls[len(walls)-1]
		walls = walls[:len(walls)-1]
		for _, rest := range [2]wall{w.part(0, near), w.part(far, w.length)} {
			if rest.length >= tolerance {
				walls = append(walls, rest)
			}
		}
		walls = addWall(walls, added.part(0, b.Dot(added.dir)), tolerance)
		return addWall(walls, added.part(a.Dot(added.dir), added.length), tolerance)
	}
	return append(walls, added)
}

// addWallsAround takes a piece out of what is still to be covered, by adding its edges the other way round.
func addWallsAround(walls []wall, s *shape, tolerance float64) []wall {
	for i := range s.n {
		walls = addWall(walls, wallOf(s.points[(i+1)%s.n], s.points[i]), tolerance)
	}
	return walls
}

// corner is a convex corner of what is still to be covered.
type corner struct {
	at        geom.Point
	in, out   geom.Point // the directions of its walls
	degrees   float64
	inIsSurer bool // whether the wall that comes in has the greater trust
}

// appendCorners appends the corners that are up to 150° wide, and puts the sharpest first.
// Walls may also meet in the middle of one, where a piece touches it.
func appendCorners(corners []corner, walls []wall, tolerance float64) []corner {
	const sin30, sin10 = 0.5, 0.17
	reach := 2 * tolerance // how far short of a corner a wall may end
	arm := 2 * tolerance   // how much of each wall a corner needs

	for _, in := range walls {
		for _, out := range walls {
			turn := in.dir.Cross(out.dir)
			if turn < sin30 && (turn < sin10 || in.dir.Dot(out.dir) > 0) { // nearly straight, reflex, or a crack
				continue
			}

			between := out.from.Sub(in.from)
			alongIn := between.Cross(out.dir) / turn
			alongOut := between.Cross(in.dir) / turn
			if alongIn >= arm && alongIn <= in.length+reach && alongOut >= -reach && alongOut <= out.length-arm {
				corners = append(corners, corner{
					at:        in.at(alongIn),
					in:        in.dir,
					out:       out.dir,
					degrees:   math.Atan2(turn, -in.dir.Dot(out.dir)) * 180 / math.Pi,
					inIsSurer: in.trust > out.trust,
				})
			}
		}
	}

	slices.SortStableFunc(corners, func(a, b corner) int {
		return cmp.Compare(math.Round(a.degrees/15), math.Round(b.degrees/15))
	})
	return corners
}
