package solver

import (
	"math"

	"tangram-workbench/core/geom"
)

// shape is a piece's polygon, clockwise, with the direction of each edge. Its arrays keep it off the heap.
type shape struct {
	n           int
	points, dir [4]geom.Point
}

func shapeOf(p geom.Polygon) shape {
	p = p.Clockwise()
	s := shape{n: len(p)}
	for i := range p {
		s.points[i] = p[i]
		s.dir[i] = p.Edge(i).Dir()
	}
	return s
}

// turned returns p turned about the origin as (1, 0) is to the unit vector by.
func turned(p, by geom.Point) geom.Point { return geom.Pt(p.X*by.X-p.Y*by.Y, p.X*by.Y+p.Y*by.X) }

// placed returns the shape turned, scaled and then moved.
func (s *shape) placed(at, turn geom.Point, size float64) (out shape) {
	out.n = s.n
	for i := range s.n {
		out.points[i] = turned(s.points[i], turn).Mul(size).Add(at)
		out.dir[i] = turned(s.dir[i], turn)
	}
	return out
}

// inwards returns the unit vector that points from an edge into the shape.
func (s *shape) inwards(edge int) geom.Point { return geom.Pt(-s.dir[edge].Y, s.dir[edge].X) }

// crossed reports whether any wall runs deeper into the shape than the tolerance.
func (s *shape) crossed(walls []wall, tolerance float64) bool {
nextWall:
	for k := range walls {
		w := &walls[k]
		from, to := 0.0, w.length // the stretch that is deep enough behind every edge so far
		for i := range s.n {
			depth := s.dir[i].Cross(w.from.Sub(s.points[i])) - tolerance
			rate := s.dir[i].Cross(w.dir)
			first, last := depth+rate*from, depth+rate*to
			switch {
			case first <= 0 && last <= 0:
				continue nextWall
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

// depthOf returns a point's distance inside the nearest edge, which is not positive if it is outside.
func (s *shape) depthOf(p geom.Point) (edge int, depth float64) {
	depth = math.Inf(1)
	for i := 0; i < s.n && depth > 0; i++ {
		if d := s.dir[i].Cross(p.Sub(s.points[i])); d < depth {
			edge, depth = i, d
		}
	}
	return edge, depth
}

// shallowest returns the edge of s that t reaches least far behind, and how far.
func (s *shape) shallowest(t *shape) (edge int, depth float64) {
	depth = math.Inf(1)
	for i := 0; i < s.n && depth > 0; i++ {
		deepest := math.Inf(-1)
		for _, p := range t.points[:t.n] {
			deepest = max(deepest, s.dir[i].Cross(p.Sub(s.points[i])))
		}
		if deepest < depth {
			edge, depth = i, deepest
		}
	}
	return edge, depth
}

// facing returns the edge that runs most nearly against a direction.
func (s *shape) facing(dir geom.Point) int {
	edge := 0
	for k := range s.n {
		if s.dir[k].Dot(dir) < s.dir[edge].Dot(dir) {
			edge = k
		}
	}
	return edge
}
