package model

import (
	"encoding/json"
	"errors"
	"slices"

	"tangram-workbench/core/task"
)

// Turn is one exchange after a request's prompt: what the model said, and what it was told in return.
type Turn struct {
	// Reply is the model's, as it came.
	Reply Reply
	// Results has one for each of the reply's calls, in their order.
	Results []ToolResult
	// Next is the user's message. It follows the results, and holds any picture, since not every service takes one in
	// a result.
	Next task.Prompt
}

// Tool is a function that a model may call.
type Tool struct {
	Name, Description string
	// Parameters is the JSON Schema of an object.
	Parameters json.RawMessage
}

// ToolCall is a model's use of a tool.
type ToolCall struct {
	// ID is the service's own, if it gave one.
	ID   string `json:"id,omitempty"`
	Name string `json:"name"`
	// Arguments is the text that the model wrote, which need not be valid JSON.
	Arguments string `json:"arguments,omitempty"`
}

// ToolResult answers a call.
type ToolResult struct {
	Text string
	// Refused is set if the call was a bad one.
	Refused bool
}

// ErrNoTools is found by errors.Is in the error of a request with tools, if the model takes none. Nothing was billed.
var ErrNoTools = errors.New("the model takes no tools")

// recentPictures is how many turns keep their picture. With the item's own that makes four, and the strictest hosts
// take five images in a request.
const recentPictures = 3

// WithTurns returns the request as it is sent after some turns. The prompt keeps its pictures, and so do the last three
// turns that have any. A line of text stands in for each earlier one.
func (r Request) WithTurns(turns []Turn) Request {
	r.Turns = make([]Turn, len(turns))
	kept := 0
	for i, turn := range slices.Backward(turns) {
		r.Turns[i] = turn
		if countImages(turn.Next) == 0 {
			continue
		}

		kept++
		if kept > recentPictures {
			r.Turns[i].Next = withoutPictures(turn.Next)
		}
	}
	return r
}

func countImages(message task.Prompt) int {
	count := 0
	for _, part := range message {
		if part.Image != nil {
			count++
		}
	}
	return count
}

func withoutPictures(message task.Prompt) task.Prompt {
	parts := make(task.Prompt, len(message))
	for i, part := range message {
		if part.Image != nil {
			part = task.Part{Text: "(This earlier picture is left out.)"}
		}
		parts[i] = part
	}
	return parts
}
