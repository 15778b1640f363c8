// Package model asks respondents that are programs: vision-language models
// behind a provider's API, and the baselines.
package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

// Model answers questions. It is safe for concurrent use.
type Model interface {
	// Ask makes one call. An error means that there is no reply, is worded for
	// the user, and never holds the key.
	Ask(ctx context.Context, r Request) (Reply, error)
}

// Request is one call.
type Request struct {
	// Prompt is what a provider is sent.
	Prompt task.Prompt
	// Question is what a baseline reads in place of the prompt's words.
	Question task.Question
	// Temperature, TopP, TopK and MaxTokens are sent only if they are set.
	Temperature, TopP *float64
	TopK, MaxTokens   int
	// Structured asks for a reply that follows the schema of the Question's pieces.
	Structured bool
	// SharedPreamble says that other calls start with the same examples, so they are worth caching.
	SharedPreamble bool
	// Seed drives the random baseline.
	Seed uint64

	// Reasoning is sent only if it is set.
	Reasoning Reasoning
	// Tools are offered to the model, and Turns follow the prompt.
	Tools []Tool
	Turns []Turn
	// Meter, if it is set, allows and counts each try.
	Meter Meter
}

// Reply is what came back.
type Reply struct {
	Text string `json:"text"`
	// Stopped is score.Truncated or score.Refused if the provider signalled that, and otherwise empty.
	Stopped score.Outcome `json:"stopped,omitempty"`
	// Version is the model that answered and Upstream its host, where the provider says so.
	Version  string `json:"version,omitempty"`
	Upstream string `json:"upstream,omitempty"`
	// Temperature, TopP, TopK and Structured are what was sent, if anything.
	Temperature  *float64 `json:"temperature,omitempty"`
	TopP         *float64 `json:"top_p,omitempty"`
	TopK         int      `json:"top_k,omitempty"`
	Structured   bool     `json:"structured,omitempty"`
	InputTokens  int      `json:"input_tokens,omitempty"`
	OutputTokens int      `json:"output_tokens,omitempty"`
	// Cost is in US dollars, where the provider gives it or the price is known.
	Cost *float64 `json:"cost,omitempty"`
	// Milliseconds is how long the call took, without failed tries and pauses.
	Milliseconds int64    `json:"ms,omitempty"`
	Notes        []string `json:"notes,omitempty"`
	// Key names the stored reply, where a run stored one. Replies with the same key came from one call.
	Key string `json:"key,omitempty"`

	// Thinking is the model's trace, or the summary of it that the service gives.
	Thinking string `json:"thinking,omitempty"`
	// ThinkingTokens are among the OutputTokens, and CachedTokens among the InputTokens.
	ThinkingTokens int `json:"thinking_tokens,omitempty"`
	CachedTokens   int `json:"cached_tokens,omitempty"`
	// Reasoning is what was sent for it, if anything.
	Reasoning Reasoning `json:"reasoning,omitempty"`
	// Rejected names the settings that were asked for and not sent, since the model refuses them. The names are an
	// experiment's keys: temperature, top_p, top_k, structured and reasoning.
	Rejected []string `json:"rejected,omitempty"`
	// Calls are the tools that the model used.
	Calls []ToolCall `json:"calls,omitempty"`
	// Carried is what the service wants back with this reply in a later turn, such as its signed thoughts.
	Carried json.RawMessage `json:"carried,omitempty"`
}

// Connection says how to reach a provider.
type Connection struct {
	// BaseURL replaces the provider's usual address. For the chat protocol it ends in /v1.
	BaseURL string
	Key     string
	// Timeout bounds each call; zero means ten minutes.
	Timeout time.Duration
	// Retries is how often a call is made again after a failure that may pass. Unless the server
	// names a delay, the first pause is up to Backoff (zero means half a second), and each is twice the last.
	Retries int
	Backoff time.Duration
	// Pace, if it is set, is waited for before each call.
	Pace func(context.Context) error
	// Upstream pins OpenRouter to one host.
	Upstream string
	// Context is Ollama's context in tokens; zero sizes it to the prompt.
	Context int
	// Extras are the model's own settings.
	Extras Extras
	// FindKey, if it is set, is called once if a server that was sent no key asks for one. It may return "".
	FindKey func() string
	// KeyAdvice is added to the error when the server does not accept the key.
	KeyAdvice string

	// header has the model's own headers as they are sent, and late the key that FindKey gave.
	header http.Header
	late   *lateKey
}

// CheckURL reports why a base URL cannot be used. One that carries a secret is
// refused, since addresses are stored and shown; the error does not repeat it.
func CheckURL(baseURL string) error {
	u, err := url.Parse(baseURL)
	switch {
	case err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https":
		return errors.New("the address must look like http://localhost:8080/v1")
	case u.User != nil || u.RawQuery != "" || u.Fragment != "":
		return errors.New("the address must not hold a password or a query; give the key separately")
	}
	return nil
}

// New returns the model with a name such as "gemini:NAME" or "baseline:centre". It contacts no server.
func New(name string, c Connection) (Model, error) {
	provider, own := Split(name)
	if provider == Baseline {
		return newBaseline(own)
	}
	if own == "" {
		return nil, fmt.Errorf("%q names no model: write it as provider:name", name)
	}
	return connect(provider, own, c)
}

// List asks a provider for the names of its models, which also tests the connection.
func List(ctx context.Context, p Provider, c Connection) ([]string, error) {
	r, err := connect(p, "", c)
	if err != nil {
		return nil, err
	}
	return r.list(ctx)
}
