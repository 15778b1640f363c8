package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

// anthropic speaks the Messages API.
type anthropic struct {
	name, system string
	endpoint
}

func newAnthropic(model string, c Connection) protocol {
	header := http.Header{"X-Api-Key": {c.Key}, "Anthropic-Version": {"2023-06-01"}}
	baseURL := strings.TrimSuffix(c.BaseURL, "/v1") + "/v1"
	return anthropic{name: model, system: c.Extras.System, endpoint: c.endpoint(baseURL, header)}
}

type anthropicRequest struct {
	Model       string             `json:"model"`
	MaxTokens   int                `json:"max_tokens"`
	System      string             `json:"system,omitempty"`
	Messages    []anthropicMessage `json:"messages"`
	Temperature *float64           `json:"temperature,omitempty"`
	TopP        *float64           `json:"top_p,omitempty"`
	TopK        int                `json:"top_k,omitempty"`
	Tools       []anthropicTool    `json:"tools,omitempty"`
	Thinking    struct {
		Type    string `json:"type"`
		Budget  int    `json:"budget_tokens,omitempty"`
		Display string `json:"display,omitempty"`
	} `json:"thinking,omitzero"`
	Output struct {
		Effort string `json:"effort,omitempty"`
		Format struct {
			Type   string  `json:"type"`
			Schema *schema `json:"schema"`
		} `json:"format,omitzero"`
	} `json:"output_config,omitzero"`
}

type anthropicTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Schema      json.RawMessage `json:"input_schema"`
}

type anthropicMessage struct {
	Role    string           `json:"role"`
	Content []anthropicBlock `json:"content"`
}

type anthropicBlock struct {
	Type   string `json:"type"`
	Text   string `json:"text,omitempty"`
	Source struct {
		Type  string `json:"type"`
		Media string `json:"media_type"`
		Data  []byte `json:"data"`
	} `json:"source,omitzero"`
	Cache cacheMark `json:"cache_control,omitzero"`

	// Thinking goes back even if it is empty. Data is a redacted thought.
	Thinking  *string `json:"thinking,omitempty"`
	Signature string  `json:"signature,omitempty"`
	Data      string  `json:"data,omitempty"`

	ID      string          `json:"id,omitempty"`
	Name    string          `json:"name,omitempty"`
	Input   json.RawMessage `json:"input,omitempty"`
	CallID  string          `json:"tool_use_id,omitempty"`
	Result  json.RawMessage `json:"content,omitempty"`
	Refused bool            `json:"is_error,omitempty"`
}

func (b anthropicBlock) isSignedThought() bool { return b.Signature != "" || b.Data != "" }

// cacheMark ends the part of a prompt that is to be cached. Writing it costs extra, so mark only what will be read.
type cacheMark struct {
	Type string `json:"type"`
}

func markIf(cached bool) cacheMark {
	if cached {
		return cacheMark{Type: "ephemeral"}
	}
	return cacheMark{}
}

type anthropicResponse struct {
	Model   string
	Error   *wireError
	Content []anthropicBlock
	Stop    string `json:"stop_reason"`
	Usage   struct {
		Input   int `json:"input_tokens"`
		Written int `json:"cache_creation_input_tokens"`
		Read    int `json:"cache_read_input_tokens"`
		Output  int `json:"output_tokens"`
		Details struct {
			Thinking int `json:"thinking_tokens"`
		} `json:"output_tokens_details"`
	}
}

var (
	// claudeWithBudget matches the models up to 4.5, which take a number of tokens and no level.
	claudeWithBudget = regexp.MustCompile(`claude-3|-4(-[015]\b|-20\d{6}|@|$)`)
	// claudeWithShortReplies matches those before 3.7, which do not think and refuse a high limit.
	claudeWithShortReplies = regexp.MustCompile(`claude-3-(5|haiku|sonnet|opus)`)
)

// anthropicLimit returns max_tokens. The API needs some limit, and thinking counts against it.
func anthropicLimit(model string, r Request) int {
	const forAnswer, withThinking = 8192, 32000 // the second is the most that every model that thinks takes
	switch {
	case r.MaxTokens > 0:
		return r.MaxTokens
	case claudeWithShortReplies.MatchString(model):
		return forAnswer
	}
	return max(withThinking, r.Reasoning.budget()+forAnswer)
}

func (a anthropic) ask(ctx context.Context, r Request) (Reply, error) {
	request := a.request(r)

	const leastBudget = 1024
	if budget := request.Thinking.Budget; budget > 0 && (budget < leastBudget || budget >= request.MaxTokens) {
		text := fmt.Sprintf("Anthropic takes a reasoning of at least %d tokens and under the limit on a reply, "+
			"but the reasoning is %d and the limit %d", leastBudget, budget, request.MaxTokens)
		return Reply{}, &Failure{text: text}
	}

	response, err := post[anthropicResponse](ctx, a.endpoint, "/messages", request)
	if err != nil {
		return Reply{}, err
	}
	return response.reply()
}

func (a anthropic) request(r Request) anthropicRequest {
	request := anthropicRequest{
		Model:       a.name,
		MaxTokens:   anthropicLimit(a.name, r),
		System:      a.system,
		Messages:    []anthropicMessage{{Role: "user", Content: anthropicBlocks(r.Prompt, r.SharedPreamble)}},
		Temperature: r.Temperature,
		TopP:        r.TopP,
		TopK:        r.TopK,
	}
	for place, turn := range r.Turns {
		request.Messages = append(request.Messages, anthropicExchange(turn, place)...)
	}
	for _, tool := range r.Tools {
		request.Tools = append(request.Tools, anthropicTool{tool.Name, tool.Description, tool.schema()})
	}
	if r.Structured {
		request.Output.Format.Type = "json_schema"
		request.Output.Format.Schema = replySchema(r.Question, false)
	}

	switch {
	case r.Reasoning == "":
	case r.Reasoning == NoReasoning:
		request.Thinking.Type = "disabled"
	case r.Reasoning.budget() > 0 || claudeWithBudget.MatchString(a.name):
		request.Thinking.Type = "enabled"
		request.Thinking.Budget = r.Reasoning.tokens()
	default:
		request.Thinking.Type = "adaptive"
		request.Thinking.Display = "summarized"
		request.Output.Effort = string(r.Reasoning)
	}
	return request
}

func anthropicBlocks(message task.Prompt, cached bool) []anthropicBlock {
	var blocks []anthropicBlock
	for _, part := range message {
		block := anthropicBlock{Type: "text", Text: part.Text, Cache: markIf(cached && part.EndsPreamble)}
		if part.Image != nil {
			block.Type = "image"
			block.Source.Type = "base64"
			block.Source.Media = mediaType(part.Image)
			block.Source.Data = part.Image
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// anthropicExchange returns the model's message and the user's. A reply with signed thoughts carries all its blocks,
// since their order must not change.
func anthropicExchange(turn Turn, place int) []anthropicMessage {
	var said, results []anthropicBlock
	if text := turn.said(); text != "" {
		said = append(said, anthropicBlock{Type: "text", Text: text})
	}
	for _, call := range turn.answeredCalls(place) {
		said = append(said, anthropicBlock{Type: "tool_use", ID: call.id, Name: call.name, Input: call.arguments})
		results = append(results, anthropicBlock{
			Type: "tool_result", CallID: call.id, Result: encoded(call.result.Text), Refused: call.result.Refused,
		})
	}

	if carried := carriedBy[[]anthropicBlock](turn.Reply); len(carried) > 0 {
		said = carried
	}
	if said[len(said)-1].isSignedThought() { // a message must not end with one
		said = append(said, anthropicBlock{Type: "text", Text: emptyReply})
	}

	told := append(results, anthropicBlocks(turn.told(), false)...)
	return []anthropicMessage{{Role: "assistant", Content: said}, {Role: "user", Content: told}}
}

func (r anthropicResponse) reply() (Reply, error) {
	reply := Reply{
		Version:        r.Model,
		InputTokens:    r.Usage.Input + r.Usage.Written + r.Usage.Read,
		OutputTokens:   r.Usage.Output,
		ThinkingTokens: r.Usage.Details.Thinking,
		CachedTokens:   r.Usage.Read,
	}
	if r.Error != nil {
		return reply, r.Error.at(http.StatusOK)
	}
	if r.Content == nil && r.Stop == "" {
		return reply, errors.New("no content")
	}

	switch r.Stop {
	case "schema_enforcement_failed":
		return reply, serviceFault(r.Stop)
	case "refusal":
		reply.Stopped = score.Refused
	case "max_tokens", "model_context_window_exceeded":
		reply.Stopped = score.Truncated
	}

	readBlocks(r.Content, &reply)
	return reply, nil
}

func readBlocks(blocks []anthropicBlock, reply *Reply) {
	var returnable []anthropicBlock
	for _, block := range blocks {
		switch {
		case block.Type == "text":
			reply.Text += block.Text
		case block.Type == "tool_use":
			reply.Calls = append(reply.Calls, ToolCall{ID: block.ID, Name: block.Name, Arguments: string(block.Input)})
		case block.Thinking != nil:
			reply.Thinking = paragraphs(reply.Thinking, *block.Thinking)
		}

		if block.isSignedThought() || block.Type == "tool_use" || strings.TrimSpace(block.Text) != "" {
			returnable = append(returnable, block)
		}
	}

	if slices.ContainsFunc(returnable, anthropicBlock.isSignedThought) {
		reply.Carried = encoded(returnable)
	}
}

func (a anthropic) list(ctx context.Context) ([]string, error) {
	response, err := get[listing](ctx, a.endpoint, "/models?limit=1000")
	if err != nil {
		return nil, err
	}
	return response.names()
}
