package model

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"tangram-workbench/core/score"
)

// anthropic speaks the Messages API.
type anthropic struct {
	name string
	endpoint
}

func newAnthropic(model string, c Connection) protocol {
	header := http.Header{"X-Api-Key": {c.Key}, "Anthropic-Version": {"2023-06-01"}}
	baseURL := strings.TrimSuffix(c.BaseURL, "/v1") + "/v1"
	return anthropic{name: model, endpoint: endpoint{baseURL, client(header)}}
}

type anthropicRequest struct {
	Model       string             `json:"model"`
	MaxTokens   int                `json:"max_tokens"`
	Messages    []anthropicMessage `json:"messages"`
	Temperature *float64           `json:"temperature,omitempty"`
	TopP        *float64           `json:"top_p,omitempty"`
	TopK        int                `json:"top_k,omitempty"`
	Output      struct {
		Format struct {
			Type   string  `json:"type"`
			Schema *schema `json:"schema"`
		} `json:"format"`
	} `json:"output_config,omitzero"`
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
	Cache struct {
		Type string `json:"type"`
	} `json:"cache_control,omitzero"`
}

type anthropicResponse struct {
	Model   string
	Error   *wireError
	Content []struct{ Type, Text string }
	Stop    string `json:"stop_reason"`
	Usage   struct {
		Input   int `json:"input_tokens"`
		Written int `json:"cache_creation_input_tokens"`
		Read    int `json:"cache_read_input_tokens"`
		Output  int `json:"output_tokens"`
	}
}

func (a anthropic) ask(ctx context.Context, r Request) (Reply, error) {
	response, err := post[anthropicResponse](ctx, a.endpoint, "/messages", a.request(r))
	if err != nil {
		return Reply{}, err
	}
	return response.reply()
}

func (a anthropic) request(r Request) anthropicRequest {
	message := anthropicMessage{Role: "user"}
	for _, part := range r.Prompt {
		block := anthropicBlock{Type: "text", Text: part.Text}
		if part.Image != nil {
			block.Type = "image"
			block.Source.Type = "base64"
			block.Source.Media = mediaType(part.Image)
			block.Source.Data = part.Image
		}
		if part.EndsPreamble && r.SharedPreamble { // writing to the cache costs extra, so only where it will be read
			block.Cache.Type = "ephemeral"
		}
		message.Content = append(message.Content, block)
	}

	const usualMaxTokens = 8192 // the API needs some limit, and thinking counts against it
	request := anthropicRequest{
		Model:       a.name,
		MaxTokens:   cmp.Or(r.MaxTokens, usualMaxTokens),
		Messages:    []anthropicMessage{message},
		Temperature: r.Temperature,
		TopP:        r.TopP,
		TopK:        r.TopK,
	}
	if r.Structured {
		request.Output.Format.Type = "json_schema"
		request.Output.Format.Schema = replySchema(r.Question, false)
	}
	return request
}

func (r anthropicResponse) reply() (Reply, error) {
	if r.Error != nil {
		return Reply{}, r.Error.at(http.StatusOK)
	}
	if r.Content == nil && r.Stop == "" {
		return Reply{}, errors.New("no content")
	}

	reply := Reply{
		Version:      r.Model,
		InputTokens:  r.Usage.Input + r.Usage.Written + r.Usage.Read,
		OutputTokens: r.Usage.Output,
	}
	for _, block := range r.Content {
		if block.Type == "text" {
			reply.Text += block.Text
		}
	}

	switch r.Stop {
	case "refusal":
		reply.Stopped = score.Refused
	case "max_tokens", "model_context_window_exceeded":
		reply.Stopped = score.Truncated
	}
	return reply, nil
}

func (a anthropic) list(ctx context.Context) ([]string, error) {
	response, err := get[listing](ctx, a.endpoint, "/models?limit=1000")
	if err != nil {
		return nil, err
	}
	return response.names()
}
