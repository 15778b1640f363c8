package model

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/task"
)

// Services refuse an empty message, so these stand in for one.
const (
	emptyReply   = "(no reply)"
	emptyResult  = "(no result)"
	emptyMessage = "Go on."
)

// answeredCall is a call of an earlier turn, in a form that every service takes back.
type answeredCall struct {
	// ownID is the service's, and id is made up if that is empty.
	id, ownID, name string
	// arguments is an object. Servers fail on a history that holds anything else, and the result says what was wrong.
	arguments json.RawMessage
	result    ToolResult
}

// answeredCalls pairs the turn's calls with their results. The place is the turn's index, which keeps made-up ids
// apart.
func (t Turn) answeredCalls(place int) []answeredCall {
	calls := make([]answeredCall, len(t.Reply.Calls))
	for i, call := range t.Reply.Calls {
		var result ToolResult
		if i < len(t.Results) {
			result = t.Results[i]
		}
		result.Text = cmp.Or(result.Text, emptyResult)

		calls[i] = answeredCall{
			id:        cmp.Or(call.ID, fmt.Sprintf("c%04d%04d", place, i)), // Mistral's templates want nine characters
			ownID:     call.ID,
			name:      cmp.Or(call.Name, "unnamed"),
			arguments: objectOrEmpty(call.Arguments),
			result:    result,
		}
	}
	return calls
}

// said is the text of the model's message. It is empty only beside calls.
func (t Turn) said() string {
	switch {
	case strings.TrimSpace(t.Reply.Text) != "":
		return t.Reply.Text
	case len(t.Reply.Calls) > 0:
		return ""
	}
	return emptyReply
}

// told is the user's message. It is empty only after results, since a request must not end with the model's message.
func (t Turn) told() task.Prompt {
	var parts task.Prompt
	for _, part := range t.Next {
		if part.Image != nil || strings.TrimSpace(part.Text) != "" {
			parts = append(parts, part)
		}
	}

	if len(parts) == 0 && len(t.Reply.Calls) == 0 {
		return task.Prompt{{Text: emptyMessage}}
	}
	return parts
}

// carriedBy returns what a reply carries, or the zero value if it carries nothing of this form.
func carriedBy[T any](r Reply) T {
	var carried, none T
	if json.Unmarshal(r.Carried, &carried) != nil {
		return none
	}
	return carried
}

// paragraphs joins the texts that are not empty.
func paragraphs(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "\n\n" + second
}

// allParts returns the parts of the prompt and of the user's later messages.
func (r Request) allParts() task.Prompt {
	parts := slices.Clone(r.Prompt)
	for _, turn := range r.Turns {
		parts = append(parts, turn.Next...)
	}
	return parts
}

func dataURL(image []byte) string {
	return "data:" + mediaType(image) + ";base64," + base64.StdEncoding.EncodeToString(image)
}

// function is a tool as the chat protocol and Ollama take it.
type function struct {
	Type     string `json:"type"`
	Function struct {
		Name        string          `json:"name"`
		Description string          `json:"description,omitempty"`
		Parameters  json.RawMessage `json:"parameters"`
	} `json:"function"`
}

func functions(tools []Tool) []function {
	all := make([]function, len(tools))
	for i, tool := range tools {
		all[i].Type = "function"
		all[i].Function.Name = tool.Name
		all[i].Function.Description = tool.Description
		all[i].Function.Parameters = tool.schema()
	}
	return all
}

func (t Tool) schema() json.RawMessage {
	if len(t.Parameters) == 0 {
		return json.RawMessage(`{"type":"object","properties":{}}`)
	}
	return t.Parameters
}
