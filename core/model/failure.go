package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Failure is a call that gave no reply.
type Failure struct {
	// Fatal is set if every further call would fail too: the key, the billing or the model's name is wrong.
	Fatal bool

	text    string
	passing bool
	delay   *time.Duration
}

func (f *Failure) Error() string { return f.text }

// longestDelay is the longest that we wait when a server says to. A daily quota asks for hours.
const longestDelay = 10 * time.Minute

func (m *remote) scrub(text string) string {
	if len(m.Key) < 8 { // a placeholder such as "none", which would match ordinary text
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, m.Key, "[key]"), url.QueryEscape(m.Key), "[key]")
}

// explain returns a new error, so that nothing wrapped can carry the key.
func (m *remote) explain(ctx context.Context, err error) error {
	f := &Failure{text: "the reply from " + m.BaseURL + " cannot be read; check that it is the API's address", passing: true}
	ours, worded := errors.AsType[*Failure](err)
	refusal, refused := errors.AsType[*serverError](err)
	network, unreachable := errors.AsType[*net.OpError](err)
	transport, broken := errors.AsType[*url.Error](err)
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return context.Canceled
	case ctx.Err() != nil:
		f.text = "the server did not answer in time"
	case worded:
		f = ours
	case refused:
		f = refusal.failure(m.service)
	case unreachable:
		f.text = fmt.Sprintf("cannot reach %s (%v)", m.BaseURL, network.Err)
	case broken:
		f.text = fmt.Sprintf("the connection to %s failed (%v)", m.BaseURL, transport.Err)
	}
	f.text = fmt.Sprintf("%.400s", m.scrub(f.text))
	return f
}

// serverError is a failure that the server itself reports.
type serverError struct {
	status  int
	message string
	delay   *time.Duration
}

func (e *serverError) Error() string { return e.message }

// rejects reports whether the request itself is refused, in words that include these.
func (e *serverError) rejects(what string) bool {
	return e.status/100 == 4 && e.status != http.StatusTooManyRequests && strings.Contains(strings.ToLower(e.message), what)
}

// unpaid knows how each provider tells of an empty account. A delay means that it is only a rate.
func (e *serverError) unpaid(s service) bool {
	return strings.Contains(e.message, "insufficient_quota") || e.rejects("credit balance") || e.rejects("usage limits") ||
		e.delay == nil && (e.status == http.StatusPaymentRequired || s.rateLimitsNameDelay && e.status == http.StatusTooManyRequests)
}

func (e *serverError) failure(s service) *Failure {
	f, cause := &Failure{delay: e.delay}, "the server refused the request"
	switch {
	case e.status == http.StatusUnauthorized || e.rejects("api key"): // its own words may quote part of the key
		return &Failure{Fatal: true, text: fmt.Sprintf("the server did not accept the key (HTTP %d)", e.status)}
	case e.unpaid(s):
		cause, f.Fatal = "the account has no credit", true
	case e.status == http.StatusForbidden:
		f.Fatal = !e.rejects("flagged") && !e.rejects("moderation") // those are about one input
	case e.status == http.StatusNotFound:
		cause, f.Fatal = "the server does not know this model or address", true
	case e.status/100 == 3:
		cause, f.Fatal = "the server has moved; correct its address", true
	case slices.Contains([]int{http.StatusTooManyRequests, http.StatusPaymentRequired, http.StatusRequestTimeout}, e.status):
		cause, f.passing = "the server asks for fewer requests; try again shortly", true
	case e.status/100 != 4:
		cause, f.passing = "the server failed", true
	}
	if f.passing && e.delay != nil && *e.delay > longestDelay {
		cause, f.passing, f.Fatal = "the server asks for a pause of "+e.delay.Round(time.Minute).String(), false, true
	}
	f.text = strings.TrimSuffix(fmt.Sprintf("%s (HTTP %d): %s", cause, e.status, e.message), ": ")
	return f
}

// wireError is the "error" of a response: an object, or just a string.
type wireError struct {
	Message, Type string
	Code          json.RawMessage
	Details       json.RawMessage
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
