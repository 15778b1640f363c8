package refine

import (
	"context"
	"math/rand/v2"
	"slices"

	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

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
	// turns is the conversation so far, under feedback that makes one.
	turns []model.Turn
}

func (l *loop) add(s Step) {
	l.steps = append(l.steps, s)
	l.onStep(s)
}

func (l *loop) kept() Step { return l.steps[Kept(l.steps)] }

// round is what is sent for one answer.
type round struct {
	number  int
	request model.Request
	// feedback is what the request tells the model of the round before.
	feedback task.Prompt
}

// rounds asks until an answer reaches the threshold or the rounds run out.
func (l *loop) rounds(ctx context.Context) error {
	o := l.options
	most := o.Loops
	if l.item.Quiz != nil { // it has nothing to give as feedback
		most = 1
	}

	r := round{number: 1, request: l.first}
	for {
		step, err := l.play(ctx, r)
		if err != nil {
			return err
		}

		truthStops := o.Feedback != PictureFeedback && o.reached(l.kept())
		if r.number == most || truthStops {
			return nil
		}
		r = l.following(step)
	}
}

// following returns the round after the one that a step stands for.
func (l *loop) following(s Step) round {
	next := round{number: s.Round + 1, request: l.first, feedback: l.feedbackOn(s)}
	if !l.options.Feedback.HasPicture() {
		next.request.Prompt = slices.Concat(l.first.Prompt, next.feedback)
		return next
	}

	l.turns = append(l.turns, model.Turn{Reply: *s.Reply, Next: next.feedback})
	next.request = l.first.WithTurns(l.turns)
	return next
}

func (l *loop) feedbackOn(s Step) task.Prompt {
	o := l.options
	if o.Feedback == NoFeedback {
		return nil
	}

	var message task.Prompt
	if o.Feedback != PictureFeedback || len(s.Pieces) == 0 {
		message = task.Prompt{{Text: o.Template.HintIn(o.Terms, l.item.Task, s.Pieces, s.IoU)}}
	}
	if !o.Feedback.HasPicture() || len(s.Pieces) == 0 {
		return message
	}

	var picture []byte
	if !o.NoImage {
		picture = l.item.Attempt(o.Terms, s.Pieces, numbersOf(s.Pieces, l.first.Question))
	}
	return append(message, o.Template.Show(o.Terms, picture)...)
}

// numbersOf returns the place in the prompt of each piece of an answer, which has that order but may leave some out.
func numbersOf(pieces []tangram.Piece, q task.Question) []int {
	var numbers []int
	for i, given := range q.Given {
		if len(numbers) == len(pieces) {
			break
		}
		if p := pieces[len(numbers)]; p.With(q.Task.Asked(), given) == given {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// play gets a round's samples, and returns the step that stands for it.
func (l *loop) play(ctx context.Context, r round) (Step, error) {
	if l.options.Samples <= 1 {
		return l.ask(ctx, r, 0)
	}

	start := len(l.steps)
	for sample := 1; sample <= l.options.Samples; sample++ {
		if _, err := l.ask(ctx, r, sample); err != nil {
			return Step{}, err
		}
	}
	samples := l.steps[start:]
	return samples[mostCentral(samples)], nil
}

// ask asks once, and again for each retry while the reply cannot be read. It returns the last of those steps.
func (l *loop) ask(ctx context.Context, r round, sample int) (Step, error) {
	for retries := 0; ; retries++ {
		r.request.Seed = l.seeds.Uint64()
		reply, err := l.model.Ask(ctx, r.request)
		if err != nil {
			return Step{}, err
		}

		step := Read(l.item, reply, l.options)
		step.Round = r.number
		step.Sample = sample
		step.Feedback = r.feedback.String()
		step.Milliseconds = reply.Milliseconds
		l.add(step)
		if step.Outcome == score.Answered || retries == l.options.Retries {
			return step, nil
		}
	}
}
