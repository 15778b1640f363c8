package solver

import (
	"context"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// The searches to try in turn, for an outline that was drawn and for one that was traced from a picture.
var (
	passes = []pass{
		{tolerance: 0.012, budget: 20_000},
		{tolerance: 0.04, budget: 6000},
		{tolerance: 0.025, skips: 1, budget: 3000},
		{tolerance: 0.08, budget: 3000},
		{tolerance: 0.06, skips: 2, budget: 3000},
		{tolerance: 0.14, skips: 2, budget: 2000},
	}
	picturePasses = []pass{
		{tolerance: 0.04, budget: 6000},
		{tolerance: 0.05, inset: 1.5, budget: 3000},
		{tolerance: 0.05, inset: 3, budget: 3000},
		{tolerance: 0.05, inset: -1.2, budget: 2000},
		{tolerance: 0.06, inset: 5, budget: 2000},
		{tolerance: 0.09, skips: 1, budget: 3000},
		{tolerance: 0.09, skips: 1, inset: 2.5, budget: 3000},
		{tolerance: 0.05, skips: 2, budget: 3000},
		{tolerance: 0.14, skips: 2, budget: 2000},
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
	merit float64 // of best: its IoU less its overlap
	// fullest is the best partial placement, at size 1 on the target as it is.
	fullest []tangram.Piece
}

func newJob(ctx context.Context, target Silhouette, kinds []tangram.Kind) *job {
	return &job{ctx: ctx, target: target, kinds: kinds, merit: -1}
}

// rank orders the jobs that found no exact tiling: by their merit, and else by how much of the target they covered.
func (j *job) rank() float64 { return max(j.merit, areaOf(j.fullest)/100) }

// tile goes through the passes until a tiling is as good as the outline allows.
func (j *job) tile() {
	const perfect, perfectPicture = 0.997, 0.992
	ladder, enough := passes, perfect
	if j.target.Traced() {
		ladder, enough = picturePasses, perfectPicture
	}

	for _, p := range ladder {
		j.runPass(p, enough)
		if j.best.Exact || j.ctx.Err() != nil {
			return
		}
	}
}

// runPass settles and offers the tilings that one search finds, until their merit is enough.
func (j *job) runPass(p pass, enough float64) {
	const mostJudged = 40
	thinned := j.target.inset(p.inset)
	if thinned.area < j.target.area/2 {
		return
	}

	small, back := atUnitSize(thinned, j.kinds)
	settler := newSettler(small, movable)
	p.tolerance = max(p.tolerance, min(1.2*small.pixel, 0.1))

	judged := 0
	judge := func(tiling []tangram.Piece) bool {
		settled, _ := settler.settle(tiling, 1)
		improved := j.offer(thinned, back.apply(settled))
		if improved && j.target.Traced() && j.merit > 0.9 && j.merit < enough {
			j.refineInset(back.apply(settled), p.inset)
		}
		judged++
		return j.merit < enough && judged < mostJudged
	}
	s := search{pass: p, ctx: j.ctx, found: judge}
	s.run(small, j.kinds)

	if p.inset == 0 && areaOf(s.fullest) > areaOf(j.fullest) {
		j.fullest = s.fullest
	}
}

// offer keeps a placement, and reports so, if it is the best so far.
func (j *job) offer(target Silhouette, pieces []tangram.Piece) bool {
	if j.amend != nil {
		pieces = j.amend(pieces)
	} else {
		sortByKind(pieces)
	}

	iou := geom.IoU(target.region, tangram.Region(pieces))
	overlap := tangram.Overlap(pieces)
	if iou-overlap <= j.merit {
		return false
	}

	j.merit = iou - overlap
	j.best = Solution{
		Pieces:     pieces,
		Silhouette: target,
		IoU:        iou,
		Overlap:    overlap,
		Exact:      fit.Tiles(iou, overlap, target.Traced()),
	}
	return true
}

// refineInset finds how fat a picture's outline is, by settling a tiling into thinner and fatter ones.
// The area alone would give too large a size.
func (j *job) refineInset(pieces []tangram.Piece, inset float64) {
	for step := 0.8; step > 0.15; {
		if j.offerAtInset(pieces, inset+step) {
			inset += step
		} else if j.offerAtInset(pieces, inset-step) {
			inset -= step
		} else {
			step /= 2
		}
	}
}

func (j *job) offerAtInset(pieces []tangram.Piece, inset float64) bool {
	const leastInset, mostInset = -3, 8 // pixels
	thinned := j.target.inset(inset)
	if thinned.area < j.target.area/2 || inset < leastInset || inset > mostInset {
		return false
	}

	small, back := atUnitSize(thinned, j.kinds)
	start := back.undo(pieces)
	for i := range start {
		start[i].Size = 1
	}

	settled, _ := newSettler(small, movable).settle(start, 1)
	return j.offer(thinned, back.apply(settled))
}

// approximate offers a placement that is no tiling, unless the best is nearly one already.
func (j *job) approximate() {
	if j.merit > 0.96 {
		return
	}
	small, back := atUnitSize(j.target, j.kinds)
	j.offer(j.target, back.apply(approximate(j.ctx, small, j.kinds, j.fullest)))
}
