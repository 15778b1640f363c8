package task

import (
	"cmp"
	"encoding/binary"
	"math"
	"strconv"
)

// taskKind is all that differs between placing pieces and answering a quiz.
type taskKind interface {
	// shown returns bytes that change whenever what a respondent is shown does.
	shown(it Item) []byte
	// image returns the file of the item's image, or nil if it has none.
	image(it Item, t Terms) []byte
	// blind returns the item without its answer or its image.
	blind(it Item) Question
	prompt(t Template, q Question, examples []Item) Prompt
	read(it Item, t Terms, reply string) Answer
	// vary makes a change, which is neither the empty one nor Again, and reports whether it applies.
	vary(it Item, v Variation) (Item, bool)
}

// kindOf returns the kind of the item or question that has this Quiz.
func kindOf(quiz *Quiz) taskKind {
	if quiz == nil {
		return placementKind{}
	}
	return quizKind{}
}

// placementKind shows a silhouette and asks where its pieces lie.
type placementKind struct{}

func (placementKind) shown(it Item) []byte {
	const offset = 0.382 // so that round values lie on no step of the rounding
	var data []byte
	for _, p := range it.Truth {
		data = append(data, byte(p.Kind))
		data = strconv.AppendBool(data, p.Flip)
		for _, v := range [...]float64{p.Pos.X, p.Pos.Y, p.Angle, p.Size} {
			data = binary.AppendVarint(data, int64(math.Round(v*1e6+offset)))
		}
	}
	return data
}

func (placementKind) image(it Item, t Terms) []byte { return t.silhouette(it.Truth) }

func (placementKind) blind(it Item) Question { return Question{Task: it.Task, Given: it.Given()} }

func (placementKind) prompt(t Template, q Question, examples []Item) Prompt {
	return t.Whole().placementPrompt(q, examples)
}

func (placementKind) read(it Item, t Terms, reply string) Answer {
	answer := t.Read(it.Task, reply, it.Given())
	if other, ok := t.BetterFrame(it.Task, it.Truth, answer.Pieces, answer.Drawn); ok {
		answer.Notes = other.Noted(answer.Notes)
	}
	return answer
}

func (placementKind) vary(it Item, v Variation) (Item, bool) {
	if v.Change == Shuffled {
		return it, false
	}

	it.Truth = v.Carry(it, it.Truth)
	it.ID = v.variedID(it.ID)
	return it, true
}

// quizKind shows a picture and asks for a letter, a count or a word.
type quizKind struct{}

// shown leaves out the right answer: correcting that corrects the answers already given.
func (quizKind) shown(it Item) []byte { return []byte(it.Quiz.Wording() + it.Quiz.Picture) }

func (quizKind) image(it Item, _ Terms) []byte { return it.Quiz.Image }

func (quizKind) blind(it Item) Question {
	quiz := *it.Quiz
	quiz.Right = ""
	quiz.Image = nil
	return Question{Task: it.Task, Given: it.Given(), Quiz: &quiz}
}

// prompt is the quiz's own wording, which takes no template and no examples.
func (quizKind) prompt(_ Template, q Question, _ []Item) Prompt {
	prompt := Prompt{{Text: q.Quiz.Wording()}}
	for _, picture := range q.Quiz.picturesIn(q.Image) {
		prompt = append(prompt, Part{Image: picture})
	}
	return prompt
}

func (quizKind) read(it Item, _ Terms, reply string) Answer { return it.Quiz.Read(reply) }

func (quizKind) vary(it Item, v Variation) (Item, bool) {
	if v.Change != Shuffled {
		return it, false
	}

	quiz, ok := it.Quiz.shuffled(Random(cmp.Or(it.Quiz.FirstID, it.ID), v.Seed))
	it.Quiz = &quiz
	it.ID = v.variedID(it.ID)
	return it, ok
}
