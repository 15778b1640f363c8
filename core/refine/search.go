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
		for _, size := range []float64{0.6, 0.3, 0.15} {
			for again := true; again; {
				again = false
				for i := range at.Pieces {
					moved, ok := o.firstGain(item.Truth, at, i, size)
					if !ok {
						continue
					}
					at, again = o.step(item, moved), !o.SinglePass
					if at.Stage = BySearch; !yield(at) {
						return
					}
				}
			}
		}
	}
}

// firstGain tries piece i at its eight neighbours, row by row from the top left.
func (o Options) firstGain(truth []tangram.Piece, at Step, i int, size float64) ([]tangram.Piece, bool) {
	const noise = 1e-9
	moved := slices.Clone(at.Pieces)
	for cell := range 9 {
		moved[i].Pos = at.Pieces[i].Pos.Add(geom.Pt(float64(cell%3-1), float64(cell/3-1)).Mul(size))
		if cell != 4 && o.Metric.Of(truth, moved) > at.IoU+noise {
			return moved, true
		}
	}
	return nil, false
}
