package model

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"tangram-workbench/core/task"
)

// chat speaks OpenAI's chat completions protocol.
type chat struct {
	name   string
	extras Extras
	endpoint
	// listLengths is set if a reply's schema may state the lengths of its lists.
	listLengths bool
	// marksCache is set if the end of the examples is marked for the cache.
	marksCache bool
	// adapt puts a request into the server's dialect.
	adapt func(*chatRequest, Reasoning)
}

func newChat(model string, c Connection) protocol {
	if c.Extras.API == ResponsesAPI || c.Extras.APIVersion != "" {
		return newOpenAI(model, c)
	}

	adapt := func(request *chatRequest, reasoning Reasoning) {
		if c.Extras.MaxCompletionTokens {
			request.renameLimit()
		}
		if reasoning != "" {
			request.Effort = reasoning.effort()
			request.Template.Thinks = new(reasoning.thinks())
			request.LlamaBudget = reasoning.budget()
			request.VLLMBudget = reasoning.budget()
		}
	}
	return chat{name: model, extras: c.Extras, endpoint: c.bearerEndpoint(c.BaseURL), listLengths: true, adapt: adapt}
}

func newOpenAI(model string, c Connection) protocol {
	adapt := func(request *chatRequest, reasoning Reasoning) {
		request.renameLimit()
		request.Effort = reasoning.effort()
	}

	completions := chat{
		name: model, extras: c.Extras, endpoint: c.bearerEndpoint(c.BaseURL), listLengths: true, adapt: adapt,
	}
	if c.Extras.API == ResponsesAPI {
		return responses{completions}
	}
	return completions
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
	Tools  []function `json:"tools,omitempty"`
	Effort string     `json:"reasoning_effort,omitempty"`

	// Template and the budgets are llama.cpp's and vLLM's. Each ignores the other's name for a budget.
	Template struct {
		Thinks *bool `json:"enable_thinking"`
	} `json:"chat_template_kwargs,omitzero"`
	LlamaBudget int `json:"thinking_budget_tokens,omitempty"`
	VLLMBudget  int `json:"thinking_token_budget,omitempty"`

	// Plugins, Routing and Reasoning are OpenRouter's.
	Plugins []chatPlugin `json:"plugins,omitempty"`
	Routing struct {
		Require bool     `json:"require_parameters"`
		Only    []string `json:"only,omitempty"`
	} `json:"provider,omitzero"`
	Reasoning struct {
		Effort string `json:"effort,omitempty"`
		Budget int    `json:"max_tokens,omitempty"`
	} `json:"reasoning,omitzero"`
}

func (r *chatRequest) renameLimit() {
	r.MaxCompletion = r.MaxTokens
	r.MaxTokens = 0
}

type chatPlugin struct {
	ID      string `json:"id"`
	Enabled bool   `json:"enabled"`
}

type chatMessage struct {
	Role string `json:"role"`
	// Content is a list of parts in a user's message, and a text in any other.
	Content json.RawMessage `json:"content"`
	Calls   []chatCall      `json:"tool_calls,omitempty"`
	CallID  string          `json:"tool_call_id,omitempty"`
	chatThoughts
}

// chatThoughts go back in the field in which they came.
type chatThoughts struct {
	Reasoning string            `json:"reasoning,omitempty"`
	Trace     string            `json:"reasoning_content,omitempty"`
	Details   []json.RawMessage `json:"reasoning_details,omitempty"`
}

// chatCarried is a reply's Carried.
type chatCarried struct {
	chatThoughts
	// Signatures has the extra content of each call, where Gemini's compatible API signs its thoughts.
	Signatures map[int]json.RawMessage `json:"signatures,omitempty"`
}

type chatCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
	Extra json.RawMessage `json:"extra_content,omitempty"`
}

type chatPart struct {
	Type  string    `json:"type"`
	Text  string    `json:"text,omitempty"`
	Image chatImage `json:"image_url,omitzero"`
	Cache cacheMark `json:"cache_control,omitzero"`
}

type chatImage struct {
	URL    string `json:"url"`
	Detail string `json:"detail,omitempty"`
}

func (c chat) ask(ctx context.Context, r Request) (Reply, error) {
	if err := c.checkNotOllama(r); err != nil {
		return Reply{}, err
	}

	request := c.request(r)
	response, err := post[chatResponse](ctx, c.endpoint, "/chat/completions", request)

	// A strict server refuses the fields of local ones, and may still take a level.
	refusal, refused := errors.AsType[*serverError](err)
	if refused && refusal.rejects("chat_template_kwargs") && request.Template.Thinks != nil {
		request.Template.Thinks = nil
		response, err = post[chatResponse](ctx, c.endpoint, "/chat/completions", request)
	}
	if err != nil {
		return Reply{}, err
	}
	return response.reply()
}

func (c chat) checkNotOllama(r Request) error {
	const mostImages = 3 // that fit in Ollama's default context
	if countImages(r.allParts()) <= mostImages || !strings.HasSuffix(c.baseURL, ":11434/v1") {
		return nil
	}

	text := "this is Ollama's port, and through /v1 Ollama silently cuts a prompt with so many images; " +
		"name the model ollama:" + c.name
	return &Failure{Fatal: true, text: text}
}

func (c chat) request(r Request) chatRequest {
	request := chatRequest{
		Model:       c.name,
		Messages:    c.messages(r),
		Temperature: r.Temperature,
		TopP:        r.TopP,
		TopK:        r.TopK,
		MaxTokens:   r.MaxTokens,
		Tools:       functions(r.Tools),
	}
	if r.Structured {
		request.Format.Type = "json_schema"
		request.Format.JSON.Name = "answer"
		request.Format.JSON.Strict = true
		request.Format.JSON.Schema = replySchema(r.Question, c.listLengths)
	}

	c.adapt(&request, r.Reasoning)
	return request
}

func (c chat) messages(r Request) []chatMessage {
	var messages []chatMessage
	if c.extras.System != "" {
		messages = append(messages, chatMessage{Role: "system", Content: encoded(c.extras.System)})
	}
	messages = append(messages, c.userMessage(r.Prompt, c.marksCache && r.SharedPreamble))

	for place, turn := range r.Turns {
		messages = append(messages, chatExchange(turn, place)...)
		if told := turn.told(); len(told) > 0 {
			messages = append(messages, c.userMessage(told, false))
		}
	}
	return messages
}

func (c chat) userMessage(message task.Prompt, cached bool) chatMessage {
	var parts []chatPart
	for _, part := range message {
		if part.Image != nil {
			image := chatImage{URL: dataURL(part.Image), Detail: c.extras.ImageDetail}
			parts = append(parts, chatPart{Type: "image_url", Image: image})
			continue
		}
		parts = append(parts, chatPart{Type: "text", Text: part.Text, Cache: markIf(cached && part.EndsPreamble)})
	}
	return chatMessage{Role: "user", Content: encoded(parts)}
}

// chatExchange returns the model's message, and the results of its calls.
func chatExchange(turn Turn, place int) []chatMessage {
	carried := carriedBy[chatCarried](turn.Reply)
	said := chatMessage{Role: "assistant", Content: encoded(turn.said()), chatThoughts: carried.chatThoughts}

	var results []chatMessage
	for i, call := range turn.answeredCalls(place) {
		sent := chatCall{ID: call.id, Type: "function", Extra: carried.Signatures[i]}
		sent.Function.Name = call.name
		sent.Function.Arguments = encoded(string(call.arguments))
		said.Calls = append(said.Calls, sent)
		results = append(results, chatMessage{Role: "tool", Content: encoded(call.result.Text), CallID: call.id})
	}
	return append([]chatMessage{said}, results...)
}

func (c chat) list(ctx context.Context) ([]string, error) {
	response, err := get[listing](ctx, c.endpoint, "/models")
	if err != nil {
		return nil, err
	}
	return response.names()
}
