// Package refine runs the papers' reward-guided loop: a model's rounds with
// feedback in numbers or pictures, and then a small search over positions.
package refine

import (
	"context"
	"iter"
	"slices"

	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Pose returns the request that puts an item to a model in the first round.
func (o Options) Pose(item task.Item, examples []task.Item) model.Request {
	question := item.BlindIn(o.Terms)
	if !o.NoImage {
		question = item.QuestionIn(o.Terms)
	}

	return model.Request{
		Prompt:         o.Template.Prompt(question, examples...),
		Question:       question,
		Temperature:    o.Temperature,
		TopP:           o.TopP,
		TopK:           o.TopK,
		MaxTokens:      o.MaxTokens,
		Structured:     o.Structured,
		Reasoning:      o.Reasoning,
		SharedPreamble: len(examples) > 0 && (o.FixedExamples || o.Loops > 1 || o.Samples > 1 || o.Moves > 0),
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
		step.Sample = old.Sample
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
