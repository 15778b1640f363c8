package study

import (
	"math"
	"slices"
	"time"

	"tangram-workbench/assets"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
)

// Session takes a participant, or a script, through the trials that are left.
type Session struct {
	Record
	// Now is the clock. Write is handed events to store, once no gesture is in progress.
	Now   func() time.Time
	Write func(first int, events []Event)

	written int
	trial   int // the one on show, or 0
	zero    time.Time
}

// Continue returns a session that goes on from a record.
func Continue(r Record, now func() time.Time, write func(int, []Event)) *Session {
	return &Session{Record: r, Now: now, Write: write, written: len(r.Events)}
}

// Log stamps an event and keeps it. A grab and its path are written with their gesture.
func (s *Session) Log(e Event) {
	if s.keep(e); e.Kind != Grabbed && e.Kind != Sampled {
		s.flush()
	}
}

func (s *Session) keep(e Event) {
	if e.Trial = s.trial; s.trial > 0 {
		e.MS = math.Round(s.Elapsed().Seconds()*1e4) / 10
	}
	if e.Kind == Consented {
		e.Dealt = storedForm(s.Trials)
	}
	s.Events = append(s.Events, e)
}

func (s *Session) flush() {
	s.Write(s.written, slices.Clone(s.Events[s.written:]))
	s.written = len(s.Events)
}

// Elapsed returns the time spent on the trial that is on show.
func (s *Session) Elapsed() time.Duration { return s.Now().Sub(s.zero) }

// Begin starts the next trial, or takes it up where it was interrupted, with its clock at its last event.
func (s *Session) Begin(canvasPixels, scale float64) {
	s.trial = s.Done() + 1
	e, earlier := Event{Kind: Shown, Text: assets.Version, CanvasPixels: math.Round(canvasPixels), Scale: scale}, s.Attempt(s.trial)
	if len(earlier.Events) > 0 {
		e.Kind = Resumed
	}
	s.zero = s.Now().Add(-time.Duration(earlier.Seconds * float64(time.Second)))
	s.Log(e)
}

// Submit hands a board in, and ends the trial unless feedback allows another try.
func (s *Session) Submit(board edit.Board) (iou float64, ended bool) {
	s.keep(Event{Kind: Submitted, Board: slices.Clone(board)}) // written with the end, so that a crash gives no extra try
	r, rules := s.Attempt(s.trial), s.Study.Protocol.Feedback
	iou = score.IoU(r.Truth, board.Placed())
	if ended = r.Condition != Feedback || r.Submissions >= rules.Submissions || iou >= rules.Threshold; ended {
		s.End(score.Answered)
	} else {
		s.flush()
	}
	return iou, ended
}

// End ends the trial.
func (s *Session) End(outcome score.Outcome) {
	s.Log(Event{Kind: Ended, Text: string(outcome)})
	s.trial = 0
}

// Say hands in the answer to a question, and ends the trial.
func (s *Session) Say(answer string) {
	s.keep(Event{Kind: Submitted, Text: answer})
	s.End(score.Answered)
}
