package web

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

func (l *lab) mustHaveInTrial(trial int, want string) study.Attempt {
	l.Helper()
	a := l.records()[0].Attempt(trial)
	if got := kindsOf(a.Events); got != want {
		l.Errorf("the events are %q, want %q", got, want)
	}
	return a
}

func TestTimesAreTheBrowsersAndTheCodeComesLast(t *testing.T) {
	l := newLab(t, twoPos, Options{Endings: Endings{Complete: "ALLDONE"}})
	b := l.join("")
	b.toTrial()
	b.ms = 2345.6
	l.wait(9 * time.Second)
	b.submit(3)
	b.toTrial()
	if strings.Contains(b.heard.String(), "ALLDONE") {
		t.Error("the completion code was sent before the end")
	}
	b.submit(4)

	r := l.records()[0]
	a := l.mustHaveInTrial(1, "show move submit end")
	if a.Seconds != 4.3456 || a.Interrupted || !r.CameByLink() || !r.Has(study.Finished) {
		t.Errorf("the trial is %+v", a)
	}
	if b.view.Exit.Code != "ALLDONE" || strings.Contains(b.view.Page.Text, "computer back") {
		t.Errorf("the last page is %+v, with %+v", b.view.Page, b.view.Exit)
	}
}

func TestABatchCountsOnceHoweverOftenItComes(t *testing.T) {
	l := newLab(t, "conditions: [feedback]\n"+twoPos, Options{})
	b := l.join("")
	b.toTrial()
	batch := b.batchOf(b.move(1), study.Act{Kind: study.ActSubmit, Board: b.boardAt(1)})
	for range 2 {
		post(b, "acts", batch)
		post(b, "acts", batch)
		l.restart()
	}

	l.mustHaveInTrial(1, "show move submit resume")
	if !strings.HasPrefix(b.view.Page.Remark, "Try 1 of 6") {
		t.Errorf("the page is %+v", b.view.Page)
	}
}

func TestARestartLosesNothingOnAnyPage(t *testing.T) {
	const everything = "questions: [{id: a, text: A}]\nquestions_after: [{id: z, text: Z}]\n" +
		"comprehension: {questions: [{id: aim, text: Aim, options: [fast, being exact], answer: being exact}]}\n"
	l := newLab(t, everything+twoPos, Options{})
	b := l.visit("")
	l.restart()
	b.consent(study.ActAgree)
	code := b.view.Page.Title
	l.restart()
	b.consent(study.ActAgree) // as if the first answer had been lost
	if b.view.Page.Title != code || len(l.records()) != 1 {
		t.Fatalf("%q became %q", code, b.view.Page.Title)
	}

	var pages []string
	for b.page().Kind != study.FinishedPage {
		pages = append(pages, string(b.page().Kind))
		if !strings.HasSuffix(strings.Join(pages, " "), "lesson lesson") { // a lesson is not stored, and starts again
			l.restart()
		}
		if b.page().Kind != study.TrialPage {
			b.goOn()
			continue
		}
		b.press(study.ActShow)
		l.restart()
		b.submit(2)
	}

	const want = "code questions instructions comprehension lesson lesson lesson ready trial trial questions_after"
	if got := strings.Join(pages, " "); got != want {
		t.Errorf("the pages are %q", got)
	}
	if a := l.mustHaveInTrial(2, "show resume move submit end"); !a.Interrupted || a.Seconds != 2 {
		t.Errorf("the trial is %+v", a)
	}
}

func TestAReloadKeepsTheBoardTheClockAndTheTriesAndShutsTheOldTab(t *testing.T) {
	l := newLab(t, "conditions: [feedback]\nfeedback: {submissions: 2}\ntime_limit: 30\n"+twoPos, Options{})
	old := l.join("")
	old.toTrial()
	old.submit(1)
	old.ms = 11_000
	old.press(study.ActTick)

	b := newBrowser(t, old.url, "")
	b.Token = old.Token
	b.open(openRequest{})
	if status := old.try(old.move(9)); status != http.StatusConflict {
		t.Errorf("the old tab gets %d", status)
	}
	b.goOn()
	b.goOn()
	if st := b.view.Stimulus; st.Elapsed != 12_000 || len(st.Gestures) != 1 || !b.view.Page.CanKeep {
		t.Errorf("it comes back with %g ms, and %+v", st.Elapsed, st.Gestures)
	}

	b.press(study.ActShow)
	b.submit(2)
	if a := l.mustHaveInTrial(1, "show move submit resume move submit end"); a.Seconds != 14 || !a.Interrupted {
		t.Errorf("the trial is %+v", a)
	}
}

func TestTheServerChecksTheLimitWithItsGrace(t *testing.T) {
	const limit = 10 * time.Second
	for _, c := range []struct {
		browser, server time.Duration
		outcome         score.Outcome
		isMarked        bool
	}{
		{browser: 5 * time.Second, server: 6 * time.Second, outcome: score.Answered},
		{browser: limit, server: limit + study.NetworkGrace, outcome: score.Answered, isMarked: true},
		{browser: limit + time.Millisecond, server: limit, outcome: score.Timeout},
		{browser: 2 * time.Second, server: 20 * time.Second, outcome: score.Answered, isMarked: true},
		{browser: 2 * time.Second, server: limit + study.NetworkGrace + 1, outcome: score.Timeout, isMarked: true},
	} {
		l := newLab(t, "time_limit: 10\n"+twoPos, Options{})
		b := l.join("")
		b.toTrial()
		l.wait(c.server)
		b.ms = float64(c.browser.Milliseconds() - 2000)
		b.submit(3)

		if a := l.records()[0].Attempt(1); a.Outcome != c.outcome || a.Interrupted != c.isMarked || a.Pieces == nil {
			t.Errorf("%+v gives %s, marked %v, with %v", c, a.Outcome, a.Interrupted, a.Pieces)
		}
	}
}

func TestAWriteThatFailsIsNotAcknowledgedAndCanBeRepeated(t *testing.T) {
	var warnings []error
	l := newLab(t, twoPos, Options{Warn: func(err error) { warnings = append(warnings, err) }})
	b := l.join("")
	b.toTrial()

	working := l.saver
	l.saver = newSaver(l.workspace)
	close(l.saver.stopped)
	batch := b.batchOf(b.move(1), study.Act{Kind: study.ActSubmit, Board: b.boardAt(1)})
	if status := post(b, "acts", batch); status != http.StatusServiceUnavailable || len(warnings) != 1 {
		t.Errorf("got %d, and the warnings %v", status, warnings)
	}

	l.saver = working
	post(b, "acts", batch)
	l.mustHaveInTrial(1, "show resume move submit end")
}

func TestSomeoneWhoBeganAnEarlierVersionStaysOnIt(t *testing.T) {
	l := newLab(t, "debrief: First.\n"+twoPos, Options{})
	b := l.join("")
	l.protocol = head + "debrief: Second.\n" + twoPos
	l.restart()

	b.finish()
	newcomer := l.join("")
	newcomer.finish()
	if !strings.Contains(b.view.Page.Text, "First.") || !strings.Contains(newcomer.view.Page.Text, "Second.") {
		t.Errorf("they read %q and %q", b.view.Page.Text, newcomer.view.Page.Text)
	}
}

func TestAPageThatOutlivesARestartKeepsItsStart(t *testing.T) {
	l := newLab(t, twoPos, Options{})
	b := l.join("")
	opened := l.clock()
	l.wait(40 * time.Second)
	l.restart()
	b.ms = 39_000
	b.goOn()

	events := l.records()[0].Events
	if e := events[len(events)-1]; e.Key != "code" || !e.At.Equal(opened) || e.MS != 40_000 {
		t.Errorf("the page is stored as %+v", e)
	}
}

func TestAMergeBringsProgressHomeAndNoWayIn(t *testing.T) {
	server, home := newLab(t, twoPos, Options{}), newLab(t, twoPos, Options{})
	merge := func(into, from *lab) store.Merged {
		return must(into.workspace.Merge(from.workspace.Dir(), "tester", into.clock()))
	}
	b := server.join("")
	merge(home, server)
	b.toTrial()
	merge(server, home)
	server.restart()
	b.finish()

	merged := merge(home, server)
	status := must(StatusOf(home.workspace, home.study, home.options, home.clock()))
	if merged.WentOn != 1 || status.Finished != 1 || status.People[0].TrialsDone != 2 {
		t.Errorf("%+v gives %+v", merged, status)
	}
	if _, err := home.visitorWith(b.Token); !errors.Is(err, errUnknown) {
		t.Errorf("the token gives %v at home", err)
	}
}
