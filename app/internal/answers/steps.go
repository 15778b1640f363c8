package answers

import (
	"encoding/json"
	"fmt"
	"time"

	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// The origins of answers that were given under a stored setting. See also store.FreePlay.
const (
	// InRun is the origin of a run's answers.
	InRun = "run"
	// Elsewhere is the origin of predictions that were imported.
	Elsewhere = "imported"
)

// New starts a respondent's answer to an item.
func New(item task.Item, by Respondent, origin string, at time.Time) store.Answer {
	return store.NewAnswer(item, string(by), origin, at)
}

// Conclude returns the answer that a model's steps come to. If a call failed there is no result,
// whatever came before it.
func Conclude(a store.Answer, steps []refine.Step, failure error) store.Answer {
	kept := refine.Step{Outcome: score.Failed}
	if failure != nil {
		kept.Notes = []string{failure.Error()}
	} else {
		kept = steps[refine.Kept(steps)]
	}

	a.Outcome = kept.Outcome
	a.Pieces = kept.Pieces
	a.Said = kept.Said
	a.Notes = kept.Notes
	return a
}

// WithSteps returns an answer with its steps as events, ready to commit.
func WithSteps(a store.Answer, steps []refine.Step) (store.Whole, error) {
	events, err := stepEvents(steps, a.At)
	if err != nil {
		return store.Whole{}, err
	}
	return store.Whole{Answer: a, Events: events}, nil
}

// SaveSteps stores an answer with further steps.
func SaveSteps(s *store.Store, a store.Answer, at time.Time, steps ...refine.Step) error {
	events, err := stepEvents(steps, at)
	if err != nil {
		return err
	}
	return s.SaveAnswer(a, events...)
}

func stepEvents(steps []refine.Step, at time.Time) ([]store.Event, error) {
	events := make([]store.Event, len(steps))
	for i, step := range steps {
		data, err := json.Marshal(step)
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
		events[i] = store.Event{At: at, Action: string(step.Stage), Data: data}
	}
	return events, nil
}

// Steps reads the steps of a stored answer. A person's has none.
func Steps(s *store.Store, a store.Answer) ([]refine.Step, error) {
	if By(a).IsPerson() {
		return nil, nil
	}
	events, err := s.Events(a.ID)
	if err != nil {
		return nil, err
	}

	steps := make([]refine.Step, len(events))
	for i, e := range events {
		if err := json.Unmarshal(e.Data, &steps[i]); err != nil {
			return nil, fmt.Errorf("step %d of answer %s: %w", i+1, a.ID, err)
		}
	}
	return steps, nil
}

// StepsOfTrail is Steps for an answer that was read together with its events.
func StepsOfTrail(t store.Trail) ([]refine.Step, error) {
	if By(t.Answer).IsPerson() {
		return nil, nil
	}
	var steps []refine.Step
	if err := json.Unmarshal(t.Data, &steps); err != nil {
		return nil, fmt.Errorf("the steps of answer %s: %w", t.ID, err)
	}
	return steps, nil
}
