package answers

import (
	"context"

	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// Method is a way of getting an answer from a model. Runs, the live screens, baselines,
// estimates and rescoring all go through it, so another way is one more implementation.
type Method interface {
	// Ask makes the calls, and returns every step. With an error it returns the steps so far.
	Ask(ctx context.Context, q Inquiry) ([]refine.Step, error)
	// FirstRequest returns what Ask would send first.
	FirstRequest(item task.Item, examples []task.Item) model.Request
	// LeastCalls and MostCalls bound the calls to the respondent for one answer.
	LeastCalls() int
	MostCalls() int
	// Reread reads the replies in stored steps again, without a call, and repeats what followed from them.
	Reread(item task.Item, stored []refine.Step) []refine.Step
}

// Inquiry is one item to put to a model.
type Inquiry struct {
	Item     task.Item
	Examples []task.Item
	// Model is the respondent. Judge is needed only if the setting names one.
	Model, Judge model.Model
	// OnStep, if it is set, is told of each step as it happens.
	OnStep func(refine.Step)
}

func (q Inquiry) report(step refine.Step) {
	if q.OnStep != nil {
		q.OnStep(step)
	}
}

// Method returns the way in which the setting asks its respondent.
func (s Setting) Method() Method {
	var m Method = rewardLoop{s.Options}
	if s.Moves > 0 {
		m = atBoard{s.Options}
	}
	if s.Judge != "" {
		m = withJudge{Method: m, all: s.JudgeAll}
	}
	return m
}

// rewardLoop is the papers' method. With one loop and no search it is a plain question.
type rewardLoop struct{ options refine.Options }

func (l rewardLoop) Ask(ctx context.Context, q Inquiry) ([]refine.Step, error) {
	return refine.Run(ctx, q.Model, q.Item, q.Examples, l.options, q.report)
}

func (l rewardLoop) FirstRequest(item task.Item, examples []task.Item) model.Request {
	return l.options.Pose(item, examples)
}

func (l rewardLoop) LeastCalls() int {
	if l.options.Feedback == refine.PictureFeedback { // nothing stops it early
		return l.options.Loops * l.samples()
	}
	return l.samples()
}

func (l rewardLoop) MostCalls() int { return l.options.Loops * l.samples() * (1 + l.options.Retries) }

func (l rewardLoop) samples() int { return max(1, l.options.Samples) }

func (l rewardLoop) Reread(item task.Item, stored []refine.Step) []refine.Step {
	return refine.Reread(item, stored, l.options)
}

// atBoard lets the model work the board with tools.
type atBoard struct{ options refine.Options }

func (b atBoard) Ask(ctx context.Context, q Inquiry) ([]refine.Step, error) {
	return agent.Play(ctx, q.Model, q.Item, q.Examples, b.options, q.report)
}

func (b atBoard) FirstRequest(item task.Item, examples []task.Item) model.Request {
	return agent.NewBoard(item, b.options).Opening(examples)
}

func (atBoard) LeastCalls() int { return 1 }

func (b atBoard) MostCalls() int { return b.options.Moves }

func (b atBoard) Reread(item task.Item, stored []refine.Step) []refine.Step {
	return agent.Reread(item, stored, b.options)
}

// withJudge has a second model read the replies that the rules cannot, or all that are not a bare letter.
type withJudge struct {
	Method
	all bool
}

func (j withJudge) Ask(ctx context.Context, q Inquiry) ([]refine.Step, error) {
	steps, err := j.Method.Ask(ctx, q)
	if err != nil {
		return steps, err
	}
	kept := steps[refine.Kept(steps)]
	if !refine.NeedsJudge(q.Item, kept, j.all) {
		return steps, nil
	}

	verdict, err := refine.Judge(ctx, q.Judge, q.Item, kept)
	if err != nil {
		return steps, err
	}
	q.report(verdict)
	return append(steps, verdict), nil
}
