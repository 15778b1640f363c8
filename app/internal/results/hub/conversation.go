package hub

import (
	"context"
	"encoding/json"
	"fmt"

	"tangram-workbench/app/internal/files/huggingface"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/model"
	"tangram-workbench/core/task"
)

var demonstrationColumns = []column{
	{"id", textColumn, "The id of the item that is solved."},
	{"figure", textColumn, "The item's figure."},
	{"task", textColumn, "The item's task."},
	{"messages", listColumn, "The conversation: the prompt, then each tool call with its result and the board's picture."},
	{"tools", listColumn, "The tools that the agent is offered, with their JSON schemas."},
	{"images", listColumn, "The conversation's pictures, in order."},
	{"truth", textColumn, "JSON for the scorer: the pieces on the canvas."},
	{"frame", textColumn, "The coordinates of the prompt and the calls."},
	{"image_size", integerColumn, "The side of each picture, in pixels."},
	{"guides", textColumn, "The marks on each picture: none, axes or grid."},
	{"view", textColumn, "Whether the board shows the pieces over the silhouette (overlay) or without it (apart)."},
	{"moves", integerColumn, "The most calls that the prompt allows."},
	{"made_by", textColumn, "What found the poses. It is never a person or a model."},
}

// demonstrationRow has its messages and tools as JSON, because a struct would give each of them the others' keys as
// nulls, which chat templates misread.
type demonstrationRow struct {
	ID        string               `parquet:"id"`
	Figure    string               `parquet:"figure"`
	Task      string               `parquet:"task"`
	Messages  []string             `parquet:"messages,list" parquet-element:",json"`
	Tools     []string             `parquet:"tools,list" parquet-element:",json"`
	Images    []*huggingface.Image `parquet:"images,list,optional" parquet-element:",optional"`
	Truth     string               `parquet:"truth"`
	Frame     string               `parquet:"frame"`
	ImageSize int64                `parquet:"image_size"`
	Guides    string               `parquet:"guides"`
	View      string               `parquet:"view"`
	Moves     int64                `parquet:"moves"`
	MadeBy    string               `parquet:"made_by"`
}

// message is in the form that the chat templates of transformers take.
type message struct {
	Role    string        `json:"role"`
	Content []contentPart `json:"content"`
	Calls   []toolCall    `json:"tool_calls,omitempty"`
	// Tool and CallID say which call a result answers.
	Tool   string `json:"name,omitempty"`
	CallID string `json:"tool_call_id,omitempty"`
}

type toolCall struct {
	ID       string         `json:"id"`
	Type     string         `json:"type"`
	Function calledFunction `json:"function"`
}

type calledFunction struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

type tool struct {
	Type     string          `json:"type"`
	Function offeredFunction `json:"function"`
}

type offeredFunction struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

type conversation struct {
	messages []message
	tools    []tool
	images   []*huggingface.Image
}

// play makes the calls on the real board, and records all that an agent would be told.
func play(it task.Item, terms task.Terms, calls []model.ToolCall) conversation {
	var c conversation
	board := newBoard(it, terms)
	opening := board.Opening(nil)
	c.addUserMessage(opening.Prompt)
	for _, offered := range opening.Tools {
		c.tools = append(c.tools, tool{Type: "function", Function: offeredFunction(offered)})
	}

	for i, call := range calls {
		id := fmt.Sprintf("call%05d", i+1) // Mistral's templates want nine characters
		function := calledFunction{Name: call.Name, Arguments: json.RawMessage(call.Arguments)}
		c.messages = append(c.messages, message{
			Role: "assistant", Content: []contentPart{}, Calls: []toolCall{{ID: id, Type: "function", Function: function}},
		})

		step := board.Do(call)
		if board.IsOver() {
			break
		}
		result := task.Prompt{{Text: board.Result(*step.Move).Text}}
		c.messages = append(c.messages, message{Role: "tool", Content: contentOf(result), Tool: call.Name, CallID: id})
		c.addUserMessage(board.Picture())
	}
	return c
}

func (c *conversation) addUserMessage(prompt task.Prompt) {
	c.messages = append(c.messages, message{Role: "user", Content: contentOf(prompt)})
	c.images = append(c.images, picturesOf(prompt)...)
}

func demonstrationRowOf(ctx context.Context, it task.Item, terms task.Terms) (demonstrationRow, error) {
	calls, madeBy, err := findCalls(ctx, it, terms)
	if err != nil {
		return demonstrationRow{}, fmt.Errorf("%s: %w", it.ID, err)
	}

	played := play(it, terms, calls)
	messages, err := eachAsJSON(played.messages)
	if err != nil {
		return demonstrationRow{}, err
	}
	tools, err := eachAsJSON(played.tools)
	if err != nil {
		return demonstrationRow{}, err
	}

	named := spelledOut(terms)
	return demonstrationRow{
		ID:        huggingface.Text(it.ID),
		Figure:    huggingface.Text(it.Figure.ID()),
		Task:      string(it.Task),
		Messages:  messages,
		Tools:     tools,
		Images:    played.images,
		Truth:     items.Truth(it),
		Frame:     string(named.Frame),
		ImageSize: int64(named.ImageSize),
		Guides:    string(named.Guides),
		View:      string(named.View),
		Moves:     int64(movesFor(it)),
		MadeBy:    madeBy,
	}, nil
}

func eachAsJSON[T message | tool](values []T) ([]string, error) {
	texts := make([]string, len(values))
	for i, value := range values {
		data, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		texts[i] = string(data)
	}
	return texts, nil
}
