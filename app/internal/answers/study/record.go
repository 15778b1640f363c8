package study

import (
	"encoding/json"
	"fmt"
	"slices"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/store"
)

// The experimenter's rulings.
const (
	Exclude = "exclude"
	Include = "include"
)

// DealtTrial is a Trial as it is stored, with its item by id.
type DealtTrial struct {
	Item      string     `json:"item"`
	Phase     Phase      `json:"phase"`
	Condition Condition  `json:"condition"`
	Block     int        `json:"block,omitempty"`
	List      int        `json:"list"`
	Limit     float64    `json:"limit,omitempty"`
	Start     edit.Board `json:"start,omitempty"`
}

// Record is all that is known of a participant.
type Record struct {
	store.Participant
	Study  *Study
	Trials []Trial
	Events []Event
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

// Complete reports whether every trial has ended.
func (r *Record) Complete() bool { return r.Done() >= len(r.Trials) }

// IsOver reports whether the participant has nothing left to do: no trial, and no question after them.
func (r *Record) IsOver() bool {
	if r.Has(ScreenedOut) {
		return true
	}
	return r.Complete() && !r.isToAnswer(r.Study.Protocol.QuestionsAfter)
}

// isToAnswer reports whether a page of questions is still to come. All its replies are stored together.
func (r *Record) isToAnswer(questions []Question) bool {
	return len(questions) > 0 && !slices.ContainsFunc(r.Events, func(e Event) bool {
		return e.Kind == Replied && e.Key == questions[0].ID
	})
}

// Count returns how many events there are of this kind.
func (r *Record) Count(kind string) int {
	n := 0
	for _, e := range r.Events {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

// Setup returns what the participant began on. Release 1 did not record it.
func (r *Record) Setup() (Setup, bool) {
	for _, e := range r.Events {
		if e.Setup != nil {
			return *e.Setup, true
		}
	}
	return Setup{}, false
}

// CameByLink reports whether the participant took part in a browser, and not in the window.
func (r *Record) CameByLink() bool {
	setup, _ := r.Setup()
	return setup.Web
}

// MillimetresPerPixel returns what the card check measured, if it was done.
func (r *Record) MillimetresPerPixel() (float64, bool) {
	for _, e := range r.Events {
		if e.CardPixels > 0 {
			return CardWidth / e.CardPixels, true
		}
	}
	return 0, false
}

// CanvasMillimetres returns the side of a trial's canvas, or nil unless the card was held against the same display.
func (r *Record) CanvasMillimetres(trial int) *float64 {
	var current, measuredOn Setup
	var perPixel float64
	for _, e := range r.Events {
		switch {
		case e.Setup != nil:
			current = *e.Setup
			current.Pointer = "" // another pointer is no other display
		case e.CardPixels > 0:
			measuredOn = current
			perPixel = CardWidth / e.CardPixels
		case e.Trial == trial && perPixel*e.CanvasPixels > 0 && current == measuredOn:
			return new(perPixel * e.CanvasPixels)
		case e.Trial == trial:
			return nil
		}
	}
	return nil
}

// ReplyTo returns the participant's last reply to one of the protocol's questions.
func (r *Record) ReplyTo(q Question) string {
	for _, e := range slices.Backward(r.Events) {
		if e.Kind == Replied && e.Key == q.ID {
			return e.Text
		}
	}
	return ""
}

// ComprehensionTries counts the participant's tries at the comprehension check.
func (r *Record) ComprehensionTries() int { return r.Count(Understood) + r.Count(Misunderstood) }

// Conditions returns the viewing conditions of the participant's main trials, in the order in which they come.
func (r *Record) Conditions() []Condition {
	var met []Condition
	for _, t := range r.Trials {
		if t.Phase == Main && !t.isQuestion() && !slices.Contains(met, t.Condition) {
			met = append(met, t.Condition)
		}
	}
	return met
}

// Has reports whether there is an event of this kind.
func (r *Record) Has(kind string) bool {
	return slices.ContainsFunc(r.Events, func(e Event) bool { return e.Kind == kind })
}

// Record loads one participant.
func (s *Study) Record(workspace *store.Store, p store.Participant) (Record, error) {
	rows, err := workspace.ParticipantEvents(p.ID)
	if err != nil {
		return Record{}, err
	}
	events := make([]Event, len(rows))
	for i, row := range rows {
		if err := json.Unmarshal(row, &events[i]); err != nil {
			return Record{}, err
		}
	}

	dealt, err := s.dealtTo(p, events)
	if err != nil {
		return Record{}, err
	}
	trials, err := s.trialsOf(dealt)
	if err != nil {
		return Record{}, err
	}
	return Record{Participant: p, Study: s, Trials: trials, Events: events}, nil
}

func (s *Study) dealtTo(p store.Participant, events []Event) ([]DealtTrial, error) {
	if len(events) > 0 && events[0].Dealt != nil {
		return events[0].Dealt, nil
	}
	return dealAsRelease1(s, p.Number)
}

// trialsOf gives stored trials their items.
func (s *Study) trialsOf(dealt []DealtTrial) ([]Trial, error) {
	items := map[string]Item{}
	for _, it := range s.Items() {
		items[it.ID] = it
	}

	trials := make([]Trial, len(dealt))
	for i, t := range dealt {
		it, known := items[t.Item]
		if !known || len(t.Start) != len(it.Truth) {
			return nil, fmt.Errorf("trial %d is stored as %q, which fits no item of the study", i+1, t.Item)
		}
		trials[i] = Trial{
			Item:      it,
			Phase:     t.Phase,
			Condition: t.Condition,
			Block:     t.Block,
			List:      t.List,
			Limit:     t.Limit,
			Start:     t.Start,
		}
	}
	return trials, nil
}

// storedForm is the inverse of trialsOf.
func storedForm(trials []Trial) []DealtTrial {
	dealt := make([]DealtTrial, len(trials))
	for i, t := range trials {
		dealt[i] = DealtTrial{
			Item:      t.ID,
			Phase:     t.Phase,
			Condition: t.Condition,
			Block:     t.Block,
			List:      t.List,
			Limit:     t.Limit,
			Start:     t.Start,
		}
	}
	return dealt
}

// Records loads all of a study's participants.
func (s *Study) Records(workspace *store.Store) ([]Record, error) {
	participants, err := workspace.Participants(s.ID)
	if err != nil {
		return nil, err
	}

	records := make([]Record, len(participants))
	for i, p := range participants {
		records[i], err = s.Record(workspace, p)
		if err != nil {
			return nil, err
		}
	}
	return records, nil
}

// Save stores a participant with events that are numbered from first.
func Save(workspace *store.Store, p store.Participant, first int, events []Event) error {
	rows, err := Rows(events)
	if err != nil {
		return err
	}
	return workspace.SaveParticipant(p, first, rows...)
}

// Rows returns events as a workspace stores them.
func Rows(events []Event) ([]json.RawMessage, error) {
	rows := make([]json.RawMessage, len(events))
	for i, e := range events {
		row, err := json.Marshal(e)
		if err != nil {
			return nil, err
		}
		rows[i] = row
	}
	return rows, nil
}
