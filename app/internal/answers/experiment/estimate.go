package experiment

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

// Estimate is what a model's pending answers will take.
type Estimate struct {
	Model   string `json:"model"`
	Server  string `json:"server,omitempty"`
	Answers int    `json:"answers"`
	// Calls, Tokens and Cost are the low end of the range: the fewest calls, with short replies and little thinking.
	// The Most are its high end: every round, retry and move, with long replies and much thinking. Neither is a bound.
	Calls      int `json:"calls"`
	MostCalls  int `json:"most_calls"`
	Tokens     int `json:"tokens"`
	MostTokens int `json:"most_tokens"`
	// Cost and MostCost are nil if the price is not known.
	Cost     *float64 `json:"cost"`
	MostCost *float64 `json:"most_cost"`
	// LeavesOut names what none of the figures covers.
	LeavesOut []string `json:"leaves_out,omitempty"`
}

// Estimate returns the estimates without a run, and so needs no key. It asks for the prices that are listed.
func (p *Plan) Estimate(ctx context.Context, keys *workspace.Keys, shard Shard) ([]Estimate, error) {
	withPriceOnly := func(m workspace.Model) (*respondent, error) {
		if m.Price == nil {
			m.Price = p.listedPrice(ctx, keys, m)
		}
		return &respondent{model: m}, nil
	}

	r, err := p.newRunner(shard, withPriceOnly)
	if err != nil {
		return nil, err
	}
	return r.Estimates(), nil
}

// listedPrice is nil if the provider lists none or cannot be asked.
func (p *Plan) listedPrice(ctx context.Context, keys *workspace.Keys, m workspace.Model) *model.Price {
	if m.Provider() != model.OpenRouter { // no other lists any, and looking for its key may open the keyring
		return nil
	}

	client, err := model.New(m.Name, keys.Connection(p.userSettings, m))
	if err != nil { // as without a key
		return model.PublicPrice(ctx, m.Name, m.BaseURL)
	}
	return model.ListedPrice(ctx, client)
}

// Estimates returns one for each model. Each item, repeat and seed counts its own calls, and settings that start with
// the same request count that once. A run takes less if it finds stored replies, or items share one at temperature 0.
func (r *Runner) Estimates() []Estimate {
	estimates := make([]Estimate, len(r.respondents))
	for i, who := range r.respondents {
		estimates[i] = r.estimate(who)
	}
	return estimates
}

func (r *Runner) estimate(who *respondent) Estimate {
	e := Estimate{Model: who.model.Name, Server: who.model.BaseURL}
	if who.model.Price != nil {
		e.Cost = new(0.0)
		e.MostCost = new(0.0)
	}

	for range r.pending(who) {
		e.Answers++
	}
	if who.isBaseline() {
		return e
	}

	workloads := r.workloads(who)
	for _, c := range who.combinations {
		if w := workloads[c]; w != nil {
			e.add(w, who.model.Price)
		}
	}
	if e.Calls > 0 {
		e.LeavesOut = leftOutOfEstimate(who)
	}
	return e
}

func (e *Estimate) add(w *workload, price *model.Price) {
	low := w.total(w.low)
	e.Calls += low.calls
	e.Tokens += low.input + low.output

	high := w.total(w.high)
	e.MostCalls += high.calls
	e.MostTokens += high.input + high.output

	if price != nil {
		*e.Cost += price.Of(low.input, low.output)
		*e.MostCost += price.Of(high.input, high.output)
	}
}

func leftOutOfEstimate(who *respondent) []string {
	var left []string
	if slices.ContainsFunc(who.combinations, func(c *combination) bool { return c.setting.Judge != "" }) {
		left = append(left, "the judge's calls")
	}
	return append(left, "failed calls that are billed", "savings from stored replies and cached prompts")
}

func (e Estimate) String() string {
	text := e.Model
	if e.Server != "" {
		text += " at " + e.Server
	}
	text += ": " + plural.Count(e.Answers, "answer") + " to get"
	if e.Calls == 0 {
		return text + ", without a call"
	}

	calls := span(strconv.Itoa(e.Calls), strconv.Itoa(e.MostCalls)) + " calls"
	if e.MostCalls == 1 {
		calls = "1 call"
	}
	cost := "price unknown"
	if e.Cost != nil {
		cost = "about " + span(answers.Dollars(*e.Cost), answers.Dollars(*e.MostCost))
	}
	return fmt.Sprintf("%s, %s, about %s tokens, %s. Tokens are guessed, thinking included. Not counted: %s.%s",
		text, calls, e.TokensInWords(), cost, strings.Join(e.LeavesOut, "; "), e.advice())
}

// advice is for a range that is too wide to budget from.
func (e Estimate) advice() string {
	const wide = 50
	if e.MostTokens < wide*e.Tokens {
		return ""
	}
	return " The high end assumes that the model thinks at length in every call. To narrow the range, limit each reply " +
		"(--reply-tokens, or max_tokens), or run a few items first (--limit) to see how many tokens it uses."
}

func span(least, most string) string {
	if least == most {
		return least
	}
	return least + " to " + most
}

// shortCount rounds a count of tokens up, as in "12k", "3.3M" or "23M".
func shortCount(n int) string {
	const thousand, million = 1e3, 1e6

	count := float64(n)
	switch {
	case count >= 10*million:
		return fmt.Sprintf("%.0fM", math.Ceil(count/million))
	case count >= million:
		return fmt.Sprintf("%.1fM", math.Ceil(count/(million/10))/10)
	}
	return fmt.Sprintf("%.0fk", math.Ceil(count/thousand))
}
