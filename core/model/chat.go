package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"tangram-workbench/core/score"
)

// chat speaks OpenAI's chat completions protocol.
type chat struct {
	provider      Provider
	name, baseURL string
	client        *http.Client
}

type chatRequest struct {
	Model       string        `json:"model"`
	Messages    []chatMessage `json:"messages"`
	Temperature *float64      `json:"temperature,omitempty"`
	Plugins     []chatPlugin  `json:"plugins,omitempty"`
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
	for _, part := range r.Prompt {
		wire := chatPart{Type: "text", Text: part.Text}
		if part.Image != nil {
			wire = chatPart{Type: "image_url", Image: chatImage{"data:image/png;base64," + base64.StdEncoding.EncodeToString(part.Image)}}
		}
		message.Content = append(message.Content, wire)
	}
	request := chatRequest{Model: c.name, Messages: []chatMessage{message}, Temperature: r.Temperature}
	if c.provider == OpenRouter { // it would otherwise cut the middle out of a long prompt
		request.Plugins = []chatPlugin{{ID: "context-compression"}}
	}
	body, err := json.Marshal(request)
	if err != nil {
		return Reply{}, err
	}
	response, err := call[chatResponse](ctx, c, http.MethodPost, "/chat/completions", body)
	if err != nil {
		return Reply{}, err
	}
	return response.reply()
}

func (r chatResponse) reply() (Reply, error) {
	if r.Error != nil {
		return Reply{}, r.Error.at(http.StatusOK)
	}
	if len(r.Choices) == 0 {
		return Reply{}, errors.New("no choices")
	}
	choice := r.Choices[0]
	if choice.Error != nil || choice.Finish == "error" {
		return Reply{}, cmp.Or(choice.Error, &wireError{}).at(http.StatusOK)
	}
	reply := Reply{
		Text: cmp.Or(string(choice.Message.Content), choice.Message.Refusal), Version: r.Model, Upstream: r.Provider,
		InputTokens: r.Usage.Input, OutputTokens: r.Usage.Output, Cost: r.Usage.Cost,
	}
	if choice.Message.Refusal != "" || choice.Finish == "content_filter" {
		reply.Stopped = score.Refused
	} else if choice.Finish == "length" {
		reply.Stopped = score.Truncated
	}
	return reply, nil
}

// list leaves out the models that are known not to take images.
func (c chat) list(ctx context.Context) ([]string, error) {
	type listing struct {
		Data []struct {
			ID           string
			Architecture struct {
				Inputs []string `json:"input_modalities"`
			}
		}
	}
	if c.provider == OpenRouter { // its list is public, so that alone would not test the key
		if _, err := call[struct{}](ctx, c, http.MethodGet, "/key", nil); err != nil {
			return nil, err
		}
	}
	response, err := call[listing](ctx, c, http.MethodGet, "/models", nil)
	if err == nil && response.Data == nil {
		err = errors.New("no data")
	}
	var names []string
	for _, m := range response.Data {
		if m.Architecture.Inputs == nil || slices.Contains(m.Architecture.Inputs, "image") {
			names = append(names, m.ID)
		}
	}
	return names, err
}

func call[T any](ctx context.Context, c chat, method, path string, body []byte) (decoded T, err error) {
	request, err := http.NewRequestWithContext(ctx, method, c.baseURL+path, bytes.NewReader(body))
	if err != nil {
		return decoded, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.client.Do(request)
	if err != nil {
		return decoded, err
	}
	defer response.Body.Close()
	err = json.NewDecoder(response.Body).Decode(&decoded)
	return decoded, err
}
