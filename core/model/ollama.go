package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"net/http"
	"strings"

	"tangram-workbench/core/score"
)

// ollama speaks Ollama's own API, because only that can set the context. Under
// the default of about 4,000 tokens, Ollama drops a prompt's start without a word.
type ollama struct {
	name    string
	context int
	endpoint
}

func newOllama(model string, c Connection) protocol {
	baseURL := strings.TrimSuffix(c.BaseURL, "/v1") + "/api"
	return &ollama{name: model, context: c.Context, endpoint: bearerEndpoint(baseURL, c.Key)}
}

type ollamaRequest struct {
	Model    string          `json:"model"`
	Messages []ollamaMessage `json:"messages"`
	Format   *schema         `json:"format,omitempty"`
	Stream   bool            `json:"stream"`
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
	Role    string   `json:"role"`
	Content string   `json:"content"`
	Images  [][]byte `json:"images,omitempty"`
}

type ollamaResponse struct {
	Model   string
	Error   *wireError
	Message *struct{ Content string }
	Reason  string `json:"done_reason"`
	Input   int    `json:"prompt_eval_count"`
	Output  int    `json:"eval_count"`
}

// roomFor returns a context that holds a prompt and its reply under any usual model. It is a
// power of two, because Ollama loads the model again whenever the context changes.
func roomFor(r Request) int {
	const perImage, usualReply = 1600, 2048
	need := cmp.Or(r.MaxTokens, usualReply)
	for _, part := range r.Prompt {
		if need += len(part.Text) * 2 / 3; part.Image != nil { // digits are a token each
			need += perImage
		}
	}
	return max(8192, 1<<bits.Len(uint(need)))
}

func (o *ollama) ask(ctx context.Context, r Request) (Reply, error) {
	// Ollama puts a message's images before its text, so each image starts a message.
	request := ollamaRequest{Model: o.name, Messages: []ollamaMessage{{Role: "user"}}}
	for _, part := range r.Prompt {
		if last := &request.Messages[len(request.Messages)-1]; part.Image == nil {
			last.Content = strings.TrimSpace(last.Content + "\n\n" + part.Text)
		} else {
			request.Messages = append(request.Messages, ollamaMessage{Role: "user", Images: [][]byte{part.Image}})
		}
	}
	options := &request.Options
	options.Context, options.MaxTokens = cmp.Or(o.context, roomFor(r)), r.MaxTokens
	options.Temperature, options.TopP, options.TopK = r.Temperature, r.TopP, r.TopK
	if r.Structured {
		request.Format = replySchema(r.Question, true)
	}
	response, err := post[ollamaResponse](ctx, o.endpoint, "/chat", request)
	switch {
	case err != nil:
		return Reply{}, err
	case response.Error != nil:
		return Reply{}, response.Error.at(http.StatusOK)
	case response.Message == nil:
		return Reply{}, errors.New("no message")
	case response.Input >= options.Context:
		return Reply{}, &Failure{text: fmt.Sprintf("the prompt fills Ollama's context of %d tokens, so it was cut; set a larger context for the model, or use fewer shots", options.Context)}
	}
	reply := Reply{Text: response.Message.Content, Version: response.Model, InputTokens: response.Input, OutputTokens: response.Output}
	if response.Reason == "length" {
		reply.Stopped = score.Truncated
	}
	return reply, nil
}

func (o *ollama) list(ctx context.Context) (names []string, err error) {
	response, err := get[struct{ Models []struct{ Name string } }](ctx, o.endpoint, "/tags")
	if err == nil && response.Models == nil {
		err = errors.New("no models")
	}
	for _, m := range response.Models {
		names = append(names, m.Name)
	}
	return names, err
}
