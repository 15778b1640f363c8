package model_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
)

// charges is a meter that allows every try.
type charges []model.Charge

func (*charges) Start(context.Context) error { return nil }
func (c *charges) End(charge model.Charge)   { *c = append(*c, charge) }

// metered asks with one retry, and returns the charge of each try.
func metered(t *testing.T, name string, c model.Connection) (charges, error) {
	c.Retries = 1
	c.Backoff = time.Nanosecond

	var tries charges
	r := request
	r.Meter = &tries
	_, err := connected(t, name, c).Ask(t.Context(), r)
	return tries, err
}

func TestAServicesOwnFaultIsAFailedCallThatCounts(t *testing.T) {
	const chat = `{"choices":[{%s,"message":{"content":"{"}}],"usage":{"prompt_tokens":10}}`
	const gemini = `{"candidates":[{"finishReason":%s}],"usageMetadata":{"promptTokenCount":10}}`
	for _, c := range []struct{ name, response string }{
		{"compat:m", fmt.Sprintf(chat, `"finish_reason":"abort"`)},
		{"openrouter:m", fmt.Sprintf(chat, `"finish_reason":"stop","native_finish_reason":"MALFORMED_RESPONSE"`)},
		{"anthropic:m", `{"content":[],"stop_reason":"schema_enforcement_failed","usage":{"input_tokens":10}}`},
		{"gemini:m", fmt.Sprintf(gemini, `"OTHER"`)},
		{"gemini:m", fmt.Sprintf(gemini, `5`)},
		{"gemini:m", fmt.Sprintf(gemini, `"MALFORMED_RESPONSE"`)},
		{"ollama:m", `{"message":{"content":"{"},"done":false,"prompt_eval_count":10}`},
	} {
		tries, err := metered(t, c.name, replying(t, c.response))
		if !says(err, "failed to finish") || len(tries) != 2 || !tries[0].Failed || tries[0].Reply.InputTokens != 10 {
			t.Errorf("%s: %v, after %+v", c.response, err, tries)
		}
	}
}

func TestEachTryThatRunsOutOfTimeIsCounted(t *testing.T) {
	silent := serve(t, func(_ http.ResponseWriter, r *http.Request, _ string) { <-r.Context().Done() })
	silent.Timeout = 500 * time.Millisecond

	tries, err := metered(t, "compat:m", silent)
	if !says(err, "in time (0.5 s)") || len(tries) != 2 || !tries[0].Unknown || !tries[1].Unknown {
		t.Errorf("%v, after %+v", err, tries)
	}
}

func TestErrorsAreReadWhereEachServicePutsThem(t *testing.T) {
	const daily = `{"error":{"details":[{"violations":[{"quotaId":"RequestsPerDay"}]},{"retryDelay":"0s"}]}}`
	for _, c := range []struct {
		name, header string
		status       int
		body, want   string
		tries        int
	}{
		{"openrouter:m", "", 400, `{"error":{"message":"Provider returned error",
			"metadata":{"raw":"{\"error\":{\"message\":\"too many images\"}}"}}}`, "error: too many images", 1},
		{"gemini:m", "", 400, `[{"error":{"code":400,"message":"bad picture"}}]`, "bad picture", 1},
		{"gemini:m", "", 429, daily, "quota for the day", 1},
		{"openrouter:m", "", 429, `{"error":{"message":"limit: free-models-per-day"}}`, "quota for the day", 1},
		{"openai:m", "Retry-After-Ms=3600000", 429, "", "a pause of 1h", 1},
		{"openai:m", "X-Should-Retry=false", 500, "", "the server failed", 1},
		{"openai:m", "X-Should-Retry=true", 409, "", "refused", 2},
		{"openai:m", "", 404, `{"error":{"message":"only supported in v1/responses"}}`, "api: responses", 1},
	} {
		tries, err := metered(t, c.name, serve(t, func(w http.ResponseWriter, _ *http.Request, _ string) {
			if name, value, found := strings.Cut(c.header, "="); found {
				w.Header().Set(name, value)
			}
			http.Error(w, c.body, c.status)
		}))
		if !says(err, c.want) || len(tries) != c.tries || tries[0].Unknown {
			t.Errorf("%+v: %v, after %+v", c, err, tries)
		}
	}
}

func TestWhatIsBilledIsCounted(t *testing.T) {
	const chat = `{"choices":[{"message":{"content":"hello"}}],"usage":{%s}}`
	const upstream = `,"cost_details":{"upstream_inference_cost":20}`
	price := model.Price{Input: 1e6, Output: 2e6}
	for _, c := range []struct {
		name, response string
		cost           float64
	}{
		{"openrouter:own-key", fmt.Sprintf(chat, `"cost":1,"is_byok":true`+upstream), 21},
		{"openrouter:credit", fmt.Sprintf(chat, `"cost":20,"is_byok":false`+upstream), 20},
		{"openai:cached", fmt.Sprintf(chat, `"prompt_tokens":110,"prompt_tokens_details":{"cached_tokens":100}`), 20},
		{"anthropic:cached", `{"content":[],"usage":{"input_tokens":10,"cache_read_input_tokens":100}}`, 20},
		{"gemini:blocked", `{"candidates":[{"finishReason":"SAFETY"}],
			"usageMetadata":{"promptTokenCount":10,"totalTokenCount":15}}`, 20},
	} {
		reply, err := ask(t.Context(), c.name, replying(t, c.response))
		cost := price.OfReply(reply)
		if reply.Cost != nil {
			cost = *reply.Cost
		}
		if err != nil || math.Abs(cost-c.cost) > 1e-9 || (reply.Stopped == score.Refused) != (c.name == "gemini:blocked") {
			t.Errorf("%s costs %v: %+v, %v", c.name, cost, reply, err)
		}
	}
}

func TestOnlyTheSettingThatNoHostTakesIsDropped(t *testing.T) {
	for name, listing := range map[string]string{
		"listed":     `{"data":[{"id":"m","supported_parameters":["temperature","top_p","structured_outputs"]}]}`,
		"not listed": `{"data":[]}`,
	} {
		reply, err := mustAsk(t, "openrouter:m", serve(t, func(w http.ResponseWriter, r *http.Request, body string) {
			switch {
			case r.URL.Path == "/models":
				fmt.Fprint(w, listing)
			case strings.Contains(body, "top_k"):
				http.Error(w, `{"error":"No endpoints found that can handle the requested parameters"}`, http.StatusNotFound)
			default:
				fmt.Fprint(w, hello)
			}
		}))
		if err != nil || !slices.Equal(reply.Rejected, []string{"top_k"}) || reply.TopK != 0 || !reply.Structured {
			t.Errorf("%s: %+v, %v", name, reply, err)
		}
	}
}

func TestARefusedValueSaysNothingOfAnother(t *testing.T) {
	for refusal, fails := range map[string]bool{
		"temperature: range: 0..1":                     true,
		"'temperature' does not support 1.5 with this": false,
	} {
		m := connected(t, "compat:m", serve(t, func(w http.ResponseWriter, _ *http.Request, body string) {
			if strings.Contains(body, `"temperature":1.5`) {
				http.Error(w, `{"error":"`+refusal+`"}`, http.StatusBadRequest)
				return
			}
			fmt.Fprint(w, hello)
		}))

		hot, err := m.Ask(t.Context(), model.Request{Temperature: new(1.5)})
		if says(err, refusal) != fails || !fails && !slices.Equal(hot.Rejected, []string{"temperature"}) {
			t.Errorf("%s, at 1.5: %+v, %v", refusal, hot, err)
		}
		if cold, err := m.Ask(t.Context(), request); err != nil || cold.Temperature == nil || cold.Rejected != nil {
			t.Errorf("%s, at 0: %+v, %v", refusal, cold, err)
		}
	}
}

func TestRefusedReasoningIsRecordedAsNotSent(t *testing.T) {
	for name, refusal := range map[string]string{
		"openai:m": "Unrecognized request argument supplied: reasoning_effort",
		"ollama:m": "m does not support thinking",
		"gemini:m": "Thinking level is not supported for this model",
	} {
		m := connected(t, name, serve(t, func(w http.ResponseWriter, _ *http.Request, body string) {
			if strings.Contains(strings.ToLower(body), `"high"`) {
				http.Error(w, `{"error":"`+refusal+`"}`, http.StatusBadRequest)
				return
			}
			fmt.Fprint(w, anyHello)
		}))

		r := request
		r.Reasoning = model.HighReasoning
		reply, err := m.Ask(t.Context(), r)
		if err != nil || reply.Reasoning != "" || !slices.Equal(reply.Rejected, []string{"reasoning"}) {
			t.Errorf("%s: %+v, %v", name, reply, err)
		}
	}
}

func TestAModelWithoutToolsSaysSoOnceAndForFree(t *testing.T) {
	for _, c := range []struct {
		name    string
		status  int
		refusal string
		tools   string
		calls   int
	}{
		{"compat:m", 500, "tools param requires --jinja flag", "", 1},
		{"ollama:m", 400, "library/llava does not support tools", "", 1},
		{"openrouter:m", 404, "No endpoints found that support tool use", "", 1},
		{"gemini:m", 400, "Function calling is not enabled for this model", "", 1},
		{"compat:m", 500, "", model.TextTools, 0},
	} {
		calls := 0
		connection := serve(t, func(w http.ResponseWriter, _ *http.Request, _ string) {
			calls++
			http.Error(w, `{"error":"`+c.refusal+`"}`, c.status)
		})
		connection.Retries = 2
		connection.Extras.Tools = c.tools
		m := connected(t, c.name, connection)

		var tries charges
		for range 2 {
			_, err := m.Ask(t.Context(), model.Request{Prompt: request.Prompt, Tools: []model.Tool{{Name: "go"}}, Meter: &tries})
			if !errors.Is(err, model.ErrNoTools) {
				t.Errorf("%+v: %v", c, err)
			}
		}
		if calls != c.calls || slices.ContainsFunc(tries, func(c model.Charge) bool { return c.Unknown }) {
			t.Errorf("%+v: %d calls, charged as %+v", c, calls, tries)
		}
	}
}
