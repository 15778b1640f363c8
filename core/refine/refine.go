// Package refine runs the papers' reward-guided loop: a model's rounds with
// numeric feedback, and then a small search over positions.
package refine

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Stage says who made a step.
type Stage string

// The stages.
const (
	ByModel  Stage = "model"
	BySearch Stage = "search"
	ByPolish Stage = "polish"
	// ByJudge is a second model's reading of a reply to a quiz.
	ByJudge Stage = "judge"
)

// Step is a model's round, a move of the search, the polish or a judge's verdict.
type Step struct {
	Stage Stage `json:"stage"`
	// Round counts a model's rounds from 1. A retry has the round of the reply that it replaces.
	Round   int             `json:"round,omitempty"`
	Outcome score.Outcome   `json:"outcome"`
	Pieces  []tangram.Piece `json:"pieces,omitempty"`
	// Said is the answer to a quiz, whose steps have no IoU or reward.
	Said string `json:"said,omitempty"`
	// IoU is by the options' metric.
	IoU    float64  `json:"iou"`
	Reward float64  `json:"reward"`
	Notes  []string `json:"notes,omitempty"`
	// Feedback is the text that followed the prompt in this round.
	Feedback string       `json:"feedback,omitempty"`
	Reply    *model.Reply `json:"reply,omitempty"`
	// Milliseconds is how long the call took.
	Milliseconds int64 `json:"ms,omitempty"`
}

// Read scores a reply as a step.
func Read(item task.Item, reply model.Reply, o Options) Step {
	answer := item.Read(reply.Text)
	if answer.Outcome != score.Answered && reply.Stopped != "" {
		answer.Outcome = reply.Stopped
	} else if reply.Stopped != "" {
		answer.Notes = append(answer.Notes, fmt.Sprintf("the provider marked the reply as %s", reply.Stopped))
	}
	s := Step{Said: answer.Said}
	if item.Quiz == nil {
		s = o.step(item, answer.Pieces)
	}
	s.Stage, s.Round, s.Outcome, s.Notes, s.Reply = ByModel, 1, answer.Outcome, slices.Concat(answer.Notes, reply.Notes), &reply
	return s
}

// step counts a missing piece as a canvas side away, so that leaving one out never pays.
func (o Options) step(item task.Item, pieces []tangram.Piece) Step {
	s := Step{Outcome: score.Answered, Pieces: pieces, IoU: o.Metric.Of(item.Truth, pieces)}
	if s.Reward = s.IoU; o.KeepByIoU || o.Lambda == 0 {
		return s
	}
	for _, p := range score.Exact(item.Truth, pieces).Pieces {
		s.Reward -= o.Lambda * *cmp.Or(p.PosError, new(tangram.Side)) / float64(len(item.Truth)) / tangram.Side
	}
	return s
}

// Kept returns the index of the step that stands as the answer, or -1 if there
// are none: the last step after the rounds, or else the readable round with the best
// reward, or else the last round.
func Kept(steps []Step) int {
	best := -1
	for i, s := range steps {
		if best < 0 || s.Stage != ByModel || steps[best].Outcome != score.Answered || s.Outcome == score.Answered && s.Reward > steps[best].Reward {
			best = i
		}
	}
	return best
}

// Pose returns the first round's request.
func (o Options) Pose(item task.Item, examples []task.Item) model.Request {
	question := item.Blind()
	if !o.NoImage {
		question = item.Question()
	}
	return model.Request{
		Prompt: o.Template.Prompt(question, examples...), Question: question, Temperature: o.Temperature, TopP: o.TopP, TopK: o.TopK,
		MaxTokens: o.MaxTokens, Structured: o.Structured, SharedPreamble: len(examples) > 0 && (o.FixedExamples || o.Loops > 1),
	}
}

// Run asks the model, refines its answer, and returns every step. It reports
// each to onStep as it happens. After an error the steps so far are returned.
func Run(ctx context.Context, m model.Model, item task.Item, examples []task.Item, o Options, onStep func(Step)) ([]Step, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	first, seeds := o.Pose(item, examples), task.Random(item.ID, o.Seed)
	var steps []Step
	for round, retries, hint := 1, 0, ""; ; {
		request := first
		if request.Seed = seeds.Uint64(); hint != "" {
			request.Prompt = append(slices.Clip(first.Prompt), task.Part{Text: hint})
		}
		reply, err := m.Ask(ctx, request)
		if err != nil {
			return steps, err
		}
		step := Read(item, reply, o)
		step.Round, step.Feedback, step.Milliseconds = round, hint, reply.Milliseconds
		steps = append(steps, step)
		if onStep(step); step.Outcome != score.Answered && retries < o.Retries {
			retries++
			continue
		}
		if round == o.Loops || item.Quiz != nil || o.reached(steps[Kept(steps)]) {
			break
		}
		round, retries, hint = round+1, 0, o.Template.Hint(item.Task, step.Pieces, step.IoU)
	}
	for step := range After(item, steps[Kept(steps)], o) {
		steps = append(steps, step)
		onStep(step)
	}
	return steps, nil
}

func (o Options) reached(s Step) bool { return s.Outcome == score.Answered && s.IoU >= o.Threshold }

// After yields the steps that the options add to an answer without a model: the search's moves, and the polish.
func After(item task.Item, from Step, o Options) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		if len(from.Pieces) == 0 {
			return
		}
		at := o.step(item, from.Pieces)
		if o.Search && !o.reached(at) && item.Task.Asked().Has(tangram.Pos) {
			for at = range search(item, at, o) {
				if !yield(at) {
					return
				}
			}
		}
		if o.Polish {
			at = o.step(item, solver.Polish(solver.Union(tangram.Region(item.Truth)), at.Pieces, item.Task.Asked()))
			at.Stage = ByPolish
			yield(at)
		}
	}
}

// Reread reads stored replies again with today's parser, and repeats what followed them. The rounds stay as they were asked.
func Reread(item task.Item, stored []Step, o Options) []Step {
	var steps []Step
	for _, old := range stored {
		if old.Stage == ByModel && old.Reply != nil {
			step := Read(item, *old.Reply, o)
			step.Round, step.Feedback, step.Milliseconds = old.Round, old.Feedback, old.Milliseconds
			steps = append(steps, step)
		}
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
