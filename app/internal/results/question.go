package results

import (
	"errors"

	"tangram-workbench/core/refine"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// question is the kind of the tasks that ask for a letter, a word or a count.
type question struct{}

func (question) OnBoard() bool { return false }

func (question) Describe(it *Item) Description {
	q := it.Quiz
	d := Description{Question: q.Text, Right: q.Right, Category: q.Category, Picture: q.Picture}
	if q.Form == task.Letter && !q.Pictorial {
		for i, letter := range q.Answers() {
			d.Options = append(d.Options, letter+". "+q.Options[i])
		}
	}
	return d
}

func (question) Draw(*Item, []tangram.Piece, render.Palette) render.Scene { return nil }

func (question) validate(it task.Item) error {
	if it.Quiz == nil || len(it.Truth) > 0 {
		return errors.New("its item does not suit its task")
	}
	return it.Quiz.Validate()
}

func (question) read(a *Answer, steps []refine.Step) {
	words, replied := keptWords(steps)
	if !replied {
		words = a.Said
	}
	a.Mentions = a.Item.Quiz.Mentions(words)
}

func (question) judge(a *Answer) *Scores {
	s := &Scores{Answer: a}
	if a.Said == a.Item.Quiz.Right {
		s.Judgement = Judgement{Value: 1, Solved: true}
	}
	return s
}

func (question) verdict(a *Answer) string {
	if a.Solved {
		return "right"
	}
	return "wrong"
}

func (question) columns() []scoreColumn { return questionColumns }
