package score_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func diagnose(t task.Task, truth, answer []tangram.Piece) score.Failures {
	return score.DiagnoseAsked(truth, answer, score.Exact(truth, answer), t.Asked())
}

func TestLikePiecesThatDifferInAGivenFieldAreNotPairedCrosswise(t *testing.T) {
	large := func(x, angle float64) tangram.Piece { return at(tangram.LargeTriangle, x, 5, angle) }
	truth := []tangram.Piece{large(2.5, 0), large(7, 180)}

	for name, c := range map[string]struct {
		task   task.Task
		answer []tangram.Piece
		want   score.Failures
	}{
		"in each other's places": {task.TwoPos, []tangram.Piece{large(7, 0), large(2.5, 180)}, score.Swapped},
		"only near those places": {task.TwoPos, []tangram.Piece{large(6, 0), large(1.5, 180)}, score.Shifted},
		"one, in the other's":    {task.TwoPos, []tangram.Piece{large(7, 0)}, score.Shifted},
		"with angles asked for":  {task.TwoAll, []tangram.Piece{large(7, 0), large(2.5, 180)}, score.Rotated},
	} {
		if got := diagnose(c.task, truth, c.answer); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// guess answers at random in the fields that are asked for, and half of the time with another piece's position.
func guess(random *rand.Rand, it task.Item) []tangram.Piece {
	answer := slices.Clone(it.Truth)
	for i, other := range random.Perm(len(answer)) {
		wild := tangram.Piece{
			Pos:   geom.Pt(10*random.Float64(), 10*random.Float64()),
			Angle: 45 * float64(random.IntN(8)),
			Size:  0.5 + 3*random.Float64(),
			Flip:  random.IntN(2) == 0,
		}
		if random.IntN(2) == 0 {
			wild.Pos = it.Truth[other].Pos
		}
		answer[i] = answer[i].With(it.Task.Asked(), wild)
	}
	return answer
}

func TestNoAnswerFailsInAFieldThatItWasGiven(t *testing.T) {
	needs := map[score.Failures]tangram.Fields{
		score.Shifted:     tangram.Pos,
		score.Swapped:     tangram.Pos,
		score.CentreGuess: tangram.Pos,
		score.Rotated:     tangram.Angle,
		score.Mirrored:    tangram.Angle | tangram.Flip,
		score.WrongSize:   tangram.Size,
	}

	random := rand.New(rand.NewPCG(14, 4))
	generator := solver.NewGenerator(1)
	for range 30 {
		figure := tangram.Figure{Set: "made", Name: "up", Pieces: generator.Next("").All[0]}
		for _, kind := range task.All() {
			for _, it := range kind.Items(figure) {
				answer := guess(random, it)
				found := diagnose(kind, it.Truth, answer)
				for failure, fields := range needs {
					if found&failure != 0 && kind.Asked()&fields == 0 {
						t.Errorf("%s: %v is called %s", it.ID, answer, failure)
					}
				}
				if found == 0 && score.IoU(it.Truth, answer) < 0.5 {
					t.Errorf("%s: %v is far off, and has no failure", it.ID, answer)
				}
			}
		}
	}
}
