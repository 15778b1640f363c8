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
	// SubmittedIoUs has the IoU of each board that was handed in.
	SubmittedIoUs []float64
	// Moves counts the gestures, but all that is typed into one field in a row as one.
	Moves int
	// PathLength is how far the pieces' centroids were moved on the board by hand, in canvas units.
	PathLength float64
	// MostZoom is the largest magnification that was recorded, and else 1.
	MostZoom float64

	lastSubmitted edit.Board
	// poses are the pieces after the last event, and typing is where the last gesture typed.
	poses  edit.Board
	typing Fault
}

// Attempt replays the events of a trial, which is counted from 1.
func (r *Record) Attempt(trial int) Attempt {
	a := Attempt{Trial: r.Trials[trial-1], Number: trial, MostZoom: 1}
	a.poses = slices.Clone(a.Start)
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
	case e.Kind == Viewed:
		a.MostZoom = max(a.MostZoom, e.View.Zoom)
	case e.Kind == Sampled:
		a.travel(e.Piece-1, *e.Pose)
	case e.Kind == Submitted:
		a.submit(e)
	case e.Kind == Blurred:
		a.FocusLosses++
	case e.Kind == Resumed || e.Kind == Delayed:
		a.Interrupted = true
	case e.Kind == Ended:
		a.Outcome = score.Outcome(e.Text)
	case e.Board != nil:
		a.gesture(e)
	}
}

func (a *Attempt) gesture(e Event) {
	a.countMove(e)
	if e.Kind == "move" {
		for i, slot := range e.Board {
			a.travel(i, slot)
		}
	}
	copy(a.poses, e.Board)

	a.Gestures = append(a.Gestures, edit.Gesture{Action: e.Kind, Board: e.Board})
	if a.Submissions == 0 {
		a.Pieces = e.Board.Placed()
	}
}

func (a *Attempt) travel(piece int, to edit.Slot) {
	if from := a.poses[piece]; !from.InTray && !to.InTray {
		a.PathLength += from.Pos.Dist(to.Pos)
	}
	a.poses[piece] = to
}

func (a *Attempt) countMove(e Event) {
	var at Fault
	switch {
	case e.Kind == Typed && e.Key != "":
		at = Fault{Row: e.Piece, Field: Field(e.Key)}
	case e.Kind == Typed:
		at = a.lastChanged(e.Board)
	}

	if at == (Fault{}) || at != a.typing {
		a.Moves++
	}
	a.typing = at
}

// lastChanged works out where a key was typed in release 1, which stored a board only once a piece could be read.
func (a *Attempt) lastChanged(board edit.Board) Fault {
	at := a.typing
	for i, slot := range board {
		before := a.poses[i]
		for _, f := range fieldsOf(slot.Kind, a.Task.Asked()) {
			isFlipped := f == FieldFlip && slot.Flip != before.Flip
			isChanged := f != FieldFlip && *f.in(&slot.Piece) != *f.in(&before.Piece)
			if !slot.InTray && (isFlipped || isChanged) {
				at = Fault{Row: i + 1, Field: f}
			}
		}
	}
	return at
}

// submit keeps the submission with the best IoU, and of equal ones the first.
func (a *Attempt) submit(e Event) {
	a.Submissions++
	a.Said = e.Text
	if len(a.Truth) == 0 {
		return
	}

	placed := e.Board.Placed()
	iou := score.IoU(a.Truth, placed)
	if a.Submissions == 1 || iou > slices.Max(a.SubmittedIoUs) {
		a.Pieces = placed
	}
	a.SubmittedIoUs = append(a.SubmittedIoUs, iou)
	a.lastSubmitted = e.Board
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
