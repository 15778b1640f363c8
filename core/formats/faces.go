package formats

import (
	"cmp"
	"slices"

	"tangram-workbench/core/geom"
)

const maxJunctions = 2000

// network is segments that are joined wherever they meet.
type network struct {
	junctions []geom.Point
	// neighbours lists the junctions that are one stretch of line from each.
	neighbours [][]int
}

// enclosedFaces returns the outlines of the areas that segments enclose. Points within the tolerance are one.
// It returns nothing for a tangle of more than maxJunctions.
func enclosedFaces(segments []geom.Segment, tolerance float64) []geom.Polygon {
	junctions := junctionsOf(segments, tolerance)
	net := network{junctions: junctions, neighbours: make([][]int, len(junctions))}
	for _, s := range segments {
		net.join(s, tolerance)
	}
	net.dropLooseEnds()

	for i, around := range net.neighbours {
		bearing := func(j int) float64 { return junctions[j].Sub(junctions[i]).Angle() }
		slices.SortFunc(around, func(a, b int) int { return cmp.Compare(bearing(a), bearing(b)) })
	}

	var found []geom.Polygon
	walked := map[[2]int]bool{}
	for from, around := range net.neighbours {
		for _, to := range around {
			if face := net.walkRound(from, to, walked); face.SignedArea() > tolerance*tolerance {
				found = append(found, face)
			}
		}
	}
	return found
}

func junctionsOf(segments []geom.Segment, tolerance float64) []geom.Point {
	var points []geom.Point
	for _, s := range segments {
		points = append(points, s.A, s.B)
	}
	for i, s := range segments {
		for _, other := range segments[:i] {
			if p, ok := crossing(s, other); ok {
				points = append(points, p)
			}
		}
		if len(points) > 4*maxJunctions {
			return nil
		}
	}

	var junctions []geom.Point
	for _, p := range points {
		near := func(q geom.Point) bool { return p.Sub(q).Dot(p.Sub(q)) <= tolerance*tolerance }
		if !slices.ContainsFunc(junctions, near) {
			junctions = append(junctions, p)
		}
	}
	if len(junctions) > maxJunctions {
		return nil
	}
	return junctions
}

// crossing returns where two segments cross. Those that run along each other do not, since rounding alone would decide
// the point.
func crossing(s, t geom.Segment) (geom.Point, bool) {
	d, e := s.B.Sub(s.A), t.B.Sub(t.A)
	turn := d.Cross(e)
	if turn*turn <= 1e-3*d.Dot(d)*e.Dot(e) {
		return geom.Point{}, false
	}

	between := t.A.Sub(s.A)
	onS, onT := between.Cross(e)/turn, between.Cross(d)/turn
	return s.A.Add(d.Mul(onS)), min(onS, onT) > 0 && max(onS, onT) < 1
}

// join links the junctions along a segment.
func (net *network) join(s geom.Segment, tolerance float64) {
	var on []int
	for i, p := range net.junctions {
		if s.Dist(p) <= tolerance {
			on = append(on, i)
		}
	}
	along := func(i int) float64 { return net.junctions[i].Sub(s.A).Dot(s.B.Sub(s.A)) }
	slices.SortFunc(on, func(a, b int) int { return cmp.Compare(along(a), along(b)) })

	for k := 1; k < len(on); k++ {
		a, b := on[k-1], on[k]
		if !slices.Contains(net.neighbours[a], b) {
			net.neighbours[a] = append(net.neighbours[a], b)
			net.neighbours[b] = append(net.neighbours[b], a)
		}
	}
}

func (net *network) dropLooseEnds() {
	for start := range net.neighbours {
		for end := start; len(net.neighbours[end]) == 1; {
			next := net.neighbours[end][0]
			net.neighbours[end] = nil
			net.neighbours[next] = slices.DeleteFunc(net.neighbours[next], func(i int) bool { return i == end })
			end = next
		}
	}
}

// walkRound takes the sharpest turn at each junction, until it is back. The walk round the outside has a negative area.
func (net *network) walkRound(from, to int, walked map[[2]int]bool) geom.Polygon {
	var face geom.Polygon
	for !walked[[2]int{from, to}] {
		walked[[2]int{from, to}] = true
		face = append(face, net.junctions[from])

		around := net.neighbours[to]
		before := (slices.Index(around, from) + len(around) - 1) % len(around)
		from, to = to, around[before]
	}
	return face
}
