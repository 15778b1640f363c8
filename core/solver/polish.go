package solver

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// scaled returns the pieces moved by -origin and then scaled.
func scaled(pieces []tangram.Piece, origin geom.Point, k float64) []tangram.Piece {
	out := slices.Clone(pieces)
	for i, p := range out {
		out[i].Pos, out[i].Size = p.Pos.Sub(origin).Mul(k), p.Size*k
	}
	return out
}

// merit is the IoU less the overlap, so that a pile is never the best.
func (s Silhouette) merit(pieces []tangram.Piece) float64 {
	return geom.IoU(s.region, tangram.Region(pieces)) - tangram.Overlap(pieces)
}

// Polish moves and turns the pieces of a rough answer onto a silhouette, as far as the free fields
// allow. It is continuous, and does not search for a tiling: it settles the pieces, and tries
// again from small seeded disturbances while they are jammed. The IoU never falls.
func Polish(target Silhouette, pieces []tangram.Piece, free tangram.Fields) []tangram.Piece {
	const tries, good = 120, 0.998
	if len(pieces) == 0 || target.area <= 0 || free&(tangram.Pos|tangram.Angle) == 0 {
		return pieces
	}
	var unit float64
	for _, p := range pieces {
		unit += p.Kind.Area()
	}
	k := math.Sqrt(unit / target.area)
	small, start := target.Scaled(geom.Point{}, k), scaled(pieces, geom.Point{}, k)
	s, random := newSettler(small, free), rand.New(rand.NewPCG(1, 1))
	best, merit, least := start, small.merit(start), math.Inf(1)
	calmest := start
	for try := 0; try < min(tries, 4*len(pieces)*len(pieces)) && merit < good; try++ {
		from := start
		if try > 2 {
			from = disturbed([][]tangram.Piece{start, calmest}[try%2], free, random)
		}
		settled, strain := s.settle(from, []float64{0.8, 1, 0.6}[try%3])
		if strain < least {
			least, calmest = strain, settled
			if m := small.merit(settled); m > merit {
				best, merit = settled, m
			}
		}
	}
	polished := slices.Clone(pieces)
	for i, p := range scaled(best, geom.Point{}, 1/k) {
		polished[i] = polished[i].With(free&(tangram.Pos|tangram.Angle), p)
	}
	if geom.IoU(target.region, tangram.Region(polished)) < geom.IoU(target.region, tangram.Region(pieces)) {
		return pieces
	}
	return polished
}

// disturbed moves the small pieces most, since they are the ones that end up wedged.
func disturbed(pieces []tangram.Piece, free tangram.Fields, random *rand.Rand) []tangram.Piece {
	out := slices.Clone(pieces)
	for i, p := range out {
		reach := random.Float64() / math.Sqrt(p.Kind.Area())
		p.Pos, p.Angle = p.Pos.Add(geom.Pt(random.NormFloat64(), random.NormFloat64()).Mul(0.25*reach)), p.Angle+25*reach*random.NormFloat64()
		out[i] = out[i].With(free, p)
	}
	return out
}

// approximate improves a partial placement where no tiling exists: it adds the missing pieces, and
// then keeps moving one or two to where the silhouette is bare, for as long as that is allowed.
func approximate(ctx context.Context, target Silhouette, kinds []tangram.Kind, start []tangram.Piece) []tangram.Piece {
	const tries = 400
	s, random := newSettler(target, tangram.Pos|tangram.Angle), rand.New(rand.NewPCG(2, 2))
	s.firmness = 20 // something must give, and it should be the outline
	best, missing := slices.Clone(start), slices.Clone(kinds)
	for _, p := range start {
		i := slices.Index(missing, p.Kind)
		missing = slices.Delete(missing, i, i+1)
	}
	for _, k := range missing {
		best = append(best, s.inBareSpot(k, best, random))
	}
	merit := target.merit(best)
	for try := 0; try < tries*len(kinds)/7 && ctx.Err() == nil; try++ {
		next := slices.Clone(best)
		random.Shuffle(len(next), func(i, j int) { next[i], next[j] = next[j], next[i] })
		for i := len(next) - min(try%4, len(next)); i < len(next); i++ {
			next[i] = s.inBareSpot(next[i].Kind, next[:i], random)
		}
		next, _ = s.settle(next, 0.7)
		if m := target.merit(next); m > merit {
			best, merit = next, m
		}
	}
	return best
}

// inBareSpot returns the best of some poses against the outline, by how many of its probes land on what is uncovered.
func (s *settler) inBareSpot(kind tangram.Kind, others []tangram.Piece, random *rand.Rand) (best tangram.Piece) {
	covered, most := tangram.Region(others), -1
	for range 24 {
		a, w := &anchors[random.IntN(len(anchors))], s.target.walls[random.IntN(len(s.target.walls))]
		for a.piece.Kind != kind {
			a = &anchors[random.IntN(len(anchors))]
		}
		p, bare := choice{a, w.A.Add(w.B.Sub(w.A).Mul(float64(random.IntN(2)) * random.Float64())), w.Dir()}.piece(), 0
		for _, v := range p.Polygon() {
			for _, share := range []float64{0.3, 0.8} {
				if probe := p.Pos.Add(v.Sub(p.Pos).Mul(share)); s.inside(probe) && !covered.Contains(probe) {
					bare++
				}
			}
		}
		if bare > most {
			best, most = p, bare
		}
	}
	return best
}
