package experiment_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"
)

// fate is how a call ends.
type fate string

const (
	answered fate = "answered"
	// saysFree is answered, and reports a cost of 0.
	saysFree fate = "says free"
	// filtered is a reply that the service withholds, and faulted a failure with a count of tokens.
	filtered fate = "filtered"
	faulted  fate = "faulted"
	// dropped breaks the connection, and hung never answers. Both are billed.
	dropped fate = "dropped"
	hung    fate = "hung"
	// busy is refused, and not billed.
	busy fate = "busy"
)

// sale is one call: the model would write so many tokens if no limit cut it off.
type sale struct {
	fate   fate
	output int
	takes  time.Duration
}

const tillInput = 100

// priced asks a till where one piece lies, at a dollar for a thousand tokens.
const priced = "model: {name: compat:m, price: {input: 1000, output: 1000}}\ntask: single-pos\nimage: false\n"

// till is a model's server that keeps the true bill.
type till struct {
	mu sync.Mutex
	// script takes the number of the call, from 1.
	script                 func(call int) sale
	calls, tokens, largest int
	inFlight, mostInFlight int
}

// openTill points the lab's experiments at a new till.
func (l *lab) openTill(script func(call int) sale) (t *till, shut func()) {
	t = &till{script: script}
	server := httptest.NewServer(t)
	l.t.Cleanup(server.Close)
	l.url = server.URL + "/v1"
	return t, server.Close
}

// ring bills a call, and reports whether the limit cut it off.
func (t *till) ring(limit int) (s sale, truncated bool) {
	t.mu.Lock()
	defer t.mu.Unlock()

	t.calls++
	t.inFlight++
	t.mostInFlight = max(t.mostInFlight, t.inFlight)

	s = t.script(t.calls)
	truncated = limit > 0 && s.output > limit
	if truncated {
		s.output = limit
	}
	if s.fate != busy {
		t.tokens += tillInput + s.output
		t.largest = max(t.largest, tillInput+s.output)
	}
	return s, truncated
}

func (t *till) leave() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.inFlight--
}

// bill is what a till has counted.
type bill struct{ calls, tokens, largest, mostInFlight int }

func (t *till) bill() bill {
	t.mu.Lock()
	defer t.mu.Unlock()
	return bill{calls: t.calls, tokens: t.tokens, largest: t.largest, mostInFlight: t.mostInFlight}
}

func (t *till) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Limit int `json:"max_tokens"`
	}
	if json.NewDecoder(r.Body).Decode(&request) != nil { // the caller has given up
		return
	}
	s, truncated := t.ring(request.Limit)
	defer t.leave()
	time.Sleep(s.takes)

	finish, cost := "stop", "null"
	if truncated {
		finish = "length"
	}
	switch s.fate {
	case busy:
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	case dropped:
		panic(http.ErrAbortHandler)
	case hung:
		<-r.Context().Done()
		return
	case filtered:
		finish = "content_filter"
	case faulted:
		finish = "error"
	case saysFree:
		cost = "0"
	case answered:
	}

	const reply = `{"choices": [{"finish_reason": %q, "message": {"content": %q}}],
		"usage": {"prompt_tokens": %d, "completion_tokens": %d, "cost": %s}}`
	_, _ = fmt.Fprintf(w, reply, finish, atCentre, tillInput, s.output, cost)
}

func each(s sale) func(int) sale { return func(int) sale { return s } }
