// Package record says how gestures and refinement steps are kept as an
// answer's events, and exports answers.
package record

import (
	"encoding/json"
	"time"

	"tangram-workbench/app/internal/study"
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
	// Imported is a file of predictions that were made elsewhere.
	Imported model.Provider = "imported"
)

// IsPerson reports whether a person gave the answer.
func IsPerson(a store.Answer) bool {
	provider, _ := model.Split(a.Respondent)
	return provider == Person
}

// Condition is how a model was asked.
type Condition struct {
	Setting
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

// Frames returns a person's board after each gesture. Free play has no clock, so a pause counts for three seconds at most.
func Frames(s *store.Store, a store.Answer) ([]study.Frame, error) {
	events, err := s.Events(a.ID)
	frames := []study.Frame{{}}
	for i := 0; i < len(events) && err == nil; i++ {
		var board edit.Board
		pause := events[i].At.Sub(events[max(i-1, 0)].At).Seconds()
		err = json.Unmarshal(events[i].Data, &board)
		frames = append(frames, study.Frame{Seconds: frames[i].Seconds + min(max(pause, 0.5), 3), Pieces: board.Placed()})
	}
	return frames, err
}

// Conclude returns the answer that the steps come to. If a call failed there
// is no result, whatever came before it.
func Conclude(a store.Answer, steps []refine.Step, failure error) store.Answer {
	if failure != nil {
		a.Outcome, a.Pieces, a.Said, a.Notes = score.Failed, nil, "", []string{failure.Error()}
		return a
	}
	kept := steps[refine.Kept(steps)]
	a.Outcome, a.Pieces, a.Said, a.Notes = kept.Outcome, kept.Pieces, kept.Said, kept.Notes
	return a
}

// SaveSteps stores an answer with further steps.
func SaveSteps(s *store.Store, a store.Answer, at time.Time, steps ...refine.Step) error {
	whole, err := Whole(a, steps)
	if err != nil {
		return err
	}
	for i := range whole.Events {
		whole.Events[i].At = at
	}
	return s.SaveAnswer(a, whole.Events...)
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
