package solver

import (
	"math"
	"math/rand/v2"
	"slices"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Generator makes figures whose silhouettes all differ, even when turned or mirrored.
// One seed gives the same ones on every machine.
type Generator struct {
	random *rand.Rand
	seen   map[fingerprint]bool
}

// NewGenerator returns a generator.
func NewGenerator(seed uint64) *Generator {
	return &Generator{random: rand.New(rand.NewPCG(seed, 0x74616e)), seen: map[fingerprint]bool{}}
}

// Next returns a full figure on the canvas, of a difficulty or of any for "", with its tilings.
func (g *Generator) Next(want Difficulty) Tilings {
	for {
		snugness := 1 + g.random.IntN(12)
		pieces, _ := tangram.Normalize(g.Arrange(tangram.FullSet(), snugness))
		key := fingerprintOf(pieces)
		if g.seen[key] || !fit.Exact(pieces) {
			continue
		}
		if t := TilingsOf(pieces); want == "" || t.Difficulty() == want {
			g.seen[key] = true
			return t
		}
	}
}

// Arrange joins pieces of size 1 edge to edge, with a corner in common.
// Each goes to the snuggest of so many random places.
func (g *Generator) Arrange(kinds []tangram.Kind, snugness int) []tangram.Piece {
	var pieces []tangram.Piece
	var walls []wall
	for _, k := range g.random.Perm(len(kinds)) {
		var p tangram.Piece
		if len(pieces) == 0 {
			p = tangram.Piece{Kind: kinds[k], Size: 1, Angle: 45 * float64(g.random.IntN(8))}
		} else {
			p = g.snuggest(kinds[k], pieces, walls, snugness)
		}
		pieces = append(pieces, p)
		walls = addPiece(walls, p)
	}

	sortByKind(pieces)
	return pieces
}

// snuggest tries so many free places for a piece, and returns the one that leaves the shortest outline.
func (g *Generator) snuggest(kind tangram.Kind, pieces []tangram.Piece, walls []wall, places int) tangram.Piece {
	var best tangram.Piece
	shortest := math.Inf(1)
	for tried := 0; tried < places; {
		p := g.beside(walls[g.random.IntN(len(walls))], kind)
		if tangram.Overlap(append(slices.Clip(pieces), p)) > 1e-9 {
			continue
		}
		tried++

		var length float64
		for _, w := range addPiece(slices.Clone(walls), p) {
			length += w.length
		}
		if length < shortest-1e-6 {
			best, shortest = p, length
		}
	}
	return best
}

// addPiece adds a piece to the walls of the empty plane.
func addPiece(walls []wall, p tangram.Piece) []wall {
	s := shapeOf(p.Polygon())
	return addWallsAround(walls, &s, 1e-6)
}

// beside lays a piece along a wall, with a corner at one of its ends.
func (g *Generator) beside(w wall, kind tangram.Kind) tangram.Piece {
	for {
		a := randomAnchor(g.random)
		if a.piece.Kind != kind {
			continue
		}
		if w.length < 0.3 && g.random.IntN(50) > 0 { // a mere stub would barely hold it
			continue
		}

		c := choice{anchor: a, at: w.from, turn: w.dir}
		if g.random.IntN(2) == 0 {
			c = choice{anchor: a, at: w.at(w.length), turn: turned(a.back, w.dir)}
		}
		p := c.piece()
		p.Angle = 45 * math.Round(p.Angle/45)
		return p
	}
}

// fingerprint is the same for one silhouette however it lies. Its numbers are rounded, at size 1.
type fingerprint struct {
	perimeter  int
	spread     int // the second moment of the area about its centre
	elongation int // by how much that differs between its two axes
}

func fingerprintOf(pieces []tangram.Piece) fingerprint {
	small, _ := atUnitSize(Union(tangram.Region(pieces)), kindsOf(pieces))

	var perimeter float64
	for _, w := range small.walls {
		perimeter += w.Len()
	}

	var centre geom.Point
	for _, cell := range small.region {
		centre = centre.Add(cell.Centroid().Mul(cell.Area() / small.area))
	}

	var spread float64
	var doubled geom.Point // the offsets with their angles doubled, so that opposite ones add up
	for _, cell := range small.region {
		for i := 2; i < len(cell); i++ {
			triangle := geom.Polygon{cell[0], cell[i-1], cell[i]}
			for k := range 3 { // the midpoints of a triangle's sides integrate a square exactly
				d := triangle[k].Add(triangle[(k+1)%3]).Mul(0.5).Sub(centre)
				spread += d.Dot(d) * triangle.Area()
				doubled = doubled.Add(turned(d, d).Mul(triangle.Area()))
			}
		}
	}

	const bias = 0.382 // tangrams often give exact wholes and halves, which could be rounded to either side
	return fingerprint{
		perimeter:  int(perimeter*100 + bias),
		spread:     int(spread*1000 + bias),
		elongation: int(doubled.Len()*1000 + bias),
	}
}
