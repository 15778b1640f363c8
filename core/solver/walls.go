package solver

import (
	"cmp"
	"math"
	"slices"

	"tangram-workbench/core/geom"
)

// wall is a stretch of the outline of what is still to be covered, which lies on its clockwise side. Lengths are in sides of the square.
type wall struct {
	from, dir geom.Point
	length    float64
	// trust is the length of the edge that it is part of. A longer edge has a surer direction.
	trust float64
}

func wallOf(a, b geom.Point) wall {
	length := a.Dist(b)
	return wall{a, b.Sub(a).Mul(1 / length), length, length}
}

func (w wall) at(distance float64) geom.Point { return w.from.Add(w.dir.Mul(distance)) }

func (w wall) part(from, to float64) wall { return wall{w.at(from), w.dir, to - from, w.trust} }

// tidy joins the segments that run on from each other, and drops seams and what is too short to see at a tolerance.
func tidy(segments []geom.Segment, tolerance float64) []wall {
	segments = slices.Clone(segments)
	for i := 0; i < len(segments); i++ {
		for j := 0; j < len(segments); j++ {
			s, t := segments[i], segments[j]
			if whole := (geom.Segment{A: s.A, B: t.B}); i != j && s.B.Dist(t.A) <= tolerance && max(whole.Dist(s.B), whole.Dist(t.A)) <= tolerance/3 && s.Dir().Dot(t.Dir()) > 0.9 {
				segments[i], segments[j] = whole, segments[len(segments)-1]
				segments, i = segments[:len(segments)-1], min(i, j)-1
				break
			}
		}
	}
	var walls []wall
	for _, s := range segments {
		walls = with(walls, wallOf(s.A, s.B), tolerance)
	}
	align(walls, tolerance)
	return walls
}

// align turns each wall to the direction, give or take 45°, that longer ones share, if that moves its ends by little.
func align(walls []wall, tolerance float64) {
	slices.SortStableFunc(walls, func(a, b wall) int { return cmp.Compare(b.length, a.length) })
	for i, w := range walls {
		for _, longer := range walls[:i] {
			if turn := geom.Wrap(longer.dir.Angle()-w.dir.Angle(), 45); math.Abs(turn) < 8 && math.Abs(turn)*math.Pi/180*w.length < tolerance/2 {
				dir := w.dir.Rotate(turn)
				walls[i].from, walls[i].dir, walls[i].trust = w.at(w.length/2).Sub(dir.Mul(w.length/2)), dir, longer.trust
				break
			}
		}
	}
}

// with adds a wall. Where it faces another across less than the tolerance, both go.
func with(walls []wall, added wall, tolerance float64) []wall {
	const facing = -0.985 // the cosine of 170°
	if !(added.length >= tolerance) {
		return walls
	}
	for i, w := range walls {
		if w.dir.Dot(added.dir) > facing {
			continue
		}
		near, far := max(0, added.at(added.length).Sub(w.from).Dot(w.dir)), min(w.length, added.from.Sub(w.from).Dot(w.dir))
		a, b := w.at(near).Sub(added.from), w.at(far).Sub(added.from)
		if far-near < tolerance/2 || math.Abs(added.dir.Cross(a)) > tolerance || math.Abs(added.dir.Cross(b)) > tolerance {
			continue
		}
		walls[i] = walls[len(walls)-1]
		walls = walls[:len(walls)-1]
		for _, rest := range [2]wall{w.part(0, near), w.part(far, w.length)} {
			if rest.length >= tolerance {
				walls = append(walls, rest)
			}
		}
		return with(with(walls, added.part(0, b.Dot(added.dir)), tolerance), added.part(a.Dot(added.dir), added.length), tolerance)
	}
	return append(walls, added)
}

// corner is a convex corner of what is still to be covered.
type corner struct {
	at      geom.Point
	in, out geom.Point // the directions of its walls
	degrees float64
	// byIn is set if the wall that comes in is the surer one.
	byIn bool
}

// cornersOf appends the corners that are up to 150° wide. Walls may also meet in the middle of one, where a piece touches it.
func cornersOf(walls []wall, tolerance float64, corners []corner) []corner {
	reach, arm := 2*tolerance, 2*tolerance
	for _, u := range walls {
		for _, v := range walls {
			turn := u.dir.Cross(v.dir)
			if turn < 0.5 && (turn < 0.17 || u.dir.Dot(v.dir) > 0) { // nearly straight, reflex, or a crack
				continue
			}
			between := v.from.Sub(u.from)
			if s, t := between.Cross(v.dir)/turn, between.Cross(u.dir)/turn; s >= arm && s <= u.length+reach && t >= -reach && t <= v.length-arm {
				corners = append(corners, corner{u.at(s), u.dir, v.dir, math.Atan2(turn, -u.dir.Dot(v.dir)) * 180 / math.Pi, u.trust > v.trust})
			}
		}
	}
	slices.SortStableFunc(corners, func(a, b corner) int { return cmp.Compare(math.Round(a.degrees/15), math.Round(b.degrees/15)) })
	return corners
}

// shape is a piece's polygon, clockwise, with the direction of each edge.
type shape struct {
	n           int
	points, dir [4]geom.Point
}

func shapeOf(p geom.Polygon) (s shape) {
	p, s.n = p.Clockwise(), len(p)
	for i := range p {
		s.points[i], s.dir[i] = p[i], p.Edge(i).Dir()
	}
	return s
}

// turned returns p turned about the origin as (1, 0) is to the unit vector by.
func turned(p, by geom.Point) geom.Point { return geom.Pt(p.X*by.X-p.Y*by.Y, p.X*by.Y+p.Y*by.X) }

func (s *shape) placed(at, turn geom.Point, size float64) (out shape) {
	out.n = s.n
	for i := range s.n {
		out.points[i], out.dir[i] = turned(s.points[i], turn).Mul(size).Add(at), turned(s.dir[i], turn)
	}
	return out
}

// crossed reports whether any wall runs deeper into the shape than the tolerance.
func (s *shape) crossed(walls []wall, tolerance float64) bool {
next:
	for k := range walls {
		w := &walls[k]
		from, to := 0.0, w.length
		for i := range s.n {
			depth, rate := s.dir[i].Cross(w.from.Sub(s.points[i]))-tolerance, s.dir[i].Cross(w.dir)
			switch first, last := depth+rate*from, depth+rate*to; {
			case first <= 0 && last <= 0:
				continue next
			case first < 0:
				from = -depth / rate
			case last < 0:
				to = -depth / rate
			}
		}
		return true
	}
	return false
}
