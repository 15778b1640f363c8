package model

import (
	"cmp"
	"context"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Constant returns the baseline that ignores the image and always gives the answer that
// does best on the training items, which must be of one task.
// Each piece gets the pose with the highest mean IoU of its own; each kind of quiz gets its most common answer.
func Constant(training []task.Item) Model {
	c := constant{poses: bestPoses(training), answers: commonestAnswers(training)}
	return baseline(c.answer)
}

type constant struct {
	poses map[slot]tangram.Piece
	// answers is by the quizzes' group.
	answers map[quizGroup]string
}

func (c constant) answer(_ context.Context, r Request) (string, error) {
	q := r.Question
	if q.Quiz != nil {
		return c.quizAnswer(q.Quiz), nil
	}
	return propose(q, func(i int) tangram.Piece { return c.pose(slotOf(q.Given, i)) }), nil
}

// pose falls back on the first piece of the kind, and then on the centre, for what the training did not have.
func (c constant) pose(s slot) tangram.Piece {
	return cmp.Or(c.poses[s], c.poses[slot{kind: s.kind}], central)
}

// quizAnswer falls back on the first option, or a count of 0, for what the training did not have.
func (c constant) quizAnswer(q *task.Quiz) string {
	if answer := c.answers[groupOf(q)]; answer != "" {
		return answer
	}
	if options := q.Answers(); len(options) > 0 {
		return options[0]
	}
	return "0"
}

// quizGroup is the quizzes that share an answer. Among those with k options the most common is right at least
// once in k times, so on its training items the constant is never below chance, in any category.
type quizGroup struct {
	category string
	options  int
	// text is that of a polygon question, and empty for multiple choice.
	text string
}

func groupOf(q *task.Quiz) quizGroup {
	if q.Form == task.Letter {
		return quizGroup{category: q.Category, options: len(q.Options)}
	}
	return quizGroup{text: q.Text}
}

// commonestAnswers returns each group's most common right answer. Of two that tie, the first to get there wins.
func commonestAnswers(training []task.Item) map[quizGroup]string {
	type vote struct {
		group  quizGroup
		answer string
	}
	votes := map[vote]int{}
	leaders := map[quizGroup]string{}
	for _, it := range training {
		if it.Quiz == nil {
			continue
		}

		group := groupOf(it.Quiz)
		cast := vote{group, it.Quiz.Right}
		votes[cast]++
		if votes[cast] > votes[vote{group, leaders[group]}] {
			leaders[group] = cast.answer
		}
	}
	return leaders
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

func bestPoses(training []task.Item) map[slot]tangram.Piece {
	var asked tangram.Fields
	truths := map[slot][]tangram.Piece{}
	for _, it := range training {
		asked = it.Task.Asked()
		for i, p := range it.Truth {
			s := slotOf(it.Truth, i)
			truths[s] = append(truths[s], p)
		}
	}

	poses := map[slot]tangram.Piece{}
	for s, pieces := range truths {
		poses[s] = bestPose(thinned(pieces, 100), asked)
	}
	return poses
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
	c := climber{truths: truths, regions: tangram.Region(truths), asked: asked, best: central, bestSum: -1}
	for _, t := range thinned(truths, 32) {
		c.try(t)
	}

	step := 0.5
	for step > 0.02 {
		before := c.bestSum
		c.tryNeighbours(step)
		c.tryNeighbours(-step)
		if c.bestSum == before {
			step /= 2
		}
	}
	return c.best
}

// climber keeps the pose with the highest sum of IoUs over the truths.
type climber struct {
	truths  []tangram.Piece
	regions geom.Region
	asked   tangram.Fields
	best    tangram.Piece
	bestSum float64
}

func (c *climber) try(pose tangram.Piece) {
	var sum float64
	for i, t := range c.truths {
		sum += geom.IoU(c.regions[i:i+1], geom.Region{t.With(c.asked, pose).Polygon()})
	}

	const noise = 1e-6
	if sum > c.bestSum+noise {
		c.best = pose
		c.bestSum = sum
	}
}

// tryNeighbours changes x, y, the angle and the size in turn, where they are asked for.
func (c *climber) tryNeighbours(step float64) {
	changes := []tangram.Piece{{Pos: geom.Pt(step, 0)}, {Pos: geom.Pt(0, step)}, {Angle: 45 * step}, {Size: step / 4}}
	for _, change := range changes {
		moved := c.best
		moved.Pos = moved.Pos.Add(change.Pos)
		moved.Angle += change.Angle
		moved.Size *= 1 + change.Size
		if c.best.With(c.asked, moved) != c.best {
			c.try(moved)
		}
	}
}
