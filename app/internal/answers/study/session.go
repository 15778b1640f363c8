package study

import (
	"fmt"
	"math"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/core/store"
)

// Session takes one participant through a study, and holds all of its rules. A front end shows Page, hands what
// the participant does to Do, and shows Page again. A session is for one goroutine at a time.
type Session struct {
	record Record
	words  texts.Catalogue
	now    func() time.Time
	write  Writer
	// timeOfDay is now, unless that is a browser's clock.
	timeOfDay func() time.Time
	// written counts the events that have been handed to write, and held is how many of them the record still has.
	written, held int
	// isRemote is set if there is no computer to hand back.
	isRemote bool
	// isUnseen is set while pages are passed that no display shows.
	isUnseen bool

	page PageID
	// opened is when the page was turned to, and openedAt is that as a time of day.
	opened, openedAt time.Time
	// remark is the page's reply to the last act, and fault the place that it is about.
	remark string
	fault  Fault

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
		record:    r,
		words:     r.Study.Words(),
		now:       now,
		write:     write,
		timeOfDay: now,
		written:   len(r.Events),
		held:      len(r.Events),
		page:      PageID{Kind: first},
		opened:    now(),
		openedAt:  asStored(now()),
		lesson:    r.Study.lessonFor(r.Trials),
	}
}

func (s *Session) protocol() *Protocol { return s.record.Study.Protocol }

// Words returns the catalogue, for a front end's own labels.
func (s *Session) Words() texts.Catalogue { return s.words }

// Do applies an act, or says why not. A refused act is not recorded and loses nothing that was done before it.
// Only two refusals change the page: ErrUnfinished leaves a remark, and ErrTimeUp ends the trial.
func (s *Session) Do(act Act) error {
	if act.Page != s.page {
		return ErrWrongPage
	}

	if s.page.Kind == TrialPage {
		return s.doInTrial(act)
	}
	return s.doOnPage(act)
}

func (s *Session) doOnPage(act Act) error {
	type move struct {
		from PageKind
		by   ActKind
	}

	switch (move{s.page.Kind, act.Kind}) {
	case move{ConsentPage, ActAgree}:
		return s.agree(act)
	case move{ConsentPage, ActDecline}:
		s.turnTo(PageID{Kind: DeclinedPage})
	case move{CodePage, ActContinue}, move{WelcomeBackPage, ActContinue}:
		return s.goOn(act.Setup)
	case move{CardPage, ActCard}, move{CardPage, ActContinue}:
		return s.measure(act)
	case move{QuestionsPage, ActReply}, move{LastQuestionsPage, ActReply}, move{ComprehensionPage, ActReply}:
		return s.reply(act.Replies, act.Pasted)
	case move{InstructionsPage, ActContinue}:
		s.leaveInstructions()
	case move{LessonPage, ActGesture}, move{LessonPage, ActType}, move{LessonPage, ActSubmit}:
		return s.practise(act)
	case move{ReadyPage, ActContinue}:
		s.leaveReady()
	default:
		return fmt.Errorf("%.40q cannot be done on the %s page", act.Kind, s.page.Kind)
	}
	return nil
}

// turnTo leaves the page on show, and stores all that was done on it.
func (s *Session) turnTo(next PageID) {
	isEnrolled := s.record.ID != ""
	if isEnrolled && s.page.Kind != TrialPage && !s.isUnseen {
		s.note(Event{Kind: LeftPage, Key: string(s.page.Kind), At: s.openedAt, MS: s.msSince(s.opened)})
	}
	if isEnrolled {
		s.flush()
	}

	s.page = next
	s.opened = s.now()
	s.openedAt = s.at()
	s.remark = ""
	s.fault = Fault{}
}

// refuse leaves a remark on the page.
func (s *Session) refuse(remark string, at Fault) error {
	s.remark = remark
	s.fault = at
	return ErrUnfinished
}

// nextTrial goes on to the first trial that has not ended, by way of a page if there is anything to say.
func (s *Session) nextTrial() {
	switch {
	case s.record.IsOver():
		s.finish()
	case s.readyPage().Text != "":
		s.turnTo(PageID{Kind: ReadyPage, Trial: s.record.Done() + 1})
	default:
		s.leaveReady()
	}
}

// leaveReady opens a trial, or after the last one the questions, which no score is to stand beside.
func (s *Session) leaveReady() {
	if s.record.Complete() {
		s.turnTo(PageID{Kind: LastQuestionsPage})
		return
	}
	s.openTrial()
}

func (s *Session) finish() {
	if !s.record.Has(Finished) {
		s.note(Event{Kind: Finished, At: s.at()})
	}
	s.turnTo(PageID{Kind: FinishedPage})
}

// at returns the time of day, for an event.
func (s *Session) at() time.Time { return asStored(s.timeOfDay()) }

func asStored(t time.Time) time.Time { return t.UTC().Truncate(time.Millisecond) }

// msSince is good to a tenth of a millisecond.
func (s *Session) msSince(t time.Time) float64 { return math.Round(s.now().Sub(t).Seconds()*1e4) / 10 }

// add keeps an event until the next flush.
func (s *Session) add(e Event) { s.record.Events = append(s.record.Events, e) }

// note adds an event about the session, unless the study is release 1's, whose records have none.
func (s *Session) note(e Event) {
	if !s.record.Study.IsRelease1() {
		s.add(e)
	}
}

func (s *Session) flush() {
	fresh := slices.Clone(s.record.Events[s.held:])
	if len(fresh) == 0 {
		return
	}
	s.write(s.record.Participant, s.written, fresh)
	s.written += len(fresh)
	s.held = len(s.record.Events)
}
