package items

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// questionTruth is all that reading and judging a reply to a question takes. A reply may name an option by its words,
// and the question says what a count is of.
type questionTruth struct {
	Form    task.Form `json:"form"`
	Text    string    `json:"question"`
	Options []string  `json:"options,omitempty"`
	Right   string    `json:"answer"`
}

// Truth returns the JSON against which "tangram score" judges a reply to an item, with no workspace at hand.
func Truth(it task.Item) string {
	if q := it.Quiz; q != nil {
		data, _ := json.Marshal(questionTruth{q.Form, q.Text, q.Options, q.Right}) // texts always encode
		return string(data)
	}

	data, _ := json.Marshal(struct { // an item's numbers are finite
		Pieces []tangram.Piece `json:"pieces"`
	}{it.Truth})
	return string(data)
}

// QuestionFromTruth reads what Truth gave for a question of a task.
func QuestionFromTruth(t task.Task, text string) (task.Quiz, error) {
	var truth questionTruth
	if json.Unmarshal([]byte(text), &truth) != nil || truth.Form == "" {
		return task.Quiz{}, errors.New(`expected a question's "form", "question", "options" and "answer", as texts`)
	}

	q := task.Quiz{Form: truth.Form, Text: truth.Text, Options: truth.Options, Right: truth.Right}
	asked := q
	asked.Text = cmp.Or(q.Text, "?") // a question that has a prompt of its own needs no text
	if err := asked.Validate(); err != nil {
		return task.Quiz{}, err
	}
	if q.Task() != t {
		return task.Quiz{}, fmt.Errorf("a question that takes a %s belongs to the task %s, not %s", q.Form, q.Task(), t)
	}
	return q, nil
}
