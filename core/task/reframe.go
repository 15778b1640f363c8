package task

import (
	"fmt"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// Reframed is an answer as if its numbers had been meant in another frame. It is never scored in place of the answer.
type Reframed struct {
	Frame  Frame
	Pieces []tangram.Piece
	IoU    float64
}

// Noted returns an answer's notes with one that says so, in place of a wrong guess that its values are pixels.
func (r Reframed) Noted(before []string) []string {
	if r.Frame == PixelFrame && slices.Contains(before, pixelsNote) {
		return before // the guess was right
	}

	after := notes(slices.DeleteFunc(slices.Clone(before), func(note string) bool { return note == pixelsNote }))
	after.add(fmt.Sprintf("it fits the frame %s much better (IoU %s), and was scored as given",
		r.Frame, score.Decimals(r.IoU)))
	return after
}

// muchBetter is how much IoU another frame must add.
const muchBetter = 0.4

// BetterFrame returns an answer in the frame that fits the truth best, if that adds at least 0.4 to its IoU. The
// pieces were read in these terms, and drawn has their shapes if they were given as corners.
func (t Terms) BetterFrame(asked Task, truth, pieces []tangram.Piece, drawn []geom.Polygon) (Reframed, bool) {
	if len(pieces) == 0 {
		return Reframed{}, false
	}

	best := Reframed{IoU: score.IoU(truth, pieces) + muchBetter}
	for _, frame := range Frames() {
		if best.IoU > 1 {
			break
		}
		other := t.asIf(frame, asked, pieces, drawn)
		if tangram.Validate(other) != nil {
			continue
		}
		if iou := score.IoU(truth, other); iou > best.IoU {
			best = Reframed{Frame: frame, Pieces: other, IoU: iou}
		}
	}
	return best, best.Frame != ""
}

// asIf reads the numbers that the pieces were written with in another frame. The given fields stay.
func (t Terms) asIf(frame Frame, asked Task, pieces []tangram.Piece, drawn []geom.Polygon) []tangram.Piece {
	other := t
	other.Frame = frame

	reread := make([]tangram.Piece, len(pieces))
	for i, p := range pieces {
		hasEveryCorner := len(drawn) == len(pieces) && len(drawn[i]) == len(p.Polygon())
		if !hasEveryCorner {
			moved := p
			moved.Pos = other.Point(t.pair(p.Pos))
			moved.Size = other.Length(p.Size * t.unit())
			reread[i] = p.With(asked.Asked(), moved)
			continue
		}

		corners := make([]geom.Point, len(drawn[i]))
		for k, corner := range drawn[i] {
			corners[k] = other.Point(t.pair(corner))
		}
		reread[i] = rigidFit(corners, p, asked)
	}
	return reread
}
