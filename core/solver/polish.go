package solver

import (
	"math"
	"math/rand/v2"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Polish moves and turns the pieces of a rough answer onto a silhouette, as far as the free fields
// allow. It is continuous, and does not search for a tiling: it settles the pieces, and tries
// again from small seeded disturbances while they are jammed. The IoU never falls.
func Polish(target Silhouette, pieces []tangram.Piece, free tangram.Fields) []tangram.Piece {
	if len(pieces) == 0 || target.area <= 0 || free&movable == 0 {
		return pieces
	}

	k := target.unitScale(kindsOf(pieces))
	best := settleRepeatedly(target.Scaled(geom.Point{}, k), scaled(pieces, geom.Point{}, k), free)

	polished := slices.Clone(pieces)
	for i, p := range scaled(best, geom.Point{}, 1/k) {
		polished[i] = polished[i].With(free&movable, p)
	}
	if geom.IoU(target.region, tangram.Region(polished)) < geom.IoU(target.region, tangram.Region(pieces)) {
		return pieces
	}
	return polished
}

// settleRepeatedly settles the pieces as they are, from each starting size, and after that
// disturbs the start and the least strained result in turn. It returns the best of all.
func settleRepeatedly(target Silhouette, start []tangram.Piece, free tangram.Fields) []tangram.Piece {
	const mostTries, good = 120, 0.998
	tries := min(mostTries, 4*len(start)*len(start))
	startingSizes := []float64{0.8, 1, 0.6}
	s := newSettler(target, free)
	random := rand.New(rand.NewPCG(1, 1))

	best, merit := start, target.merit(start)
	calmest, leastStrain := start, math.Inf(1)
	for try := 0; try < tries && merit < good; try++ {
		var from []tangram.Piece
		switch {
		case try < len(startingSizes):
			from = start
		case try%2 == 0:
			from = disturbed(start, free, random)
		default:
			from = disturbed(calmest, free, random)
		}

		settled, strain := s.settle(from, startingSizes[try%len(startingSizes)])
		if strain < leastStrain {
			calmest, leastStrain = settled, strain
			if m := target.merit(settled); m > merit {
				best, merit = settled, m
			}
		}
	}
	return best
}

// disturbed moves and turns the pieces at random, the small ones most, since they are the ones that end up wedged.
func disturbed(pieces []tangram.Piece, free tangram.Fields, random *rand.Rand) []tangram.Piece {
	out := slices.Clone(pieces)
	for i, p := range out {
		reach := random.Float64() / math.Sqrt(p.Kind.Area())
		way := geom.Pt(random.NormFloat64(), random.NormFloat64())
		p.Pos = p.Pos.Add(way.Mul(0.25 * reach))
		p.Angle += 25 * reach * random.NormFloat64()
		out[i] = out[i].With(free, p)
	}
	return out
}
