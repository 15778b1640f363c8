package study_test

import (
	"errors"
	"flag"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

const (
	mostTries  = 2
	everything = head + ageAndSay + `design: within
conditions: [feedback, numeric]
feedback: {submissions: 2}
time_limit: 10
break_every: 3
practice: {count: 1}
attention: {count: 1}
blocks: [{task: two-angle, count: 2}, {task: choice, count: 2}, {task: single-pos, count: 2, time_limit: 0}]
`
)

func TestNoSequenceOfActsBreaksTheRules(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		check(t, seed.Set("1"))
	}
	s := must(study.Freeze(newWorkspace(t), everything))

	outcomes := tally{}
	rapid.Check(t, func(t *rapid.T) {
		p := newParticipant(t, s, rapid.IntRange(1, 12).Draw(t, "number"))
		for range 200 {
			takeStep(t, p)
		}

		auditOrder(t, p.stored)
		for trial := 1; trial <= len(p.stored.Trials); trial++ {
			a := p.stored.Attempt(trial)
			auditTimes(t, a)
			auditWork(t, a)
			outcomes.add(a.Outcome)
		}
		if p.PageID().Kind == study.FinishedPage && !p.stored.Complete() {
			t.Fatalf("it is finished after %d trials", p.stored.Done())
		}
	})
	if len(outcomes) != 4 {
		t.Errorf("the trials came only to %v", outcomes)
	}
}

func takeStep(t *rapid.T, p *participant) {
	pauses := []time.Duration{0, 0, 100, 100, 700, 700, 3000, 9000}
	p.wait(rapid.SampledFrom(pauses).Draw(t, "pause") * time.Millisecond)
	if p.stored.ID != "" && rapid.IntRange(0, 40).Draw(t, "crash") == 17 {
		p.crash()
	}

	page, stored := p.Page(), len(p.stored.Events)
	act := drawAct(t, p, page)
	err := p.Do(act)

	switch {
	case err == nil && act.Page != page.ID:
		t.Fatalf("an act for %v is taken on %v", act.Page, page.ID)
	case err == nil, errors.Is(err, study.ErrTimeUp):
	case len(p.stored.Events) != stored:
		t.Fatalf("%v, and yet it stored %+v", err, p.stored.Events[stored:])
	case !errors.Is(err, study.ErrUnfinished) && !reflect.DeepEqual(p.Page(), page):
		t.Fatalf("%v, and yet the page became %+v", err, p.Page())
	}
}

var anyAct = rapid.SampledFrom([]study.ActKind{
	study.ActShow, study.ActGesture, study.ActSubmit, study.ActGesture, study.ActSubmit, study.ActAnswer,
	study.ActTick, study.ActSample, study.ActGrab, study.ActGiveUp, study.ActLoseFocus, study.ActGainFocus,
	study.ActContinue, study.ActReply, study.ActAgree, study.ActType, study.ActKeep, study.ActView, "end",
})

// drawAct leans towards acts that are taken, so that most runs get well into the trials.
func drawAct(t *rapid.T, p *participant, page study.Page) study.Act {
	hasWayOn := page.ID.Kind == study.LessonPage || len(page.Buttons) > 0
	if hasWayOn && rapid.Bool().Draw(t, "go on") {
		act := wayOn(page)
		act.Page = page.ID
		return act
	}

	act := study.Act{
		Page:   page.ID,
		Kind:   anyAct.Draw(t, "kind"),
		Action: rapid.SampledFrom([]string{"move", "rotate", study.Typed, study.Ended}).Draw(t, "action"),
		Answer: rapid.SampledFrom([]string{"A", "B", "?"}).Draw(t, "answer"),
		Piece:  rapid.SampledFrom([]int{1, 2, 0, 3}).Draw(t, "piece"),
		Field:  rapid.SampledFrom([]study.Field{"x", "y", "angle", "size"}).Draw(t, "field"),
		Text:   rapid.SampledFrom([]string{"3", "4,5", "-1", "", "NaN"}).Draw(t, "text"),
	}
	act.Page.Trial += rapid.SampledFrom([]int{0, 0, 0, 0, 0, 0, -1, 1}).Draw(t, "page")
	if page.ID.Kind == study.TrialPage && page.Board != nil {
		act.Board = drawBoard(t, p.trial().Truth)
		act.Pose = act.Board[0]
	}
	return act
}

func drawBoard(t *rapid.T, truth []tangram.Piece) edit.Board {
	board := edit.NewBoard(truth)
	switch rapid.IntRange(0, 8).Draw(t, "change") {
	case 1:
		board[0].Pos.X++
	case 2:
		board[0].Angle += 90
	case 3:
		board[0].Size++
	case 4:
		board[0].Flip = !board[0].Flip
	case 5:
		board[0].InTray = true
	case 6:
		board[0].Pos.Y = math.NaN()
	case 7:
		board = append(board, board[0])
	}
	return board
}

// auditOrder checks that consent and the briefing come first, and then each trial in turn, from its showing to its end.
func auditOrder(t *rapid.T, r study.Record) {
	briefing := []string{study.Consented, study.Replied, study.Replied, study.Briefed}
	trial, open := 1, false
	timesAPage := func(e study.Event) bool { return e.Kind == study.LeftPage || e.Kind == study.Finished }
	for i, e := range slices.DeleteFunc(slices.Clone(r.Events), timesAPage) {
		if i < len(briefing) {
			if e.Kind != briefing[i] || e.Trial != 0 {
				t.Fatalf("event %d is %+v", i, e)
			}
			continue
		}

		if e.Trial != trial || open == (e.Kind == study.Shown) {
			t.Fatalf("in trial %d comes %+v", trial, e)
		}
		open = e.Kind != study.Ended
		if !open {
			trial++
		}
	}
}

func auditTimes(t *rapid.T, a study.Attempt) {
	limit := math.Inf(1)
	if a.Limit > 0 {
		limit = 1000 * a.Limit
	}

	last := 0.0
	for _, e := range a.Events {
		earliest, latest := last, limit+2000
		switch {
		case e.Kind == study.Ended && a.Outcome == score.Timeout:
			earliest, latest = max(last, limit), math.Inf(1)
		case e.Kind == study.Ended, e.Kind == study.Submitted:
			latest = limit
		}
		if e.MS < earliest || e.MS > latest {
			t.Fatalf("%+v is not from %g to %g ms", e, earliest, latest)
		}
		last = e.MS
	}
}

func auditWork(t *rapid.T, a study.Attempt) {
	tries := 1
	if a.Condition == study.Feedback {
		tries = mostTries
	}
	if a.Submissions > tries || a.Outcome == score.Answered && a.Submissions == 0 || a.Said == "?" {
		t.Fatalf("%s after %d submissions, saying %q", a.Outcome, a.Submissions, a.Said)
	}

	given := a.TaskItem().Given()
	isGiven := func(slot edit.Slot, want tangram.Piece) bool {
		return slot.Validate() == nil && slot.With(a.Task.Asked(), tangram.Piece{}) == want
	}
	for _, e := range a.Events {
		if e.Board != nil && !slices.EqualFunc(e.Board, given, isGiven) {
			t.Fatalf("%+v is stored, where %+v is given", e.Board, given)
		}
		if e.Pose != nil && !isGiven(*e.Pose, given[e.Piece-1]) {
			t.Fatalf("%+v is stored, where %+v is given", e.Pose, given)
		}
		if e.Kind == study.Submitted && len(e.Board.Placed()) != len(given) {
			t.Fatalf("%+v is submitted", e.Board)
		}
	}
}
