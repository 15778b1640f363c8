package model

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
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

// explain words a failure for the user. The error is a new one, so that nothing wrapped in it can carry the key. The
// limit is the time that the call was given.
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
