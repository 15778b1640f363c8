package experiment

import (
	"errors"
	"fmt"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/store"
)

// ErrCapped is the error of a run that has spent what it may.
var ErrCapped = errors.New("the cap is reached; raise it and start the run again to go on")

// Cap stops a run once it has spent this much, over all its starts and shards on one workspace.
// A field that is nil sets no cap, and one that is zero lets nothing be spent.
type Cap struct {
	// Cost is in US dollars.
	Cost   *float64 `yaml:"cost,omitempty"`
	Tokens *int     `yaml:"tokens,omitempty"`
}

func (c Cap) isSet() bool { return c.Cost != nil || c.Tokens != nil }

// amount has zero for a cap that is not set.
func (c Cap) amount() store.Amount {
	var a store.Amount
	if c.Cost != nil {
		a.Cost = *c.Cost
	}
	if c.Tokens != nil {
		a.Tokens = *c.Tokens
	}
	return a
}

// stops reports whether an amount leaves no room for a call. A cap of no dollars has room for calls that are free.
func (c Cap) stops(used store.Amount, free bool) bool {
	if c.Tokens != nil && used.Tokens >= *c.Tokens {
		return true
	}
	if free && used.Cost == 0 {
		return false
	}
	return c.Cost != nil && used.Cost >= *c.Cost
}

// checkStops refuses a cap that the model's calls could never reach.
func (c Cap) checkStops(m workspace.Model) error {
	onlyOnCost := c.amount().Cost > 0 && c.Tokens == nil
	if onlyOnCost && !hasKnownCost(m) {
		return fmt.Errorf("the price of %s is not known, so a cap on cost would never stop it; "+
			"give its price, or a cap on tokens", m.Name)
	}
	return nil
}

// hasKnownCost is true of OpenRouter even without a price, since each of its replies gives its cost.
func hasKnownCost(m workspace.Model) bool { return m.Price != nil || m.Provider() == model.OpenRouter }

// CapInWords says what stops the run.
func (e *Experiment) CapInWords() string {
	if !e.Cap.isSet() {
		return "It has no cap on what it spends."
	}
	if e.Cap.stops(store.Amount{}, false) {
		return "Its cap is 0, so it buys nothing, and answers only what stored replies and free respondents can."
	}

	var caps []string
	if e.Cap.Cost != nil {
		caps = append(caps, answers.Dollars(*e.Cap.Cost))
	}
	if e.Cap.Tokens != nil {
		caps = append(caps, fmt.Sprintf("%d tokens", *e.Cap.Tokens))
	}
	return "It stops at " + strings.Join(caps, " or ") + ", which its last call may pass."
}
