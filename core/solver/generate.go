package solver

import (
	"math"
	"math/rand/v2"
	"slices"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Generator makes figures whose silhouettes all differ, even when turned or mirrored. One seed gives the same ones on every machine.
type Generator struct {
	random *rand.Rand
	seen   map[[3]int]bool
}

// NewGenerator returns a generator.
func NewGenerator(seed uint64) *Generator {
	return &Generator{rand.New(rand.NewPCG(seed, 0x74616e)), map[[3]int]bool{}}
}

// Next returns a full figure on the canvas, of a difficulty or of any for "", with its tilings.
func (g *Generator) Next(want Difficulty) Tilings {
	for {
		pieces, _ := tangram.Normalize(g.Arrange(tangram.FullSet(), 1+g.random.IntN(12)))
		key := invariants(pieces)
		if g.seen[key] || !fit.Exact(pieces) {
			continue
		}
		if t := TilingsOf(pieces); want == "" || t.Difficulty() == want {
			g.seen[key] = true
			return t
		}
	}
}

// Arrange joins pieces of size 1 edge to edge, with a corner in common. Each goes to the snuggest of so many random places.
func (g *Generator) Arrange(kinds []tangram.Kind, snugness int) []tangram.Piece {
	var pieces []tangram.Piece
	var walls []wall
	for _, k := range g.random.Perm(len(kinds)) {
		if pieces == nil {
			pieces = []tangram.Piece{{Kind: kinds[k], Size: 1, Angle: 45 * float64(g.random.IntN(8))}}
			walls = around(nil, pieces[0])
			continue
		}
		var best tangram.Piece
		for tried, least := 0, math.Inf(1); tried < snugness; {
			p := g.beside(walls[g.random.IntN(len(walls))], kinds[k])
			if tangram.Overlap(append(slices.Clip(pieces), p)) > 1e-9 {
				continue
			}
			var length float64
			for _, w := range around(slices.Clone(walls), p) {
				length += w.length
			}
			if tried++; length < least-1e-6 {
				best, least = p, length
			}
		}
		pieces, walls = append(pieces, best), around(walls, best)
	}
	slices.SortStableFunc(pieces, func(a, b tangram.Piece) int { return int(a.Kind - b.Kind) })
	return pieces
}

// around adds a piece to the walls of the empty plane.
func around(walls []wall, p tangram.Piece) []wall {
	s := shapeOf(p.Polygon())
	for i := range s.n {
		walls = with(walls, wallOf(s.points[(i+1)%s.n], s.points[i]), 1e-6)
	}
	return walls
}

func (g *Generator) beside(w wall, kind tangram.Kind) tangram.Piece {
	for {
		a := &anchors[g.random.IntN(len(anchors))]
		if a.piece.Kind != kind || w.length < 0.3 && g.random.IntN(50) > 0 { // a mere stub would barely hold it
			continue
		}
		p := choice{a, w.from, w.dir}.piece()
		if g.random.IntN(2) == 0 {
			p = choice{a, w.at(w.length), turned(a.back, w.dir)}.piece()
		}
		p.Angle = 45 * math.Round(p.Angle/45)
		return p
	}
}

// invariants are the same for one silhouette however it lies: its perimeter, and the spread of its area along its two axes.
func invariants(pieces []tangram.Piece) [3]int {
	small, _ := unit(Union(tangram.Region(pieces)), kindsOf(pieces))
	var centre, twice geom.Point
	var length, spread float64
	for _, w := range small.walls {
		length += w.Len()
	}
	for _, cell := range small.region {
		centre = centre.Add(cell.Centroid().Mul(cell.Area() / small.area))
	}
	for _, cell := range small.region {
		for i := 2; i < len(cell); i++ {
			triangle := geom.Polygon{cell[0], cell[i-1], cell[i]}
			for k := range 3 { // the midpoints of a triangle's sides integrate a square exactly
				d := triangle[k].Add(triangle[(k+1)%3]).Mul(0.5).Sub(centre)
				spread, twice = spread+d.Dot(d)*triangle.Area(), twice.Add(turned(d, d).Mul(triangle.Area()))
			}
		}
	}
	return [3]int{int(length*100 + 0.382), int(spread*1000 + 0.382), int(twice.Len()*1000 + 0.382)}
}
