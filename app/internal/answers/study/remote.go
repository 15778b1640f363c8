package study

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// NetworkGrace is how much later than the browser's own clock says an act may reach the server. A trial whose acts
// come later is marked as interrupted, and an answer that comes so long after the limit is a timeout.
const NetworkGrace = 15 * time.Second

// mostEvents is nearly two hours of dragging without a pause.
const mostEvents = 400_000

// browserEpoch is where a browser's clock begins. Only differences of it are stored.
var browserEpoch = time.Unix(0, 0)

// Remote is a session whose participant sits at a browser. Its times are the browser's, checked against the server's.
type Remote struct {
	*Session
	// clock is the browser's, as of its last act.
	clock time.Time

	// start is when, by the server's clock, the trial's clock would have read 0 if no act had been delayed.
	start time.Time
	// shownAt is when the trial was last shown, less the time that it had taken by then.
	shownAt time.Time
	// carried is the trial that was interrupted, with the seconds that the browser had reported of it.
	carried struct {
		trial   int
		seconds float64
	}

	// hasReturned is set from Return to a page of text until the next act.
	hasReturned bool

	unsaved      []Event
	firstUnsaved int
}

// TimedAct is an act with its time on the browser's monotonic clock.
type TimedAct struct {
	Act
	// MS counts from when the page was shown. In a trial that was interrupted, it goes on from Elapsed.
	MS float64 `json:"ms"`
}

// NewRemote returns a session at the consent page, for someone who will have this number and code.
func (s *Study) NewRemote(number int, pilot bool, code string, serverClock func() time.Time) *Remote {
	r := &Remote{clock: browserEpoch}
	r.adopt(s.NewSession(number, pilot, r.browserClock, r.keep), code, serverClock)
	return r
}

// ResumeRemote returns a session that goes on from a stored record. The code may be unknown.
func ResumeRemote(record Record, code string, serverClock func() time.Time) *Remote {
	r := &Remote{clock: browserEpoch, firstUnsaved: len(record.Events)}
	r.adopt(Resume(record, r.browserClock, r.keep), code, serverClock)
	r.forgetPaths()

	hasLeftCode := slices.ContainsFunc(record.Events, func(e Event) bool { return e.Key == string(CodePage) })
	switch {
	case record.IsOver():
		r.skipWelcome()
	case code != "" && !hasLeftCode && !record.Has(Briefed):
		r.page = PageID{Kind: CodePage}
	}
	return r
}

func (r *Remote) adopt(s *Session, code string, serverClock func() time.Time) {
	r.Session = s
	s.code = code
	s.isRemote = true
	s.timeOfDay = serverClock
	s.openedAt = s.at()
}

func (r *Remote) browserClock() time.Time { return r.clock }

func (r *Remote) keep(_ store.Participant, _ int, events []Event) {
	r.unsaved = append(r.unsaved, events...)
}

// skipWelcome goes on from a page that nobody has seen, and so is not timed.
func (r *Remote) skipWelcome() {
	r.isUnseen = true
	r.brief()
	r.isUnseen = false
}

// Return goes back to the page that a browser still shows, after the server has lost its session but the browser
// has not. A trial goes on with its clock, and is marked as interrupted. If the page cannot be had, another is on show.
func (r *Remote) Return(page PageID) {
	if r.page != page && (r.page.Kind == WelcomeBackPage || r.page.Kind == CodePage) {
		r.skipWelcome()
	}

	r.isUnseen = true
	defer func() { r.isUnseen = false }()
	switch {
	case r.page.Kind == InstructionsPage && (page.Kind == ComprehensionPage || page.Kind == LessonPage):
		r.leaveInstructions()
	case r.page.Kind == ReadyPage && page == PageID{Kind: TrialPage, Trial: r.page.Trial}:
		r.openTrial()
	}

	r.hasReturned = r.page == page && page.Kind != TrialPage
	r.trial.guardedUntil = r.clock.Add(-time.Second)
	r.start = r.timeOfDay()
	if r.page == page && page.Kind == TrialPage && len(r.trial.attempt.Events) > 0 {
		first := r.trial.attempt.Events[0]
		r.show(Act{CanvasPixels: first.CanvasPixels, Scale: first.Scale})
		r.start = r.start.Add(-r.elapsed())
		r.shownAt = r.start
	}
}

// CarryClock takes over the time that an earlier session knew to have passed in its trial since the last event,
// so that loading the page again gains none.
func (r *Remote) CarryClock(earlier *Remote) {
	r.carried = earlier.carried
	if earlier.trial.shown {
		r.carried.trial = earlier.page.Trial
		r.carried.seconds = earlier.elapsed().Seconds()
	}
}

// Elapsed returns the milliseconds from which the clock of the trial on show starts.
func (r *Remote) Elapsed() float64 { return 1000 * r.trial.attempt.Seconds }

// Limit returns the seconds that the trial on show may take, or 0.
func (r *Remote) Limit() float64 { return r.trial.attempt.Limit }

// Take applies acts in order. It passes over those that the page itself refuses, and stops at one that no honest
// page sends. What came before that one stands.
func (r *Remote) Take(acts []TimedAct) error {
	defer r.flush()
	for _, act := range acts {
		if r.written > mostEvents {
			return errors.New("the session has more events than any person makes")
		}
		if err := r.take(act); err != nil && !IsRefusal(err) {
			return err
		}
	}
	return nil
}

func (r *Remote) take(act TimedAct) error {
	const longest = 30 * 24 * time.Hour
	if act.Page != r.page {
		return ErrWrongPage
	}
	if !(act.MS >= 0 && act.MS <= float64(longest.Milliseconds())) {
		return fmt.Errorf("an act cannot come after %g ms", act.MS)
	}
	if act.Kind == ActShow && r.trial.shown { // Return has shown it
		return nil
	}
	if act.Setup != nil {
		act.Setup.Web = true
	}

	r.advance(act)
	if r.trial.shown && r.isPastGrace(act.Kind) {
		r.end(score.Timeout)
		r.noteTurn(act.Page)
		return ErrTimeUp
	}

	err := r.Do(act.Act)
	if err == nil && act.Kind == ActShow {
		r.shownAt = r.timeOfDay().Add(-r.elapsed())
	}
	if r.trial.shown && r.page == act.Page {
		r.markDelay()
	}
	r.noteTurn(act.Page)
	return err
}

// advance sets the browser's clock to an act's time. It never goes back, and stands still until a trial is shown.
func (r *Remote) advance(act TimedAct) {
	zero := r.opened
	switch {
	case r.trial.shown:
		zero = r.trial.zero
	case r.page.Kind == TrialPage:
		return
	}

	if r.hasReturned { // the page was on show before this session began
		r.openedAt = asStored(r.timeOfDay().Add(-seconds(act.MS / 1000)))
		r.hasReturned = false
	}
	if at := zero.Add(seconds(act.MS / 1000)); at.After(r.clock) {
		r.clock = at
	}
	if r.trial.shown {
		r.markDelay()
	}
}

func (r *Remote) isPastGrace(kind ActKind) bool {
	limit := seconds(r.trial.attempt.Limit)
	return limit > 0 && kind.handsIn() && r.timeOfDay().Sub(r.shownAt) > limit+NetworkGrace
}

// markDelay records that the server's clock has run ahead of the browser's, once for each spell.
func (r *Remote) markDelay() {
	if lag := r.timeOfDay().Sub(r.start) - r.elapsed(); lag > NetworkGrace {
		r.stamp(Event{Kind: Delayed, At: r.at()})
		r.start = r.start.Add(lag)
	}
}

// noteTurn starts the server's clock for a trial that has just been turned to, since its picture is sent now.
func (r *Remote) noteTurn(before PageID) {
	if r.page == before || r.page.Kind != TrialPage {
		return
	}
	if r.carried.trial == r.page.Trial {
		r.trial.attempt.Seconds = max(r.trial.attempt.Seconds, r.carried.seconds)
	}
	r.start = r.timeOfDay().Add(-seconds(r.trial.attempt.Seconds))
}

// Unsaved hands over the events that are new since the last call, and the number of the first.
func (r *Remote) Unsaved() (first int, events []Event) {
	r.flush()
	first, events = r.firstUnsaved, r.unsaved
	r.firstUnsaved += len(events)
	r.unsaved = nil
	r.forgetPaths()
	return first, events
}

// forgetPaths lets go of what no rule looks at again, which is most of a session's memory.
func (r *Remote) forgetPaths() {
	done := r.record.Done()
	r.record.Events = slices.DeleteFunc(r.record.Events, func(e Event) bool {
		isOfEndedTrial := e.Trial > 0 && e.Trial <= done && e.Kind != Ended
		isOfAPath := e.Kind == Sampled || e.Kind == Grabbed || e.Kind == Viewed
		return isOfEndedTrial || isOfAPath && r.trial.shown
	})
	r.record.Events = slices.Clone(r.record.Events) // without the room that the paths took
	r.held = len(r.record.Events)
	if r.trial.shown {
		r.trial.attempt.Events = slices.Clone(r.trial.attempt.Events[:1])
	}
}

// Who returns the participant, who has no id before they consent.
func (r *Remote) Who() store.Participant { return r.record.Participant }

// Progress returns how many trials have ended, and whether there is more to do.
func (r *Remote) Progress() (trialsDone int, state store.VisitState) {
	switch {
	case r.record.Has(ScreenedOut):
		return 0, store.VisitScreenedOut
	case r.record.IsOver():
		return r.record.Done(), store.VisitFinished
	}
	return r.record.Done(), store.VisitUnfinished
}
