package experiment

import (
	"cmp"
	"fmt"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/store"
)

// Spending is what a run has paid for over all its starts, a judge's calls included. Costs are in US dollars.
type Spending struct {
	Calls  int     `json:"calls"`
	Tokens int     `json:"tokens"`
	Cost   float64 `json:"cost"`
	// Of the Calls, Unpriced add nothing to the Cost, and Guessed had no count of tokens from the service.
	Unpriced int `json:"unpriced_calls,omitempty"`
	Guessed  int `json:"guessed_calls,omitempty"`
	// UnsureCalls were cut off and may have been billed. They are not in the totals above, but a cap counts them.
	UnsureCalls  int     `json:"unsure_calls,omitempty"`
	UnsureTokens int     `json:"unsure_tokens,omitempty"`
	UnsureCost   float64 `json:"unsure_cost,omitempty"`
}

// SpendingOf returns what the run with an id has paid for.
func SpendingOf(s *store.Store, run string) (Spending, error) {
	b, err := s.Bill(run)
	return Spending{
		Calls: b.Calls, Tokens: b.Paid.Tokens, Cost: b.Paid.Cost, Unpriced: b.Unpriced, Guessed: b.Guessed,
		UnsureCalls: b.UnsureCalls, UnsureTokens: b.Unsure.Tokens, UnsureCost: b.Unsure.Cost,
	}, err
}

// Totals gives the calls, tokens and cost in words. It is empty if nothing was paid for.
func (s Spending) Totals() string {
	if s.Calls == 0 {
		return ""
	}
	text := fmt.Sprintf("%s, %d tokens", plural.Count(s.Calls, "call"), s.Tokens)
	if s.Cost > 0 {
		text += ", " + answers.Dollars(s.Cost)
	}
	return text
}

// Caveats says what the totals leave out, with so many reused replies. It is empty if they are exact and whole.
func (s Spending) Caveats(reused int) string {
	var missing []string
	if s.Unpriced > 0 {
		missing = append(missing, "the cost of "+plural.Count(s.Unpriced, "call")+" with no known price")
	}
	if s.UnsureCalls > 0 {
		size := fmt.Sprintf("%d tokens", s.UnsureTokens)
		if s.UnsureCost > 0 {
			size += " and " + answers.Dollars(s.UnsureCost)
		}
		missing = append(missing, fmt.Sprintf("%s that may have been billed, for at most about %s (a high estimate)",
			plural.Count(s.UnsureCalls, "cut-off call"), size))
	}
	if reused > 0 {
		missing = append(missing, plural.Count(reused, "reused reply"))
	}

	var sentences []string
	if len(missing) > 0 {
		sentences = append(sentences, "Not counted: "+strings.Join(missing, "; ")+".")
	}
	if s.Guessed > 0 {
		sentences = append(sentences, "The tokens of "+plural.Count(s.Guessed, "call")+" are guessed.")
	}
	return strings.Join(sentences, " ")
}

// InFull is Totals with its Caveats. It is empty if no call was or may have been billed.
func (s Spending) InFull() string {
	if s.Calls == 0 && s.UnsureCalls == 0 {
		return ""
	}
	return strings.TrimSpace(cmp.Or(s.Totals(), "no reply") + ". " + s.Caveats(0))
}
