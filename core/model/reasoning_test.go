package model_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/core/model"
	"tangram-workbench/core/task"
)

// anyHello is a reply in every protocol at once.
const anyHello = `{"choices":[{"message":{"content":"hello"}}],"content":[{"type":"text","text":"hello"}],
	"message":{"content":"hello"},"candidates":[{"content":{"parts":[{"text":"hello"}]}}],
	"output":[{"type":"message","content":[{"type":"output_text","text":"hello"}]}]}`

var viaResponses = model.Extras{API: model.ResponsesAPI}

func connected(t *testing.T, name string, c model.Connection) model.Model {
	t.Helper()
	m, err := model.New(name, c)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// bodyOf returns what a model is sent for a request, without white space, and its reply.
func bodyOf(t *testing.T, name string, extras model.Extras, r model.Request) (string, model.Reply) {
	t.Helper()
	var sent string
	c := serve(t, func(w http.ResponseWriter, _ *http.Request, body string) {
		sent = body
		fmt.Fprint(w, anyHello)
	})
	c.Extras = extras

	reply, err := connected(t, name, c).Ask(t.Context(), r)
	if err != nil || reply.Text != "hello" {
		t.Fatalf("%s: %+v, %v", name, reply, err)
	}
	return sent, reply
}

func TestReasoningMapsToEachServicesControl(t *testing.T) {
	for _, c := range []struct {
		name            string
		extras          model.Extras
		asked, recorded model.Reasoning
		sent            string
	}{
		{name: "openai:m", asked: "off", sent: `"reasoning_effort":"none"`},
		{name: "openai:m", asked: "8000", recorded: "medium", sent: `"reasoning_effort":"medium"`},
		{name: "openai:m", extras: viaResponses, asked: "high", sent: `"reasoning":{"effort":"high","summary":"auto"}`},
		{name: "openrouter:m", asked: "low", sent: `"reasoning":{"effort":"low"}`},
		{name: "openrouter:m", asked: "3000", sent: `"reasoning":{"max_tokens":3000}`},
		{name: "compat:m", asked: "off", sent: `"reasoning_effort":"none" "enable_thinking":false`},
		{name: "compat:m", asked: "3000", sent: `"enable_thinking":true _budget_tokens":3000 _token_budget":3000`},
		{name: "anthropic:m", asked: "off", sent: `"thinking":{"type":"disabled"}`},
		{name: "anthropic:claude-opus-4-6", asked: "high", sent: `"type":"adaptive" "output_config":{"effort":"high"}`},
		{name: "anthropic:claude-sonnet-4-5", asked: "low", sent: `{"type":"enabled","budget_tokens":2048}`},
		{name: "anthropic:m", asked: "40000", sent: `"budget_tokens":40000 "max_tokens":48192`},
		{name: "gemini:gemini-2.5-flash", asked: "off", sent: `"thinkingConfig":{"thinkingBudget":0}`},
		{name: "gemini:gemini-2.5-flash", asked: "high", sent: `"includeThoughts":true,"thinkingBudget":24576`},
		{name: "gemini:gemini-3-pro", asked: "low", sent: `"includeThoughts":true,"thinkingLevel":"LOW"`},
		{name: "ollama:m", asked: "off", sent: `"think":false "num_ctx":8192`},
		{name: "ollama:m", asked: "20000", recorded: "high", sent: `"think":"high" "num_ctx":32768`},
	} {
		r := request
		r.Reasoning = c.asked
		body, reply := bodyOf(t, c.name, c.extras, r)
		checkBody(t, c.name, body, strings.Fields(c.sent), nil)

		if c.recorded == "" && reply.Reasoning != c.asked {
			t.Errorf("%+v is recorded as %q", c, reply.Reasoning)
		}
		if c.recorded != "" && (reply.Reasoning != c.recorded || len(reply.Notes) != 1) {
			t.Errorf("%+v is recorded as %q, with the notes %q", c, reply.Reasoning, reply.Notes)
		}
	}
}

func TestTheDefaultsSetNoReasoningAndLeaveRoomForIt(t *testing.T) {
	for name, sent := range map[string]string{
		"openai:m":                    "",
		"openrouter:m":                "",
		"compat:m":                    "",
		"gemini:m":                    "",
		"anthropic:claude-opus-5":     `"max_tokens":32000`,
		"anthropic:claude-3-5-sonnet": `"max_tokens":8192`,
		"ollama:m":                    `"num_ctx":32768`,
	} {
		r := request
		r.Reasoning = model.DefaultReasoning
		body, _ := bodyOf(t, name, model.Extras{}, r)
		checkBody(t, name, body, strings.Fields(sent), strings.Fields("think reasoning effort num_predict maxOutput"))
	}
}

func TestTheTraceIsKeptApartFromTheAnswer(t *testing.T) {
	const counted = `"usage":{"prompt_tokens":10,"completion_tokens":7,"completion_tokens_details":{"reasoning_tokens":5}}`
	for _, c := range []struct {
		name     string
		extras   model.Extras
		tokens   int
		response string
	}{
		{name: "openrouter:m", tokens: 5,
			response: `{"choices":[{"message":{"content":"hello","reasoning":"hm"}}],` + counted + `}`},
		{name: "compat:llama", tokens: 5,
			response: `{"choices":[{"message":{"content":"hello","reasoning_content":"hm"}}],` + counted + `}`},
		{name: "compat:grok", tokens: 5, response: `{"choices":[{"message":{"content":"hello","reasoning":"hm"}}],
			"usage":{"prompt_tokens":10,"completion_tokens":2,"total_tokens":17,
				"completion_tokens_details":{"reasoning_tokens":5}}}`},
		{name: "openai:m", extras: viaResponses, tokens: 5, response: `{"status":"completed","output":[
				{"type":"reasoning","summary":[{"type":"summary_text","text":"hm"}]},
				{"type":"message","content":[{"type":"output_text","text":"hello"}]}],
			"usage":{"input_tokens":10,"output_tokens":7,"output_tokens_details":{"reasoning_tokens":5}}}`},
		{name: "anthropic:m", tokens: 5, response: `{"content":[
				{"type":"thinking","thinking":"hm","signature":"c2ln"},{"type":"text","text":"hello"}],
			"usage":{"input_tokens":10,"output_tokens":7,"output_tokens_details":{"thinking_tokens":5}}}`},
		{name: "gemini:m", tokens: 5, response: `{"candidates":[{"finishReason":"STOP","content":{"parts":[
				{"text":"hm","thought":true},{"text":"hello"},{"thoughtSignature":"c2ln"}]}}],
			"usageMetadata":{"promptTokenCount":10,"candidatesTokenCount":2,"thoughtsTokenCount":5}}`},
		{name: "ollama:m", response: `{"message":{"content":"hello","thinking":"hm"},"prompt_eval_count":10,"eval_count":7}`},
	} {
		connection := replying(t, c.response)
		connection.Extras = c.extras
		reply, err := ask(t.Context(), c.name, connection)
		if err != nil || !isHello(reply) || reply.Thinking != "hm" || reply.ThinkingTokens != c.tokens {
			t.Errorf("%s: %+v, %v", c.name, reply, err)
		}
	}
}

func TestThinkingThatWasTurnedOffIsNoted(t *testing.T) {
	m := connected(t, "compat:m", replying(t, `{"choices":[{"message":{"content":"<think>hm</think>hello"}}]}`))
	reply, err := m.Ask(t.Context(), model.Request{Reasoning: model.NoReasoning})
	noted := slices.Contains(reply.Notes, "the model thought although reasoning was off")
	if err != nil || reply.Thinking != "hm" || !noted {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestGeminiGivesItsVersionAndIsWarnedOfLoops(t *testing.T) {
	const response = `{"modelVersion":"gemini-3-pro-001","candidates":[{"finishReason":"MAX_TOKENS"}]}`
	reply, err := ask(t.Context(), "gemini:gemini-3-pro", replying(t, response))
	if err != nil || reply.Version != "gemini-3-pro-001" || !strings.Contains(fmt.Sprint(reply.Notes), "may loop") {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestForecastsKnowEachModelsImagesAndThinking(t *testing.T) {
	for _, c := range []struct {
		name, detail string
		tokens       int
		thinks       bool
	}{
		{"gemini:gemini-3-pro", "", 1120, true},
		{"gemini:gemini-3-pro", "low", 280, true},
		{"gemini:gemini-2.0-flash", "", 258, false},
		{"openai:gpt-4o", "", 255, false},
		{"openrouter:openai/gpt-4o-mini", "", 8500, false},
	} {
		f := model.Extras{ImageDetail: c.detail}.Foresee(c.name, model.Request{Prompt: task.Prompt{{Image: []byte("PNG")}}})
		if f.Input != c.tokens || f.MostInput < f.Input || (f.Thinking > 0) != c.thinks {
			t.Errorf("%+v: %+v", c, f)
		}
	}
}
