package refine

import (
	"fmt"
	"slices"

	"tangram-workbench/core/geom"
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
	// ByMove is an agent's tool call. Its Pieces are the board as the call left it.
	ByMove Stage = "move"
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

	// Drawn has the shape that the reply's corners gave each of the Pieces, which are the rigid ones that fit best.
	Drawn []geom.Polygon `json:"drawn,omitempty"`
	// Sample counts a round's replies from 1, where it has several.
	Sample int `json:"sample,omitempty"`
	// Latest is set where the last answer counts, whatever its reward.
	Latest bool `json:"latest,omitempty"`
	// Move is the call of a step ByMove. One reply may make several, and only the first of them has the Reply.
	Move *Move `json:"move,omitempty"`
}

// Move is an agent's use of a tool. A reply that uses none is a bad move without a Tool.
type Move struct {
	Tool string `json:"tool,omitempty"`
	// Arguments are as the agent wrote them, in its frame.
	Arguments string `json:"arguments,omitempty"`
	// Piece counts from 1 in the prompt's order. It is 0 if the call named none that exists.
	Piece int `json:"piece,omitempty"`
	// Refusal is why the call was a bad one, as the agent was told.
	Refusal string `json:"refusal,omitempty"`
	// InText is set if the call was JSON in a reply's text, since the model takes no tools.
	InText bool `json:"in_text,omitempty"`
}

// Read scores a reply as a step.
func Read(item task.Item, reply model.Reply, o Options) Step {
	answer := item.ReadIn(o.Terms, reply.Text)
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
	s.Drawn = answer.Drawn
	s.Latest = o.Feedback == PictureFeedback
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
