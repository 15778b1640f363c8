package experiment

import (
	"slices"
	"strings"

	"tangram-workbench/core/model"
	"tangram-workbench/core/task"
)

// usage is what some calls take.
type usage struct{ calls, input, output int }

func (u usage) plus(other usage) usage {
	return usage{calls: u.calls + other.calls, input: u.input + other.input, output: u.output + other.output}
}

func (u usage) times(n int) usage {
	return usage{calls: n * u.calls, input: n * u.input, output: n * u.output}
}

// answerUsage parts an answer's first call, which settings may share, from its others.
type answerUsage struct{ first, rest usage }

// workload is what a combination has left to ask. What it says of a request is taken from its first item.
type workload struct {
	answers int
	// firstCalls leaves out those that another setting makes too.
	firstCalls   int
	firstRequest string
	low, high    answerUsage
}

func (w *workload) total(each answerUsage) usage {
	return each.first.times(w.firstCalls).plus(each.rest.times(w.answers))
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
	const tokensPerReply, tokensPerPiece, explanation = 10, 40, 400

	item, _ := p.workspace.WithImage(c.items[0]) // a missing picture is reported when it is asked
	method := c.setting.Method()
	request := method.FirstRequest(item, c.examples(c.items[0]))
	forecast := forecastOf(c.model, request)

	if forecast.OutputLimit > 0 { // later turns carry no more thinking than a reply can hold
		forecast.Thinking = min(forecast.Thinking, forecast.OutputLimit)
		forecast.MostThinking = min(forecast.MostThinking, forecast.OutputLimit)
	}

	bare := tokensPerReply + tokensPerPiece*len(item.Truth)
	low := guess{calls: method.LeastCalls(), tries: 1, written: bare, thinking: forecast.Thinking}
	high := guess{
		calls:      method.MostCalls(),
		tries:      1 + c.setting.Retries,
		written:    bare + explanation,
		thinking:   forecast.MostThinking,
		largeInput: true,
	}
	return &workload{
		firstRequest: requestDigest(c.model, request, 0),
		low:          low.answer(c, request),
		high:         high.answer(c, request),
	}
}

// guess is how a model behaves at one end of an estimate's range.
type guess struct {
	// calls are for an answer, and tries for one readable reply.
	calls, tries int
	// written and thinking are the tokens of a reply.
	written, thinking int
	largeInput        bool
}

// answer adds up an answer's calls. In a conversation, each carries the turns before it.
func (g guess) answer(c *combination, first model.Request) answerUsage {
	sum := answerUsage{first: g.call(forecastOf(c.model, first))}
	turn := g.turn(first)
	for call := 1; call < g.calls; call++ {
		turns := slices.Repeat([]model.Turn{turn}, g.turnsBefore(c, call))
		sum.rest = sum.rest.plus(g.call(forecastOf(c.model, first.WithTurns(turns))))
	}
	return sum
}

func (g guess) call(f model.Forecast) usage {
	u := usage{calls: 1, input: f.Input, output: g.written + g.thinking}
	if g.largeInput {
		u.input = f.MostInput
	}
	if f.OutputLimit > 0 {
		u.output = min(u.output, f.OutputLimit)
	}
	return u
}

// turn stands in for a reply and what the model is then told, with a picture as large as the item's.
func (g guess) turn(first model.Request) model.Turn {
	const bytesPerToken, feedbackTokens = 3, 150
	filler := func(tokens int) string { return strings.Repeat(" ", bytesPerToken*tokens) }

	turn := model.Turn{
		Reply: model.Reply{Text: filler(g.written), ThinkingTokens: g.thinking},
		Next:  task.Prompt{{Text: filler(feedbackTokens)}},
	}
	for _, part := range slices.Backward(first.Prompt) {
		if part.Image != nil {
			turn.Next = append(turn.Next, part)
			break
		}
	}
	return turn
}

// turnsBefore takes the number of a call, from 0.
func (g guess) turnsBefore(c *combination, call int) int {
	switch {
	case c.setting.Moves > 0:
		return call
	case c.setting.Feedback.HasPicture():
		return call / (max(c.setting.Samples, 1) * g.tries)
	}
	return 0
}
