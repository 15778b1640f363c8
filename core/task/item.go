package task

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Item is what a respondent is asked: some pieces of a figure under a task, or a quiz.
type Item struct {
	// ID is the same on every machine: "set/figure/task", and then the numbers
	// of the pieces, counted from 1, as in "builtin/cat/two-all/1+4".
	ID     string
	Task   Task
	Figure tangram.Figure
	// Truth is the pieces that the image shows, in the prompt's order.
	Truth []tangram.Piece
	// Quiz takes the place of Truth under the tasks that ask a question.
	Quiz *Quiz
}

// Edition is the id with a digest of all that is shown, so that it changes when the item does.
// A quiz's right answer is no part of it: correcting that corrects the answers already given.
func (it Item) Edition() string {
	digest := fnv.New64a()
	_, _ = digest.Write(kindOf(it.Quiz).shown(it)) // a hash never fails
	return it.ID + "#" + strconv.FormatUint(digest.Sum64(), 36)
}

// Items returns a figure's items: one for the figure, for each piece, or for
// each pair that shares more than 0.05 of an edge (within 0.001).
func (t Task) Items(f tangram.Figure) []Item {
	const leastShared, tolerance = 0.05, 0.001
	if t.IsQuiz() {
		return nil
	}

	var items []Item
	add := func(suffix string, truth ...tangram.Piece) {
		items = append(items, Item{ID: f.ID() + "/" + string(t) + suffix, Task: t, Figure: f, Truth: truth})
	}

	switch t.Pieces() {
	case 1:
		for i, p := range f.Pieces {
			add(fmt.Sprintf("/%d", i+1), p)
		}
	case 2:
		region := tangram.Region(f.Pieces)
		for i := range region {
			for j := i + 1; j < len(region); j++ {
				if geom.SharedEdge(region[i], region[j], tolerance) > leastShared {
					add(fmt.Sprintf("/%d+%d", i+1, j+1), f.Pieces[i], f.Pieces[j])
				}
			}
		}
	default:
		if len(f.Pieces) > 0 {
			add("", slices.Clone(f.Pieces)...)
		}
	}
	return items
}

// Question is all that a respondent may know about an item.
type Question struct {
	Task Task
	// Given is the pieces to place, with the asked-for fields zero.
	Given []tangram.Piece
	// Image is the silhouette as a PNG file, or a quiz's picture. It is nil if it is withheld.
	Image []byte
	// Quiz has no right answer in it.
	Quiz *Quiz
	// Terms are those in which the pieces are shown and written. Given is on the canvas whatever they are.
	Terms Terms
}

// Given returns the item's pieces with the asked-for fields zero.
func (it Item) Given() []tangram.Piece {
	given := make([]tangram.Piece, len(it.Truth))
	for i, p := range it.Truth {
		given[i] = p.With(it.Task.Asked(), tangram.Piece{})
	}
	return given
}

// Question draws the item's image and withholds its answer.
func (it Item) Question() Question { return it.QuestionIn(Terms{}) }

// QuestionIn is Question in other terms than the default. They do not apply to a quiz.
func (it Item) QuestionIn(t Terms) Question {
	q := it.BlindIn(t)
	q.Image = kindOf(it.Quiz).image(it, t)
	return q
}

// Blind is Question without the image.
func (it Item) Blind() Question { return it.BlindIn(Terms{}) }

// BlindIn is QuestionIn without the image.
func (it Item) BlindIn(t Terms) Question {
	q := kindOf(it.Quiz).blind(it)
	q.Terms = t
	return q
}

// Read finds the answer to the item in a reply.
func (it Item) Read(reply string) Answer { return it.ReadIn(Terms{}, reply) }

// ReadIn is Read for a reply in other terms than the default. It notes an answer that fits another frame much better.
func (it Item) ReadIn(t Terms, reply string) Answer { return kindOf(it.Quiz).read(it, t, reply) }
