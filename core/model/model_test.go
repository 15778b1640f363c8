package model_test

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

const key = "secret-key-0123456789"

var request = model.Request{
	Prompt:      task.Prompt{{Text: "place it"}, {Image: []byte("PNG bytes")}},
	Temperature: new(0.0),
}

// serve starts a server whose handler is given the request's body, without white space.
func serve(t *testing.T, handle func(w http.ResponseWriter, r *http.Request, body string)) model.Connection {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if strings.Contains(r.URL.String(), key) {
			t.Error("the key is in the URL")
		}
		handle(w, r, strings.Join(strings.Fields(string(body)), ""))
	}))
	t.Cleanup(server.Close)
	return model.Connection{BaseURL: server.URL, Key: key}
}

// replying starts a server that gives every request the same response.
func replying(t *testing.T, response string) model.Connection {
	return serve(t, func(w http.ResponseWriter, _ *http.Request, _ string) { fmt.Fprint(w, response) })
}

// checkBody fails unless a request's body holds all that should be sent and none of the rest.
func checkBody(t *testing.T, name, body string, sent, unsent []string) {
	for _, part := range sent {
		if !strings.Contains(body, part) {
			t.Errorf("%s was not sent %s: %s", name, part, body)
		}
	}
	for _, part := range unsent {
		if strings.Contains(body, part) {
			t.Errorf("%s was sent %s: %s", name, part, body)
		}
	}
}

func says(err error, words string) bool { return err != nil && strings.Contains(err.Error(), words) }

func ask(ctx context.Context, name string, c model.Connection) (model.Reply, error) {
	m, err := model.New(name, c)
	if err != nil {
		return model.Reply{}, err
	}
	return m.Ask(ctx, request)
}

// isHello reports whether a reply is the one that the tests' servers give.
func isHello(r model.Reply) bool {
	return r.Text == "hello" && r.InputTokens == 10 && r.OutputTokens == 7 && r.Stopped == ""
}

func TestWireFormats(t *testing.T) {
	image := base64.StdEncoding.EncodeToString([]byte("PNG bytes"))
	for name, c := range map[string]struct {
		path, header, value, response string
		sent                          []string
	}{
		"openrouter:vendor/m:free": {
			path:   "/chat/completions",
			header: "Authorization",
			value:  "Bearer " + key,
			response: `{"choices":[{"finish_reason":"stop","message":{"content":"hello","reasoning":"hm"}}],
				"usage":{"prompt_tokens":10,"completion_tokens":7}}`,
			sent: []string{
				`"model":"vendor/m:free"`, `{"type":"text","text":"placeit"}`,
				`"image_url":{"url":"data:image/png;base64,` + image, `"temperature":0`, `"enabled":false`,
			},
		},
		"gemini:m": {
			path:   "/v1beta/models/m:generateContent",
			header: "X-Goog-Api-Key",
			value:  key,
			response: `{"candidates":[{"finishReason":"STOP","content":{"parts":[{"text":"hel"},{"text":"lo"}]}}],
				"usageMetadata":
					{"promptTokenCount":10,"candidatesTokenCount":2,"totalTokenCount":17,"thoughtsTokenCount":5}}`,
			sent: []string{`{"text":"placeit"}`, `"mimeType":"image/png","data":"` + image, `"temperature":0`},
		},
	} {
		reply, err := ask(t.Context(), name, serve(t, func(w http.ResponseWriter, r *http.Request, body string) {
			if r.URL.Path != c.path || r.Header.Get(c.header) != c.value {
				t.Errorf("%s was called at %s with %v", name, r.URL, r.Header)
			}
			checkBody(t, name, body, c.sent, nil)
			fmt.Fprint(w, c.response)
		}))
		if err != nil || !isHello(reply) {
			t.Errorf("%s: %+v, %v", name, reply, err)
		}
	}
}

func TestFailuresArePlainAndHoldNoKey(t *testing.T) {
	for _, c := range []struct {
		provider   string
		status     int
		body, want string
	}{
		{"", 401, `{"error":{"message":"Incorrect API key: ` + key + `"}}`, "did not accept the key"},
		{"gemini", 400, `{"error":{"code":400,"message":"API key not valid.",
			"status":"INVALID_ARGUMENT"}}`, "did not accept the key"},
		{"", 500, `{"error":"broke on ` + key + `"}`, "the server failed (HTTP 500): broke on [key]"},
		{"", 503, `<html>busy</html>`, "the server failed (HTTP 503)"},
		{"", 404, ``, "does not know this model"},
		{"", 302, ``, "has moved"},
		{"", 429, `{"error":{"message":"slow down"}}`, "fewer requests"},
		{"openai", 429, `{"error":{"type":"insufficient_quota","code":"insufficient_quota"}}`, "no credit"},
		{"openrouter", 200, `{"error":{"code":402,"message":"pay"}}`, "no credit"},
		{"openrouter", 200, `{"choices":[{"message":{"content":"{\"pos"},
			"error":{"code":502,"message":"upstream"}}]}`, "HTTP 502"},
		{"", 200, `<html>welcome</html>`, "cannot be read"},
		{"", 200, `{}`, "cannot be read"},
		{"gemini", 200, `{"candidates":[{"content":{"parts":[{"newKind":{}}]}}]}`, "cannot be read"},
	} {
		for _, provider := range strings.Fields(cmp.Or(c.provider, "gemini openai")) {
			var calls atomic.Int32
			_, err := ask(t.Context(), provider+":m", serve(t, func(w http.ResponseWriter, _ *http.Request, _ string) {
				calls.Add(1)
				w.Header().Set("Location", "/elsewhere")
				w.WriteHeader(c.status)
				fmt.Fprint(w, c.body)
			}))
			if !says(err, c.want) || says(err, key) || calls.Load() != 1 {
				t.Errorf("%s, %d %s: %v, after %d calls", provider, c.status, c.body, err, calls.Load())
			}
		}
	}
}

func TestSilenceAndDeadServers(t *testing.T) {
	dead := httptest.NewServer(nil)
	dead.Close()
	for _, name := range []string{"gemini:m", "compat:m"} {
		silent := serve(t, func(_ http.ResponseWriter, r *http.Request, _ string) { <-r.Context().Done() })
		silent.Timeout = 50 * time.Millisecond
		if _, err := ask(t.Context(), name, silent); !says(err, "in time") {
			t.Errorf("%s, silent: %v", name, err)
		}
		if _, err := ask(t.Context(), name, model.Connection{BaseURL: dead.URL, Key: key}); !says(err, "cannot reach") {
			t.Errorf("%s, dead: %v", name, err)
		}

		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := ask(ctx, name, silent); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: %v", name, err)
		}
	}
}

func TestTheProvidersOwnSignals(t *testing.T) {
	for _, c := range []struct {
		name, body string
		want       score.Outcome
	}{
		{"openai:m", `{"choices":[{"finish_reason":"length","message":{"content":null}}]}`, score.Truncated},
		{"openai:m", `{"choices":[{"finish_reason":"stop","message":{"refusal":"No."}}]}`, score.Refused},
		{"compat:m", `{"choices":[{"finish_reason":"content_filter","message":{"content":[]}}]}`, score.Refused},
		{"gemini:m", `{"candidates":[{"finishReason":"MAX_TOKENS"}]}`, score.Truncated},
		{"gemini:m", `{"candidates":[{"finishReason":"SAFETY"}]}`, score.Refused},
		{"gemini:m", `{"candidates":[{"finishReason":8}]}`, score.Refused},
		{"gemini:m", `{"promptFeedback":{"blockReason":"SAFETY"}}`, score.Refused},
	} {
		reply, err := ask(t.Context(), c.name, replying(t, c.body))
		if err != nil || reply.Stopped != c.want {
			t.Errorf("%s: %+v, %v", c.body, reply, err)
		}
	}
}

func TestARejectedTemperatureIsDroppedAndNoted(t *testing.T) {
	reply, err := ask(t.Context(), "openai:m", serve(t, func(w http.ResponseWriter, _ *http.Request, body string) {
		if strings.Contains(body, "temperature") {
			http.Error(w, `{"error":{"message":"Unsupported value: 'temperature'"}}`, http.StatusBadRequest)
			return
		}
		fmt.Fprint(w, `{"choices":[{"message":{"content":"ok"}}]}`)
	}))
	if err != nil || reply.Temperature != nil || len(reply.Notes) != 1 {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestListOffersModelsThatCanAnswer(t *testing.T) {
	for provider, body := range map[model.Provider]string{
		model.Gemini: `{"models":[
			{"name":"models/b","supportedGenerationMethods":["generateContent"]},
			{"name":"models/e","supportedGenerationMethods":["embedContent"]}]}`,
		model.OpenRouter: `{"data":[
			{"id":"t","architecture":{"input_modalities":["text"]}},
			{"id":"b","architecture":{"input_modalities":["text","image"]}}]}`,
	} {
		names, err := model.List(t.Context(), provider, replying(t, body))
		if err != nil || !slices.Equal(names, []string{"b"}) {
			t.Errorf("%s: %v, %v", provider, names, err)
		}
	}
}

func TestTestingOpenRouterChecksTheKey(t *testing.T) {
	connection := serve(t, func(w http.ResponseWriter, r *http.Request, _ string) {
		if r.URL.Path != "/models" { // which needs no key there
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, `{"data":[]}`)
	})
	_, err := model.List(t.Context(), model.OpenRouter, connection)
	if !says(err, "did not accept the key") {
		t.Errorf("got %v", err)
	}
}

func TestAnAddressWithASecretIsRefused(t *testing.T) {
	for _, address := range []string{"http://me:" + key + "@localhost/v1", "http://localhost/v1?key=" + key, key} {
		if err := model.CheckURL(address); err == nil || strings.Contains(err.Error(), key) {
			t.Errorf("%s: %v", address, err)
		}
	}
}
