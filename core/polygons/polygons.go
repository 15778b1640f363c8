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
	grid        = 20
	cloudPoints = 20 // random points, whose hull is the outline
	mostSides   = 5  // sides that have points on them
	mostOnSide  = 2
	mostJoins   = 5 // inner lines at a point on a side

	straightest  = 166.0 // degrees
	sharpest     = 25.0
	shortestSide = 2.0
	leastSpacing = 2.0  // between points on a side
	leastFan     = 10.0 // degrees between lines that meet at a point
	leastMiss    = 0.7  // between a line and a point that it does not end at
)

// roundingBias is added before a number is cut to a whole one. Grid coordinates often give exact wholes and
// halves, which machines could round to either side, and hardly ever give this fraction.
const roundingBias = 0.382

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

func shapeName(sides int) string { return shapes[min(max(sides-3, 0), len(shapes)-1)] }

// Generator makes distinct polygons, the same ones for one seed on every machine.
type Generator struct {
	random   *rand.Rand
	balanced bool
	seen     map[string]bool
}

// NewGenerator returns a generator.
// The paper's mostly gives six or more sides; a balanced one goes through 3 to 8 in turn.
func NewGenerator(seed uint64, balanced bool) *Generator {
	return &Generator{random: rand.New(rand.NewPCG(seed, 0x706f6c79)), balanced: balanced, seen: map[string]bool{}}
}

// Next returns a polygon whose outline no earlier one had, wherever it lies and however large it is.
func (g *Generator) Next() Polygon {
	for tries := 0; ; tries++ {
		hull, ok := g.outline()
		if !ok {
			continue
		}
		p, ok := g.decorate(hull)
		if !ok {
			continue
		}

		key := fingerprint(hull)
		if tries > 2000 { // the grid has only some thousands of clear triangles, so their lines must tell them apart
			key += fingerprint(slices.Concat(hull, ends(p.InnerEdges)))
		}
		if !g.seen[key] {
			g.seen[key] = true
			return p
		}
	}
}

// cloudForSides is how many random points to draw for a hull of so many sides.
var cloudForSides = [...]int{3: 3, 4: 4, 5: 6, 6: 9, 7: 14, 8: 20}

// outline draws a hull, and reports whether it will do for the next polygon.
func (g *Generator) outline() (geom.Polygon, bool) {
	if !g.balanced {
		hull := g.hullOf(cloudPoints)
		return hull, legible(hull)
	}

	sides := 3 + len(g.seen)%6
	hull := g.hullOf(cloudForSides[sides])
	return hull, len(hull) == sides && legible(hull)
}

func (g *Generator) hullOf(points int) geom.Polygon {
	cloud := make([]geom.Point, points)
	for i := range cloud {
		cloud[i] = geom.Pt(float64(g.random.IntN(grid+1)), float64(g.random.IntN(grid+1)))
	}
	return geom.Hull(cloud) // Graham's scan, in Andrew's form
}

func ends(edges [][2]geom.Point) []geom.Point {
	var all []geom.Point
	for _, e := range edges {
		all = append(all, e[:]...)
	}
	return all
}

// fingerprint is the same for the same points, wherever they lie and whatever their scale.
func fingerprint(p geom.Polygon) string {
	box := geom.Bounds(p)
	var key []byte
	for _, v := range p {
		v = v.Sub(box.Min).Mul(250 / box.Size().Y)
		key = binary.AppendUvarint(key, uint64(v.X+roundingBias))
		key = binary.AppendUvarint(key, uint64(v.Y+roundingBias))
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
		angle := angleAt(e.B, e.A, hull.Edge((i+1)%len(hull)).B)
		if e.Len() < shortestSide || angle > straightest+1e-9 || angle < sharpest {
			return false
		}
	}
	return true
}
