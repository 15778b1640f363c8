package experiment

import (
	"cmp"
	"fmt"
	"strings"

	"tangram-workbench/app/internal/answers"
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

// Estimates returns an estimate for each model. Conditions that send the same request share its reply, so a run may take less.
func (r *Runner) Estimates() (all []Estimate) {
	for _, l := range r.lanes {
		e, waiting := Estimate{Model: l.model.Name, Server: l.model.BaseURL}, map[*cell]int{}
		for j := range r.pending(l) {
			waiting[j.cell]++
			e.Answers++
		}
		var cost, mostCost float64
		price := cmp.Or(l.model.Price, &model.Price{})
		for _, c := range l.cells {
			if l.provider() == model.Baseline || waiting[c] == 0 {
				continue
			}
			input, output := r.tokensOf(l, job{cell: c, item: c.items[0]})
			calls, most := waiting[c], waiting[c]*c.setting.Method().MostCalls()
			e.Calls, e.MostCalls, e.Tokens, e.MostTokens = e.Calls+calls, e.MostCalls+most, e.Tokens+calls*(input+output), e.MostTokens+most*(input+output)
			cost, mostCost = cost+float64(calls)*price.Of(input, output), mostCost+float64(most)*price.Of(input, output)
		}
		if l.model.Price != nil {
			e.Cost, e.MostCost = &cost, &mostCost
		}
		all = append(all, e)
	}
	return all
}

func (r *Runner) tokensOf(l *lane, j job) (input, output int) {
	item, _ := r.workspace.WithImage(j.item) // a missing picture is reported when it is asked
	return model.Tokens(l.provider(), j.setting.Method().FirstRequest(item, r.examples(j)).Prompt), 10 + 40*len(item.Truth)
}

func (e Estimate) String() string {
	span := func(least, most string) string {
		if least == most {
			return least
		}
		return least + " to " + most
	}
	text := strings.TrimSuffix(e.Model+" at "+e.Server, " at ") + fmt.Sprintf(": %d answers to get", e.Answers)
	if e.Calls == 0 {
		return text + ", without a call"
	}
	thousands := func(n int) string { return fmt.Sprintf("%dk", (n+999)/1000) }
	text += ", " + span(fmt.Sprint(e.Calls), fmt.Sprint(e.MostCalls)) + " calls, about " + span(thousands(e.Tokens), thousands(e.MostTokens)) + " tokens, "
	if e.Cost == nil {
		return text + "price unknown"
	}
	return text + "about " + span(answers.Dollars(*e.Cost), answers.Dollars(*e.MostCost))
}
