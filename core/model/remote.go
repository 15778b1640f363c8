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
	"sync/atomic"
	"time"

	"tangram-workbench/core/internal/prose"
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
	// secrets are the key, and the values that headers took from the environment.
	secrets      []string
	takesNoTools atomic.Bool

	mu sync.Mutex
	// rejected has the keys of the settings that the model has refused of each combination, so that each costs one call.
	rejected map[string][]string
	// quietUntil holds back every call once the server has asked for a pause.
	quietUntil time.Time
}

func connect(p Provider, model string, c Connection) (*remote, error) {
	if !slices.Contains(Providers(), p) {
		return nil, fmt.Errorf("unknown provider %q: use %s", p, prose.OneOf(append(Providers(), Baseline)))
	}
	s := p.service()

	c.BaseURL = strings.TrimRight(cmp.Or(c.BaseURL, p.Address()), "/")
	c.Key = strings.TrimSpace(c.Key)
	c.Timeout = cmp.Or(c.Timeout, 10*time.Minute)
	c.Backoff = cmp.Or(c.Backoff, 500*time.Millisecond)

	if err := CheckURL(c.BaseURL); err != nil {
		return nil, err
	}
	if c.Key == "" && len(s.keyVariables) > 0 {
		advice := cmp.Or(c.KeyAdvice, "enter one in the model settings, or set "+s.keyVariables[0])
		return nil, fmt.Errorf("there is no key for %s: %s", s.label, advice)
	}
	if err := c.Extras.Validate(p); err != nil {
		return nil, err
	}
	header, secrets, err := c.Extras.expandHeaders()
	if err != nil {
		return nil, err
	}

	c.header = header
	if c.Key == "" && c.FindKey != nil {
		c.late = &lateKey{find: sync.OnceValue(c.FindKey)}
	}

	m := &remote{protocol: s.protocol(model, c), service: s, Connection: c, rejected: map[string][]string{}}
	m.secrets = append(secrets, c.Key)
	m.takesNoTools.Store(c.Extras.Tools == TextTools)
	return m, nil
}

// Ask implements Model. It tries a call again, after a growing pause or the server's own, if the failure may pass.
func (m *remote) Ask(ctx context.Context, r Request) (Reply, error) {
	if err := r.Reasoning.Validate(); err != nil {
		return Reply{}, fmt.Errorf("reasoning: %w", err)
	}
	if len(r.Tools) > 0 && m.takesNoTools.Load() {
		return Reply{}, noTools()
	}

	for try := 0; ; try++ {
		if err := m.wait(ctx); err != nil {
			return Reply{}, err
		}

		reply, err := m.metered(ctx, r)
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

// metered makes one try, if the request's meter allows it.
func (m *remote) metered(ctx context.Context, r Request) (Reply, error) {
	if r.Meter != nil {
		if err := r.Meter.Start(ctx); err != nil {
			return Reply{}, err
		}
	}

	charge, err := m.tryOnce(ctx, r)
	if r.Meter != nil {
		r.Meter.End(charge)
	}
	if err != nil {
		return Reply{}, err
	}
	return charge.Reply, nil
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

func (m *remote) list(ctx context.Context) ([]string, error) {
	limit := min(m.Timeout, 30*time.Second)
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()

	names, err := m.protocol.list(ctx)
	if err != nil {
		return nil, m.explain(ctx, limit, err)
	}
	slices.Sort(names)
	return names, nil
}
