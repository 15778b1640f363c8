package solver

import (
	"math"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// body is a piece that is being settled.
type body struct {
	own, now shape // about the origin, and as it lies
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
	bodies   []body
	// matrix and push are the normal equations, with x, y and the angle of each body in turn.
	matrix, push []float64
}

// newSettler returns a settler, which works best where the pieces' size is near 1.
func newSettler(target Silhouette, free tangram.Fields) *settler {
	s := &settler{target: target, free: free, firmness: 1}
	for _, cell := range target.region {
		s.boxes = append(s.boxes, geom.Bounds(cell))
	}
	return s
}

// settle returns the pieces at rest, and the strain that is left.
// They start at a share of their size and grow, which lets them turn past each other.
func (s *settler) settle(pieces []tangram.Piece, shrunk float64) ([]tangram.Piece, float64) {
	const growingRounds, mostRounds, mostStalled = 10, 60, 5
	s.load(pieces)

	if shrunk < 1 {
		for round := range growingRounds {
			s.measure(shrunk + (1-shrunk)*float64(round)/growingRounds)
			s.step(0.5)
		}
	}

	settled := slices.Clone(pieces)
	least := math.Inf(1)
	stalled := 0 // rounds since the strain last fell by much
	for round := 0; round < mostRounds && stalled < mostStalled && least > 1e-12; round++ {
		strain := s.measure(1)
		if strain < 0.97*least {
			stalled = 0
		} else {
			stalled++
		}

		if strain < least {
			least = strain
			for i, b := range s.bodies {
				pose := tangram.Piece{Pos: b.at, Angle: b.radians * 180 / math.Pi}
				settled[i] = settled[i].With(s.free&movable, pose)
			}
		}
		s.step(0.1 + 0.3*float64(stalled))
	}
	return settled, least
}

// load makes a body of each piece, and room for their equations.
func (s *settler) load(pieces []tangram.Piece) {
	n := 3 * len(pieces)
	s.matrix = slices.Grow(s.matrix[:0], n*n)[:n*n]
	s.push = slices.Grow(s.push[:0], n)[:n]

	s.bodies = s.bodies[:0]
	for _, p := range pieces {
		outline := tangram.Piece{Kind: p.Kind, Size: p.Size, Flip: p.Flip}.Polygon()
		s.bodies = append(s.bodies, body{
			own:     shapeOf(outline),
			at:      p.Pos,
			radians: p.Angle * math.Pi / 180,
			radius:  max(outline[0].Len(), outline[1].Len()), // one of these is farthest, in every template
		})
	}
}

// measure fills in the equations for the bodies as they lie, and returns their strain.
func (s *settler) measure(size float64) float64 {
	clear(s.matrix)
	clear(s.push)
	for i := range s.bodies {
		b := &s.bodies[i]
		sin, cos := math.Sincos(b.radians)
		b.now = b.own.placed(b.at, geom.Pt(cos, sin), size)
		b.strain = 0
	}

	for i := range s.bodies {
		s.confine(i)
		for j := range i {
			d := s.bodies[i].at.Sub(s.bodies[j].at)
			reach := s.bodies[i].radius + s.bodies[j].radius
			if d.Dot(d) < reach*reach {
				s.separate(i, j)
			}
		}
	}

	var strain float64
	for _, b := range s.bodies {
		strain += b.strain
	}
	return strain
}

// theOutline stands for the other body in a contact with the silhouette, which does not move.
const theOutline = -1

// contact asks that a point of body i move along a unit vector, and the same point of body j against it.
func (s *settler) contact(i, j int, at, along geom.Point, depth float64) {
	if j != theOutline {
		along = along.Mul(s.firmness)
		depth *= s.firmness
	}

	// The unknowns that the depth depends on, three to a body, and how steeply.
	var rows [6]int
	var slopes [6]float64
	count := 0
	involve := func(b int, sign float64) {
		lever := at.Sub(s.bodies[b].at).Cross(along)
		for k, slope := range [3]float64{along.X, along.Y, lever} {
			rows[count] = 3*b + k
			slopes[count] = sign * slope
			count++
		}
		s.bodies[b].strain += depth * depth
	}
	involve(i, +1)
	if j != theOutline {
		involve(j, -1)
	}

	n := len(s.push)
	for a := range count {
		s.push[rows[a]] += slopes[a] * depth
		for b := range count {
			s.matrix[rows[a]*n+rows[b]] += slopes[a] * slopes[b]
		}
	}
}

func (s *settler) inside(p geom.Point) bool {
	for i, box := range s.boxes {
		inBox := p.Y >= box.Min.Y && p.Y <= box.Max.Y && p.X >= box.Min.X && p.X <= box.Max.X
		if inBox && s.target.region[i].Contains(p) {
			return true
		}
	}
	return false
}

// confine draws in the points of a body's rim that lie outside, and pushes it off the outline's corners.
func (s *settler) confine(i int) {
	const perEdge = 3
	b := &s.bodies[i].now
	for edge := range b.n {
		from, to := b.points[edge], b.points[(edge+1)%b.n]
		for k := range perEdge {
			p := from.Add(to.Sub(from).Mul(float64(k) / perEdge))
			if !s.inside(p) {
				s.drawIn(i, p)
			}
		}
	}

	for _, w := range s.target.walls {
		if edge, depth := b.depthOf(w.A); depth > 0 {
			s.contact(i, theOutline, w.A, b.inwards(edge), depth)
		}
	}
}

// drawIn pulls a point of body i, which lies outside, towards the nearest point of the outline.
func (s *settler) drawIn(i int, p geom.Point) {
	var way geom.Point
	least := math.Inf(1)
	for _, w := range s.target.walls {
		if d := w.Nearest(p).Sub(p); d.Dot(d) < least {
			way, least = d, d.Dot(d)
		}
	}
	depth := math.Sqrt(least)

	// A point in a seam is outside, and yet far from the outline.
	aside := geom.Pt(0.007, 0.003)
	inSeam := depth > 0.02 && s.inside(p.Add(aside)) && s.inside(p.Sub(aside))
	if depth > 1e-12 && !inSeam {
		s.contact(i, theOutline, p, way.Mul(1/depth), depth)
	}
}

// separate pushes two bodies apart across the edge that needs the least, at both ends of where they overlap along it.
func (s *settler) separate(i, j int) {
	edge, depth := s.bodies[i].now.shallowest(&s.bodies[j].now)
	if depth <= 0 {
		return
	}
	otherEdge, otherDepth := s.bodies[j].now.shallowest(&s.bodies[i].now)
	if otherDepth <= 0 {
		return
	}
	if otherDepth < depth {
		i, j = j, i
		edge = otherEdge
	}

	a, b := &s.bodies[i].now, &s.bodies[j].now
	from, dir := a.points[edge], a.dir[edge]
	length := a.points[(edge+1)%a.n].Sub(from).Dot(dir)
	facing := b.facing(dir)
	for _, end := range [2]geom.Point{b.points[facing], b.points[(facing+1)%b.n]} {
		// An end that overhangs a's edge slides along its own edge until it does not.
		along := end.Sub(from).Dot(dir)
		slide := min(max(along, 0), length) - along
		p := end.Add(b.dir[facing].Mul(slide / b.dir[facing].Dot(dir)))

		d := min(dir.Cross(p.Sub(from)), dir.Cross(end.Sub(from))+math.Abs(slide))
		if d > 0 {
			s.contact(i, j, p, a.inwards(edge), d)
		}
	}
}

// step solves the equations, with damping, and moves the bodies.
func (s *settler) step(damping float64) {
	const longest = 0.3 // in sides of the square, or radians
	const locked = 1e18 // a stiffness that no push can move

	n := len(s.push)
	fieldOf := [3]tangram.Fields{tangram.Pos, tangram.Pos, tangram.Angle}
	for i := range n {
		if s.free.Has(fieldOf[i%3]) {
			s.matrix[i*n+i] += damping
		} else {
			s.matrix[i*n+i] = locked
		}
	}

	solveCholesky(s.matrix, s.push)

	for i := range s.bodies {
		b := &s.bodies[i]
		move := geom.Pt(s.push[3*i], s.push[3*i+1])
		turn := s.push[3*i+2]
		share := min(1, longest/max(move.Len(), math.Abs(turn), 1e-300))
		b.at = b.at.Add(move.Mul(share))
		b.radians += turn * share
	}
}

// solveCholesky replaces x by the solution of m·solution = x, for a symmetric, positive definite m.
// It works in place, and leaves the factor in m's lower triangle.
func solveCholesky(m, x []float64) {
	n := len(x)
	for i := range n {
		row := m[i*n:][:i+1]
		for j := range row {
			sum := row[j]
			for k, v := range m[j*n:][:j] {
				sum -= row[k] * v
			}
			if j == i {
				row[j] = math.Sqrt(sum)
			} else {
				row[j] = sum / m[j*n+j]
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
}
