package record

import (
	"cmp"

	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Nearest is an answer's errors against the valid tiling that it comes closest to, which may not be the stored one.
type Nearest struct {
	// Tilings counts those that the task allows, and Tiling is the nearest's number. The stored truth is 1.
	Tilings      int             `json:"tilings"`
	Tiling       int             `json:"tiling"`
	Truth        []tangram.Piece `json:"truth"`
	MeanPieceIoU float64         `json:"mean_piece_iou"`
	Pieces       []score.Piece   `json:"pieces"`
}

// TilingsOf returns the tilings of a truth that a task allows.
func TilingsOf(truth []tangram.Piece, t task.Task) solver.Tilings {
	return solver.TilingsOf(truth).Under(cmp.Or(t, task.Full).Asked())
}

// Tiler remembers the tilings of the items that it was last asked about.
type Tiler struct{ known map[string]solver.Tilings }

// Nearest returns nil for a single piece, which has only one tiling.
func (t *Tiler) Nearest(truth []tangram.Piece, under task.Task, answer []tangram.Piece) *Nearest {
	const most = 5000
	if len(truth) < 2 {
		return nil
	}
	if t.known == nil || len(t.known) > most {
		t.known = map[string]solver.Tilings{}
	}
	key := task.Item{ID: string(under), Truth: truth}.Edition()
	tilings, ok := t.known[key]
	if !ok {
		tilings = TilingsOf(truth, under)
		t.known[key] = tilings
	}
	i := tilings.Nearest(answer)
	s := score.Exact(tilings.All[i], answer)
	return &Nearest{len(tilings.All), i + 1, PosesOf(tilings.All[i]).Pieces, s.MeanPieceIoU, s.Pieces}
}
