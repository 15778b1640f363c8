package results_test

import (
	"testing"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func TestAnotherValidTilingHasErrorsOnlyAgainstTheStoredOne(t *testing.T) {
	large := func(x, y, angle float64) tangram.Piece {
		return tangram.Piece{Kind: tangram.LargeTriangle, Pos: geom.Pt(4+x*2/3, 4+y*2/3), Angle: angle, Size: 2}
	}
	// The two halves of a square of side 4, cut along one diagonal and along the other.
	truth := []tangram.Piece{large(-1, -1, 0), large(1, 1, 180)}
	answer := []tangram.Piece{large(1, -1, 90), large(-1, 1, 270)}

	scorer := results.Scorer{Task: task.TwoAll}
	line := jsonRecord(t, must(scorer.Score(truth, task.Answer{Pieces: answer}).AppendJSON(nil, nil)))
	near(t, "pos_error", line.number("pos_error"), 4.0/3)
	near(t, "angle_error", line.number("angle_error"), 90)
	for _, name := range []string{"nearest_pos_error", "nearest_angle_error", "nearest_size_error"} {
		if !(line.number(name) < 1e-3) {
			t.Errorf("%s is %s", name, line[name])
		}
	}
}
