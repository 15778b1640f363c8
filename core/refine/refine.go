// Package refine runs the papers' reward-guided loop: a model's rounds with
// numeric feedback, and then a small search over positions.
package refine

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"time"

	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Options are the settings of the loop. With one loop and no search it is a plain question.
type Options struct {
	// Shots is k, the number of solved examples.
	Shots int `json:"shots" yaml:"shots"`
	// Loops is T, the most calls.
	Loops int `json:"loops" yaml:"loops"`
	// Threshold is τ, the IoU at which refinement stops.
	Threshold float64 `json:"threshold" yaml:"threshold"`
	// Lambda is λ in the reward, IoU - λ·(mean position error)/10.
	Lambda float64 `json:"lambda" yaml:"lambda"`
	// Temperature is sent only if it is set.
	Temperature *float64 `json:"temperature" yaml:"temperature"`
	// Search turns on the local search. With SinglePass each piece moves at most once at each step size.
	Search     bool `json:"local_search" yaml:"local_search"`
	SinglePass bool `json:"single_pass" yaml:"single_pass"`
	// Seed, with the item's id, fixes the examples and the random baseline.
	Seed uint64 `json:"seed" yaml:"seed"`
}

// Recommended returns the papers' recommended settings, with λ = 0.1, for which they give no value.
func Recommended() Options {
	return Options{Shots: 15, Loops: 6, Threshold: 0.9, Lambda: 0.1, Temperature: new(0.0), Search: true}
}

// Validate reports the first setting that is out of range.
func (o Options) Validate() error {
	within := func(v, lo, hi float64) bool { return v >= lo && v <= hi }
	switch {
	case o.Shots < 0 || o.Shots > 99:
		return errors.New("shots must be from 0 to 99")
	case o.Loops < 1 || o.Loops > 100:
		return errors.New("loops must be from 1 to 100")
	case !within(o.Threshold, 0, 1):
		return errors.New("the threshold must be from 0 to 1")
	case !within(o.Lambda, 0, 100):
		return errors.New("lambda must be from 0 to 100")
	case o.Temperature != nil && !within(*o.Temperature, 0, 2):
		return errors.New("the temperature must be from 0 to 2")
	}
	return nil
}

// Stage says who made a step.
type Stage string

// The stages.
const (
	ByModel  Stage = "model"
	BySearch Stage = "search"
)

// Step is a model's round or a move of the search.
type Step struct {
	Stage Stage `json:"stage"`
	// Round counts a model's calls from 1.
	Round   int             `json:"round,omitempty"`
	Outcome score.Outcome   `json:"outcome"`
	Pieces  []tangram.Piece `json:"pieces,omitempty"`
	IoU     float64         `json:"iou"`
	Reward  float64         `json:"reward"`
	Notes   []string        `json:"notes,omitempty"`
	// Feedback is the text that followed the prompt in this round.
	Feedback string       `json:"feedback,omitempty"`
	Reply    *model.Reply `json:"reply,omitempty"`
	// Milliseconds is how long the call took.
	Milliseconds int64 `json:"ms,omitempty"`
}

// Read scores a reply as a step.
func Read(item task.Item, reply model.Reply, lambda float64) Step {
	answer := item.Task.Read(reply.Text, item.Given())
	if answer.Outcome != score.Answered && reply.Stopped != "" {
		answer.Outcome = reply.Stopped
	} else if reply.Stopped != "" {
		answer.Notes = append(answer.Notes, fmt.Sprintf("the provider marked the reply as %s", reply.Stopped))
	}
	s := judge(item, answer.Pieces, lambda)
	s.Stage, s.Round, s.Outcome, s.Notes, s.Reply = ByModel, 1, answer.Outcome, slices.Concat(answer.Notes, reply.Notes), &reply
	return s
}

// judge counts a missing piece as a canvas side away, so that leaving one out never pays.
func judge(item task.Item, pieces []tangram.Piece, lambda float64) Step {
	s := score.Exact(item.Truth, pieces)
	var distance float64
	for _, p := range s.Pieces {
		if distance += tangram.Side; p.PosError != nil {
			distance += *p.PosError - tangram.Side
		}
	}
	return Step{Outcome: score.Answered, Pieces: pieces, IoU: s.IoU, Reward: s.IoU - lambda*distance/float64(len(s.Pieces))/tangram.Side}
}

// Kept returns the index of the step that stands as the answer, or -1 if there
// are none: the search's last move, or else the readable round with the best
// reward, or else the last round.
func Kept(steps []Step) int {
	best := -1
	for i, s := range steps {
		if best < 0 || s.Stage == BySearch || steps[best].Outcome != score.Answered || s.Outcome == score.Answered && s.Reward > steps[best].Reward {
			best = i
		}
	}
	return best
}

// Run asks the model, refines its answer, and returns every step. It reports
// each to onStep as it happens. After an error the steps so far are returned.
func Run(ctx context.Context, m model.Model, item task.Item, examples []task.Item, o Options, onStep func(Step)) ([]Step, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	question := item.Question()
	prompt, seeds := question.Prompt(examples...), random(item, o.Seed)
	var steps []Step
	for round := 1; round <= o.Loops && (round == 1 || steps[Kept(steps)].IoU < o.Threshold); round++ {
		request, hint := model.Request{Prompt: prompt, Question: question, Temperature: o.Temperature, Seed: seeds.Uint64()}, ""
		if round > 1 {
			hint = feedback(item.Task, steps)
			request.Prompt = append(slices.Clip(prompt), task.Part{Text: hint})
		}
		start := time.Now()
		reply, err := m.Ask(ctx, request)
		if err != nil {
			return steps, err
		}
		step := Read(item, reply, o.Lambda)
		step.Round, step.Feedback, step.Milliseconds = round, hint, time.Since(start).Milliseconds()
		steps = append(steps, step)
		onStep(step)
	}
	if best := steps[Kept(steps)]; o.Search && best.IoU < o.Threshold && item.Task.Asked().Has(tangram.Pos) {
		for step := range search(item, best, o) {
			steps = append(steps, step)
			onStep(step)
		}
	}
	return steps, nil
}

// feedback gives back the previous answer and its IoU. It never gives the true offset.
func feedback(t task.Task, steps []Step) string {
	last := steps[len(steps)-1]
	if last.Outcome != score.Answered {
		return "Your previous reply could not be read. Reply with only the JSON object."
	}
	return fmt.Sprintf("Your previous answer was %s. Its IoU with the silhouette was %.3f, where 1 is perfect. Try a small correction, and reply in the same form.",
		t.Format(last.Pieces), last.IoU)
}

func random(item task.Item, seed uint64) *rand.Rand {
	h := fnv.New64a()
	_, _ = h.Write([]byte(item.ID)) // a hash never fails
	return rand.New(rand.NewPCG(h.Sum64(), seed))
}
