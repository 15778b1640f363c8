package solver

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/assign"
	"tangram-workbench/core/tangram"
)

// Solution is the best placement that was found, in the silhouette's own units.
type Solution struct {
	Pieces []tangram.Piece
	// Silhouette is what the pieces were fitted to. A picture's fat outline has been thinned.
	Silhouette   Silhouette
	IoU, Overlap float64
	// Exact is false if the pieces only approximate the silhouette.
	Exact bool
}

var (
	passes = []pass{
		{tolerance: 0.012, budget: 20_000}, {tolerance: 0.04, budget: 6000}, {tolerance: 0.025, skips: 1, budget: 3000},
		{tolerance: 0.08, budget: 3000}, {tolerance: 0.06, skips: 2, budget: 3000}, {tolerance: 0.14, skips: 2, budget: 2000},
	}
	picturePasses = []pass{
		{tolerance: 0.04, budget: 6000}, {tolerance: 0.05, inset: 1.5, budget: 3000}, {tolerance: 0.05, inset: 3, budget: 3000},
		{tolerance: 0.05, inset: -1.2, budget: 2000}, {tolerance: 0.06, inset: 5, budget: 2000}, {tolerance: 0.09, skips: 1, budget: 3000},
		{tolerance: 0.09, skips: 1, inset: 2.5, budget: 3000}, {tolerance: 0.05, skips: 2, budget: 3000}, {tolerance: 0.14, skips: 2, budget: 2000},
	}
)

// job is one silhouette and one choice of pieces.
type job struct {
	ctx    context.Context
	target Silhouette
	kinds  []tangram.Kind
	// amend changes a tiling before it is judged.
	amend func([]tangram.Piece) []tangram.Piece

	best  Solution
	merit float64
	// fullest is the best partial placement, at size 1 on the target as it is.
	fullest []tangram.Piece
}

// unit returns a silhouette scaled so that its pieces have size 1, and the map back.
func unit(s Silhouette, kinds []tangram.Kind) (Silhouette, func([]tangram.Piece) []tangram.Piece) {
	var area float64
	for _, k := range kinds {
		area += k.Area()
	}
	k, origin := math.Sqrt(area/s.area), geom.Bounds(s.region...).Centre()
	return s.Scaled(origin, k), func(pieces []tangram.Piece) []tangram.Piece { return scaled(pieces, origin.Mul(-k), 1/k) }
}

// Solve returns an exact tiling by the first of the sets of pieces that has one, or else the best approximation
// that it finds. It does a fixed amount of work at most, so its result is the same everywhere. If the
// context's deadline passes it returns what it has, and if the context is cancelled, an error.
func Solve(ctx context.Context, target Silhouette, sets ...[]tangram.Kind) (Solution, error) {
	j := tile(ctx, target, sets)
	if j == nil {
		return Solution{}, errors.New("there is nothing to tile")
	}
	if !j.best.Exact {
		j.roughly()
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return Solution{}, ctx.Err()
	}
	return j.best, nil
}

// Tile is Solve without the approximation. What is not Exact may have no pieces.
func Tile(ctx context.Context, target Silhouette, sets ...[]tangram.Kind) Solution {
	return cmp.Or(tile(ctx, target, sets), &job{}).best
}

func tile(ctx context.Context, target Silhouette, sets [][]tangram.Kind) (best *job) {
	for _, kinds := range sets {
		if len(kinds) == 0 || len(target.walls) == 0 {
			continue
		}
		j := &job{ctx: ctx, target: target, kinds: kinds, merit: -1}
		if j.exactly(); j.best.Exact {
			return j
		} else if best == nil || j.promise() > best.promise() {
			best = j
		}
	}
	return best
}

// promise ranks jobs that found no exact tiling.
func (j *job) promise() float64 { return max(j.merit, areaOf(j.fullest)/100) }

// Place answers a task from a silhouette: it returns the given pieces with the asked-for fields filled in.
func Place(ctx context.Context, target Silhouette, given []tangram.Piece, asked tangram.Fields) ([]tangram.Piece, error) {
	j := &job{ctx: ctx, target: target, kinds: kindsOf(given), merit: -1, amend: func(tiling []tangram.Piece) []tangram.Piece { return complete(given, tiling, asked) }}
	if len(given) == 0 || len(target.walls) == 0 {
		return nil, errors.New("there is nothing to tile")
	}
	if j.exactly(); !j.best.Exact {
		j.roughly()
	}
	return j.best.Pieces, ctx.Err()
}

func kindsOf(pieces []tangram.Piece) []tangram.Kind {
	kinds := make([]tangram.Kind, len(pieces))
	for i, p := range pieces {
		kinds[i] = p.Kind
	}
	return kinds
}

// complete gives each piece the asked-for fields of the tiling's piece that its given fields suit best.
func complete(given, tiling []tangram.Piece, asked tangram.Fields) []tangram.Piece {
	pairs := assign.Best(len(given), len(tiling), func(i, j int) assign.Cost {
		if given[i].Kind != tiling[j].Kind {
			return assign.NewCost(0, 1e3)
		}
		return assign.NewCost(geom.IoU(geom.Region{given[i].With(asked, tiling[j]).Polygon()}, geom.Region{tiling[j].Polygon()}), 0)
	})
	out := make([]tangram.Piece, len(given))
	for i, j := range pairs {
		out[i] = given[i].With(asked, tiling[j].Canonical())
	}
	return out
}

// exactly goes through the passes until a tiling is as good as the outline allows.
func (j *job) exactly() {
	const perfect, perfectPicture, mostJudged = 0.997, 0.992, 40
	ladder, enough := passes, perfect
	if j.target.pixel > 0 {
		ladder, enough = picturePasses, perfectPicture
	}
	for _, p := range ladder {
		thinned, judged := j.target.inset(p.inset), 0
		if thinned.area < j.target.area/2 {
			continue
		}
		small, back := unit(thinned, j.kinds)
		settler := newSettler(small, tangram.Pos|tangram.Angle)
		p.tolerance = max(p.tolerance, min(1.2*small.pixel, 0.1))
		s := search{pass: p, ctx: j.ctx, found: func(tiling []tangram.Piece) bool {
			settled, _ := settler.settle(tiling, 1)
			if j.offer(thinned, back(settled)) && j.target.pixel > 0 && j.merit > 0.9 && j.merit < enough {
				j.thin(back(settled), p.inset)
			}
			judged++
			return j.merit < enough && judged < mostJudged
		}}
		if s.run(small, j.kinds); p.inset == 0 && areaOf(s.fullest) > areaOf(j.fullest) {
			j.fullest = s.fullest
		}
		if j.best.Exact || j.ctx.Err() != nil {
			return
		}
	}
}

// offer keeps a placement, and reports so, if it is the best so far.
func (j *job) offer(target Silhouette, pieces []tangram.Piece) bool {
	if j.amend != nil {
		pieces = j.amend(pieces)
	} else {
		slices.SortStableFunc(pieces, func(a, b tangram.Piece) int { return int(a.Kind - b.Kind) })
	}
	s := Solution{Pieces: pieces, Silhouette: target, IoU: geom.IoU(target.region, tangram.Region(pieces)), Overlap: tangram.Overlap(pieces)}
	if s.IoU-s.Overlap <= j.merit {
		return false
	}
	s.Exact = fit.Tiles(s.IoU, s.Overlap, target.pixel > 0)
	j.best, j.merit = s, s.IoU-s.Overlap
	return true
}

// thin finds how fat a picture's outline is, by settling a tiling into thinner and fatter ones. The area alone would give too large a size.
func (j *job) thin(pieces []tangram.Piece, inset float64) {
	try := func(inset float64) bool {
		thinned := j.target.inset(inset)
		if thinned.area < j.target.area/2 || inset < -3 || inset > 8 {
			return false
		}
		small, back := unit(thinned, j.kinds)
		one := back([]tangram.Piece{{Size: 1}})[0]
		start := scaled(pieces, one.Pos, 1/one.Size)
		for i := range start {
			start[i].Size = 1
		}
		settled, _ := newSettler(small, tangram.Pos|tangram.Angle).settle(start, 1)
		return j.offer(thinned, back(settled))
	}
	for step := 0.8; step > 0.15; {
		switch {
		case try(inset + step):
			inset += step
		case try(inset - step):
			inset -= step
		default:
			step /= 2
		}
	}
}

func (j *job) roughly() {
	if j.merit > 0.96 {
		return
	}
	small, back := unit(j.target, j.kinds)
	j.offer(j.target, back(approximate(j.ctx, small, j.kinds, j.fullest)))
}
