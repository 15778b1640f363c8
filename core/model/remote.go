package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const maxResponse = 16 << 20

// protocol is a provider's wire format.
type protocol interface {
	ask(ctx context.Context, r Request) (Reply, error)
	list(ctx context.Context) ([]string, error)
}

// remote adds to a protocol what all providers share: the time limit, plain
// messages, and keeping the key out of them.
type remote struct {
	protocol protocol
	Connection
}

func connect(p Provider, name string, c Connection) (*remote, error) {
	s, known := services[p]
	if !known {
		return nil, fmt.Errorf("unknown provider %q: use gemini, openrouter, openai, compat or baseline", p)
	}
	c.BaseURL, c.Key = strings.TrimRight(cmp.Or(c.BaseURL, p.Address()), "/"), strings.TrimSpace(c.Key)
	c.Timeout = cmp.Or(c.Timeout, 2*time.Minute)
	if err := CheckURL(c.BaseURL); err != nil {
		return nil, err
	}
	if c.Key == "" && len(s.keyVariables) > 0 {
		return nil, fmt.Errorf("there is no key for %s: enter one in the model settings, or set %s", s.label, s.keyVariables[0])
	}
	if p == Gemini {
		return &remote{gemini{name, c, client("X-Goog-Api-Key", "", c.Key)}, c}, nil
	}
	return &remote{chat{p, name, c.BaseURL, client("Authorization", "Bearer ", c.Key)}, c}, nil
}

// Ask implements Model. If the model rejects the temperature, it asks again without one and says so.
func (m *remote) Ask(ctx context.Context, r Request) (Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, m.Timeout)
	defer cancel()
	reply, err := m.protocol.ask(ctx, r)
	if refusal, ok := errors.AsType[*serverError](err); ok && r.Temperature != nil && refusal.rejects("temperature") {
		r.Temperature = nil
		reply, err = m.protocol.ask(ctx, r)
		reply.Notes = append(reply.Notes, "the model rejects a temperature, so none was sent")
	}
	if err != nil {
		return Reply{}, m.explain(ctx, err)
	}
	reply.Text, reply.Temperature = m.scrub(reply.Text), r.Temperature
	return reply, nil
}

func (m *remote) list(ctx context.Context) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, min(m.Timeout, 30*time.Second))
	defer cancel()
	names, err := m.protocol.list(ctx)
	if err != nil {
		return nil, m.explain(ctx, err)
	}
	slices.Sort(names)
	return names, nil
}

func (m *remote) scrub(text string) string {
	if len(m.Key) < 8 { // a placeholder such as "none", which would match ordinary text
		return text
	}
	return strings.NewReplacer(m.Key, "[key]", url.QueryEscape(m.Key), "[key]").Replace(text)
}

// explain returns a new error, so that nothing wrapped can carry the key.
func (m *remote) explain(ctx context.Context, err error) error {
	text := "the reply from " + m.BaseURL + " cannot be read; check that it is the API's address"
	refusal, refused := errors.AsType[*serverError](err)
	network, unreachable := errors.AsType[*net.OpError](err)
	transport, broken := errors.AsType[*url.Error](err)
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return context.Canceled
	case ctx.Err() != nil:
		text = "the server did not answer in time"
	case refused:
		text = refusal.Error()
	case unreachable:
		text = fmt.Sprintf("cannot reach %s (%v)", m.BaseURL, network.Err)
	case broken:
		text = fmt.Sprintf("the connection to %s failed (%v)", m.BaseURL, transport.Err)
	}
	return fmt.Errorf("%.400s", m.scrub(text))
}

// serverError is a failure that the server itself reports.
type serverError struct {
	status  int
	message string
}

func (e *serverError) rejects(what string) bool {
	return e.status/100 == 4 && e.status != http.StatusTooManyRequests && strings.Contains(strings.ToLower(e.message), what)
}

func (e *serverError) Error() string {
	cause := "the server refused the request"
	switch {
	case e.status == http.StatusUnauthorized || e.rejects("api key"):
		return fmt.Sprintf("the server did not accept the key (HTTP %d)", e.status) // its own words may quote part of the key
	case e.status == http.StatusPaymentRequired || strings.Contains(e.message, "insufficient_quota"):
		cause = "the account has no credit"
	case e.status == http.StatusNotFound:
		cause = "the server does not know this model or address"
	case e.status == http.StatusTooManyRequests:
		cause = "the server asks for fewer requests; try again shortly"
	case e.status/100 == 3:
		cause = "the server has moved; correct its address"
	case e.status/100 != 4:
		cause = "the server failed"
	}
	return strings.TrimSuffix(fmt.Sprintf("%s (HTTP %d): %s", cause, e.status, e.message), ": ")
}

// wireError is the "error" of a response: an object, or just a string.
type wireError struct {
	Message, Type string
	Code          json.RawMessage
}

func (w *wireError) UnmarshalJSON(data []byte) error {
	type fields wireError
	if json.Unmarshal(data, &w.Message) == nil {
		return nil
	}
	return json.Unmarshal(data, (*fields)(w))
}

// at returns the error, under its own code if that is an HTTP status.
func (w *wireError) at(status int) *serverError {
	var code int
	if json.Unmarshal(w.Code, &code) == nil && code >= 400 && code < 600 {
		status = code
	}
	if w.Type == "insufficient_quota" {
		return &serverError{status, w.Type + ", " + w.Message}
	}
	return &serverError{status, w.Message}
}

// keyed sends the key in a header, and turns every status but 200 into a
// serverError. That also stops redirects, which would take the key elsewhere,
// and an SDK's own retries.
type keyed struct{ header, prefix, key string }

func client(header, prefix, key string) *http.Client {
	return &http.Client{Transport: keyed{header, prefix, key}}
}

func (k keyed) RoundTrip(r *http.Request) (*http.Response, error) {
	if r = r.Clone(r.Context()); k.key != "" {
		r.Header.Set(k.header, k.prefix+k.key)
	}
	response, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	if response.Body = http.MaxBytesReader(nil, response.Body, maxResponse); response.StatusCode == http.StatusOK {
		return response, nil
	}
	defer response.Body.Close()
	var body struct {
		Error   wireError
		Message string
	}
	data, _ := io.ReadAll(response.Body) // the status is worth reporting even without a body
	_ = json.Unmarshal(data, &body)
	body.Error.Message = cmp.Or(body.Error.Message, body.Message)
	return nil, body.Error.at(response.StatusCode)
}
