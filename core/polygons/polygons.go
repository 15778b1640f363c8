// Package polygons makes the convex polygons with inner lines of Li's "How Well
// Can Large Language Models Understand Geometric Shapes?", and its six questions.
package polygons

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"tangram-workbench/core/geom"
)

// The paper gives the grid and the counts. It gives no thresholds for what is
// unclear, so those are ours, chosen so that a person can count at 256 pixels.
const (
	grid, points                     = 20, 20
	mostSides, mostOnSide, mostJoins = 5, 2, 5

	straightest  = 166.0 // degrees
	sharpest     = 25.0
	shortestSide = 2.0
	leastSpacing = 2.0  // between points on a side
	leastFan     = 10.0 // degrees between lines that meet at a point
	leastMiss    = 0.7  // between a line and a point that it does not end at
)

// Metadata is the answers to the questions.
type Metadata struct {
	// Shape is triangle, quadrilateral, pentagon, hexagon, or "none of above".
	Shape string `json:"shape"`
	Sides int    `json:"num_sides"`
	// Lines counts each side and each inner edge once, however it is crossed or divided.
	Lines int `json:"num_lines"`
	// Points counts the vertices and the points on the sides, and no crossing.
	Points int `json:"num_points"`
	// OnSides has an entry for each side that has any points.
	OnSides []int `json:"num_points_on_sides"`
}

// Polygon is a generated figure. Its y axis points down, as in its image.
type Polygon struct {
	Metadata
	Vertices   geom.Polygon    `json:"vertices"`
	Edges      [][2]geom.Point `json:"edges"`
	InnerEdges [][2]geom.Point `json:"inner_edges"`
}

var shapes = []string{"triangle", "quadrilateral", "pentagon", "hexagon", "none of above"}

// Generator makes distinct polygons, the same ones for one seed on every machine.
type Generator struct {
	random   *rand.Rand
	balanced bool
	seen     map[string]bool
}

// NewGenerator returns a generator. The paper's mostly gives six or more sides; a balanced one goes through 3 to 8 in turn.
func NewGenerator(seed uint64, balanced bool) *Generator {
	return &Generator{rand.New(rand.NewPCG(seed, 0x706f6c79)), balanced, map[string]bool{}}
}

// Next returns a polygon whose outline no earlier one had, wherever it lies and however large it is.
func (g *Generator) Next() Polygon {
	sides, count := 3+len(g.seen)%6, points
	if g.balanced {
		count = []int{3, 4, 6, 9, 14, 20}[sides-3]
	}
	for tries := 0; ; tries++ {
		cloud := make([]geom.Point, count)
		for i := range cloud {
			cloud[i] = geom.Pt(float64(g.random.IntN(grid+1)), float64(g.random.IntN(grid+1)))
		}
		hull := geom.Hull(cloud) // Graham's scan, in Andrew's form
		if g.balanced && len(hull) != sides || !legible(hull) {
			continue
		}
		p, ok := g.decorate(hull)
		key := fingerprint(hull)
		if tries > 2000 { // the grid has only some thousands of clear triangles, so their lines must tell them apart
			key += fingerprint(slices.Concat(hull, ends(p.InnerEdges)))
		}
		if ok && !g.seen[key] {
			g.seen[key] = true
			return p
		}
	}
}

func ends(edges [][2]geom.Point) (all []geom.Point) {
	for _, e := range edges {
		all = append(all, e[:]...)
	}
	return all
}

func fingerprint(p geom.Polygon) string {
	box := geom.Bounds(p)
	var key []byte
	for _, v := range p {
		v = v.Sub(box.Min).Mul(250 / box.Size().Y)
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(v.X+0.382)), uint64(v.Y+0.382))
	}
	return string(key)
}

// angleAt returns the angle in degrees at v between the lines to a and b.
func angleAt(v, a, b geom.Point) float64 {
	return math.Abs(geom.Wrap(a.Sub(v).Angle()-b.Sub(v).Angle(), 360))
}

func legible(hull geom.Polygon) bool {
	if size := geom.Bounds(hull).Size(); len(hull) < 3 || min(size.X, size.Y) < grid/2 {
		return false
	}
	for i := range hull {
		e := hull.Edge(i)
		if angle := angleAt(e.B, e.A, hull.Edge((i+1)%len(hull)).B); e.Len() < shortestSide || angle > straightest+1e-9 || angle < sharpest {
			return false
		}
	}
	return true
}

// node is a vertex or a point on a side, with all that it is joined to: first its side's ends, or a vertex's two neighbours.
type node struct {
	at     geom.Point
	joined []geom.Point
}

func (n *node) admits(to geom.Point) bool {
	return !slices.ContainsFunc(n.joined, func(other geom.Point) bool { return angleAt(n.at, to, other) < leastFan })
}

// decorate fails if a point finds nothing to join, and so could not be seen.
func (g *Generator) decorate(hull geom.Polygon) (Polygon, bool) {
	n := len(hull)
	p := Polygon{Metadata: Metadata{Shape: shapes[min(n-3, 4)], Sides: n}, Vertices: hull}
	var nodes []*node
	for i, v := range hull {
		nodes, p.Edges = append(nodes, &node{v, []geom.Point{hull[(i+n-1)%n], hull[(i+1)%n]}}), append(p.Edges, [2]geom.Point{v, hull[(i+1)%n]})
	}
	for _, side := range slices.Sorted(slices.Values(g.random.Perm(n)[:1+g.random.IntN(min(n, mostSides))])) {
		e := hull.Edge(side)
		count := min(1+g.random.IntN(mostOnSide), int(e.Len()/leastSpacing)-1)
		for k := 1; k <= count; k++ {
			at := e.A.Mul(float64(count + 1 - k)).Add(e.B.Mul(float64(k))) // whole numbers, so the one division rounds alike everywhere
			nodes = append(nodes, &node{geom.Pt(at.X/float64(count+1), at.Y/float64(count+1)), []geom.Point{e.A, e.B}})
		}
		if count > 0 {
			p.OnSides = append(p.OnSides, count)
		}
	}
	for _, from := range nodes[n:] {
		if p.InnerEdges = append(p.InnerEdges, g.join(from, nodes, n)...); len(from.joined) == 2 {
			return p, false
		}
	}
	p.Lines, p.Points = n+len(p.InnerEdges), len(nodes)
	return p, len(p.OnSides) > 0
}

// join gives a point on a side its lines. The fan rules out its own side, and a line that is there already.
func (g *Generator) join(from *node, nodes []*node, vertices int) (edges [][2]geom.Point) {
	want := 1 + g.random.IntN(1+g.random.IntN(mostJoins)) // few more often than many
	for _, i := range g.random.Perm(len(nodes)) {
		to, line := nodes[i], geom.Segment{A: from.at, B: nodes[i].at}
		grazes := func(other *node) bool { return other != from && other != to && line.Dist(other.at) < leastMiss }
		if to != from && len(from.joined)-2 < want && (i < vertices || len(to.joined)-2 < mostJoins) &&
			from.admits(to.at) && to.admits(from.at) && !slices.ContainsFunc(nodes, grazes) {
			from.joined, to.joined, edges = append(from.joined, to.at), append(to.joined, from.at), append(edges, [2]geom.Point{from.at, to.at})
		}
	}
	return edges
}
