package study_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// inSquareTrial returns a participant who is to place a square. Moved along a side by a share s of it,
// the square has an IoU of (1-s)/(1+s).
func inSquareTrial(t *testing.T, more string) *participant {
	t.Helper()
	s := must(study.Freeze(newWorkspace(t), head+onePos+more))
	s.Lists[0][0][0].Truth = []tangram.Piece{{Kind: tangram.Square, Pos: geom.Pt(3, 3), Size: 2}}

	p := newParticipant(t, s, 1)
	p.toTrial()
	return p
}

func TestABadBoardIsRefusedAndLosesNothing(t *testing.T) {
	p := participantIn(t, "blocks: [{task: two-angle, count: 1}]")
	p.toTrial()
	good := edit.NewBoard(p.trial().Truth)
	p.do(study.Act{Kind: study.ActGrab, Piece: 2, Pose: p.trial().Start[1]})
	before := p.Page()

	refuse := func(act study.Act, want string) {
		t.Helper()
		if err := p.try(act); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", act.Kind, err, want)
		}
	}
	for want, spoil := range map[string]func(*edit.Slot){
		"piece 2: its pos is given, and":     func(s *edit.Slot) { s.Pos.Y += 1e-9 },
		"piece 2: its size is given":         func(s *edit.Slot) { s.Size *= 2 },
		"piece 2: its flip is given":         func(s *edit.Slot) { s.Flip = !s.Flip },
		"cannot leave the board":             func(s *edit.Slot) { s.InTray = true },
		"piece 2: angle is NaN":              func(s *edit.Slot) { s.Angle = math.NaN() },
		"piece 2: angle is +Inf":             func(s *edit.Slot) { s.Angle = math.Inf(1) },
		"piece 2: the piece has no type":     func(s *edit.Slot) { s.Kind = 99 },
		"must be a " + good[1].Kind.String(): func(s *edit.Slot) { s.Kind = s.Kind%tangram.Parallelogram + 1 },
	} {
		bad := slices.Clone(good)
		spoil(&bad[1])
		refuse(study.Act{Kind: study.ActGesture, Action: "rotate", Board: bad}, want)
		refuse(study.Act{Kind: study.ActSubmit, Board: bad}, want)
		refuse(study.Act{Kind: study.ActGrab, Piece: 2, Pose: bad[1]}, want)
		refuse(study.Act{Kind: study.ActSample, Piece: 2, Pose: bad[1]}, want)
	}
	refuse(study.Act{Kind: study.ActSubmit, Board: good[:1]}, "the board has 1 pieces, and must have 2")
	refuse(study.Act{Kind: study.ActGesture, Action: "move", Board: slices.Concat(good, good)}, "has 4 pieces")
	refuse(study.Act{Kind: study.ActSample, Piece: 0, Pose: good[0]}, "no piece 0")
	refuse(study.Act{Kind: study.ActSample, Piece: 3, Pose: good[0]}, "no piece 3")
	refuse(study.Act{Kind: study.ActGesture, Action: study.Submitted, Board: good}, `"submit" is not a gesture`)
	refuse(study.Act{Kind: study.ActAnswer, Answer: "A"}, "cannot be done in this trial")
	refuse(study.Act{Kind: study.ActShow}, "on show already")

	if !reflect.DeepEqual(p.Page(), before) {
		t.Errorf("the page has become %+v", p.Page())
	}
	p.submit(good)
	p.mustHaveStored("show grab move submit end answered")
}

func TestATrialTakesNothingUntilItIsShown(t *testing.T) {
	p := participantIn(t, "time_limit: 5\nblocks: [{task: choice, count: 1}]")
	p.press(study.ActAgree, study.ActContinue, study.ActContinue, study.ActContinue)
	p.wait(time.Minute)
	if p.try(study.Act{Kind: study.ActGiveUp}) == nil {
		t.Error("a trial can be given up unseen")
	}
	if p.try(study.Act{Kind: study.ActShow, Scale: math.NaN()}) == nil {
		t.Error("a display is taken that cannot be stored")
	}

	p.do(study.Act{Kind: study.ActShow, CanvasPixels: 639.6, Scale: 1.25})
	left, _ := p.TimeLeft()
	shown := p.stored.Attempt(1).Events[0]
	if shown.CanvasPixels != 640 || shown.Scale != 1.25 || left != 5*time.Second {
		t.Errorf("it is shown as %+v, with %v left", shown, left)
	}
}

func TestAnUnfinishedAnswerIsToldWhatItLacks(t *testing.T) {
	for task, want := range map[string]string{
		"single-angle": "You have not changed anything yet",
		"full":         "Still in the tray: large triangle, large triangle, medium triangle",
	} {
		p := participantIn(t, "blocks: [{task: "+task+", count: 1}]")
		p.toTrial()
		err := p.try(study.Act{Kind: study.ActSubmit, Board: p.Page().Board.Start})
		if !errors.Is(err, study.ErrUnfinished) {
			t.Errorf("got %v", err)
		}
		p.mustSee(study.TrialPage, want)
		p.mustHaveStored("show")
	}
}

func TestADoubleClickOrAnUnchangedBoardUsesNoTry(t *testing.T) {
	p := inSquareTrial(t, "conditions: [feedback]\n")
	if p.try(study.Act{Kind: study.ActKeep}) == nil {
		t.Error("a best try is kept before there is one")
	}
	again := study.Act{Kind: study.ActSubmit, Board: p.shifted(0.5)}
	p.submit(again.Board)

	p.wait(200 * time.Millisecond)
	if err := p.try(again); !errors.Is(err, study.ErrTooSoon) {
		t.Errorf("a double click gives %v", err)
	}
	p.wait(time.Second)
	if err := p.try(again); !errors.Is(err, study.ErrUnfinished) {
		t.Errorf("the same board gives %v", err)
	}
	p.mustSee(study.TrialPage, "Try 1 of 6 scored 0.333. Nothing has changed")

	p.press(study.ActKeep)
	p.mustHaveStored("show move submit end answered")
}

func TestZoomIsTheProtocolsChoiceAndIsRecorded(t *testing.T) {
	zoom := study.Act{Kind: study.ActView, View: study.View{Zoom: 2.5, Centre: geom.Pt(3, 4)}}
	if p := inSquareTrial(t, ""); p.try(zoom) == nil || p.Page().Board.Aids.Zoom {
		t.Error("zoom is on by default")
	}

	p := inSquareTrial(t, "aids: {zoom: true}\n")
	p.do(zoom)
	p.submit(p.shifted(0))
	p.mustHaveStored("show view move submit end answered")
	if most := p.stored.Attempt(1).MostZoom; most != 2.5 {
		t.Errorf("the most zoom is %g", most)
	}
}

func TestTheOffsetGoesBothWaysAndIsRecorded(t *testing.T) {
	s := must(study.Freeze(newWorkspace(t), head+onePos+"conditions: [overlay, apart]\ndisplay: {offset: 1.5}"))
	seen := tally{}
	for number := 1; number <= 20; number++ {
		p := newParticipant(t, s, number)
		p.toTrial()
		seen.add(p.trial().Condition, p.Page().Board.Offset, p.stored.Attempt(1).Events[0].Offset)
	}
	if len(seen) != 3 || seen["overlay 0 0\n"] != 10 || seen["apart 1.5 1.5\n"] != 5 || seen["apart -1.5 -1.5\n"] != 5 {
		t.Errorf("got %v", seen)
	}
}

func TestThePathIsMeasuredOnTheBoardOnly(t *testing.T) {
	p := inSquareTrial(t, "")
	for _, shift := range []float64{0, 1, 0.5} { // out of the tray, and then 2 and 1 units
		p.do(study.Act{Kind: study.ActSample, Piece: 1, Pose: p.shifted(shift)[0]})
	}
	p.move(p.shifted(0.5))
	p.do(study.Act{Kind: study.ActGesture, Action: edit.Undo, Board: p.trial().Start})
	p.submit(p.shifted(0))

	if a := p.stored.Attempt(1); a.PathLength != 3 || a.Moves != 3 || !slices.Equal(a.SubmittedIoUs, []float64{1}) {
		t.Errorf("%d moves of %g units scored %v", a.Moves, a.PathLength, a.SubmittedIoUs)
	}
}

func TestFeedbackEndsAtTheThresholdOrTheLastTry(t *testing.T) {
	const feedback = "conditions: [feedback]\nfeedback: {submissions: 3, threshold: 0.8}\n"
	for _, c := range []struct {
		shifts  []float64
		remarks []string
		best    string
	}{
		{[]float64{0.1}, nil, "0.818"},
		{[]float64{0.5, 0}, []string{"Try 1 of 3 scored 0.333."}, "1.000"},
		{[]float64{0.5, 0.25, 2}, []string{"Try 1 of 3 scored 0.333.", "Try 2 of 3 scored 0.600."}, "0.600"},
	} {
		p := inSquareTrial(t, feedback)
		for try, shift := range c.shifts {
			p.submit(p.shifted(shift))
			if try < len(c.remarks) {
				p.mustSee(study.TrialPage, c.remarks[try])
				p.mustHaveStored("move submit")
			}
		}
		p.mustSee(study.FinishedPage, "Your score in that task was "+c.best)
	}

	p := inSquareTrial(t, feedback)
	p.submit(p.shifted(0.5))
	p.move(p.shifted(0))
	p.wait(time.Second)
	p.press(study.ActGiveUp)
	p.mustSee(study.FinishedPage, "Your score in that task was 0.333")
}

func TestTheTimeLimit(t *testing.T) {
	const limit = 10 * time.Second
	for _, c := range []struct {
		after  time.Duration
		kind   study.ActKind
		err    error
		stored string
	}{
		{limit - time.Millisecond, study.ActTick, nil, "show move"},
		{limit, study.ActTick, nil, "move end timeout"},
		{limit + time.Hour, study.ActTick, nil, "move end timeout"},
		{limit, study.ActSubmit, nil, "move submit end answered"},
		{limit + time.Millisecond, study.ActSubmit, study.ErrTimeUp, "move end timeout"},
		{limit + time.Millisecond, study.ActGiveUp, study.ErrTimeUp, "move end timeout"},
		{limit + time.Second, study.ActGesture, nil, "show move rotate"},
		{limit + 3*time.Second, study.ActGesture, study.ErrTimeUp, "move end timeout"},
	} {
		p := inSquareTrial(t, "time_limit: 10\n")
		p.move(p.shifted(0.5))
		p.wait(c.after)

		if err := p.try(study.Act{Kind: c.kind, Action: "rotate", Board: p.shifted(0)}); !errors.Is(err, c.err) {
			t.Errorf("%s after %v: got %v, want %v", c.kind, c.after, err, c.err)
		}
		p.mustHaveStored(c.stored)
		if a := p.stored.Attempt(1); a.Outcome == score.Timeout {
			p.mustSee(study.FinishedPage, "Time was up.")
		}
	}
}

func TestPracticeHasNoTimeLimit(t *testing.T) {
	p := participantIn(t, "time_limit: 1\npractice: {count: 1}\n"+onePos)
	p.toTrial()
	p.wait(time.Hour)
	p.press(study.ActTick, study.ActLoseFocus, study.ActGainFocus)
	p.submit(p.shifted(0))

	p.mustHaveStored("show focus_lost focus_gained move submit end answered")
	if a := p.stored.Attempt(1); a.Seconds != 3601 || a.FocusLosses != 1 {
		t.Errorf("the attempt is %+v", a)
	}
}

func TestADoubleClickDoesNotEndTwoTrials(t *testing.T) {
	p := participantIn(t, twoPos)
	p.toTrial()
	p.press(study.ActGiveUp, study.ActShow)

	p.wait(500 * time.Millisecond)
	if err := p.try(study.Act{Kind: study.ActGiveUp}); !errors.Is(err, study.ErrTooSoon) {
		t.Errorf("got %v", err)
	}
	p.wait(200 * time.Millisecond)
	p.press(study.ActGiveUp)
	p.mustHaveStored("show end gave_up show end gave_up")
}

func TestAQuestionTakesOneOfItsAnswers(t *testing.T) {
	s := must(study.Unpack(resealed("questions", `consent: ok`, `consent: ok\naids: {show_scores: true}`)))
	p := newParticipant(t, s, 1)
	p.toTrial()
	if !errors.Is(p.try(study.Act{Kind: study.ActAnswer, Answer: "A"}), study.ErrTooSoon) || p.Image() == nil {
		t.Error("the click on Start can answer too, or the question has no picture")
	}

	p.wait(time.Second)
	for _, act := range []study.Act{
		{Kind: study.ActAnswer, Answer: "C"},
		{Kind: study.ActAnswer, Answer: "1"},
		{Kind: study.ActAnswer},
		{Kind: study.ActSubmit},
		{Kind: study.ActGesture, Action: "move"},
	} {
		if p.try(act) == nil {
			t.Errorf("%+v is taken", act)
		}
	}

	p.do(study.Act{Kind: study.ActAnswer, Answer: "B"})
	p.mustSee(study.ReadyPage, "The right answer was A.")
	p.mustHaveStored("show submit end answered")
	if a := p.stored.Attempt(1); a.Said != "B" || a.Seconds != 1 {
		t.Errorf("the attempt is %+v", a)
	}
}
