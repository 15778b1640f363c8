package study

import (
	"crypto/rand"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"time"

	"tangram-workbench/assets"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// The kinds of event, besides the actions of gestures, such as "move" and "undo".
const (
	Consented = "consent"
	Replied   = "question"
	Briefed   = "briefed"
	Shown     = "show"
	Resumed   = "resume"
	Grabbed   = "grab"
	Sampled   = "path"
	Typed     = "type"
	Blurred   = "focus_lost"
	Focused   = "focus_gained"
	Submitted = "submit"
	Ended     = "end"
)

// Event is one thing that happened. Every table is derived from these.
type Event struct {
	// Trial counts from 1, and is 0 outside the trials.
	Trial int    `json:"trial,omitempty"`
	Kind  string `json:"kind"`
	// MS is the time since the trial was shown, on a monotonic clock.
	MS float64 `json:"ms,omitempty"`
	// Piece counts from 1, and Pose is that piece's.
	Piece int        `json:"piece,omitempty"`
	Pose  *edit.Slot `json:"pose,omitempty"`
	// Board is all the pieces, after a gesture or as submitted.
	Board edit.Board `json:"board,omitempty"`
	// Key and Text are a question and its reply. Text is also an outcome, or the program's version.
	Key  string `json:"key,omitempty"`
	Text string `json:"text,omitempty"`
	// CanvasPixels and Scale describe the display when a trial is shown.
	CanvasPixels float64 `json:"canvas_px,omitempty"`
	Scale        float64 `json:"scale,omitempty"`
}

// Record is all that is known of a participant.
type Record struct {
	store.Participant
	Study  *Study
	Trials []Trial
	Events []Event
}

// NewCode returns a withdrawal code. Only its hash is stored, as the participant's id.
func NewCode() string {
	code := strings.NewReplacer("I", "8", "O", "9").Replace(rand.Text())
	return code[:4] + "-" + code[4:8] + "-" + code[8:12]
}

// IDOf returns the id of the participant with this code, however it was typed.
func IDOf(code string) string {
	return "p" + hash([]byte(strings.NewReplacer("-", "", " ", "").Replace(strings.ToUpper(strings.TrimSpace(code)))))[:10]
}

// Record loads one participant.
func (s *Study) Record(workspace *store.Store, p store.Participant) (Record, error) {
	rows, err := workspace.ParticipantEvents(p.ID)
	r := Record{p, s, s.Plan(p.Number), make([]Event, len(rows))}
	for i := 0; i < len(rows) && err == nil; i++ {
		err = json.Unmarshal(rows[i], &r.Events[i])
	}
	return r, err
}

// Records loads all of a study's participants.
func (s *Study) Records(workspace *store.Store) ([]Record, error) {
	participants, err := workspace.Participants(s.ID)
	records := make([]Record, len(participants))
	for i := 0; i < len(participants) && err == nil; i++ {
		records[i], err = s.Record(workspace, participants[i])
	}
	return records, err
}

// Save stores a participant with events that are numbered from first.
func Save(workspace *store.Store, p store.Participant, first int, events []Event) error {
	rows := make([]json.RawMessage, len(events))
	for i, e := range events {
		var err error
		if rows[i], err = json.Marshal(e); err != nil {
			return err
		}
	}
	return workspace.SaveParticipant(p, first, rows...)
}

// Has reports whether there is an event of this kind.
func (r *Record) Has(kind string) bool {
	return slices.ContainsFunc(r.Events, func(e Event) bool { return e.Kind == kind })
}

// Done returns how many trials have ended.
func (r *Record) Done() int {
	for _, e := range slices.Backward(r.Events) {
		if e.Kind == Ended {
			return e.Trial
		}
	}
	return 0
}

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
