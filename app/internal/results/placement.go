package results

import (
	"errors"

	"tangram-workbench/core/refine"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// placement is the kind of the tasks that place pieces on a silhouette.
type placement struct{}

func (placement) OnBoard() bool { return true }

func (placement) Describe(*Item) Description { return Description{} }

func (placement) Draw(it *Item, pieces []tangram.Piece, colours render.Palette) render.Scene {
	silhouette := colours.Target(tangram.Region(it.Truth))
	return append(silhouette, colours.GhostLayers(pieces, colours.Ghost(0, true))...)
}

func (placement) validate(it task.Item) error {
	if len(it.Truth) == 0 || it.Quiz != nil {
		return errors.New("its item does not suit its task")
	}
	return tangram.Validate(it.Truth)
}

// read has nothing to take: the pieces are all that is scored.
func (placement) read(*Answer, []refine.Step) {}

func (placement) judge(a *Answer) *Scores {
	exact := a.withDrawn(score.Exact(a.Item.Truth, a.Pieces))
	j := Judgement{
		Value:       exact.IoU,
		Solved:      exact.Solved,
		Failures:    score.DiagnoseAsked(a.Item.Truth, a.Pieces, exact, fieldsOfAnswer(a.Item.Task)),
		BetterFrame: a.findBetterFrame(),
	}
	if j.Failures == score.Pixels && !a.mayBeInPixels(j.BetterFrame) {
		j.Failures = score.OffCanvas
	}
	return &Scores{Answer: a, Judgement: j, Exact: exact}
}

// fieldsOfAnswer returns the fields that are the respondent's own. Without a task that is all of them.
func fieldsOfAnswer(t task.Task) tangram.Fields {
	if t == "" {
		return t.Asked() | tangram.Flip
	}
	return t.Asked()
}

func (placement) verdict(a *Answer) string { return "IoU " + score.Decimals(a.Value) }

func (placement) columns() []scoreColumn { return placementColumns }

// Poses is the JSON form of a figure or an answer.
type Poses struct {
	Pieces []tangram.Piece `json:"pieces"`
}

// posesOf returns the pieces as they are written, with a flip only on the parallelogram, or nil if there are none.
func posesOf(pieces []tangram.Piece) *Poses {
	if len(pieces) == 0 {
		return nil
	}

	written := make([]tangram.Piece, len(pieces))
	for i, piece := range pieces {
		if piece.Flip && piece.Kind != tangram.Parallelogram {
			piece = piece.Canonical()
		}
		written[i] = piece
	}
	return &Poses{written}
}

// Nearest is an answer's errors against the valid tiling that it comes closest to, which may not be the stored one.
type Nearest struct {
	// Tilings counts those that the task allows, and Tiling is the nearest's number. The stored truth is 1.
	Tilings      int             `json:"tilings"`
	Tiling       int             `json:"tiling"`
	Truth        []tangram.Piece `json:"truth"`
	MeanPieceIoU float64         `json:"mean_piece_iou"`
	Pieces       []score.Piece   `json:"pieces"`
}

// nearestTo returns nil for a single piece, which has only one tiling.
func nearestTo(a *Answer) *Nearest {
	if len(a.Item.Truth) < 2 {
		return nil
	}

	tilings := a.Item.Tilings()
	i := tilings.Nearest(a.Pieces)
	s := a.withDrawn(score.Exact(tilings.All[i], a.Pieces))
	return &Nearest{
		Tilings:      len(tilings.All),
		Tiling:       i + 1,
		Truth:        posesOf(tilings.All[i]).Pieces,
		MeanPieceIoU: s.MeanPieceIoU,
		Pieces:       s.Pieces,
	}
}

// MeanError returns the mean of an error over the pieces that an answer has, or nil if it has none.
func MeanError(pieces []score.Piece, of func(score.Piece) *float64) *float64 {
	var sum, n float64
	for _, p := range pieces {
		if v := of(p); v != nil {
			sum += *v
			n++
		}
	}
	if n == 0 {
		return nil
	}
	return new(sum / n)
}
