// Package task cuts figures into items, words the prompt for each, and reads
// respondents' replies.
package task

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strconv"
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
	shown := fnv.New64a()
	if it.Quiz != nil {
		fmt.Fprint(shown, it.Quiz.Wording(), it.Quiz.Picture)
	}
	var data []byte
	for _, p := range it.Truth {
		data = strconv.AppendBool(append(data, byte(p.Kind)), p.Flip)
		for _, v := range [...]float64{p.Pos.X, p.Pos.Y, p.Angle, p.Size} {
			data = binary.AppendVarint(data, int64(math.Round(v*1e6+0.382))) // offset, so that round values lie on no step
		}
	}
	_, _ = shown.Write(data) // a hash never fails
	return it.ID + "#" + strconv.FormatUint(shown.Sum64(), 36)
}

// Items returns a figure's items: one for the figure, for each piece, or for
// each pair that shares more than 0.05 of an edge (within 0.001).
func (t Task) Items(f tangram.Figure) []Item {
	var items []Item
	add := func(suffix string, truth ...tangram.Piece) {
		items = append(items, Item{ID: f.ID() + "/" + string(t) + suffix, Task: t, Figure: f, Truth: truth})
	}
	if t.IsQuiz() {
		return nil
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
	// Image is the silhouette as a PNG file, or a quiz's picture. It is nil if it is withheld.
	Image []byte
	// Quiz has no right answer in it.
	Quiz *Quiz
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
	q := it.Blind()
	if it.Quiz != nil {
		q.Image = it.Quiz.Image
	} else {
		q.Image = render.SilhouettePNG(tangram.Region(it.Truth))
	}
	return q
}

// Blind is Question without the image.
func (it Item) Blind() Question {
	q := Question{Task: it.Task, Given: it.Given()}
	if it.Quiz != nil {
		q.Quiz = new(*it.Quiz)
		q.Quiz.Right, q.Quiz.Image = "", nil
	}
	return q
}

// Read finds the answer to the item in a reply.
func (it Item) Read(reply string) Answer {
	if it.Quiz != nil {
		return it.Quiz.Read(reply)
	}
	return it.Task.Read(reply, it.Given())
}
