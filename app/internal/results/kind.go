package results

import (
	"tangram-workbench/core/refine"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Kind is all that differs, from a stored answer onwards, between tasks that place pieces and tasks that ask a
// question. Exports, reports, bundles and Compare know an item only through its kind.
// Wording a prompt and parsing a reply come before that, and belong to task.Item.
type Kind interface {
	// OnBoard reports whether an answer is pieces on the canvas, and so has an IoU, errors and a timeline.
	OnBoard() bool
	// Describe returns the item in words.
	Describe(it *Item) Description
	// Draw returns the item's canvas with an answer's pieces over it. It is empty unless OnBoard.
	Draw(it *Item, pieces []tangram.Piece, colours render.Palette) render.Scene

	// validate reports why an item from a file cannot be of this kind.
	validate(it task.Item) error
	// read takes what the scores need from the respondent's replies, which are not kept.
	read(a *Answer, steps []refine.Step)
	// judge changes nothing, so it is safe on answers that others are reading.
	judge(a *Answer) *Scores
	// verdict words the result of a judged answer.
	verdict(a *Answer) string
	// columns returns the kind's part of the table of scores.
	columns() []scoreColumn
}

// Description is an item in words. A placement, whose silhouette says it all, has an empty one.
type Description struct {
	Question string
	// Options are the lines to show below the question, such as "A. a square".
	Options []string
	Right   string
	// Category groups items into the columns of a report.
	Category string
	// Picture is an id for Set.Picture, or empty.
	Picture string
}

// kinds lists every kind, in the order of their columns.
var kinds = []Kind{placement{}, question{}}

// KindOf returns the kind of a task.
func KindOf(t task.Task) Kind {
	if t.IsQuiz() {
		return question{}
	}
	return placement{}
}
