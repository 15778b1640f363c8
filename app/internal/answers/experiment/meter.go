package experiment

import (
	"context"
	"crypto/rand"
	"sync"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/store"
)

const (
	// longestReply is held for a reply that no limit bounds. It is the most that the large services let a model write.
	longestReply = 131_072
	// usualReply is a high guess at an answer's tokens, without thinking.
	usualReply = 1000
)

func forecastOf(m workspace.Model, r model.Request) model.Forecast {
	return m.Extras.Foresee(m.Name, r)
}

// callSize is what one try may take.
type callSize struct {
	// hold is reserved while it is in flight. It counts as most if it fails without a count, and as interrupted if
	// the run is cancelled or killed.
	hold, most, interrupted store.Amount
	free                    bool
}

// callSizes learns from a model's replies where the forecast is too low. It is safe for concurrent use.
type callSizes struct {
	mu      sync.Mutex
	replied bool
	// inputFactor is the most by which a request's tokens passed the guess, and costFactor a cost its price.
	inputFactor, costFactor float64
	longestOutput           int
	highestCost             float64
	// passesLimit is set once a reply was longer than its limit, which then bounds nothing.
	passesLimit bool
}

func (s *callSizes) learn(f model.Forecast, b billed, price *model.Price) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.replied = true
	s.inputFactor = max(s.inputFactor, float64(b.input)/float64(max(f.Input, 1)))
	s.longestOutput = max(s.longestOutput, b.output)
	s.highestCost = max(s.highestCost, b.Cost)
	if price != nil && price.Of(b.input, b.output) > 0 {
		s.costFactor = max(s.costFactor, b.Cost/price.Of(b.input, b.output))
	}
	if f.OutputLimit > 0 && b.output > f.OutputLimit {
		s.passesLimit = true
	}
}

func (s *callSizes) of(m workspace.Model, f model.Forecast, c Cap) callSize {
	s.mu.Lock()
	defer s.mu.Unlock()

	amount := func(input, output int) store.Amount {
		a := store.Amount{Tokens: input + output, Cost: s.highestCost}
		if m.Price != nil {
			a.Cost = max(a.Cost, max(1, s.costFactor)*m.Price.Of(input, output))
		}
		return a
	}

	input := max(f.MostInput, int(2*s.inputFactor*float64(f.Input)))
	output := f.OutputLimit
	unlimited := output == 0 || s.passesLimit
	if unlimited {
		output = max(output, longestReply, s.longestOutput)
	}
	size := callSize{most: amount(input, output)}
	size.free = m.Price != nil && size.most.Cost == 0

	size.interrupted = size.most
	if unlimited { // at the longest reply, one Ctrl-C would use up most caps
		size.interrupted = amount(input, max(usualReply+f.MostThinking, s.longestOutput))
	}

	size.hold = size.most
	if !s.replied { // a service may count a picture at many times the guess
		size.hold = amount(input+longestReply, output)
	}
	if m.Price == nil && (hasKnownCost(m) || s.highestCost > 0) { // it may cost anything, so it goes alone
		size.hold.Cost = max(size.hold.Cost, c.amount().Cost)
	}
	return size
}

// billed is what a try took, by the service's count where it gave one.
type billed struct {
	store.Amount
	input, output   int
	priced, guessed bool
}

// guessInput stands in for a count that the server does not give. A single message is guessed as release 1 did, so
// that a run that it began adds up alike.
func guessInput(m workspace.Model, r model.Request) int {
	if len(r.Turns) == 0 && len(r.Tools) == 0 && m.Extras.System == "" {
		return model.Tokens(m.Provider(), r.Prompt)
	}
	return forecastOf(m, r).Input
}

// billedFor guesses if the server counts nothing, and takes the price if it reports no cost, since a cap must hold.
func billedFor(reply model.Reply, guessedInput int, price *model.Price) billed {
	const bytesPerToken = 3

	b := billed{guessed: reply.InputTokens+reply.OutputTokens == 0, priced: price != nil || reply.Cost != nil}
	if b.guessed {
		written := len(reply.Text) + len(reply.Thinking)
		for _, call := range reply.Calls {
			written += len(call.Name) + len(call.Arguments)
		}
		reply.InputTokens = guessedInput
		reply.OutputTokens = written / bytesPerToken
	}
	b.input = reply.InputTokens
	b.output = reply.OutputTokens
	b.Tokens = b.input + b.output

	switch {
	case reply.Cost != nil && *reply.Cost > 0:
		b.Cost = *reply.Cost
	case price != nil:
		b.Cost = price.OfReply(reply)
	}
	return b
}

// callMeter allows and counts the tries of one call. It implements model.Meter.
type callMeter struct {
	ctx      context.Context // the run's, which Stop does not end
	budget   *budget
	who      *respondent
	forecast model.Forecast

	// id names the try that is under way, or that gave the reply.
	id string
	// underWay is set from a try's start to its end. Only the call's own goroutine writes it, under mu.
	underWay bool
	mu       sync.Mutex
	giveUp   context.CancelFunc
}

// untilStopped returns the context to ask under. Stopping the run ends it, and so any wait for a next try,
// but never while a try is under way.
func (m *callMeter) untilStopped() (asking context.Context, release func()) {
	asking, m.giveUp = context.WithCancel(m.ctx)
	unwatch := context.AfterFunc(m.budget.ledger.stopping, func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if !m.underWay {
			m.giveUp()
		}
	})

	return asking, func() {
		unwatch()
		m.giveUp()
	}
}

func (m *callMeter) setUnderWay(underWay bool) {
	m.mu.Lock()
	defer m.mu.Unlock()

	m.underWay = underWay
	if !underWay && m.budget.ledger.isStopping() {
		m.giveUp()
	}
}

// Start implements model.Meter.
func (m *callMeter) Start(context.Context) error {
	m.id = rand.Text()
	err := m.budget.admit(m.ctx, m.id, m.size)
	m.setUnderWay(err == nil)
	return err
}

// close ends a try that a panic left under way, for whose reservation other calls would wait for ever.
func (m *callMeter) close() {
	if m.underWay {
		m.End(model.Charge{Failed: true, Unknown: true})
	}
}

func (m *callMeter) size() callSize { return m.who.sizes.of(m.who.model, m.forecast, m.budget.cap) }

// End implements model.Meter. What is held for a try that gave a reply stays until the reply is stored.
func (m *callMeter) End(c model.Charge) {
	m.setUnderWay(false)

	counted := c.Reply.InputTokens+c.Reply.OutputTokens > 0 || (c.Reply.Cost != nil && *c.Reply.Cost > 0)
	switch {
	case !c.Failed:
	case counted:
		m.chargeFor(c.Reply)
	case c.Unknown && m.ctx.Err() != nil:
		m.budget.charge(m.ctx, store.Charge{ID: m.id, Amount: m.size().interrupted, Unsure: true})
	case c.Unknown:
		m.budget.charge(m.ctx, store.Charge{ID: m.id, Amount: m.size().most, Unsure: true})
	default:
		m.budget.cancel(m.ctx, m.id)
	}
}

// chargeFor counts a try that was billed and leaves no reply to store.
func (m *callMeter) chargeFor(reply model.Reply) {
	b := billedFor(reply, m.forecast.Input, m.who.model.Price)
	m.who.sizes.learn(m.forecast, b, m.who.model.Price)
	m.budget.charge(m.ctx, store.Charge{ID: m.id, Amount: b.Amount, Unpriced: !b.priced})
}
