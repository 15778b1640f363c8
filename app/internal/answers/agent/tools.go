package agent

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/model"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// The tools' names.
const (
	place  = "place"
	move   = "move"
	turn   = "turn"
	resize = "resize"
	flip   = "flip"
	// Submit ends an episode.
	Submit = "submit"
)

// EveryField is all that any task leaves free.
const EveryField = tangram.Pos | tangram.Angle | tangram.Size | tangram.Flip

// tool is offered if the field that it changes is free. Its words are part of the request's digest, so rewording one
// makes finished runs pay again.
type tool struct {
	name, purpose string
	changes       tangram.Fields
	parameters    []parameter
}

type parameter struct {
	name    string
	kind    valueKind
	meaning string
	// sets is the field that an optional parameter sets.
	sets tangram.Fields
}

// valueKind is a parameter's type, as JSON Schema names it. An array is a pair of numbers.
type valueKind string

const (
	integer valueKind = "integer"
	number  valueKind = "number"
	boolean valueKind = "boolean"
	pair    valueKind = "array"
)

func toolsIn(terms task.Terms) []tool {
	position, offset := "[x, y]", "[dx, dy]"
	if terms.Frame == task.PermilleYXFrame {
		position, offset = "[y, x]", "[dy, dx]"
	}

	piece := parameter{name: "piece", kind: integer, meaning: "the piece's number in the list, from 1"}
	return []tool{
		{place, "Put a piece on the board in a pose. What you leave out stays as it is.", 0, []parameter{
			piece,
			{"pos", pair, position + " of its centroid", tangram.Pos},
			{"angle", number, "in degrees, clockwise", tangram.Angle},
			{"size", number, "the side of its set's square", tangram.Size},
			{"flip", boolean, "whether it is mirrored", tangram.Flip},
		}},
		{move, "Shift a piece. One in the tray starts from the middle of the canvas.", tangram.Pos, []parameter{
			piece, {name: "by", kind: pair, meaning: offset},
		}},
		{turn, "Turn a piece about its centroid.", tangram.Angle, []parameter{
			piece, {name: "degrees", kind: number, meaning: "clockwise, or negative for the other way"},
		}},
		{resize, "Scale a piece about its centroid.", tangram.Size, []parameter{
			piece, {name: "factor", kind: number, meaning: "what its size is multiplied by"},
		}},
		{flip, "Mirror a piece left to right.", tangram.Flip, []parameter{piece}},
		{Submit, "Hand in the board as it stands. This ends the task.", 0, nil},
	}
}

// offered returns the tools, and of each the parameters, that change only free fields.
func offered(free tangram.Fields, terms task.Terms) []tool {
	tools := slices.DeleteFunc(toolsIn(terms), func(t tool) bool { return !free.Has(t.changes) })
	for i, t := range tools {
		tools[i].parameters = slices.DeleteFunc(t.parameters, func(p parameter) bool { return !free.Has(p.sets) })
	}
	return tools
}

// Tools returns the tools for a board on which these fields are free.
func Tools(free tangram.Fields, terms task.Terms) []model.Tool {
	var tools []model.Tool
	for _, t := range offered(free, terms) {
		tools = append(tools, model.Tool{Name: t.name, Description: t.purpose, Parameters: t.schema()})
	}
	return tools
}

// schema keeps to the part of JSON Schema that every service takes, and to the parameters' order.
func (t tool) schema() json.RawMessage {
	var properties, required []string
	for _, p := range t.parameters {
		property := fmt.Sprintf(`%q:{"type":%q,"description":%q`, p.name, p.kind, p.meaning)
		if p.kind == pair {
			property += `,"items":{"type":"number"}`
		}
		properties = append(properties, property+"}")

		if p.sets == 0 {
			required = append(required, fmt.Sprintf("%q", p.name))
		}
	}

	const form = `{"type":"object","properties":{%s},"required":[%s]}`
	return fmt.Appendf(nil, form, strings.Join(properties, ","), strings.Join(required, ","))
}

// toolsInWords tells a model that takes no tools how to write its calls.
func toolsInWords(free tangram.Fields, terms task.Terms) string {
	const head = "To use a tool, reply with one JSON object in one of these forms, with values in place of the words:"

	lines := []string{head}
	for _, t := range offered(free, terms) {
		call := fmt.Sprintf(`{"tool": %q`, t.name)
		for _, p := range t.parameters {
			call += fmt.Sprintf(", %q: %s", p.name, p.placeholder())
		}
		lines = append(lines, call+"} "+t.purpose)
	}
	return strings.Join(lines, "\n")
}

// placeholder returns the words that stand for a value in an example of a call.
func (p parameter) placeholder() string {
	switch p.kind {
	case pair:
		return p.meaning[:strings.Index(p.meaning, "]")+1]
	case boolean:
		return "true or false"
	}
	return "number"
}
