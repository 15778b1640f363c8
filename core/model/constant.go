package model

import (
	"cmp"
	"context"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Constant returns the baseline that ignores the image and always gives the answer that
// does best on the training items, which must be of one task and from other figures.
// Each piece gets the pose with the highest mean IoU of its own; each kind of quiz gets its most common answer.
func Constant(training []task.Item) Model {
	c := &constant{poses: map[slot]tangram.Piece{}, answers: map[string]string{}}
	examples, votes := map[slot][]tangram.Piece{}, map[[2]string]int{}
	var asked tangram.Fields
	for _, it := range training {
		asked = it.Task.Asked()
		for i, p := range it.Truth {
			examples[slotOf(it.Truth, i)] = append(examples[slotOf(it.Truth, i)], p)
		}
		if it.Quiz != nil {
			kind := kindOf(it.Quiz)
			if votes[[2]string{kind, it.Quiz.Right}]++; votes[[2]string{kind, it.Quiz.Right}] > votes[[2]string{kind, c.answers[kind]}] {
				c.answers[kind] = it.Quiz.Right
			}
		}
	}
	for s, truths := range examples {
		c.poses[s] = bestPose(thinned(truths, 100), asked)
	}
	return baseline(c.answer)
}

type constant struct {
	poses   map[slot]tangram.Piece
	answers map[string]string
}

// slot is the nth piece of a kind in an item.
type slot struct {
	kind tangram.Kind
	nth  int
}

func slotOf(pieces []tangram.Piece, i int) slot {
	s := slot{kind: pieces[i].Kind}
	for _, earlier := range pieces[:i] {
		if earlier.Kind == s.kind {
			s.nth++
		}
	}
	return s
}

// kindOf groups the quizzes that share their answers: all multiple choice, or one of the polygon questions.
func kindOf(q *task.Quiz) string {
	if q.Form == task.Letter {
		return ""
	}
	return q.Text
}

func (c *constant) answer(_ context.Context, r Request) (string, error) {
	q := r.Question
	if q.Quiz != nil {
		return cmp.Or(c.answers[kindOf(q.Quiz)], append(q.Quiz.Answers(), "0")[0]), nil
	}
	pieces := slices.Clone(q.Given)
	for i, p := range pieces {
		pieces[i] = p.With(q.Task.Asked(), cmp.Or(c.poses[slotOf(q.Given, i)], c.poses[slot{kind: p.Kind}], central))
	}
	return q.Task.Format(pieces), nil
}

// thinned returns at most n of the pieces, evenly spread.
func thinned(pieces []tangram.Piece, n int) []tangram.Piece {
	kept := make([]tangram.Piece, min(n, len(pieces)))
	for i := range kept {
		kept[i] = pieces[i*len(pieces)/len(kept)]
	}
	return kept
}

// bestPose starts from the best of the truths themselves, and climbs in ever smaller steps.
func bestPose(truths []tangram.Piece, asked tangram.Fields) tangram.Piece {
	regions := tangram.Region(truths)
	best, bestSum := central, -1.0
	try := func(pose tangram.Piece) bool {
		var sum float64
		for i, t := range truths {
			sum += geom.IoU(regions[i:i+1], geom.Region{t.With(asked, pose).Polygon()})
		}
		if sum <= bestSum+1e-6 {
			return false
		}
		best, bestSum = pose, sum
		return true
	}
	for _, t := range thinned(truths, 32) {
		try(t)
	}
	for step := 0.5; step > 0.02; {
		improved := false
		for _, d := range []float64{step, -step} {
			for _, change := range []tangram.Piece{{Pos: geom.Pt(d, 0)}, {Pos: geom.Pt(0, d)}, {Angle: 45 * d}, {Size: d / 4}} {
				moved := best
				moved.Pos, moved.Angle, moved.Size = best.Pos.Add(change.Pos), best.Angle+change.Angle, best.Size*(1+change.Size)
				improved = best.With(asked, moved) != best && try(moved) || improved
			}
		}
		if !improved {
			step /= 2
		}
	}
	return best
}
