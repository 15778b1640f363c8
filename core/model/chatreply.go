package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"tangram-workbench/core/score"
)

type chatResponse struct {
	Model, Provider string
	Error           *wireError
	Choices         []chatChoice
	Usage           chatUsage
}

type chatChoice struct {
	Error  *wireError
	Finish string `json:"finish_reason"`
	// NativeFinish is the host's own reason, which OpenRouter passes on.
	NativeFinish string `json:"native_finish_reason"`
	Message      struct {
		Content chatText
		Refusal string
		Calls   []chatCall `json:"tool_calls"`
		chatThoughts
	}
}

type chatUsage struct {
	Input        int `json:"prompt_tokens"`
	Output       int `json:"completion_tokens"`
	Total        int `json:"total_tokens"`
	InputDetails struct {
		Cached int `json:"cached_tokens"`
	} `json:"prompt_tokens_details"`
	OutputDetails struct {
		Thinking int `json:"reasoning_tokens"`
	} `json:"completion_tokens_details"`

	Cost        *float64
	OwnKey      *bool `json:"is_byok"`
	CostDetails struct {
		Upstream float64 `json:"upstream_inference_cost"`
	} `json:"cost_details"`
}

// cost adds what the host bills apart, when OpenRouter calls it with the user's own key. On other calls the host's
// charge is the cost over again.
func (u chatUsage) cost() *float64 {
	var own float64
	if u.Cost != nil {
		own = *u.Cost
	}

	billedApart := u.CostDetails.Upstream > own
	if u.OwnKey != nil {
		billedApart = *u.OwnKey
	}
	if billedApart && u.CostDetails.Upstream > 0 {
		return new(own + u.CostDetails.Upstream)
	}
	return u.Cost
}

// chatText is a message's content: a string, or a list of parts on some servers.
type chatText struct{ answer, thinking string }

func (t *chatText) UnmarshalJSON(data []byte) error {
	var parts []struct {
		Type, Text string
		Thinking   chatText
	}
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, &t.answer)
	}

	for _, part := range parts {
		t.thinking += part.Thinking.answer
		if part.Type == "text" {
			t.answer += part.Text
		}
	}
	return nil
}

// chatFaults are the reasons to finish that are the service's doing, and not the model's.
var chatFaults = []string{
	"error", "abort", "insufficient_system_resource", "schema_enforcement_failed", "OTHER", "MALFORMED_RESPONSE",
}

// reply reads the response. As in every protocol, the counts of tokens come even with an error, since they may be
// billed.
func (r chatResponse) reply() (Reply, error) {
	reply := Reply{
		Version:        r.Model,
		Upstream:       r.Provider,
		InputTokens:    r.Usage.Input,
		OutputTokens:   max(r.Usage.Output, r.Usage.Total-r.Usage.Input), // xAI counts thoughts only in the total
		ThinkingTokens: r.Usage.OutputDetails.Thinking,
		CachedTokens:   r.Usage.InputDetails.Cached,
		Cost:           r.Usage.cost(),
	}
	if r.Error != nil {
		return reply, r.Error.at(http.StatusOK)
	}
	if len(r.Choices) == 0 {
		return reply, errors.New("no choices")
	}

	choice := r.Choices[0]
	if choice.Error != nil {
		return reply, choice.Error.at(http.StatusOK)
	}
	for _, reason := range []string{choice.NativeFinish, choice.Finish} {
		if slices.Contains(chatFaults, reason) {
			return reply, serviceFault(reason)
		}
	}

	choice.fill(&reply)
	return reply, nil
}

func (c chatChoice) fill(reply *Reply) {
	message := c.Message
	reply.Text = cmp.Or(message.Content.answer, message.Refusal)
	reply.Thinking = cmp.Or(message.Trace, message.Reasoning, message.Content.thinking, message.detailsText())

	carried := chatCarried{chatThoughts: message.chatThoughts, Signatures: map[int]json.RawMessage{}}
	if len(carried.Details) > 0 { // they hold the text too
		carried.Reasoning = ""
	}
	for i, call := range message.Calls {
		arguments := textOrJSON(call.Function.Arguments)
		reply.Calls = append(reply.Calls, ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: arguments})
		if call.Extra != nil {
			carried.Signatures[i] = call.Extra
		}
	}
	if data := encoded(carried); string(data) != "{}" {
		reply.Carried = data
	}

	if message.Refusal != "" || c.Finish == "content_filter" {
		reply.Stopped = score.Refused
	} else if c.Finish == "length" {
		reply.Stopped = score.Truncated
	}
}

func (t chatThoughts) detailsText() string {
	var text string
	for _, data := range t.Details {
		var detail struct{ Text, Summary string }
		_ = json.Unmarshal(data, &detail) // one of another form has nothing to read
		text = paragraphs(text, cmp.Or(detail.Text, detail.Summary))
	}
	return text
}
