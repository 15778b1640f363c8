package solver

import (
	"math"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// body is a piece that is being settled.
type body struct {
	own, now shape
	at       geom.Point
	radians  float64
	radius   float64
	// strain is the sum of the squared depths of its contacts.
	strain float64
}

// settler pushes pieces out of each other and into a silhouette, by Gauss-Newton
// steps on the squares of how deep they lie. A tiling has no room to spare, so no depth means done.
type settler struct {
	target Silhouette
	boxes  []geom.Rect // of the target's cells
	free   tangram.Fields
	// firmness is how much more a contact between pieces counts than one with the outline.
	firmness float64
	pieces   []tangram.Piece
	bodies   []body
	// matrix and push are the normal equations, with x, y and the angle of each body in turn.
	matrix, push []float64
}

// newSettler works best where the pieces' size is near 1.
func newSettler(target Silhouette, free tangram.Fields) *settler {
	s := &settler{target: target, free: free, firmness: 1}
	for _, cell := range target.region {
		s.boxes = append(s.boxes, geom.Bounds(cell))
	}
	return s
}

// settle returns the pieces at rest, and the strain that is left. They start at a share of their size and grow, which lets them turn past each other.
func (s *settler) settle(pieces []tangram.Piece, shrunk float64) ([]tangram.Piece, float64) {
	const growing, most = 10, 60
	n := 3 * len(pieces)
	s.pieces, s.bodies, s.matrix, s.push = slices.Clone(pieces), s.bodies[:0], slices.Grow(s.matrix[:0], n*n)[:n*n], slices.Grow(s.push[:0], n)[:n]
	for _, p := range pieces {
		outline := tangram.Piece{Kind: p.Kind, Size: p.Size, Flip: p.Flip}.Polygon()
		s.bodies = append(s.bodies, body{own: shapeOf(outline), at: p.Pos, radians: p.Angle * math.Pi / 180, radius: max(outline[0].Len(), outline[1].Len())})
	}
	for round := 0; shrunk < 1 && round < growing; round++ {
		s.measure(shrunk + (1-shrunk)*float64(round)/growing)
		s.step(0.5)
	}
	least, stalled := math.Inf(1), 0
	for round := 0; round < most && stalled < 5 && least > 1e-12; round++ {
		strain := s.measure(1)
		if stalled++; strain < 0.97*least {
			stalled = 0
		}
		if strain < least {
			least = strain
			for i, b := range s.bodies {
				s.pieces[i] = s.pieces[i].With(s.free&(tangram.Pos|tangram.Angle), tangram.Piece{Pos: b.at, Angle: b.radians * 180 / math.Pi})
			}
		}
		s.step(0.1 + 0.3*float64(stalled))
	}
	return s.pieces, least
}

// measure fills in the equations for the bodies as they lie, and returns their strain.
func (s *settler) measure(size float64) (strain float64) {
	clear(s.matrix)
	clear(s.push)
	for i := range s.bodies {
		b := &s.bodies[i]
		sin, cos := math.Sincos(b.radians)
		b.now, b.strain = b.own.placed(b.at, geom.Pt(cos, sin), size), 0
	}
	for i := range s.bodies {
		s.confine(i)
		for j := range i {
			if d, reach := s.bodies[i].at.Sub(s.bodies[j].at), s.bodies[i].radius+s.bodies[j].radius; d.Dot(d) < reach*reach {
				s.part(i, j)
			}
		}
	}
	for _, b := range s.bodies {
		strain += b.strain
	}
	return strain
}

// contact asks that a point of body i move along a unit vector, and the same point of body j, if that is not -1, against it.
func (s *settler) contact(i, j int, at, along geom.Point, depth float64) {
	n, rows, slopes, count := len(s.push), [6]int{}, [6]float64{}, 0
	if j >= 0 {
		along, depth = along.Mul(s.firmness), depth*s.firmness
	}
	for side, b := range [2]int{i, j} {
		if sign := float64(1 - 2*side); b >= 0 {
			for k, slope := range [3]float64{along.X, along.Y, at.Sub(s.bodies[b].at).Cross(along)} {
				rows[count], slopes[count] = 3*b+k, sign*slope
				count++
			}
			s.bodies[b].strain += depth * depth
		}
	}
	for a := range count {
		s.push[rows[a]] += slopes[a] * depth
		for b := range count {
			s.matrix[rows[a]*n+rows[b]] += slopes[a] * slopes[b]
		}
	}
}

func (s *settler) inside(p geom.Point) bool {
	for i, box := range s.boxes {
		if p.Y >= box.Min.Y && p.Y <= box.Max.Y && p.X >= box.Min.X && p.X <= box.Max.X && s.target.region[i].Contains(p) {
			return true
		}
	}
	return false
}

// confine draws in the points of a body's rim that lie outside, and pushes it off the outline's corners.
func (s *settler) confine(i int) {
	const perEdge = 3
	b := &s.bodies[i].now
	for k := range b.n * perEdge {
		from := b.points[k/perEdge]
		p := from.Add(b.points[(k/perEdge+1)%b.n].Sub(from).Mul(float64(k%perEdge) / perEdge))
		if s.inside(p) {
			continue
		}
		way, least := geom.Point{}, math.Inf(1)
		for _, w := range s.target.walls {
			if d := w.Nearest(p).Sub(p); d.Dot(d) < least {
				way, least = d, d.Dot(d)
			}
		}
		// A point in a seam is outside, and yet far from the outline.
		if depth := math.Sqrt(least); depth > 1e-12 && !(depth > 0.02 && s.inside(p.Add(geom.Pt(0.007, 0.003))) && s.inside(p.Sub(geom.Pt(0.007, 0.003)))) {
			s.contact(i, -1, p, way.Mul(1/depth), depth)
		}
	}
	for _, w := range s.target.walls {
		if edge, depth := b.depthOf(w.A); depth > 0 {
			s.contact(i, -1, w.A, geom.Pt(-b.dir[edge].Y, b.dir[edge].X), depth)
		}
	}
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

// part pushes two bodies apart across the edge that needs the least, at both ends of where they overlap along it.
func (s *settler) part(i, j int) {
	edge, depth := s.bodies[i].now.shallowest(&s.bodies[j].now)
	if depth <= 0 {
		return
	}
	if other, less := s.bodies[j].now.shallowest(&s.bodies[i].now); less <= 0 {
		return
	} else if less < depth {
		i, j, edge = j, i, other
	}
	a, b := &s.bodies[i].now, &s.bodies[j].now
	from, dir := a.points[edge], a.dir[edge]
	length, facing := a.points[(edge+1)%a.n].Sub(from).Dot(dir), 0
	for k := range b.n {
		if b.dir[k].Dot(dir) < b.dir[facing].Dot(dir) {
			facing = k
		}
	}
	for _, end := range [2]geom.Point{b.points[facing], b.points[(facing+1)%b.n]} {
		along := end.Sub(from).Dot(dir)
		p := end.Add(b.dir[facing].Mul((min(max(along, 0), length) - along) / b.dir[facing].Dot(dir)))
		if d := min(dir.Cross(p.Sub(from)), dir.Cross(end.Sub(from))+math.Abs(along-min(max(along, 0), length))); d > 0 {
			s.contact(i, j, p, geom.Pt(-dir.Y, dir.X), d)
		}
	}
}

// step solves the equations by Cholesky's method, with damping, and moves the bodies.
func (s *settler) step(damping float64) {
	const longest, locked = 0.3, 1e18
	n, m, x := len(s.push), s.matrix, s.push
	for i := range n {
		if m[i*n+i] += damping; !s.free.Has([3]tangram.Fields{tangram.Pos, tangram.Pos, tangram.Angle}[i%3]) {
			m[i*n+i] = locked
		}
		row := m[i*n:][:i+1]
		for j := range row {
			sum := row[j]
			for k, v := range m[j*n:][:j] {
				sum -= row[k] * v
			}
			if row[j] = sum / m[j*n+j]; j == i {
				row[j] = math.Sqrt(sum)
			}
		}
		for k, v := range row[:i] {
			x[i] -= v * x[k]
		}
		x[i] /= row[i]
	}
	for i := n - 1; i >= 0; i-- {
		for k := i + 1; k < n; k++ {
			x[i] -= m[k*n+i] * x[k]
		}
		x[i] /= m[i*n+i]
	}
	for i := range s.bodies {
		move := geom.Pt(x[3*i], x[3*i+1])
		share := min(1, longest/max(move.Len(), math.Abs(x[3*i+2]), 1e-300))
		s.bodies[i].at, s.bodies[i].radians = s.bodies[i].at.Add(move.Mul(share)), s.bodies[i].radians+x[3*i+2]*share
	}
}
