package polygons

import (
	"slices"

	"tangram-workbench/core/geom"
)

// node is a vertex or a point on a side.
type node struct {
	at     geom.Point
	vertex bool
	// joined is all that it is joined to: first its side's ends, or a vertex's two neighbours.
	joined []geom.Point
}

func (n *node) innerLines() int { return len(n.joined) - 2 }

// admits reports whether the node can take a line to a point. The fan rules out
// its own side, and a line that is there already.
func (n *node) admits(to geom.Point) bool {
	if !n.vertex && n.innerLines() >= mostJoins {
		return false
	}
	return !slices.ContainsFunc(n.joined, func(other geom.Point) bool { return angleAt(n.at, to, other) < leastFan })
}

// decorate gives an outline its points and inner lines.
// It fails if there is no point, or if one finds nothing to join and so could not be seen.
func (g *Generator) decorate(hull geom.Polygon) (Polygon, bool) {
	n := len(hull)
	p := Polygon{Metadata: Metadata{Shape: shapeName(n), Sides: n}, Vertices: hull}
	var nodes []*node
	for i, v := range hull {
		before, after := hull[(i+n-1)%n], hull[(i+1)%n]
		nodes = append(nodes, &node{at: v, vertex: true, joined: []geom.Point{before, after}})
		p.Edges = append(p.Edges, [2]geom.Point{v, after})
	}

	for _, side := range g.someSides(n) {
		if points := g.pointsOn(hull.Edge(side)); len(points) > 0 {
			nodes = append(nodes, points...)
			p.OnSides = append(p.OnSides, len(points))
		}
	}

	for _, from := range nodes[n:] {
		p.InnerEdges = append(p.InnerEdges, g.join(from, nodes)...)
		if from.innerLines() == 0 {
			return Polygon{}, false
		}
	}

	p.Lines = n + len(p.InnerEdges)
	p.Points = len(nodes)
	return p, len(p.OnSides) > 0
}

// someSides picks at least one of n sides, and returns them in order.
func (g *Generator) someSides(n int) []int {
	shuffled := g.random.Perm(n)
	picked := shuffled[:1+g.random.IntN(min(n, mostSides))]
	slices.Sort(picked)
	return picked
}

// pointsOn spaces some points evenly along a side. A short side has room for none.
func (g *Generator) pointsOn(side geom.Segment) []*node {
	room := int(side.Len()/leastSpacing) - 1
	count := min(1+g.random.IntN(mostOnSide), room)
	parts := float64(count + 1)

	var points []*node
	for k := 1; k <= count; k++ {
		// The sum is of whole numbers, so the one division rounds alike everywhere.
		sum := side.A.Mul(float64(count + 1 - k)).Add(side.B.Mul(float64(k)))
		at := geom.Pt(sum.X/parts, sum.Y/parts)
		points = append(points, &node{at: at, joined: []geom.Point{side.A, side.B}})
	}
	return points
}

// join gives a point on a side its lines, and returns the new ones.
func (g *Generator) join(from *node, nodes []*node) [][2]geom.Point {
	want := 1 + g.random.IntN(1+g.random.IntN(mostJoins)) // few more often than many

	var edges [][2]geom.Point
	for _, i := range g.random.Perm(len(nodes)) {
		if from.innerLines() >= want {
			break
		}
		to := nodes[i]
		if to == from || !from.admits(to.at) || !to.admits(from.at) || grazesAnother(from, to, nodes) {
			continue
		}

		from.joined = append(from.joined, to.at)
		to.joined = append(to.joined, from.at)
		edges = append(edges, [2]geom.Point{from.at, to.at})
	}
	return edges
}

// grazesAnother reports whether the line between two nodes would seem to touch a third.
func grazesAnother(from, to *node, nodes []*node) bool {
	line := geom.Segment{A: from.at, B: to.at}
	return slices.ContainsFunc(nodes, func(other *node) bool {
		return other != from && other != to && line.Dist(other.at) < leastMiss
	})
}
