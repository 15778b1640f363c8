package results

import (
	"math"
	"time"

	"tangram-workbench/app/internal/answers/study"
)

func (p *Participant) standing() study.Standing {
	switch {
	case p.IsWorking:
		return study.StandingWorking
	case p.Has(study.ScreenedOut):
		return study.StandingScreenedOut
	case p.IsOver():
		return study.StandingFinished
	}
	return study.StandingDroppedOut
}

// sessionTimes say how long a session took, and where. They are zero for a study of release 1.
type sessionTimes struct {
	// end is when the last page was reached, or else the last moment that is recorded.
	end time.Time
	// length runs from the consent to the end, and interrupted is the part of it in which the session did not run.
	length, interrupted time.Duration
	interruptions       int
	// onPages has only the kinds of page that were met.
	onPages map[study.PageKind]time.Duration
}

func (t sessionTimes) isKnown() bool { return !t.end.IsZero() }

func (t sessionTimes) active() time.Duration { return t.length - t.interrupted }

func timesOf(r *study.Record) sessionTimes {
	if r.Study.IsRelease1() {
		return sessionTimes{}
	}
	return recordedTimes(r)
}

// recordedTimes goes by whatever moments a record has. Under a study of release 1, those leave out the pages.
func recordedTimes(r *study.Record) sessionTimes {
	clock := sessionClock{sessionTimes: sessionTimes{onPages: map[study.PageKind]time.Duration{}}, start: r.At}
	for _, e := range r.Events {
		clock.addToPage(e)
		clock.advance(e)
	}
	return clock.sessionTimes
}

// sessionClock follows a session through its events.
type sessionClock struct {
	sessionTimes
	start  time.Time
	isOver bool
	// trial is the one of the last event, inTrial how long it had run by then, and zero when its clock read 0.
	trial   int
	inTrial time.Duration
	zero    time.Time
}

func sinceShown(e study.Event) time.Duration {
	return time.Duration(math.Round(e.MS * float64(time.Millisecond)))
}

func (c *sessionClock) addToPage(e study.Event) {
	if e.Kind == study.LeftPage {
		c.onPages[study.PageKind(e.Key)] += sinceShown(e)
	}
	if e.Trial == 0 {
		return
	}

	if e.Trial != c.trial {
		c.trial = e.Trial
		c.inTrial = 0
	}
	c.onPages[study.TrialPage] += sinceShown(e) - c.inTrial
	c.inTrial = sinceShown(e)
}

// advance counts an interruption from the last moment before it until the page that welcomes back is left.
func (c *sessionClock) advance(e study.Event) {
	at := c.momentOf(e)
	if c.isOver || at.IsZero() {
		return
	}

	// Another laptop's clock, or one that was set back, must not make time run backwards.
	length := max(c.length, at.Sub(c.start))
	if e.Kind == study.LeftPage && e.Key == string(study.WelcomeBackPage) {
		c.interruptions++
		c.interrupted += length - c.length
	}
	c.length = length
	c.end = c.start.Add(length)
	c.isOver = e.Kind == study.Finished || e.Kind == study.ScreenedOut
}

// momentOf returns the time of day at which an event happened, or zero if it does not tell.
func (c *sessionClock) momentOf(e study.Event) time.Time {
	if e.Trial > 0 && !e.At.IsZero() {
		c.zero = e.At.Add(-sinceShown(e))
	}

	switch {
	case e.Kind == study.SetUp: // the page that it belongs to comes next
		return time.Time{}
	case e.Trial > 0 && !c.zero.IsZero():
		return c.zero.Add(sinceShown(e))
	case e.Kind == study.LeftPage:
		return e.At.Add(sinceShown(e))
	}
	return e.At
}

// inSeconds is good to a millisecond.
func inSeconds(d time.Duration) number {
	return number(d.Round(time.Millisecond).Milliseconds()) / 1000
}
