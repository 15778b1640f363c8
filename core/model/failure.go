package model

import (
	"cmp"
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
	noTools   bool
}

func (f *Failure) Error() string { return f.text }

// Is lets errors.Is find ErrNoTools.
func (f *Failure) Is(target error) bool { return f.noTools && target == ErrNoTools }

func noTools() *Failure { return &Failure{text: ErrNoTools.Error(), noTools: true} }

// serviceFault is a reply that the service broke off or spoilt, which says nothing of the model.
func serviceFault(reason string) *Failure {
	return transientFailure("the server failed to finish the reply (" + reason + ")")
}

// responsesPath is in OpenAI's refusal of what only its Responses API takes.
const responsesPath = "v1/responses"

// longestDelay is the longest that we wait when a server says to. A daily quota asks for hours.
const longestDelay = 10 * time.Minute

// scrub takes the key, and the secrets of the model's headers, out of a text.
func (m *remote) scrub(text string) string {
	for _, secret := range append([]string{m.late.known()}, m.secrets...) {
		if len(secret) < 8 { // a placeholder such as "none", which would match ordinary text
			continue
		}
		text = strings.ReplaceAll(text, secret, "[key]")
		text = strings.ReplaceAll(text, url.QueryEscape(secret), "[key]")
	}
	return text
}

// explain returns a new error, so that nothing wrapped can carry the key. The limit is the context's.
func (m *remote) explain(ctx context.Context, limit time.Duration, err error) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return context.Canceled
	}

	f := m.failureOf(ctx, limit, err)
	f.text = fmt.Sprintf("%.400s", m.scrub(f.text))
	return f
}

func (m *remote) failureOf(ctx context.Context, limit time.Duration, err error) *Failure {
	if ctx.Err() != nil {
		return transientFailure(fmt.Sprintf("the server did not answer in time (%g s)", limit.Seconds()))
	}
	if worded, ok := errors.AsType[*Failure](err); ok {
		return worded
	}
	if refusal, ok := errors.AsType[*serverError](err); ok {
		return refusal.failure(m.service, m.KeyAdvice)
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
	// shouldRetry is the server's own word on that, if it gave one.
	shouldRetry *bool
	// afterStart is set if the error came in a response that had begun as a success.
	afterStart bool
	// dailyQuota is set if the server named a quota for the day as used up.
	dailyQuota bool
}

func (e *serverError) Error() string { return e.message }

// rejects reports whether the request itself is refused, in words that include these.
func (e *serverError) rejects(what string) bool {
	refused := e.status/100 == 4 && e.status != http.StatusTooManyRequests
	return refused && e.mentions(what)
}

func (e *serverError) mentions(what string) bool {
	return strings.Contains(strings.ToLower(e.message), what)
}

func (e *serverError) wantsKey() bool {
	return e.status == http.StatusUnauthorized || e.rejects("api key")
}

// mayBeBilled reports whether the model may have worked before the error: a gateway gave up waiting for it, or it
// failed in the middle of a reply.
func (e *serverError) mayBeBilled() bool {
	const cloudflareTimeout = 524
	gaveUp := e.status == http.StatusGatewayTimeout || e.status == cloudflareTimeout
	return gaveUp || e.afterStart && e.status/100 != 4
}

// usedUpForToday ignores the delay that Gemini names with a daily quota, which is that of the minute's.
func (e *serverError) usedUpForToday() bool {
	inWords := e.delay == nil && (e.mentions("per day") || e.mentions("per-day"))
	return e.status == http.StatusTooManyRequests && (e.dailyQuota || inWords)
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

	if e.usedUpForToday() {
		return "the quota for the day is used up", allCallsFail
	}
	if e.rejects(responsesPath) && e.mentions("support") {
		return "this needs the Responses API: give the model api: responses", allCallsFail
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

func (e *serverError) failure(s service, keyAdvice string) *Failure {
	if e.wantsKey() { // its own words may quote part of the key
		text := fmt.Sprintf("the server did not accept the key (HTTP %d): %s", e.status, keyAdvice)
		return &Failure{Fatal: true, text: strings.TrimSuffix(text, ": ")}
	}

	cause, next := e.diagnose(s)
	if e.shouldRetry != nil && next != allCallsFail {
		next = thisCallFails
		if *e.shouldRetry {
			next = mayPass
		}
	}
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
	// Metadata is OpenRouter's, whose raw is the host's own error.
	Metadata json.RawMessage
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
	e := &serverError{status: status, message: w.Message + w.hostsWords(), afterStart: status == http.StatusOK}
	code := strings.Trim(string(w.Code), `"`)
	if n, err := strconv.Atoi(code); err == nil && n >= 400 && n < 600 {
		e.status = n
	}
	if w.Type == "insufficient_quota" || code == "insufficient_quota" {
		e.message = "insufficient_quota, " + w.Message
	}

	e.dailyQuota = strings.Contains(string(w.Details), "PerDay") // in the id of Gemini's quota

	var details []struct{ RetryDelay string } // Gemini's
	_ = json.Unmarshal(w.Details, &details)   // other servers put other things here
	for _, detail := range details {
		if d, err := time.ParseDuration(detail.RetryDelay); err == nil {
			e.delay = &d
		}
	}
	return e
}

// hostsWords returns the cause that OpenRouter passes on, after a colon, or "".
func (w *wireError) hostsWords() string {
	var metadata struct{ Raw json.RawMessage }
	_ = json.Unmarshal(w.Metadata, &metadata) // other servers have none
	raw := textOrJSON(metadata.Raw)
	if raw == "" {
		return ""
	}

	var host struct{ Error wireError }
	_ = json.Unmarshal([]byte(raw), &host) // it may be plain text
	return ": " + cmp.Or(host.Error.Message, raw)
}

// retryAfter reads the headers, which give milliseconds, seconds or a date.
func retryAfter(h http.Header) *time.Duration {
	if ms, err := strconv.ParseFloat(h.Get("Retry-After-Ms"), 64); err == nil && ms >= 0 {
		return new(time.Duration(min(ms, 1e9) * float64(time.Millisecond)))
	}
	if seconds, err := strconv.ParseFloat(h.Get("Retry-After"), 64); err == nil && seconds >= 0 {
		return new(time.Duration(min(seconds, 1e6) * float64(time.Second)))
	}
	if at, err := http.ParseTime(h.Get("Retry-After")); err == nil {
		return new(max(0, time.Until(at)))
	}
	return nil
}
