package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"
)

// protocol is a provider's wire format.
type protocol interface {
	ask(ctx context.Context, r Request) (Reply, error)
	list(ctx context.Context) ([]string, error)
}

// remote adds to a protocol what all providers share: the time limit, retries,
// optional settings, plain messages, and keeping the key out of them.
type remote struct {
	protocol protocol
	service  service
	Connection

	mu sync.Mutex
	// rejected names the optional settings that the model has refused, so that each costs one call.
	rejected []string
	// quietUntil holds back every call once the server has asked for a pause.
	quietUntil time.Time
}

func connect(p Provider, model string, c Connection) (*remote, error) {
	if !slices.Contains(Providers(), p) {
		return nil, fmt.Errorf("unknown provider %q: use %s", p, oneOf(append(Providers(), Baseline)))
	}
	s := p.service()

	c.BaseURL = strings.TrimRight(cmp.Or(c.BaseURL, p.Address()), "/")
	c.Key = strings.TrimSpace(c.Key)
	c.Timeout = cmp.Or(c.Timeout, 2*time.Minute)
	c.Backoff = cmp.Or(c.Backoff, 500*time.Millisecond)

	if err := CheckURL(c.BaseURL); err != nil {
		return nil, err
	}
	if c.Key == "" && len(s.keyVariables) > 0 {
		return nil, fmt.Errorf("there is no key for %s: enter one in the model settings, or set %s",
			s.label, s.keyVariables[0])
	}
	return &remote{protocol: s.protocol(model, c), service: s, Connection: c, rejected: s.rejects}, nil
}

// Ask implements Model. It tries a call again, after a growing pause or the server's own, if the failure may pass.
func (m *remote) Ask(ctx context.Context, r Request) (Reply, error) {
	for try := 0; ; try++ {
		if err := m.wait(ctx); err != nil {
			return Reply{}, err
		}
		reply, err := m.once(ctx, r)
		failure, failed := errors.AsType[*Failure](err)
		if !failed || !failure.passing || try >= m.Retries {
			return reply, err
		}
		pause := min(m.Backoff<<min(try, 10), 30*time.Second)
		if pause = pause/2 + rand.N(pause/2+1); failure.delay != nil {
			pause = *failure.delay
			m.mu.Lock()
			if until := time.Now().Add(pause); until.After(m.quietUntil) {
				m.quietUntil = until
			}
			m.mu.Unlock()
		}
		if err := sleep(ctx, pause); err != nil {
			return Reply{}, err
		}
	}
}

func (m *remote) wait(ctx context.Context) error {
	m.mu.Lock()
	until := m.quietUntil
	m.mu.Unlock()
	if err := sleep(ctx, time.Until(until)); err != nil || m.Pace == nil {
		return err
	}
	return m.Pace(ctx)
}

func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
	}
	return ctx.Err()
}

// optional is a setting that a model may refuse, with the words by which its refusal is known.
type optional struct {
	name  string
	words []string
	// drop unsets it, and reports whether it was set.
	drop func(*Request) bool
}

func unset[T comparable](field *T) bool {
	var none T
	was := *field != none
	*field = none
	return was
}

// The order is that in which they are given up when OpenRouter does not say which it lacks.
var optionals = []optional{
	{"a reply schema", []string{"response_format", "schema", "output_config", "output format", "structured", "json mode", "grammar"}, func(r *Request) bool { return unset(&r.Structured) }},
	{"top_k", []string{"top_k", "topk"}, func(r *Request) bool { return unset(&r.TopK) }},
	{"top_p", []string{"top_p", "topp"}, func(r *Request) bool { return unset(&r.TopP) }},
	{"a temperature", []string{"temperature"}, func(r *Request) bool { return unset(&r.Temperature) }},
}

// once makes one call. If the model rejects an optional setting, it asks again without it and says so.
func (m *remote) once(ctx context.Context, r Request) (Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, m.Timeout)
	defer cancel()
	m.mu.Lock()
	rejected := slices.Clone(m.rejected)
	m.mu.Unlock()
	for {
		sent, notes := without(r, rejected)
		start := time.Now()
		reply, err := m.protocol.ask(ctx, sent)
		if culprit := blame(err, sent); culprit != "" {
			rejected = append(rejected, culprit)
			continue
		} else if err != nil {
			return Reply{}, m.explain(ctx, err)
		}
		m.mu.Lock()
		if len(rejected) > len(m.rejected) { // only a call that then works proves the blame right
			m.rejected = rejected
		}
		m.mu.Unlock()
		reply.Text, reply.Version, reply.Upstream = m.scrub(reply.Text), m.scrub(reply.Version), m.scrub(reply.Upstream)
		reply.Temperature, reply.TopP, reply.TopK, reply.Structured = sent.Temperature, sent.TopP, sent.TopK, sent.Structured
		reply.Notes, reply.Milliseconds = append(reply.Notes, notes...), time.Since(start).Milliseconds()
		return reply, nil
	}
}

func without(r Request, rejected []string) (sent Request, notes []string) {
	r.Structured = r.Structured && len(r.Question.Given) > 0
	for _, o := range optionals {
		if slices.Contains(rejected, o.name) && o.drop(&r) {
			notes = append(notes, "the model rejects "+o.name+", so none was sent")
		}
	}
	return r, notes
}

// blame returns the optional setting of a request that an error is about, or "".
func blame(err error, sent Request) string {
	refusal, ok := errors.AsType[*serverError](err)
	for i := 0; ok && i < len(optionals); i++ {
		if o := optionals[i]; (refusal.rejects("requested parameters") || slices.ContainsFunc(o.words, refusal.rejects)) && o.drop(&sent) {
			return o.name
		}
	}
	return ""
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
