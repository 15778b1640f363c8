package refine

import (
	"iter"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// search yields the moves of the papers' 3 x 3 search, a piece at a time. It
// climbs IoU and not the reward, because the reward holds the true position.
func search(item task.Item, at Step, o Options) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for _, stride := range []float64{0.6, 0.3, 0.15} {
			for {
				gained := false
				for i := range at.Pieces {
					moved, ok := o.firstGain(item.Truth, at, i, stride)
					if !ok {
						continue
					}

					gained = true
					at = o.scored(item, moved)
					at.Stage = BySearch
					if !yield(at) {
						return
					}
				}
				if !gained || o.SinglePass {
					break
				}
			}
		}
	}
}

// neighbours are the eight cells around a piece, row by row from the top left.
var neighbours = []geom.Point{
	{X: -1, Y: -1}, {X: 0, Y: -1}, {X: 1, Y: -1},
	{X: -1, Y: 0}, {X: 1, Y: 0},
	{X: -1, Y: 1}, {X: 0, Y: 1}, {X: 1, Y: 1},
}

// firstGain moves piece i to the first of its neighbours that raises the IoU, if any does.
func (o Options) firstGain(truth []tangram.Piece, at Step, i int, stride float64) ([]tangram.Piece, bool) {
	const noise = 1e-9
	moved := slices.Clone(at.Pieces)
	for _, direction := range neighbours {
		moved[i].Pos = at.Pieces[i].Pos.Add(direction.Mul(stride))
		if o.Metric.Of(truth, moved) > at.IoU+noise {
			return moved, true
		}
	}
	return nil, false
}
