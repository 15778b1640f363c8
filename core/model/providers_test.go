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
		Prompt: task.Prompt{{Text: "rules", EndsPreamble: true}, {Image: []byte("\xff\xd8")}, {Text: "go"}}, Question: item.Blind(),
		Temperature: new(0.5), TopP: new(0.25), TopK: 2, MaxTokens: 99, Structured: true, SharedPreamble: true,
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

func TestEachProviderIsSentWhatItTakes(t *testing.T) {
	for name, c := range map[string]struct{ path, response, sent, unsent string }{
		"openai:m":     {"/chat/completions", hello, `"max_completion_tokens":99 "top_p":0.25 "strict":true "pos":{"type":"array" image/jpeg`, `top_k "max_tokens"`},
		"compat:m":     {"/chat/completions", hello, `"max_tokens":99 "top_k":2 "maxItems":2`, `provider plugins`},
		"openrouter:m": {"/chat/completions", hello, `"require_parameters":true,"only":["host"]`, `max_completion`},
		"anthropic:m": {
			"/v1/messages", `{"content":[{"type":"thinking"},{"type":"text","text":"hello"}],"stop_reason":"end_turn","usage":{"input_tokens":1,"cache_read_input_tokens":6,"cache_creation_input_tokens":3,"output_tokens":7}}`,
			`"max_tokens":99 "text":"rules","cache_control" "media_type":"image/jpeg" "output_config":{"format":{"type":"json_schema"`, `maxItems`,
		},
		"ollama:m": {
			"/api/chat", `{"message":{"content":"hello"},"done_reason":"stop","prompt_eval_count":10,"eval_count":7}`,
			`"num_ctx":8192 "num_predict":99 "top_k":2 "truncate":false "stream":false "content":"go","images":["/9g="] "format":{`, `max_tokens`,
		},
		"gemini:m": {
			"/v1beta/models/m:generateContent", `{"candidates":[{"content":{"parts":[{"text":"hello"}]}}],"usageMetadata":{"promptTokenCount":10,"totalTokenCount":17}}`,
			`"topK":2 "maxOutputTokens":99 "responseSchema"`, `additionalProperties`,
		},
	} {
		connection := serve(t, func(w http.ResponseWriter, r *http.Request, body string) {
			has := func(part string) bool { return strings.Contains(body, part) }
			if r.URL.Path != c.path || slices.ContainsFunc(strings.Fields(c.unsent), has) || slices.ContainsFunc(strings.Fields(c.sent), func(s string) bool { return !has(s) }) {
				t.Errorf("%s sent %s %s", name, r.URL, body)
			}
			if name == "anthropic:m" && (r.Header.Get("X-Api-Key") != key || r.Header.Get("Anthropic-Version") == "") {
				t.Errorf("the headers are %v", r.Header)
			}
			fmt.Fprint(w, c.response)
		})
		connection.Upstream = "host"
		if reply, err := mustAsk(t, name, connection); err != nil || reply.Text != "hello" || reply.InputTokens != 10 || reply.OutputTokens != 7 || !reply.Structured || (name == "openai:m") != (len(reply.Notes) == 1) {
			t.Errorf("%s: %+v, %v", name, reply, err)
		}
	}
}

func TestWhichFailuresAreTriedAgain(t *testing.T) {
	const again, once, fatal = "again", "once", "fatal"
	for _, c := range []struct {
		provider         string
		status           int
		retryAfter, body string
		want             string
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
		connection.Retries, connection.Backoff = 2, time.Millisecond
		_, err := mustAsk(t, c.provider+":m", connection)
		if failure, ok := errors.AsType[*model.Failure](err); !ok || failure.Fatal != (c.want == fatal) || calls.Load() != map[string]int32{again: 3, once: 1, fatal: 1}[c.want] {
			t.Errorf("%+v: %v after %d calls", c, err, calls.Load())
		}
	}
}

func TestTheServersDelayIsWaitedFor(t *testing.T) {
	var times []time.Time
	connection := serve(t, func(w http.ResponseWriter, _ *http.Request, _ string) {
		if times = append(times, time.Now()); len(times) == 1 {
			w.Header().Set("Retry-After", "0.2")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		fmt.Fprint(w, hello)
	})
	connection.Retries, connection.Backoff = 1, time.Nanosecond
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
		if reply, err := m.Ask(t.Context(), full()); err != nil || calls != want || len(reply.Notes) != 2 || reply.TopP != nil || reply.Structured || reply.TopK != 2 {
			t.Errorf("%+v, %v, after %d calls", reply, err, calls)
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
		if reply, err := mustAsk(t, c.name, serve(t, func(w http.ResponseWriter, _ *http.Request, _ string) { fmt.Fprint(w, c.body) })); err != nil || reply.Stopped != c.want {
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

func TestTheConstantIsTheBestOnItsTraining(t *testing.T) {
	var training []task.Item
	for _, size := range []float64{1, 2.4, 2.5, 2.6, 2.5} {
		training = append(training, task.Item{Task: task.SingleSize, Truth: []tangram.Piece{{Kind: tangram.Square, Size: size}}})
	}
	reply, err := model.Constant(training).Ask(t.Context(), model.Request{Question: training[0].Blind()})
	if answer := training[0].Read(reply.Text); err != nil || answer.Pieces[0].Size != 2.5 {
		t.Errorf("got %s, %v", reply.Text, err)
	}
}
