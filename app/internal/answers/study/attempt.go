package study

import (
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// Attempt is a trial as its events tell it. Package results judges it.
type Attempt struct {
	Trial
	Number int
	Events []Event
	// Outcome is empty until the trial ends.
	Outcome score.Outcome
	// Pieces are the best submission, or else the board as it was left; nil if it is untouched.
	Pieces []tangram.Piece
	// Said is the answer to a question.
	Said     string
	Gestures []edit.Gesture
	// FirstMove is in seconds, and nil if nothing was touched.
	FirstMove                *float64
	Seconds                  float64
	Submissions, FocusLosses int
	Interrupted              bool
}

// Attempt replays the events of a trial, which is counted from 1.
func (r *Record) Attempt(trial int) Attempt {
	a := Attempt{Trial: r.Trials[trial-1], Number: trial}
	for _, e := range r.Events {
		if e.Trial == trial {
			a.replay(e)
		}
	}
	return a
}

func (a *Attempt) replay(e Event) {
	a.Events = append(a.Events, e)
	a.Seconds = e.MS / 1000
	if a.FirstMove == nil && (e.Kind == Sampled || e.Board != nil) {
		a.FirstMove = new(a.Seconds)
	}

	switch {
	case e.Kind == Submitted:
		a.submit(e)
	case e.Kind == Blurred:
		a.FocusLosses++
	case e.Kind == Resumed:
		a.Interrupted = true
	case e.Kind == Ended:
		a.Outcome = score.Outcome(e.Text)
	case e.Board != nil:
		a.Gestures = append(a.Gestures, edit.Gesture{Action: e.Kind, Board: e.Board})
		if a.Submissions == 0 {
			a.Pieces = e.Board.Placed()
		}
	}
}

// submit keeps the submission with the best IoU, and of equal ones the first.
func (a *Attempt) submit(e Event) {
	a.Submissions++
	a.Said = e.Text
	if len(a.Truth) == 0 {
		return
	}

	placed := e.Board.Placed()
	if a.Submissions == 1 || score.IoU(a.Truth, placed) > score.IoU(a.Truth, a.Pieces) {
		a.Pieces = placed
	}
}

// Frames returns the board at the start and after each change.
func (a *Attempt) Frames() []answers.Frame {
	board := slices.Clone(a.Start)
	frames := []answers.Frame{{Pieces: board.Placed()}}
	for _, e := range a.Events {
		switch {
		case e.Board != nil:
			board = slices.Clone(e.Board)
		case e.Kind == Sampled:
			board[e.Piece-1] = *e.Pose
		default:
			continue
		}
		frames = append(frames, answers.Frame{Seconds: e.MS / 1000, Pieces: board.Placed()})
	}
	return frames
}
