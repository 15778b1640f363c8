// Package task cuts figures into items, words the prompt for each, and reads
// respondents' replies.
package task

import (
	"fmt"
	"strings"

	"tangram-workbench/core/tangram"
)

// Task names what an image shows and which fields are asked for.
type Task string

// The tangram tasks.
const (
	SinglePos   Task = "single-pos"
	SingleAngle Task = "single-angle"
	SingleSize  Task = "single-size"
	SingleAll   Task = "single-all"
	TwoPos      Task = "two-pos"
	TwoAngle    Task = "two-angle"
	TwoAll      Task = "two-all"
	Full        Task = "full"
)

// The tasks that ask a question about a picture.
const (
	Polygons Task = "polygons"
	Choice   Task = "choice"
)

// IsQuiz reports whether the task's items are questions, and have no pieces.
func (t Task) IsQuiz() bool { return t == Polygons || t == Choice }

type definition struct {
	label  string
	pieces int // 0 for all of them
	asked  tangram.Fields
}

var definitions = map[Task]definition{
	Full:        {"Full figure", 0, tangram.Pos | tangram.Angle | tangram.Flip},
	SinglePos:   {"One piece: position", 1, tangram.Pos},
	SingleAngle: {"One piece: angle", 1, tangram.Angle},
	SingleSize:  {"One piece: size", 1, tangram.Size},
	SingleAll:   {"One piece: all", 1, tangram.Pos | tangram.Angle | tangram.Size},
	TwoPos:      {"Two pieces: position", 2, tangram.Pos},
	TwoAngle:    {"Two pieces: angle", 2, tangram.Angle},
	TwoAll:      {"Two pieces: all", 2, tangram.Pos | tangram.Angle},
	Polygons:    {label: "Polygon questions"},
	Choice:      {label: "Multiple choice"},
}

// All returns the tangram tasks.
func All() []Task {
	return []Task{Full, SinglePos, SingleAngle, SingleSize, SingleAll, TwoPos, TwoAngle, TwoAll}
}

// Every returns the tangram tasks and then those that ask a question.
func Every() []Task { return append(All(), Polygons, Choice) }

// Parse returns the task with this name.
func Parse(name string) (Task, error) {
	var names []string
	for _, t := range Every() {
		if string(t) == name {
			return t, nil
		}
		names = append(names, string(t))
	}
	return "", fmt.Errorf("unknown task %q: use %s", name, strings.Join(names, ", "))
}

// Label returns the task's name for people.
func (t Task) Label() string { return definitions[t].label }

// Pieces returns how many pieces an item has, or 0 for a whole figure's.
func (t Task) Pieces() int { return definitions[t].pieces }

// Asked returns the fields that an answer must give. For the empty Task, which
// is an answer judged without one, they are pos, angle and size.
func (t Task) Asked() tangram.Fields {
	if t == "" {
		return SingleAll.Asked()
	}
	return definitions[t].asked
}
