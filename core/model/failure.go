package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Failure is a call that gave no reply.
type Failure struct {
	// Fatal is set if every further call would fail too: the key, the billing or the model's name is wrong.
	Fatal bool

	text string
	// transient is set if the same call may work later, and delay if the server said when.
	transient bool
	delay     *time.Duration
}

func (f *Failure) Error() string { return f.text }

// longestDelay is the longest that we wait when a server says to. A daily quota asks for hours.
const longestDelay = 10 * time.Minute

// scrub takes the key out of a text.
func (m *remote) scrub(text string) string {
	if len(m.Key) < 8 { // a placeholder such as "none", which would match ordinary text
		return text
	}
	text = strings.ReplaceAll(text, m.Key, "[key]")
	return strings.ReplaceAll(text, url.QueryEscape(m.Key), "[key]")
}

// explain returns a new error, so that nothing wrapped can carry the key.
func (m *remote) explain(ctx context.Context, err error) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return context.Canceled
	}

	f := m.failureOf(ctx, err)
	f.text = fmt.Sprintf("%.400s", m.scrub(f.text))
	return f
}

func (m *remote) failureOf(ctx context.Context, err error) *Failure {
	if ctx.Err() != nil {
		return transientFailure("the server did not answer in time")
	}
	if worded, ok := errors.AsType[*Failure](err); ok {
		return worded
	}
	if refusal, ok := errors.AsType[*serverError](err); ok {
		return refusal.failure(m.service)
	}
	if network, ok := errors.AsType[*net.OpError](err); ok {
		return transientFailure(fmt.Sprintf("cannot reach %s (%v)", m.BaseURL, network.Err))
	}
	if transport, ok := errors.AsType[*url.Error](err); ok {
		return transientFailure(fmt.Sprintf("the connection to %s failed (%v)", m.BaseURL, transport.Err))
	}
	return transientFailure("the reply from " + m.BaseURL + " cannot be read; check that it is the API's address")
}

func transientFailure(text string) *Failure { return &Failure{text: text, transient: true} }

// serverError is a failure that the server itself reports.
type serverError struct {
	status  int
	message string
	delay   *time.Duration
}

func (e *serverError) Error() string { return e.message }

// rejects reports whether the request itself is refused, in words that include these.
func (e *serverError) rejects(what string) bool {
	refused := e.status/100 == 4 && e.status != http.StatusTooManyRequests
	return refused && strings.Contains(strings.ToLower(e.message), what)
}

// unpaid knows how each provider tells of an empty account.
func (e *serverError) unpaid(s service) bool {
	if strings.Contains(e.message, "insufficient_quota") || e.rejects("credit balance") || e.rejects("usage limits") {
		return true
	}
	if e.delay != nil { // it is only a rate
		return false
	}
	return e.status == http.StatusPaymentRequired || s.rateLimitsNameDelay && e.status == http.StatusTooManyRequests
}

// outlook is what a failure means for the calls that follow.
type outlook int

const (
	thisCallFails outlook = iota
	mayPass
	allCallsFail
)

func (e *serverError) diagnose(s service) (cause string, next outlook) {
	if e.unpaid(s) {
		return "the account has no credit", allCallsFail
	}

	const refused = "the server refused the request"
	switch e.status {
	case http.StatusForbidden:
		if e.rejects("flagged") || e.rejects("moderation") { // which are about one input
			return refused, thisCallFails
		}
		return refused, allCallsFail
	case http.StatusNotFound:
		return "the server does not know this model or address", allCallsFail
	case http.StatusTooManyRequests, http.StatusPaymentRequired, http.StatusRequestTimeout:
		return "the server asks for fewer requests; try again shortly", mayPass
	}

	switch e.status / 100 {
	case 3:
		return "the server has moved; correct its address", allCallsFail
	case 4:
		return refused, thisCallFails
	default:
		return "the server failed", mayPass
	}
}

func (e *serverError) failure(s service) *Failure {
	if e.status == http.StatusUnauthorized || e.rejects("api key") { // its own words may quote part of the key
		return &Failure{Fatal: true, text: fmt.Sprintf("the server did not accept the key (HTTP %d)", e.status)}
	}

	cause, next := e.diagnose(s)
	if next == mayPass && e.delay != nil && *e.delay > longestDelay {
		cause = "the server asks for a pause of " + e.delay.Round(time.Minute).String()
		next = allCallsFail
	}

	return &Failure{
		Fatal:     next == allCallsFail,
		text:      strings.TrimSuffix(fmt.Sprintf("%s (HTTP %d): %s", cause, e.status, e.message), ": "),
		transient: next == mayPass,
		delay:     e.delay,
	}
}

// wireError is the "error" of a response: an object, or just a string.
type wireError struct {
	Message, Type string
	Code          json.RawMessage
	Details       json.RawMessage
}

func (w *wireError) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &w.Message) == nil {
		return nil
	}

	type fields wireError // without this method
	return json.Unmarshal(data, (*fields)(w))
}

// at returns the error, under its own code if that is an HTTP status.
func (w *wireError) at(status int) *serverError {
	e := &serverError{status: status, message: w.Message}
	code := strings.Trim(string(w.Code), `"`)
	if n, err := strconv.Atoi(code); err == nil && n >= 400 && n < 600 {
		e.status = n
	}
	if w.Type == "insufficient_quota" || code == "insufficient_quota" {
		e.message = "insufficient_quota, " + w.Message
	}

	var details []struct{ RetryDelay string } // Gemini's
	_ = json.Unmarshal(w.Details, &details)   // other servers put other things here
	for _, detail := range details {
		if d, err := time.ParseDuration(detail.RetryDelay); err == nil {
			e.delay = &d
		}
	}
	return e
}

// retryAfter reads the header, which is seconds or a date.
func retryAfter(h http.Header) *time.Duration {
	if seconds, err := strconv.ParseFloat(h.Get("Retry-After"), 64); err == nil && seconds >= 0 {
		return new(time.Duration(min(seconds, 1e6) * float64(time.Second)))
	}
	if at, err := http.ParseTime(h.Get("Retry-After")); err == nil {
		return new(max(0, time.Until(at)))
	}
	return nil
}
