package model

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"tangram-workbench/core/score"
)

// chat speaks OpenAI's chat completions protocol.
type chat struct {
	name string
	endpoint
	// listLengths is set if a reply's schema may state the lengths of its lists.
	listLengths bool
	// adapt, if it is set, puts a request into the server's dialect.
	adapt func(*chatRequest)
}

func newChat(model string, c Connection) protocol {
	return chat{name: model, endpoint: bearerEndpoint(c.BaseURL, c.Key), listLengths: true}
}

func newOpenAI(model string, c Connection) protocol {
	renameLimit := func(request *chatRequest) {
		request.MaxCompletion = request.MaxTokens
		request.MaxTokens = 0
	}
	return chat{name: model, endpoint: bearerEndpoint(c.BaseURL, c.Key), listLengths: true, adapt: renameLimit}
}

type chatRequest struct {
	Model       string        `json:"model"`
	Messages    []chatMessage `json:"messages"`
	Temperature *float64      `json:"temperature,omitempty"`
	TopP        *float64      `json:"top_p,omitempty"`
	TopK        int           `json:"top_k,omitempty"`
	MaxTokens   int           `json:"max_tokens,omitempty"`
	// MaxCompletion is OpenAI's name for MaxTokens.
	MaxCompletion int `json:"max_completion_tokens,omitempty"`
	Format        struct {
		Type string `json:"type"`
		JSON struct {
			Name   string  `json:"name"`
			Strict bool    `json:"strict"`
			Schema *schema `json:"schema"`
		} `json:"json_schema"`
	} `json:"response_format,omitzero"`
	// Plugins and Routing are OpenRouter's.
	Plugins []chatPlugin `json:"plugins,omitempty"`
	Routing struct {
		Require bool     `json:"require_parameters"`
		Only    []string `json:"only,omitempty"`
	} `json:"provider,omitzero"`
}

type chatPlugin struct {
	ID      string `json:"id"`
	Enabled bool   `json:"enabled"`
}

type chatMessage struct {
	Role    string     `json:"role"`
	Content []chatPart `json:"content"`
}

type chatPart struct {
	Type  string    `json:"type"`
	Text  string    `json:"text,omitempty"`
	Image chatImage `json:"image_url,omitzero"`
}

type chatImage struct {
	URL string `json:"url"`
}

type chatResponse struct {
	Model, Provider string
	Error           *wireError
	Choices         []struct {
		Error   *wireError
		Finish  string `json:"finish_reason"`
		Message struct {
			Content chatText
			Refusal string
		}
	}
	Usage struct {
		Input  int `json:"prompt_tokens"`
		Output int `json:"completion_tokens"`
		Cost   *float64
	}
}

// chatText is a message's content: a string, or a list of parts on some servers.
type chatText string

func (t *chatText) UnmarshalJSON(data []byte) error {
	var parts []chatPart
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(t))
	}

	for _, part := range parts {
		if part.Type == "text" {
			*t += chatText(part.Text)
		}
	}
	return nil
}

func (c chat) ask(ctx context.Context, r Request) (Reply, error) {
	message := chatMessage{Role: "user"}
	images := 0
	for _, part := range r.Prompt {
		if part.Image == nil {
			message.Content = append(message.Content, chatPart{Type: "text", Text: part.Text})
			continue
		}
		dataURL := "data:" + mediaType(part.Image) + ";base64," + base64.StdEncoding.EncodeToString(part.Image)
		message.Content = append(message.Content, chatPart{Type: "image_url", Image: chatImage{dataURL}})
		images++
	}

	if images > 3 && strings.HasSuffix(c.baseURL, ":11434/v1") {
		text := "this is Ollama's port, and through /v1 Ollama silently cuts a prompt with so many images; " +
			"name the model ollama:" + c.name
		return Reply{}, &Failure{Fatal: true, text: text}
	}

	response, err := post[chatResponse](ctx, c.endpoint, "/chat/completions", c.request(r, message))
	if err != nil {
		return Reply{}, err
	}
	return response.reply()
}

func (c chat) request(r Request, message chatMessage) chatRequest {
	request := chatRequest{
		Model:       c.name,
		Messages:    []chatMessage{message},
		Temperature: r.Temperature,
		TopP:        r.TopP,
		TopK:        r.TopK,
		MaxTokens:   r.MaxTokens,
	}
	if r.Structured {
		request.Format.Type = "json_schema"
		request.Format.JSON.Name = "answer"
		request.Format.JSON.Strict = true
		request.Format.JSON.Schema = replySchema(r.Question, c.listLengths)
	}

	if c.adapt != nil {
		c.adapt(&request)
	}
	return request
}

func (r chatResponse) reply() (Reply, error) {
	if r.Error != nil {
		return Reply{}, r.Error.at(http.StatusOK)
	}
	if len(r.Choices) == 0 {
		return Reply{}, errors.New("no choices")
	}

	choice := r.Choices[0]
	if choice.Error != nil {
		return Reply{}, choice.Error.at(http.StatusOK)
	}
	if choice.Finish == "error" {
		return Reply{}, &serverError{status: http.StatusOK}
	}

	reply := Reply{
		Text:         cmp.Or(string(choice.Message.Content), choice.Message.Refusal),
		Version:      r.Model,
		Upstream:     r.Provider,
		InputTokens:  r.Usage.Input,
		OutputTokens: r.Usage.Output,
		Cost:         r.Usage.Cost,
	}
	if choice.Message.Refusal != "" || choice.Finish == "content_filter" {
		reply.Stopped = score.Refused
	} else if choice.Finish == "length" {
		reply.Stopped = score.Truncated
	}
	return reply, nil
}

// listing is the answer to /models.
type listing struct {
	Data []struct {
		ID           string
		Architecture struct {
			Inputs []string `json:"input_modalities"`
		}
		Pricing struct{ Prompt, Completion json.Number }
	}
}

// names leaves out the models that are known not to take images.
func (l listing) names() ([]string, error) {
	if l.Data == nil {
		return nil, errors.New("no data")
	}

	var names []string
	for _, m := range l.Data {
		if m.Architecture.Inputs == nil || slices.Contains(m.Architecture.Inputs, "image") {
			names = append(names, m.ID)
		}
	}
	return names, nil
}

func (c chat) list(ctx context.Context) ([]string, error) {
	response, err := get[listing](ctx, c.endpoint, "/models")
	if err != nil {
		return nil, err
	}
	return response.names()
}
