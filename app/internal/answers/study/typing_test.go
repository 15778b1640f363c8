package study_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
)

const typing = "conditions: [numeric]\nblocks: [{task: single-all, items: [builtin/cat/single-all/1]}]\n"

// typeIn sends a field's text a letter at a time.
func (p *participant) typeIn(field study.Field, text string) {
	p.Helper()
	letters := []rune(text)
	for i := range letters {
		p.do(study.Act{Kind: study.ActType, Piece: 1, Field: field, Text: string(letters[:i+1])})
	}
}

func (p *participant) mustBeTold(field study.Field, words string) {
	p.Helper()
	p.wait(time.Second)
	err := p.try(study.Act{Kind: study.ActSubmit})
	if fault := p.Page().Fault; !errors.Is(err, study.ErrUnfinished) || fault != (study.Fault{Row: 1, Field: field}) {
		p.Fatalf("got %v at %v, want a remark on %s", err, fault, field)
	}
	p.mustSee(study.TrialPage, words)
}

func TestThoseWhoTypeGetTheModelsImageAndFactsInTheirOwnWords(t *testing.T) {
	p := participantIn(t, "conditions: [numeric]\nblocks: [{task: single-pos, items: [builtin/cat/single-pos/1]}]")
	p.toTrial()

	page, truth := p.Page(), p.trial().Truth[0]
	facts := strings.Join(page.Form.Facts, " ")
	if !bytes.Equal(p.Image(), p.trial().TaskItem().Question().Image) || page.Board != nil || page.Form.Guide != nil {
		t.Errorf("the page is %+v", page)
	}
	if strings.Contains(facts, "JSON") || !strings.Contains(facts, "0 to 10") || !strings.Contains(facts, "clockwise") {
		t.Errorf("the facts are %q", facts)
	}

	var angle, size float64
	_, err := fmt.Sscanf(page.Form.Rows[0].Given, "Given: angle = %g, size = %g", &angle, &size)
	if err != nil || geom.Pt(angle, size).Dist(geom.Pt(truth.Angle, truth.Size)) > 0.008 {
		t.Errorf("%+v is described as %q", truth, page.Form.Rows[0].Given)
	}
}

func TestABadFieldIsMarkedAndAValueOffTheCanvasIsQueriedOnce(t *testing.T) {
	p := participantIn(t, typing)
	p.toTrial()
	p.mustBeTold("x", "type a number")

	p.typeIn("x", "256")
	if page := p.Page(); page.Remark != "" || page.Fault != (study.Fault{}) {
		t.Errorf("the field is still marked: %+v", page)
	}
	p.typeIn("y", "３，５")
	p.typeIn("angle", "1e3")
	p.mustBeTold("angle", "type a number")
	p.typeIn("angle", "−45°")
	p.typeIn("size", "0")
	p.mustBeTold("size", "more than 0")
	p.typeIn("size", "2")

	p.mustBeTold("x", "only runs from 0 to 10")
	if err := p.try(study.Act{Kind: study.ActSubmit}); !errors.Is(err, study.ErrTooSoon) {
		t.Errorf("a double click answers the query: %v", err)
	}
	p.wait(time.Second)
	p.press(study.ActSubmit)

	got := p.stored.Attempt(1).Pieces[0]
	if got.Pos != geom.Pt(256, 3.5) || got.Angle != -45 || got.Size != 2 {
		t.Errorf("the answer is %+v", got)
	}
}

func TestTypingANumberIsOneMoveAndSurvivesACrash(t *testing.T) {
	p := participantIn(t, typing)
	p.toTrial()
	p.typeIn("x", "4.25")
	p.typeIn("angle", "180")
	p.crash()
	p.toTrial()

	var held []string
	for _, box := range p.Page().Form.Rows[0].Boxes {
		held = append(held, box.Text)
	}
	if a := p.stored.Attempt(1); a.Moves != 2 || !slices.Equal(held, []string{"4.25", "", "180", ""}) {
		t.Errorf("%d moves left %q", a.Moves, held)
	}

	for _, act := range []study.Act{
		{Piece: 2, Field: "x"}, {Piece: 1, Field: "flip"}, {Piece: 1, Field: "x", Text: strings.Repeat("1", 25)},
	} {
		act.Kind = study.ActType
		if p.try(act) == nil {
			t.Errorf("%+v is taken", act)
		}
	}
}

func TestTheKeysThatRelease1StoredAreCountedByField(t *testing.T) {
	p := participantIn(t, typing)
	p.toTrial()
	board := edit.NewBoard(p.trial().Truth)
	for _, keys := range [][2]float64{{1, 2}, {18, 2}, {180, 2}, {180, 2.5}, {180, 2.55}} {
		board[0].Angle, board[0].Size = keys[0], keys[1]
		p.do(study.Act{Kind: study.ActGesture, Action: study.Typed, Board: board})
	}
	// The first completed the piece in its last field, and the others went to the angle and back.
	if moves := p.stored.Attempt(1).Moves; moves != 3 {
		t.Errorf("got %d moves", moves)
	}
}

func TestSomeoneWhoOnlyTypesIsNeverAskedToDrag(t *testing.T) {
	p := participantIn(t, "attention: {count: 1}\n"+typing)
	for p.PageID().Kind != study.TrialPage {
		if page := p.Page(); page.Board != nil || strings.Contains(page.Text, "Drag") {
			t.Fatalf("the page is %+v", page)
		}
		p.do(wayOn(p.Page()))
	}
	p.press(study.ActShow)

	var x, y string
	_, err := fmt.Sscanf(p.Page().Text, "To show that you are reading this, type %s for x and %s for y.", &x, &y)
	check(t, err)
	p.typeIn("x", x)
	p.typeIn("y", y)
	p.press(study.ActSubmit)
	if a := p.stored.Attempt(1); a.Phase != study.Check || score.IoU(a.Truth, a.Pieces) < 0.97 {
		t.Errorf("following the check gives %+v", a)
	}
}

func TestTheLessonInTypingShowsWhatWasTypedAndWaitsForTheRightNumbers(t *testing.T) {
	p := participantIn(t, typing)
	p.press(study.ActAgree, study.ActContinue, study.ActContinue)
	p.typeIn("x", "3")
	p.typeIn("y", "7")
	if err := p.try(study.Act{Kind: study.ActSubmit}); !errors.Is(err, study.ErrUnfinished) {
		t.Errorf("x and y may be swapped: %v", err)
	}
	p.mustSee(study.LessonPage, "Lesson 1 of 3", "not it yet")
	if guide := p.Page().Form.Guide; guide.Typed.Centroid().Dist(geom.Pt(3, 7)) > 1e-9 {
		t.Errorf("the guide is %+v", guide)
	}
}
