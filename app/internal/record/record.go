// Package record says how gestures and refinement steps are kept as an
// answer's events, and exports answers.
package record

import (
	"encoding/json"
	"fmt"
	"time"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// Respondents that are no model or baseline have these in place of a provider.
const (
	Person model.Provider = "person"
	// Pasted is a reply that the user brought from a chat page.
	Pasted model.Provider = "pasted"
)

// IsPerson reports whether a person gave the answer.
func IsPerson(a store.Answer) bool {
	provider, _ := model.Split(a.Respondent)
	return provider == Person
}

// Condition is how a model was asked.
type Condition struct {
	refine.Options
	// Examples are the ids of the items that were shown as solved.
	Examples []string `json:"examples"`
	// Prompt is the first round's text, with "[image]" where each image went.
	Prompt string `json:"prompt"`
}

// SaveGesture stores a person's answer as a gesture left it.
func SaveGesture(s *store.Store, a store.Answer, g edit.Gesture, at time.Time) error {
	if a.Pieces, a.Outcome = g.Board.Placed(), score.Answered; len(a.Pieces) == 0 {
		a.Outcome = score.Unparseable
	}
	data, err := json.Marshal(g.Board)
	if err != nil {
		return err
	}
	return s.SaveAnswer(a, store.Event{At: at, Action: g.Action, Data: data})
}

// Gestures returns the gestures of a person's answer.
func Gestures(s *store.Store, a store.Answer) ([]edit.Gesture, error) {
	events, err := s.Events(a.ID)
	gestures := make([]edit.Gesture, len(events))
	for i := 0; i < len(events) && err == nil; i++ {
		gestures[i].Action, err = events[i].Action, json.Unmarshal(events[i].Data, &gestures[i].Board)
	}
	return gestures, err
}

// Conclude returns the answer that the steps come to. If a call failed there
// is no result, whatever came before it.
func Conclude(a store.Answer, steps []refine.Step, failure error) store.Answer {
	if failure != nil {
		a.Outcome, a.Pieces, a.Notes = score.Failed, nil, []string{failure.Error()}
		return a
	}
	kept := steps[refine.Kept(steps)]
	a.Outcome, a.Pieces, a.Notes = kept.Outcome, kept.Pieces, kept.Notes
	return a
}

// SaveSteps stores an answer with further steps.
func SaveSteps(s *store.Store, a store.Answer, at time.Time, steps ...refine.Step) error {
	events := make([]store.Event, len(steps))
	for i, step := range steps {
		data, err := json.Marshal(step)
		if err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
		events[i] = store.Event{At: at, Action: string(step.Stage), Data: data}
	}
	return s.SaveAnswer(a, events...)
}

// Steps returns the steps of an answer that is not a person's.
func Steps(s *store.Store, a store.Answer) ([]refine.Step, error) {
	events, err := s.Events(a.ID)
	steps := make([]refine.Step, len(events))
	for i := 0; i < len(events) && err == nil; i++ {
		err = json.Unmarshal(events[i].Data, &steps[i])
	}
	return steps, err
}
