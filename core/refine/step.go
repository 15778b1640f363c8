package refine

import (
	"fmt"
	"slices"

	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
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
		s = o.scored(item, answer.Pieces)
	}
	s.Stage = ByModel
	s.Round = 1
	s.Outcome = answer.Outcome
	s.Notes = slices.Concat(answer.Notes, reply.Notes)
	s.Reply = &reply
	return s
}

// scored returns a step with the pieces' IoU and reward.
func (o Options) scored(item task.Item, pieces []tangram.Piece) Step {
	iou := o.Metric.Of(item.Truth, pieces)
	s := Step{Outcome: score.Answered, Pieces: pieces, IoU: iou, Reward: iou}
	if o.KeepByIoU || o.Lambda == 0 {
		return s
	}

	for _, p := range score.Exact(item.Truth, pieces).Pieces {
		distance := tangram.Side // for a missing piece, so that leaving one out never pays
		if p.PosError != nil {
			distance = *p.PosError
		}
		s.Reward -= o.Lambda * distance / float64(len(item.Truth)) / tangram.Side
	}
	return s
}

// Kept returns the index of the step that stands as the answer, or -1 if there
// are none: the last step after the rounds, or else the readable round with the best
// reward, or else the last round.
func Kept(steps []Step) int {
	kept := -1
	for i, s := range steps {
		if kept < 0 || s.replaces(steps[kept]) {
			kept = i
		}
	}
	return kept
}

// replaces reports whether a step stands as the answer in place of an earlier one.
func (s Step) replaces(earlier Step) bool {
	if s.Stage != ByModel || earlier.Outcome != score.Answered {
		return true
	}
	return s.Outcome == score.Answered && s.Reward > earlier.Reward
}
