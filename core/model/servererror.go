package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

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

// usedUpForToday reports whether a daily quota is spent. Gemini then still names a delay, but that is of the quota for
// a minute.
func (e *serverError) usedUpForToday() bool {
	inWords := e.delay == nil && (e.mentions("per day") || e.mentions("per-day"))
	return e.status == http.StatusTooManyRequests && (e.dailyQuota || inWords)
}

// unpaid reports whether the account has no credit, which each provider says in its own way.
func (e *serverError) unpaid(s service) bool {
	if strings.Contains(e.message, "insufficient_quota") || e.rejects("credit balance") || e.rejects("usage limits") {
		return true
	}
	if e.delay != nil { // it is only a rate
		return false
	}
	if e.status == http.StatusTooManyRequests {
		return s.rateLimitsNameDelay
	}
	return e.status == http.StatusPaymentRequired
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
