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
		if !failed || !failure.transient || try >= m.Retries {
			return reply, err
		}

		pause := m.backoff(try)
		if failure.delay != nil {
			pause = *failure.delay
			m.holdBack(pause)
		}
		if err := sleep(ctx, pause); err != nil {
			return Reply{}, err
		}
	}
}

// backoff returns the pause after a failed try, counted from 0. Half of it is random, so that calls that failed
// together do not come back together.
func (m *remote) backoff(try int) time.Duration {
	const mostDoublings, longest = 10, 30 * time.Second
	half := min(m.Backoff<<min(try, mostDoublings), longest) / 2
	return half + rand.N(half+1)
}

// holdBack makes every call wait for at least this long.
func (m *remote) holdBack(pause time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if until := time.Now().Add(pause); until.After(m.quietUntil) {
		m.quietUntil = until
	}
}

// wait returns once both the server and the user's pace allow a call.
func (m *remote) wait(ctx context.Context) error {
	m.mu.Lock()
	until := m.quietUntil
	m.mu.Unlock()

	if err := sleep(ctx, time.Until(until)); err != nil {
		return err
	}
	if m.Pace == nil {
		return nil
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

// once makes one call. If the model rejects an optional setting, it asks again without it and says so.
func (m *remote) once(ctx context.Context, r Request) (Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, m.Timeout)
	defer cancel()

	rejected := m.knownRejections()
	for {
		sent, notes := without(r, rejected)
		start := time.Now()
		reply, err := m.protocol.ask(ctx, sent)
		if culprit := blame(err, sent); culprit != "" {
			rejected = append(rejected, culprit)
			continue
		}
		if err != nil {
			return Reply{}, m.explain(ctx, err)
		}
		m.learnRejections(rejected) // only a call that then works proves the blame right

		reply.Milliseconds = time.Since(start).Milliseconds()
		reply.Notes = append(reply.Notes, notes...)
		reply.Text = m.scrub(reply.Text)
		reply.Version = m.scrub(reply.Version)
		reply.Upstream = m.scrub(reply.Upstream)

		reply.Temperature = sent.Temperature
		reply.TopP = sent.TopP
		reply.TopK = sent.TopK
		reply.Structured = sent.Structured
		return reply, nil
	}
}

func (m *remote) knownRejections() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.rejected)
}

func (m *remote) learnRejections(rejected []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(rejected) > len(m.rejected) {
		m.rejected = rejected
	}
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
