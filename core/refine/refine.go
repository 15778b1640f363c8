// Package refine runs the papers' reward-guided loop: a model's rounds with
// numeric feedback, and then a small search over positions.
package refine

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Pose returns the request that puts an item to a model in the first round.
func (o Options) Pose(item task.Item, examples []task.Item) model.Request {
	question := item.Blind()
	if !o.NoImage {
		question = item.Question()
	}

	return model.Request{
		Prompt:         o.Template.Prompt(question, examples...),
		Question:       question,
		Temperature:    o.Temperature,
		TopP:           o.TopP,
		TopK:           o.TopK,
		MaxTokens:      o.MaxTokens,
		Structured:     o.Structured,
		SharedPreamble: len(examples) > 0 && (o.FixedExamples || o.Loops > 1),
	}
}

// Run asks the model, refines its answer, and returns every step. It reports
// each to onStep as it happens. After an error the steps so far are returned.
func Run(
	ctx context.Context, m model.Model, item task.Item, examples []task.Item, o Options, onStep func(Step),
) ([]Step, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}

	l := loop{
		model:   m,
		item:    item,
		options: o,
		first:   o.Pose(item, examples),
		seeds:   task.Random(item.ID, o.Seed),
		onStep:  onStep,
	}
	if err := l.rounds(ctx); err != nil {
		return l.steps, err
	}

	for step := range After(item, l.kept(), o) {
		l.add(step)
	}
	return l.steps, nil
}

// loop is one item's run under way.
type loop struct {
	model   model.Model
	item    task.Item
	options Options
	first   model.Request
	// seeds gives each call its own.
	seeds  *rand.Rand
	onStep func(Step)
	steps  []Step
}

func (l *loop) add(s Step) {
	l.steps = append(l.steps, s)
	l.onStep(s)
}

func (l *loop) kept() Step { return l.steps[Kept(l.steps)] }

// rounds asks until an answer reaches the threshold or the rounds run out.
func (l *loop) rounds(ctx context.Context) error {
	o := l.options
	most := o.Loops
	if l.item.Quiz != nil { // it has no IoU to give as feedback
		most = 1
	}

	feedback := ""
	for round := 1; ; round++ {
		step, err := l.round(ctx, round, feedback)
		if err != nil {
			return err
		}
		if round == most || o.reached(l.kept()) {
			return nil
		}
		if o.Feedback != NoFeedback {
			feedback = o.Template.Hint(l.item.Task, step.Pieces, step.IoU)
		}
	}
}

// round asks once, and again for each retry while the reply cannot be read. It returns the last of those steps.
func (l *loop) round(ctx context.Context, number int, feedback string) (Step, error) {
	request := l.first
	if feedback != "" {
		request.Prompt = slices.Concat(l.first.Prompt, task.Prompt{{Text: feedback}})
	}

	for retries := 0; ; retries++ {
		request.Seed = l.seeds.Uint64()
		reply, err := l.model.Ask(ctx, request)
		if err != nil {
			return Step{}, err
		}

		step := Read(l.item, reply, l.options)
		step.Round = number
		step.Feedback = feedback
		step.Milliseconds = reply.Milliseconds
		l.add(step)
		if step.Outcome == score.Answered || retries == l.options.Retries {
			return step, nil
		}
	}
}

func (o Options) reached(s Step) bool { return s.Outcome == score.Answered && s.IoU >= o.Threshold }

// After yields the steps that the options add to an answer without a model: the search's moves, and the polish.
func After(item task.Item, from Step, o Options) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		if len(from.Pieces) == 0 {
			return
		}

		at := o.scored(item, from.Pieces)
		if o.Search && !o.reached(at) && item.Task.Asked().Has(tangram.Pos) {
			for move := range search(item, at, o) {
				if !yield(move) {
					return
				}
				at = move
			}
		}

		if o.Polish {
			silhouette := solver.Union(tangram.Region(item.Truth))
			polished := o.scored(item, solver.Polish(silhouette, at.Pieces, item.Task.Asked()))
			polished.Stage = ByPolish
			yield(polished)
		}
	}
}

// Reread reads stored replies again with today's parser, and repeats what followed them. The rounds stay as they were
// asked.
func Reread(item task.Item, stored []Step, o Options) []Step {
	var steps []Step
	for _, old := range stored {
		if old.Stage != ByModel || old.Reply == nil {
			continue
		}
		step := Read(item, *old.Reply, o)
		step.Round = old.Round
		step.Feedback = old.Feedback
		step.Milliseconds = old.Milliseconds
		steps = append(steps, step)
	}
	if len(steps) == 0 {
		return stored
	}

	kept := steps[Kept(steps)]
	if last := stored[len(stored)-1]; last.Stage == ByJudge && last.Reply != nil {
		return append(steps, verdict(item, kept, *last.Reply))
	}
	return slices.AppendSeq(steps, After(item, kept, o))
}
