package study

import (
	"fmt"
	"slices"
	"time"

	"tangram-workbench/core/store"
)

// Session takes one participant through a study, and holds all of its rules. A front end shows Page, hands what
// the participant does to Do, and shows Page again. A session is for one goroutine at a time.
type Session struct {
	record Record
	now    func() time.Time
	write  Writer
	// written counts the events that have been handed to write.
	written int

	page   PageID
	lesson lesson
	trial  runningTrial
	// code is known only until the session is interrupted.
	code string
	// lastResult is what the participant is told of the trial that has just ended.
	lastResult string
}

// Writer is handed a participant's new events, numbered from first, and must store all of them or none.
// The first call is for the consent. Nothing else changes the slice.
type Writer func(who store.Participant, first int, events []Event)

// NewSession returns a session at the consent page, for the participant who will have this number.
func (s *Study) NewSession(number int, pilot bool, now func() time.Time, write Writer) *Session {
	who := store.Participant{Study: s.ID, Number: number, Pilot: pilot}
	return open(Record{Participant: who, Study: s, Trials: s.Plan(number)}, ConsentPage, now, write)
}

// Resume returns a session that goes on from a stored record.
func Resume(r Record, now func() time.Time, write Writer) *Session {
	r.Events = slices.Clone(r.Events)
	return open(r, WelcomeBackPage, now, write)
}

func open(r Record, first PageKind, now func() time.Time, write Writer) *Session {
	return &Session{
		record:  r,
		now:     now,
		write:   write,
		written: len(r.Events),
		page:    PageID{Kind: first},
		lesson:  lessonFor(r.Trials),
	}
}

func (s *Session) protocol() *Protocol { return s.record.Study.Protocol }

// Do applies an act, or says why not. A refused act is not recorded and loses nothing that was done before it.
// Only two refusals change the page: ErrUnfinished leaves a remark, and ErrTimeUp ends the trial.
func (s *Session) Do(act Act) error {
	if act.Page != s.page {
		return ErrWrongPage
	}
	if s.page.Kind == TrialPage {
		return s.doInTrial(act)
	}

	type move struct {
		from PageKind
		by   ActKind
	}
	switch (move{s.page.Kind, act.Kind}) {
	case move{ConsentPage, ActAgree}:
		s.code = newCode()
		s.enrol(IDOf(s.code))
		s.turnTo(CodePage)
	case move{ConsentPage, ActDecline}:
		s.turnTo(DeclinedPage)
	case move{CodePage, ActContinue}, move{WelcomeBackPage, ActContinue}:
		s.brief()
	case move{QuestionsPage, ActReply}:
		return s.reply(act.Replies)
	case move{InstructionsPage, ActContinue}:
		s.teach()
	case move{LessonPage, ActGesture}:
		if err := s.lesson.practise(act); err != nil {
			return err
		}
		s.teach()
	case move{ReadyPage, ActContinue}:
		s.openTrial()
	default:
		return fmt.Errorf("%.40q cannot be done on the %s page", act.Kind, s.page.Kind)
	}
	return nil
}

func (s *Session) turnTo(kind PageKind) { s.page = PageID{Kind: kind} }

// enrol is the first moment at which anything is stored.
func (s *Session) enrol(id string) {
	s.record.ID = id
	s.record.At = s.now()
	s.add(Event{Kind: Consented, Dealt: storedForm(s.record.Trials)})
	s.flush()
}

// brief turns to the first part of the briefing that is still to do.
func (s *Session) brief() {
	switch {
	case s.record.Has(Briefed):
		s.nextTrial()
	case len(s.protocol().Questions) > 0 && !s.record.Has(Replied):
		s.turnTo(QuestionsPage)
	default:
		s.turnTo(InstructionsPage)
	}
}

func (s *Session) reply(replies []string) error {
	questions := s.protocol().Questions
	if err := checkReplies(questions, replies); err != nil {
		return err
	}

	for i, q := range questions {
		s.add(Event{Kind: Replied, Key: q.ID, Text: replies[i]})
	}
	s.flush()
	s.brief()
	return nil
}

// teach shows the lesson until it is over.
func (s *Session) teach() {
	if !s.lesson.isOver() {
		s.turnTo(LessonPage)
		return
	}

	s.add(Event{Kind: Briefed})
	s.flush()
	s.nextTrial()
}

// nextTrial goes on to the first trial that has not ended, by way of a page if there is anything to say.
func (s *Session) nextTrial() {
	switch {
	case s.record.Complete():
		s.turnTo(FinishedPage)
	case s.readyPage().Text != "":
		s.page = PageID{Kind: ReadyPage, Trial: s.record.Done() + 1}
	default:
		s.openTrial()
	}
}

// add keeps an event until the next flush.
func (s *Session) add(e Event) { s.record.Events = append(s.record.Events, e) }

func (s *Session) flush() {
	s.write(s.record.Participant, s.written, slices.Clone(s.record.Events[s.written:]))
	s.written = len(s.record.Events)
}
