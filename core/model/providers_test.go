package model_test

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// full has every optional setting, and an example's worth of preamble.
func full() model.Request {
	item := task.Item{Task: task.SinglePos, Truth: []tangram.Piece{{Kind: tangram.Square, Size: 1}}}
	return model.Request{
		Prompt:         task.Prompt{{Text: "rules", EndsPreamble: true}, {Image: []byte("\xff\xd8")}, {Text: "go"}},
		Question:       item.Blind(),
		Temperature:    new(0.5),
		TopP:           new(0.25),
		TopK:           2,
		MaxTokens:      99,
		Structured:     true,
		SharedPreamble: true,
	}
}

func mustAsk(t *testing.T, name string, c model.Connection) (model.Reply, error) {
	m, err := model.New(name, c)
	if err != nil {
		t.Fatal(err)
	}
	return m.Ask(t.Context(), full())
}

const hello = `{"choices":[{"message":{"content":"hello"}}],"usage":{"prompt_tokens":10,"completion_tokens":7}}`

func TestEachProvidersFacts(t *testing.T) {
	prompt := task.Prompt{{Text: "nine long"}, {Image: []byte("PNG")}}
	var order []model.Provider
	for _, c := range []struct {
		provider            model.Provider
		concurrency, tokens int
	}{
		{"gemini", 4, 3 + 258},
		{"openrouter", 4, 3 + 400},
		{"openai", 4, 3 + 255},
		{"anthropic", 4, 3 + 350},
		{"ollama", 1, 3 + 400},
		{"compat", 4, 3 + 400},
	} {
		order = append(order, c.provider)
		if got := c.provider.Concurrency(); got != c.concurrency {
			t.Errorf("%s takes %d calls at once, want %d", c.provider, got, c.concurrency)
		}
		if got := model.Tokens(c.provider, prompt); got != c.tokens {
			t.Errorf("%s counts %d tokens, want %d", c.provider, got, c.tokens)
		}
	}

	if got := model.Providers(); !slices.Equal(got, order) {
		t.Errorf("the providers are %v, want %v", got, order)
	}
}

func TestTheEnvironmentMovesAProvider(t *testing.T) {
	const local = "http://localhost:8080/v1"
	for _, c := range []struct {
		provider                 model.Provider
		variable, value, address string
		moved                    bool
	}{
		{model.OpenAI, "OPENAI_BASE_URL", "", "https://api.openai.com/v1", false},
		{model.OpenAI, "OPENAI_BASE_URL", local, local, true},
		{model.OpenAI, "OPENAI_BASE_URL", "https://api.example.test/v1", "https://api.example.test/v1", false},
		{model.Anthropic, "ANTHROPIC_BASE_URL", local, local, true},
		{model.Ollama, "OLLAMA_BASE_URL", local, "http://localhost:11434", false},
		{model.Baseline, "BASELINE_BASE_URL", local, "", false},
	} {
		t.Setenv(c.variable, c.value)
		if c.provider.Address() != c.address || c.provider.Moved() != c.moved {
			t.Errorf("%+v: the address is %q, and moved is %v", c, c.provider.Address(), c.provider.Moved())
		}
	}
}

func TestAnUnknownNameIsToldTheKnownOnes(t *testing.T) {
	for name, want := range map[string]string{
		"x:m":        `unknown provider "x": use gemini, openrouter, openai, anthropic, ollama, compat or baseline`,
		"baseline:x": `unknown baseline "x": use centre, random, constant, blind, moments or solver`,
	} {
		if _, err := model.New(name, model.Connection{}); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

func TestEachProviderIsSentWhatItTakes(t *testing.T) {
	for name, c := range map[string]struct {
		path, response, sent, unsent string
		notes                        int
	}{
		"openai:m": {
			path:     "/chat/completions",
			response: hello,
			sent:     `"max_completion_tokens":99 "top_p":0.25 "strict":true "pos":{"type":"array" image/jpeg`,
			unsent:   `top_k "max_tokens"`,
			notes:    1, // about top_k
		},
		"compat:m": {
			path:     "/chat/completions",
			response: hello,
			sent:     `"max_tokens":99 "top_k":2 "maxItems":2`,
			unsent:   `provider plugins`,
		},
		"openrouter:m": {
			path:     "/chat/completions",
			response: hello,
			sent:     `"require_parameters":true,"only":["host"]`,
			unsent:   `max_completion maxItems`,
		},
		"anthropic:m": {
			path: "/v1/messages",
			response: `{"content":[{"type":"thinking"},{"type":"text","text":"hello"}],"stop_reason":"end_turn",
				"usage":
					{"input_tokens":1,"cache_read_input_tokens":6,"cache_creation_input_tokens":3,"output_tokens":7}}`,
			sent: `"max_tokens":99 "text":"rules","cache_control" "media_type":"image/jpeg"
				"output_config":{"format":{"type":"json_schema"`,
			unsent: `maxItems`,
		},
		"ollama:m": {
			path:     "/api/chat",
			response: `{"message":{"content":"hello"},"done_reason":"stop","prompt_eval_count":10,"eval_count":7}`,
			sent: `"num_ctx":8192 "num_predict":99 "top_k":2 "truncate":false "stream":false
				"content":"go","images":["/9g="] "format":{`,
			unsent: `max_tokens`,
		},
		"gemini:m": {
			path: "/v1beta/models/m:generateContent",
			response: `{"candidates":[{"content":{"parts":[{"text":"hello"}]}}],
				"usageMetadata":{"promptTokenCount":10,"totalTokenCount":17}}`,
			sent:   `"topK":2 "maxOutputTokens":99 "responseSchema"`,
			unsent: `additionalProperties`,
		},
	} {
		connection := serve(t, func(w http.ResponseWriter, r *http.Request, body string) {
			if r.URL.Path != c.path {
				t.Errorf("%s was called at %s", name, r.URL)
			}
			if name == "anthropic:m" && (r.Header.Get("X-Api-Key") != key || r.Header.Get("Anthropic-Version") == "") {
				t.Errorf("the headers are %v", r.Header)
			}
			checkBody(t, name, body, strings.Fields(c.sent), strings.Fields(c.unsent))
			fmt.Fprint(w, c.response)
		})
		connection.Upstream = "host"

		reply, err := mustAsk(t, name, connection)
		if err != nil || !isHello(reply) || !reply.Structured || len(reply.Notes) != c.notes {
			t.Errorf("%s: %+v, %v", name, reply, err)
		}
	}
}

func TestWhichFailuresAreTriedAgain(t *testing.T) {
	type treatment struct {
		calls int32
		fatal bool
	}
	again := treatment{calls: 3}
	once := treatment{calls: 1}
	fatal := treatment{calls: 1, fatal: true}

	for _, c := range []struct {
		provider         string
		status           int
		retryAfter, body string
		want             treatment
	}{
		{"compat", 500, "", "", again},
		{"compat", 429, "0", "", again},
		{"compat", 429, "86400", "", fatal},
		{"compat", 400, "", `{"message":"At most 5 images"}`, once},
		{"compat", 401, "", "", fatal},
		{"compat", 404, "", "", fatal},
		{"openai", 429, "", `{"error":{"code":"insufficient_quota"}}`, fatal},
		{"openrouter", 402, "", "", fatal},
		{"openrouter", 402, "0", "", again},
		{"openrouter", 200, "", `{"error":{"code":502}}`, again},
		{"openrouter", 403, "", `{"error":{"message":"input was flagged"}}`, once},
		{"anthropic", 529, "", "", again},
		{"anthropic", 429, "0", "", again},
		{"anthropic", 429, "", "", fatal},
		{"anthropic", 400, "", `{"error":{"message":"Your credit balance is too low"}}`, fatal},
		{"gemini", 429, "", `{"error":{"code":429,"details":[{"retryDelay":"0s"}]}}`, again},
		{"gemini", 429, "", `{"error":{"code":429,"details":[{"retryDelay":"7200s"}]}}`, fatal},
		{"ollama", 200, "", `{"message":{"content":"x"},"prompt_eval_count":8192}`, once},
	} {
		var calls atomic.Int32
		connection := serve(t, func(w http.ResponseWriter, _ *http.Request, _ string) {
			calls.Add(1)
			w.Header().Set("Retry-After", c.retryAfter)
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		})
		connection.Retries = 2
		connection.Backoff = time.Millisecond

		_, err := mustAsk(t, c.provider+":m", connection)
		failure, ok := errors.AsType[*model.Failure](err)
		if !ok || failure.Fatal != c.want.fatal || calls.Load() != c.want.calls {
			t.Errorf("%+v: %v after %d calls", c, err, calls.Load())
		}
	}
}

func TestTheServersDelayIsWaitedFor(t *testing.T) {
	var times []time.Time
	connection := serve(t, func(w http.ResponseWriter, _ *http.Request, _ string) {
		times = append(times, time.Now())
		if len(times) == 1 {
			w.Header().Set("Retry-After", "0.2")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		fmt.Fprint(w, hello)
	})
	connection.Retries = 1
	connection.Backoff = time.Nanosecond

	if _, err := mustAsk(t, "compat:m", connection); err != nil || times[1].Sub(times[0]) < 200*time.Millisecond {
		t.Errorf("%v, after %v", err, times)
	}
}

func TestARejectedSettingCostsOneCallAndIsTold(t *testing.T) {
	calls := 0
	m, _ := model.New("compat:m", serve(t, func(w http.ResponseWriter, _ *http.Request, body string) {
		calls++
		for _, setting := range []string{"response_format", "top_p"} {
			if strings.Contains(body, setting) {
				http.Error(w, `{"error":"unsupported: `+setting+`"}`, http.StatusBadRequest)
				return
			}
		}
		fmt.Fprint(w, hello)
	}))

	for _, want := range []int{3, 4} {
		reply, err := m.Ask(t.Context(), full())
		if err != nil || calls != want {
			t.Errorf("%v, after %d calls, want %d", err, calls, want)
		}
		if len(reply.Notes) != 2 || reply.TopP != nil || reply.Structured || reply.TopK != 2 {
			t.Errorf("got %+v", reply)
		}
	}
}

func TestProvidersOwnSignalsAndPrices(t *testing.T) {
	for _, c := range []struct {
		name, body string
		want       score.Outcome
	}{
		{"anthropic:m", `{"content":[],"stop_reason":"refusal"}`, score.Refused},
		{"anthropic:m", `{"content":[],"stop_reason":"model_context_window_exceeded"}`, score.Truncated},
		{"ollama:m", `{"message":{},"done_reason":"length"}`, score.Truncated},
	} {
		reply, err := mustAsk(t, c.name, replying(t, c.body))
		if err != nil || reply.Stopped != c.want {
			t.Errorf("%s: %+v, %v", c.body, reply, err)
		}
	}

	m, _ := model.New("openrouter:m", serve(t, func(w http.ResponseWriter, _ *http.Request, _ string) {
		fmt.Fprint(w, `{"data":[{"id":"m","pricing":{"prompt":"0.000002","completion":"0.00001"}}]}`)
	}))
	if price := model.ListedPrice(t.Context(), m); price == nil || math.Abs(price.Of(1000, 100)-0.003) > 1e-12 {
		t.Errorf("the price is %v", price)
	}
}
