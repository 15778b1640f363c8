package experiment

import (
	"context"
	"fmt"
	"strconv"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

// Estimate is what a model's pending answers will take, without thinking tokens and a judge's calls.
type Estimate struct {
	Model   string `json:"model"`
	Server  string `json:"server,omitempty"`
	Answers int    `json:"answers"`
	// Calls and Tokens are for one round of each answer, and the Most for every round and retry.
	Calls      int `json:"calls"`
	MostCalls  int `json:"most_calls"`
	Tokens     int `json:"tokens"`
	MostTokens int `json:"most_tokens"`
	// Cost and MostCost are nil if the price is not known.
	Cost     *float64 `json:"cost"`
	MostCost *float64 `json:"most_cost"`
}

// Estimate returns the estimates without a run, and so needs no key. With one, a provider's listed prices are known.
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
	client, err := model.New(m.Name, keys.Connection(p.userSettings, m))
	if err != nil {
		return nil
	}
	return model.ListedPrice(ctx, client)
}

// Estimates returns one for each model. Conditions that send the same request share its reply, so a run may take less.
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

	pending := map[*combination]int{}
	for j := range r.pending(who) {
		pending[j.combination]++
		e.Answers++
	}
	if who.isBaseline() {
		return e
	}

	for _, c := range who.combinations {
		calls := pending[c]
		if calls == 0 {
			continue
		}
		mostCalls := calls * c.setting.Method().MostCalls()
		input, output := r.tokensPerCall(c)

		e.Calls += calls
		e.MostCalls += mostCalls
		e.Tokens += calls * (input + output)
		e.MostTokens += mostCalls * (input + output)
		if price := who.model.Price; price != nil {
			*e.Cost += float64(calls) * price.Of(input, output)
			*e.MostCost += float64(mostCalls) * price.Of(input, output)
		}
	}
	return e
}

// tokensPerCall guesses from the combination's first item.
func (p *Plan) tokensPerCall(c *combination) (input, output int) {
	const tokensPerReply, tokensPerPiece = 10, 40

	item, _ := p.workspace.WithImage(c.items[0]) // a missing picture is reported when it is asked
	request := c.setting.Method().FirstRequest(item, p.examples(c.items[0], c.setting))
	return model.Tokens(c.model.Provider(), request.Prompt), tokensPerReply + tokensPerPiece*len(item.Truth)
}

func (e Estimate) String() string {
	text := e.Model
	if e.Server != "" {
		text += " at " + e.Server
	}
	text += fmt.Sprintf(": %d answers to get", e.Answers)
	if e.Calls == 0 {
		return text + ", without a call"
	}

	calls := span(strconv.Itoa(e.Calls), strconv.Itoa(e.MostCalls))
	tokens := span(thousands(e.Tokens), thousands(e.MostTokens))
	cost := "price unknown"
	if e.Cost != nil {
		cost = "about " + span(answers.Dollars(*e.Cost), answers.Dollars(*e.MostCost))
	}
	return fmt.Sprintf("%s, %s calls, about %s tokens, %s", text, calls, tokens, cost)
}

func span(least, most string) string {
	if least == most {
		return least
	}
	return least + " to " + most
}

// thousands rounds up.
func thousands(n int) string { return fmt.Sprintf("%dk", (n+999)/1000) }
