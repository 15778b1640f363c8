package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

// responses speaks OpenAI's Responses API. It asks the service to store nothing, so thoughts travel encrypted.
type responses struct{ chat }

type responsesRequest struct {
	Model        string          `json:"model"`
	Instructions string          `json:"instructions,omitempty"`
	Input        []responsesItem `json:"input"`
	Store        bool            `json:"store"`
	Include      []string        `json:"include,omitempty"`
	Temperature  *float64        `json:"temperature,omitempty"`
	TopP         *float64        `json:"top_p,omitempty"`
	TopK         int             `json:"top_k,omitempty"`
	MaxTokens    int             `json:"max_output_tokens,omitempty"`
	Tools        []responsesTool `json:"tools,omitempty"`
	Reasoning    struct {
		Effort  string `json:"effort"`
		Summary string `json:"summary,omitempty"`
	} `json:"reasoning,omitzero"`
	Text struct {
		Format struct {
			Type   string  `json:"type"`
			Name   string  `json:"name"`
			Strict bool    `json:"strict"`
			Schema *schema `json:"schema"`
		} `json:"format"`
	} `json:"text,omitzero"`
}

type responsesTool struct {
	Type        string          `json:"type"`
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Parameters  json.RawMessage `json:"parameters"`
	// Strict is false, since it would make every argument a required one.
	Strict bool `json:"strict"`
}

// responsesItem is a message, a thought, a call or a call's result.
type responsesItem struct {
	Type string `json:"type"`
	ID   string `json:"id,omitempty"`
	Role string `json:"role,omitempty"`
	// Content is a list of parts, or a text in a message of the model's that is sent back.
	Content   json.RawMessage `json:"content,omitempty"`
	Phase     string          `json:"phase,omitempty"`
	Summary   []responsesPart `json:"summary,omitzero"`
	Encrypted string          `json:"encrypted_content,omitempty"`
	CallID    string          `json:"call_id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Arguments string          `json:"arguments,omitempty"`
	Output    string          `json:"output,omitempty"`
}

type responsesPart struct {
	Type    string `json:"type"`
	Text    string `json:"text,omitempty"`
	Refusal string `json:"refusal,omitempty"`
	Image   string `json:"image_url,omitempty"`
	Detail  string `json:"detail,omitempty"`
}

// responsesCarried is a reply's Carried.
type responsesCarried struct {
	Thoughts []responsesItem `json:"thoughts,omitempty"`
	Phase    string          `json:"phase,omitempty"`
}

type responsesResponse struct {
	Model, Status string
	Error         *wireError
	Incomplete    struct{ Reason string } `json:"incomplete_details"`
	Output        []responsesItem
	Usage         struct {
		Input        int `json:"input_tokens"`
		Output       int `json:"output_tokens"`
		InputDetails struct {
			Cached int `json:"cached_tokens"`
		} `json:"input_tokens_details"`
		OutputDetails struct {
			Thinking int `json:"reasoning_tokens"`
		} `json:"output_tokens_details"`
	}
}

func (o responses) ask(ctx context.Context, r Request) (Reply, error) {
	request := o.request(r)
	response, err := post[responsesResponse](ctx, o.endpoint, "/responses", request)

	// Only some accounts get summaries, and only models that think have thoughts to encrypt.
	for range 2 {
		refusal, refused := errors.AsType[*serverError](err)
		if !refused || !request.dropRefused(refusal) {
			break
		}
		response, err = post[responsesResponse](ctx, o.endpoint, "/responses", request)
	}
	if err != nil {
		return Reply{}, err
	}
	return response.reply()
}

// dropRefused reports whether it dropped a field that has no bearing on the answer.
func (r *responsesRequest) dropRefused(refusal *serverError) bool {
	switch {
	case r.Reasoning.Summary != "" && refusal.rejects("summar"):
		r.Reasoning.Summary = ""
	case r.Include != nil && refusal.rejects("encrypted content is not supported"):
		r.Include = nil
	default:
		return false
	}
	return true
}

func (o responses) request(r Request) responsesRequest {
	request := responsesRequest{
		Model:        o.name,
		Instructions: o.extras.System,
		Input:        []responsesItem{o.userItem(r.Prompt)},
		Include:      []string{"reasoning.encrypted_content"},
		Temperature:  r.Temperature,
		TopP:         r.TopP,
		TopK:         r.TopK,
		MaxTokens:    r.MaxTokens,
	}
	for place, turn := range r.Turns {
		request.Input = append(request.Input, responsesExchange(turn, place)...)
		if told := turn.told(); len(told) > 0 {
			request.Input = append(request.Input, o.userItem(told))
		}
	}
	for _, tool := range r.Tools {
		sent := responsesTool{Type: "function", Name: tool.Name, Description: tool.Description, Parameters: tool.schema()}
		request.Tools = append(request.Tools, sent)
	}

	request.Reasoning.Effort = r.Reasoning.effort()
	if r.Reasoning.thinks() {
		request.Reasoning.Summary = "auto"
	}
	if r.Structured {
		request.Text.Format.Type = "json_schema"
		request.Text.Format.Name = "answer"
		request.Text.Format.Strict = true
		request.Text.Format.Schema = replySchema(r.Question, true)
	}
	return request
}

func (o responses) userItem(message task.Prompt) responsesItem {
	detail := cmp.Or(o.extras.ImageDetail, "auto")
	parts := make([]responsesPart, len(message))
	for i, part := range message {
		parts[i] = responsesPart{Type: "input_text", Text: part.Text}
		if part.Image != nil {
			parts[i] = responsesPart{Type: "input_image", Image: dataURL(part.Image), Detail: detail}
		}
	}
	return responsesItem{Type: "message", Role: "user", Content: encoded(parts)}
}

func responsesExchange(turn Turn, place int) []responsesItem {
	carried := carriedBy[responsesCarried](turn.Reply)
	items := carried.Thoughts
	if said := turn.said(); said != "" {
		message := responsesItem{Type: "message", Role: "assistant", Content: encoded(said), Phase: carried.Phase}
		items = append(items, message)
	}

	var results []responsesItem
	for _, call := range turn.answeredCalls(place) {
		sent := responsesItem{Type: "function_call", CallID: call.id, Name: call.name, Arguments: string(call.arguments)}
		items = append(items, sent)
		results = append(results, responsesItem{Type: "function_call_output", CallID: call.id, Output: call.result.Text})
	}
	return append(items, results...)
}

func (r responsesResponse) reply() (Reply, error) {
	reply := Reply{
		Version:        r.Model,
		InputTokens:    r.Usage.Input,
		OutputTokens:   r.Usage.Output,
		ThinkingTokens: r.Usage.OutputDetails.Thinking,
		CachedTokens:   r.Usage.InputDetails.Cached,
	}
	switch {
	case r.Error != nil:
		return reply, r.Error.at(http.StatusOK)
	case r.Output == nil && r.Status == "":
		return reply, errors.New("no output")
	case r.Incomplete.Reason == "max_output_tokens":
		reply.Stopped = score.Truncated
	case r.Incomplete.Reason == "content_filter":
		reply.Stopped = score.Refused
	case r.Status != "" && r.Status != "completed":
		return reply, serviceFault(r.Status)
	}

	var carried responsesCarried
	for _, item := range r.Output {
		item.addTo(&reply, &carried)
	}
	if data := encoded(carried); string(data) != "{}" {
		reply.Carried = data
	}
	return reply, nil
}

func (item responsesItem) addTo(reply *Reply, carried *responsesCarried) {
	var parts []responsesPart
	_ = json.Unmarshal(item.Content, &parts) // a call has none

	switch item.Type {
	case "function_call":
		reply.Calls = append(reply.Calls, ToolCall{ID: item.CallID, Name: item.Name, Arguments: item.Arguments})
	case "message":
		carried.Phase = item.Phase
		for _, part := range parts {
			reply.Text += part.Text + part.Refusal
			if part.Refusal != "" {
				reply.Stopped = score.Refused
			}
		}
	case "reasoning":
		for _, part := range slices.Concat(item.Summary, parts) {
			reply.Thinking = paragraphs(reply.Thinking, part.Text)
		}
		if item.Encrypted != "" || len(parts) > 0 { // an id alone names nothing, since nothing was stored
			if item.Summary == nil {
				item.Summary = []responsesPart{} // the API wants the field back, even empty
			}
			carried.Thoughts = append(carried.Thoughts, item)
		}
	}
}
