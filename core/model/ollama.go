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
	return ollama{name: model, context: c.Context, endpoint: bearerEndpoint(baseURL, c.Key)}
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
		need += len(part.Text) * 2 / 3 // digits are a token each
		if part.Image != nil {
			need += perImage
		}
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

func (o ollama) request(r Request) ollamaRequest {
	// Ollama puts a message's images before its text, so each image starts a message.
	messages := []ollamaMessage{{Role: "user"}}
	for _, part := range r.Prompt {
		if part.Image != nil {
			messages = append(messages, ollamaMessage{Role: "user", Images: [][]byte{part.Image}})
			continue
		}
		last := &messages[len(messages)-1]
		last.Content = strings.TrimSpace(last.Content + "\n\n" + part.Text)
	}

	request := ollamaRequest{Model: o.name, Messages: messages}
	request.Options.Context = cmp.Or(o.context, roomFor(r))
	request.Options.MaxTokens = r.MaxTokens
	request.Options.Temperature = r.Temperature
	request.Options.TopP = r.TopP
	request.Options.TopK = r.TopK
	if r.Structured {
		request.Format = replySchema(r.Question, true)
	}
	return request
}

// reply takes the size of the context that was asked for, in tokens.
func (r ollamaResponse) reply(room int) (Reply, error) {
	switch {
	case r.Error != nil:
		return Reply{}, r.Error.at(http.StatusOK)
	case r.Message == nil:
		return Reply{}, errors.New("no message")
	case r.Input >= room:
		text := fmt.Sprintf("the prompt fills Ollama's context of %d tokens, so it was cut; "+
			"set a larger context for the model, or use fewer shots", room)
		return Reply{}, &Failure{text: text}
	}

	reply := Reply{Text: r.Message.Content, Version: r.Model, InputTokens: r.Input, OutputTokens: r.Output}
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
