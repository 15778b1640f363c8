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
		w := workloads[c]
		if w == nil {
			continue
		}
		calls := w.firstCalls
		mostCalls := calls + w.answers*(c.setting.Method().MostCalls()-1)
		input, output := w.inputTokens, w.outputTokens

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

// workload is what a combination has left to ask. What it says of a request is taken from its first item.
type workload struct {
	answers int
	// firstCalls leaves out those that another setting makes too.
	firstCalls                int
	firstRequest              string
	inputTokens, outputTokens int
}

// workloads has none for a combination that is finished.
func (r *Runner) workloads(who *respondent) map[*combination]*workload {
	// Two settings that start with the same request for one item do so for all, so no other image need be drawn.
	type call struct {
		firstRequest, item string
		repeat             int
	}

	workloads := map[*combination]*workload{}
	counted := map[call]bool{}
	for j := range r.pending(who) {
		if workloads[j.combination] == nil {
			workloads[j.combination] = r.newWorkload(j.combination)
		}
		w := workloads[j.combination]
		w.answers++

		first := call{firstRequest: w.firstRequest, item: j.item.ID, repeat: j.repeat}
		if !counted[first] {
			counted[first] = true
			w.firstCalls++
		}
	}
	return workloads
}

func (p *Plan) newWorkload(c *combination) *workload {
	const tokensPerReply, tokensPerPiece = 10, 40

	item, _ := p.workspace.WithImage(c.items[0]) // a missing picture is reported when it is asked
	request := c.setting.Method().FirstRequest(item, c.examples(c.items[0]))
	return &workload{
		firstRequest: requestDigest(c.model, request, 0),
		inputTokens:  model.Tokens(c.model.Provider(), request.Prompt),
		outputTokens: tokensPerReply + tokensPerPiece*len(item.Truth),
	}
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
