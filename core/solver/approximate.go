package solver

import (
	"context"
	"math/rand/v2"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// approximate improves a partial placement where no tiling exists: it adds the missing pieces, and
// then keeps moving up to three to where the silhouette is bare, for as long as that is allowed.
func approximate(ctx context.Context, target Silhouette, kinds []tangram.Kind, start []tangram.Piece) []tangram.Piece {
	const triesForSeven = 400
	random := rand.New(rand.NewPCG(2, 2))
	s := newSettler(target, movable)
	s.firmness = 20 // something must give, and it should be the outline

	best := slices.Clone(start)
	for _, k := range missingKinds(kinds, start) {
		best = append(best, s.inBareSpot(k, best, random))
	}
	merit := target.merit(best)

	for try := range triesForSeven * len(kinds) / 7 {
		if ctx.Err() != nil {
			break
		}

		next := slices.Clone(best)
		random.Shuffle(len(next), func(i, j int) { next[i], next[j] = next[j], next[i] })
		moved := min(try%4, len(next))
		for i := len(next) - moved; i < len(next); i++ {
			next[i] = s.inBareSpot(next[i].Kind, next[:i], random)
		}

		next, _ = s.settle(next, 0.7)
		if m := target.merit(next); m > merit {
			best, merit = next, m
		}
	}
	return best
}

func missingKinds(kinds []tangram.Kind, placed []tangram.Piece) []tangram.Kind {
	missing := slices.Clone(kinds)
	for _, p := range placed {
		i := slices.Index(missing, p.Kind)
		missing = slices.Delete(missing, i, i+1)
	}
	return missing
}

// inBareSpot returns the best of some poses against the outline, by how many of its probes land on what is uncovered.
func (s *settler) inBareSpot(kind tangram.Kind, others []tangram.Piece, random *rand.Rand) tangram.Piece {
	const poses = 24
	covered := tangram.Region(others)

	var best tangram.Piece
	most := -1
	for range poses {
		p := againstWall(kind, s.target.walls, random)
		bare := 0
		for _, v := range p.Polygon() {
			for _, share := range []float64{0.3, 0.8} {
				probe := p.Pos.Add(v.Sub(p.Pos).Mul(share))
				if s.inside(probe) && !covered.Contains(probe) {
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

// againstWall lays a piece along a random wall: at its start half the time, and otherwise anywhere.
func againstWall(kind tangram.Kind, walls []geom.Segment, random *rand.Rand) tangram.Piece {
	a := randomAnchor(random)
	w := walls[random.IntN(len(walls))]
	for a.piece.Kind != kind {
		a = randomAnchor(random)
	}

	atStart := random.IntN(2) == 0
	share := random.Float64() // drawn either way: every result depends on the order of the draws
	if atStart {
		share = 0
	}
	return choice{anchor: a, at: w.A.Add(w.B.Sub(w.A).Mul(share)), turn: w.Dir()}.piece()
}
