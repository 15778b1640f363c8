package model_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"tangram-workbench/core/model"
	"tangram-workbench/core/task"
)

func TestAModelsOwnSettingsReachEachService(t *testing.T) {
	const chat = `"messages":[{"role":"system","content":"Look."} "detail":"low"`
	for _, c := range []struct {
		name   string
		extras model.Extras
		sent   string
	}{
		{"openai:m", model.Extras{ImageDetail: "low"}, chat},
		{"openai:m", model.Extras{ImageDetail: "low", API: model.ResponsesAPI}, `"instructions":"Look." "detail":"low"`},
		{"compat:m", model.Extras{ImageDetail: "low", MaxCompletionTokens: true}, chat + ` "max_completion_tokens":99`},
		{"openrouter:m", model.Extras{Body: `{"provider":{"zdr":true}}`}, `"require_parameters":true,"zdr":true`},
		{"anthropic:m", model.Extras{Body: `{"service_tier":"auto"}`}, `"system":"Look." "service_tier":"auto"`},
		{"ollama:m", model.Extras{Body: `{"options":{"seed":7}}`}, `"content":"Look." "num_predict":99,"seed":7`},
		{
			"gemini:m", model.Extras{ImageDetail: "low", Body: `{"generationConfig":{"seed":7}}`},
			`"systemInstruction":{"parts":[{"text":"Look."}] "MEDIA_RESOLUTION_LOW" "seed":7 "maxOutputTokens":99`,
		},
	} {
		c.extras.System = "Look."
		body, _ := bodyOf(t, c.name, c.extras, full())
		checkBody(t, c.name, body, strings.Fields(c.sent), nil)
	}
}

func TestRoutes(t *testing.T) {
	for _, c := range []struct {
		extras              model.Extras
		address, keysHeader string
	}{
		{viaResponses, "/responses", "Authorization"},
		{model.Extras{APIVersion: "2024-10-21"}, "/chat/completions?api-version=2024-10-21", "Api-Key"},
		{model.Extras{APIVersion: "preview", API: model.ResponsesAPI}, "/responses?api-version=preview", "Api-Key"},
	} {
		connection := serve(t, func(w http.ResponseWriter, r *http.Request, _ string) {
			inOneHeader := strings.Count(fmt.Sprint(r.Header), key) == 1
			if r.URL.String() != c.address || !strings.HasSuffix(r.Header.Get(c.keysHeader), key) || !inOneHeader {
				t.Errorf("%+v was sent to %s with %v", c.extras, r.URL, r.Header)
			}
			fmt.Fprint(w, anyHello)
		})
		connection.Extras = c.extras

		if reply, err := ask(t.Context(), "openai:m", connection); err != nil || reply.Text != "hello" {
			t.Errorf("%+v: %+v, %v", c.extras, reply, err)
		}
	}
}

func TestAHeadersSecretComesFromTheEnvironmentAndStaysOutOfErrors(t *testing.T) {
	const token = "made-up-gateway-token"
	for _, provider := range model.Providers() {
		connection := serve(t, func(w http.ResponseWriter, r *http.Request, _ string) {
			http.Error(w, `{"error":"got `+r.Header.Get("X-Gateway-Token")+`"}`, http.StatusBadRequest)
		})
		connection.Extras.Headers = `{"X-Gateway-Token":"v1 ${GATEWAY}"}`

		t.Setenv("GATEWAY", token)
		if _, err := ask(t.Context(), string(provider)+":m", connection); !says(err, "got v1 [key]") {
			t.Errorf("%s: %v", provider, err)
		}
		t.Setenv("GATEWAY", "")
		if _, err := ask(t.Context(), string(provider)+":m", connection); !says(err, "variable GATEWAY") {
			t.Errorf("%s, without the variable: %v", provider, err)
		}
	}
}

func TestSettingsThatCannotBeStoredOrSentAreRefused(t *testing.T) {
	const secret = "sk-madeup0123456789"
	for extras, want := range map[model.Extras]string{
		{Headers: `{"Authorization":"` + secret + `"}`}: "seems to hold a secret",
		{Headers: `{"X-Team":"` + secret + `"}`}:        "seems to hold a secret",
		{Headers: `{"X-Api-Key":"short"}`}:              "seems to hold a secret",
		{Body: `{"gateway":{"api_key":"short"}}`}:       "seems to hold a secret",
		{System: "Use " + secret}:                       "seems to hold a secret",
		{APIVersion: secret}:                            "api_version must",
		{Headers: `{"X-Team":"a\nb"}`}:                  "one line",
		{Body: `{"temperature":1}`}:                     "must not set temperature",
		{Body: `[1]`}:                                   "JSON object",
		{ImageDetail: "medium"}:                         "auto, low, high or original",
		{API: "chat"}:                                   "must be responses",
		{Tools: "none"}:                                 "must be text",
	} {
		if err := extras.Validate(model.Compat); !says(err, want) || says(err, secret) {
			t.Errorf("%+v: %v", extras, err)
		}
	}
}

func TestSchemasFollowTheFormAndTheExamplesOrder(t *testing.T) {
	r := full()
	body, _ := bodyOf(t, "gemini:m", model.Extras{}, r)
	checkBody(t, "gemini", body, []string{`"propertyOrdering":["type","pos"]`}, nil)

	r.Question.Terms.Form = task.CornersForm
	for _, provider := range model.Providers() {
		body, _ := bodyOf(t, string(provider)+":m", model.Extras{}, r)
		checkBody(t, string(provider), body, []string{`"required":["type","corners"]`}, []string{`"pos"`})
	}
}

func TestOpenRouterMarksSharedExamplesForClaudesCache(t *testing.T) {
	for name, marked := range map[string]bool{"openrouter:anthropic/claude": true, "openrouter:openai/gpt": false} {
		body, _ := bodyOf(t, name, model.Extras{}, full())
		if strings.Contains(body, `"text":"rules","cache_control":{"type":"ephemeral"}`) != marked {
			t.Errorf("%s was sent %s", name, body)
		}
	}
}
