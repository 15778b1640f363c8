package study

import (
	"fmt"
	"slices"
)

// agree is the first moment at which anything is stored.
func (s *Session) agree(act Act) error {
	if err := act.Setup.check(); err != nil {
		return err
	}
	for i := range s.protocol().ConsentTicks {
		if i >= len(act.Ticked) || !act.Ticked[i] {
			return s.refuse(s.words.Say("consent.unticked"), Fault{Row: i + 1})
		}
	}

	if s.code == "" {
		s.code = newCode()
	}
	s.enrol(IDOf(s.code))
	s.noteSetup(act.Setup)
	s.turnTo(PageID{Kind: CodePage})
	return nil
}

func (s *Session) enrol(id string) {
	s.record.ID = id
	s.record.At = s.timeOfDay()
	s.add(Event{Kind: Consented, Dealt: storedForm(s.record.Trials)})
}

func (s *Session) noteSetup(setup *Setup) {
	if setup != nil {
		s.add(Event{Kind: SetUp, Setup: new(*setup), At: s.at()})
	}
}

// goOn leaves the code's page, or the one after an interruption, which may have led to another display.
func (s *Session) goOn(setup *Setup) error {
	if err := setup.check(); err != nil {
		return err
	}
	if s.page.Kind == WelcomeBackPage {
		s.noteSetup(setup)
	}
	s.brief()
	return nil
}

// brief turns to the first part of the briefing that is still to do.
func (s *Session) brief() {
	p, r := s.protocol(), &s.record
	switch {
	case r.Has(ScreenedOut):
		s.turnTo(PageID{Kind: ScreenedOutPage})
	case r.Has(Briefed):
		s.nextTrial()
	case p.Display.CardCheck && !r.Has(Measured):
		s.turnTo(PageID{Kind: CardPage})
	case r.isToAnswer(p.Questions):
		s.turnTo(PageID{Kind: QuestionsPage})
	default:
		s.turnTo(PageID{Kind: InstructionsPage, Try: r.Count(Misunderstood)})
	}
}

// measure takes the card check, or notes that it was skipped.
func (s *Session) measure(act Act) error {
	const narrowest = 50 // pixels, which would be 15 to the inch
	e := Event{Kind: Measured}
	if act.Kind == ActCard {
		e.CardPixels = act.CardPixels
		if checkDisplay(e.CardPixels) != nil || e.CardPixels < narrowest {
			return fmt.Errorf("a card cannot be %g pixels wide", e.CardPixels)
		}
	}

	s.add(e)
	s.brief()
	return nil
}

// questionsOnShow returns those of the page.
func (s *Session) questionsOnShow() []Question {
	p := s.protocol()
	switch s.page.Kind {
	case ComprehensionPage:
		return p.Comprehension.Questions
	case LastQuestionsPage:
		return p.QuestionsAfter
	default:
		return p.Questions
	}
}

// reply stores all of a page's replies, or none.
func (s *Session) reply(replies []string, pasted bool) error {
	questions := s.questionsOnShow()
	if len(replies) != len(questions) {
		return fmt.Errorf("there are %d replies to %d questions", len(replies), len(questions))
	}

	events := make([]Event, len(questions))
	for i, q := range questions {
		stored, problem, err := q.read(replies[i], s.words)
		if problem != "" {
			return s.refuse(problem, Fault{Row: i + 1})
		}
		if err != nil {
			return err
		}
		events[i] = Event{Kind: Replied, Key: q.ID, Text: stored, Pasted: pasted && q.Options == nil && stored != ""}
	}
	for _, e := range events {
		s.add(e)
	}

	if s.page.Kind == ComprehensionPage {
		isRight := func(q Question, reply string) bool { return q.Answer == reply }
		s.endComprehensionTry(slices.EqualFunc(questions, replies, isRight))
		return nil
	}
	s.brief()
	return nil
}

// endComprehensionTry leads back to the instructions after a wrong try, and screens out after the last.
func (s *Session) endComprehensionTry(understood bool) {
	if understood {
		s.add(Event{Kind: Understood})
		s.teach()
		return
	}

	s.add(Event{Kind: Misunderstood})
	if s.triesLeft() == 0 {
		s.add(Event{Kind: ScreenedOut, At: s.at()})
	}
	s.brief()
}

func (s *Session) triesLeft() int {
	return s.protocol().Comprehension.Tries - s.record.Count(Misunderstood)
}

func (s *Session) leaveInstructions() {
	if len(s.protocol().Comprehension.Questions) > 0 && !s.record.Has(Understood) {
		s.turnTo(PageID{Kind: ComprehensionPage, Try: s.page.Try})
		return
	}
	s.teach()
}

// teach shows the lesson until it is over. Dragging is one page, and each exercise in typing is another.
func (s *Session) teach() {
	if s.lesson.isOver() {
		s.add(Event{Kind: Briefed})
		s.nextTrial()
		return
	}

	next := PageID{Kind: LessonPage}
	if s.lesson.exercise().isTyped() {
		next.Try = s.lesson.done + 1
	}
	if next != s.page {
		s.turnTo(next)
	}
}
