// Package task cuts figures into items, words the prompt for each, and reads
// respondents' replies.
package task

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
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
}

// All returns the tangram tasks.
func All() []Task {
	return []Task{Full, SinglePos, SingleAngle, SingleSize, SingleAll, TwoPos, TwoAngle, TwoAll}
}

// Parse returns the task with this name.
func Parse(name string) (Task, error) {
	var names []string
	for _, t := range All() {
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

// Item is one question: some pieces of a figure under a task.
type Item struct {
	// ID is the same on every machine: "set/figure/task", and then the numbers
	// of the pieces, counted from 1, as in "builtin/cat/two-all/1+4".
	ID     string
	Task   Task
	Figure tangram.Figure
	// Truth is the pieces that the image shows, in the prompt's order.
	Truth []tangram.Piece
}

// Items returns a figure's items: one for the figure, for each piece, or for
// each pair that shares more than 0.05 of an edge (within 0.001).
func (t Task) Items(f tangram.Figure) []Item {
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
				if geom.SharedEdge(region[i], region[j], 0.001) > 0.05 {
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
	// Image is the silhouette, as a PNG file.
	Image []byte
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
func (it Item) Question() Question {
	return Question{Task: it.Task, Given: it.Given(), Image: render.SilhouettePNG(tangram.Region(it.Truth))}
}
