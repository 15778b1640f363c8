package answers

import (
	"encoding/json"
	"fmt"
	"time"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// Frame is a person's board at one moment.
type Frame struct {
	Seconds float64         `json:"seconds"`
	Pieces  []tangram.Piece `json:"pieces"`
}

// SaveGesture stores a person's answer as a gesture left it.
func SaveGesture(s *store.Store, a store.Answer, g edit.Gesture, at time.Time) error {
	a.Pieces = g.Board.Placed()
	a.Outcome = score.Answered
	if len(a.Pieces) == 0 {
		a.Outcome = score.Unparseable
	}

	data, err := json.Marshal(g.Board)
	if err != nil {
		return err
	}
	return s.SaveAnswer(a, store.Event{At: at, Action: g.Action, Data: data})
}

// Gestures reads the gestures of a person's answer.
func Gestures(s *store.Store, a store.Answer) ([]edit.Gesture, error) {
	events, err := s.Events(a.ID)
	if err != nil {
		return nil, err
	}
	return gesturesIn(events, a)
}

func gesturesIn(events []store.Event, a store.Answer) ([]edit.Gesture, error) {
	gestures := make([]edit.Gesture, len(events))
	for i, e := range events {
		gestures[i].Action = e.Action
		if err := json.Unmarshal(e.Data, &gestures[i].Board); err != nil {
			return nil, fmt.Errorf("gesture %d of answer %s: %w", i+1, a.ID, err)
		}
	}
	return gestures, nil
}

// Frames reads a person's board at the start and after each gesture.
func Frames(s *store.Store, a store.Answer) ([]Frame, error) {
	// Free play has no clock, and one attempt may span days, so each pause is brought into this range of seconds.
	const shortestPause, longestPause = 0.5, 3

	events, err := s.Events(a.ID)
	if err != nil {
		return nil, err
	}
	gestures, err := gesturesIn(events, a)
	if err != nil {
		return nil, err
	}

	frames := []Frame{{}}
	var seconds float64
	for i, g := range gestures {
		pause := events[i].At.Sub(events[max(i-1, 0)].At).Seconds()
		seconds += min(max(pause, shortestPause), longestPause)
		frames = append(frames, Frame{Seconds: seconds, Pieces: g.Board.Placed()})
	}
	return frames, nil
}
