package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
	"net/http"
	"slices"
	"strings"

	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

// ollama speaks Ollama's own API, because only that can set the context. Under
// the default of about 4,000 tokens, Ollama drops a prompt's start without a word.
type ollama struct {
	name    string
	system  string
	context int
	endpoint
}

func newOllama(model string, c Connection) protocol {
	baseURL := strings.TrimSuffix(c.BaseURL, "/v1") + "/api"
	return ollama{name: model, system: c.Extras.System, context: c.Context, endpoint: c.bearerEndpoint(baseURL)}
}

type ollamaRequest struct {
	Model    string          `json:"model"`
	Messages []ollamaMessage `json:"messages"`
	Format   *schema         `json:"format,omitempty"`
	Tools    []function      `json:"tools,omitempty"`
	// Think is false or a level.
	Think  json.RawMessage `json:"think,omitempty"`
	Stream bool            `json:"stream"`
	// Truncate and Shift are false so that a prompt that does not fit is an error, since version 0.12.6.
	Truncate bool `json:"truncate"`
	Shift    bool `json:"shift"`
	Options  struct {
		Context     int      `json:"num_ctx"`
		MaxTokens   int      `json:"num_predict,omitempty"`
		Temperature *float64 `json:"temperature,omitempty"`
		TopP        *float64 `json:"top_p,omitempty"`
		TopK        int      `json:"top_k,omitempty"`
	} `json:"options"`
}

type ollamaMessage struct {
	Role     string       `json:"role"`
	Content  string       `json:"content"`
	Images   [][]byte     `json:"images,omitempty"`
	Thinking string       `json:"thinking,omitempty"`
	Calls    []ollamaCall `json:"tool_calls,omitempty"`
	Tool     string       `json:"tool_name,omitempty"`
}

type ollamaCall struct {
	Function struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
}

type ollamaResponse struct {
	Model   string
	Error   *wireError
	Message *ollamaMessage
	Done    *bool
	Reason  string `json:"done_reason"`
	Input   int    `json:"prompt_eval_count"`
	Output  int    `json:"eval_count"`
}

// roomFor returns a context that holds a prompt and its reply under any usual model. It is a
// power of two, because Ollama loads the model again whenever the context changes.
func (o ollama) roomFor(r Request) int {
	const perImage, forAnswer, forThinking = 1600, 2048, 16384
	forReply := forAnswer
	if r.Reasoning != NoReasoning { // a model that can think does so unasked
		forReply += max(forThinking, r.Reasoning.tokens())
	}

	need := cmp.Or(r.MaxTokens, forReply) + (len(o.system)+textBytes(r))*2/3 // digits are a token each
	need += perImage * countImages(r.allParts())
	for _, turn := range r.Turns {
		need += len(turn.Reply.Thinking) / 2
	}

	nextPowerOfTwo := 1 << bits.Len(uint(need))
	return max(8192, nextPowerOfTwo)
}

func (o ollama) ask(ctx context.Context, r Request) (Reply, error) {
	request := o.request(r)
	response, err := post[ollamaResponse](ctx, o.endpoint, "/chat", request)
	if err != nil {
		return Reply{}, err
	}
	return response.reply(request.Options.Context)
}

// ollamaUser starts a message at each image, since Ollama puts a message's images before its text. Its [img] mark
// would keep one message, but is not replaced for a model that has a renderer of its own.
func ollamaUser(message task.Prompt) []ollamaMessage {
	var messages []ollamaMessage
	for _, part := range message {
		if part.Image != nil {
			messages = append(messages, ollamaMessage{Role: "user", Images: [][]byte{part.Image}})
			continue
		}
		if len(messages) == 0 {
			messages = append(messages, ollamaMessage{Role: "user"})
		}
		last := &messages[len(messages)-1]
		last.Content = strings.TrimSpace(last.Content + "\n\n" + part.Text)
	}
	return messages
}

func ollamaExchange(turn Turn, place int) []ollamaMessage {
	said := ollamaMessage{Role: "assistant", Content: turn.said()}
	if task.Thoughts(turn.Reply.Text) == "" { // otherwise the text holds them
		said.Thinking = turn.Reply.Thinking
	}

	var results []ollamaMessage
	for _, call := range turn.answeredCalls(place) {
		var sent ollamaCall
		sent.Function.Name = call.name
		sent.Function.Arguments = call.arguments
		said.Calls = append(said.Calls, sent)
		results = append(results, ollamaMessage{Role: "tool", Content: call.result.Text, Tool: call.name})
	}
	return slices.Concat([]ollamaMessage{said}, results, ollamaUser(turn.told()))
}

func (o ollama) request(r Request) ollamaRequest {
	var messages []ollamaMessage
	if o.system != "" {
		messages = append(messages, ollamaMessage{Role: "system", Content: o.system})
	}
	if len(r.Prompt) > 0 && r.Prompt[0].Image != nil { // stored replies were asked for in this form
		messages = append(messages, ollamaMessage{Role: "user"})
	}
	messages = append(messages, ollamaUser(r.Prompt)...)
	for place, turn := range r.Turns {
		messages = append(messages, ollamaExchange(turn, place)...)
	}

	request := ollamaRequest{Model: o.name, Messages: messages, Tools: functions(r.Tools)}
	request.Options.Context = cmp.Or(o.context, o.roomFor(r))
	request.Options.MaxTokens = r.MaxTokens
	request.Options.Temperature = r.Temperature
	request.Options.TopP = r.TopP
	request.Options.TopK = r.TopK
	if r.Reasoning == NoReasoning {
		request.Think = encoded(false)
	} else if r.Reasoning != "" {
		request.Think = encoded(r.Reasoning)
	}
	if r.Structured {
		request.Format = replySchema(r.Question, true)
	}
	return request
}

// reply reads the response. The room is the context that was asked for, in tokens.
func (r ollamaResponse) reply(room int) (Reply, error) {
	reply := Reply{Version: r.Model, InputTokens: r.Input, OutputTokens: r.Output}
	switch {
	case r.Error != nil:
		return Reply{}, r.Error.at(http.StatusOK)
	case r.Message == nil:
		return Reply{}, errors.New("no message")
	case r.Done != nil && !*r.Done: // the runner stopped, as it does when it runs out of memory
		return reply, serviceFault("not done")
	case r.Input >= room:
		text := fmt.Sprintf("the prompt fills Ollama's context of %d tokens, so it was cut; "+
			"set a larger context for the model, or use fewer shots", room)
		return reply, &Failure{text: text}
	}

	reply.Text = r.Message.Content
	reply.Thinking = r.Message.Thinking
	for _, call := range r.Message.Calls {
		reply.Calls = append(reply.Calls, ToolCall{Name: call.Function.Name, Arguments: string(call.Function.Arguments)})
	}
	if r.Reason == "length" {
		reply.Stopped = score.Truncated
	}
	return reply, nil
}

func (o ollama) list(ctx context.Context) ([]string, error) {
	type tags struct{ Models []struct{ Name string } }
	response, err := get[tags](ctx, o.endpoint, "/tags")
	if err != nil {
		return nil, err
	}
	if response.Models == nil {
		return nil, errors.New("no models")
	}

	var names []string
	for _, m := range response.Models {
		names = append(names, m.Name)
	}
	return names, nil
}
