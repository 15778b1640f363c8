package study_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
)

func (p *participant) replies() []string {
	var all []string
	for _, e := range p.stored.Events {
		if e.Kind == study.Replied {
			all = append(all, e.Key+"="+e.Text)
		}
	}
	return all
}

func reply(replies ...string) study.Act { return study.Act{Kind: study.ActReply, Replies: replies} }

func TestEachTypeOfQuestionTakesOnlyItsReplies(t *testing.T) {
	const (
		age    = "type: number, min: 18, max: 120, whole: true"
		likert = "type: likert, points: 7, options: [low, high]"
	)
	for _, c := range []struct{ question, reply, stored, remark string }{
		{question: age, reply: " ４２ ", stored: "42"},
		{question: age, reply: "", stored: ""},
		{question: age, reply: "17", remark: "at least 18"},
		{question: age, reply: "121", remark: "at most 120"},
		{question: age, reply: "30.5", remark: "a whole number"},
		{question: age, reply: "thirty", remark: "type a number"},
		{question: "type: number", reply: "1,75", stored: "1.75"},
		{question: "type: number", reply: "1,500", remark: "type a number"},
		{question: "type: number", reply: "NaN", remark: "type a number"},
		{question: likert, reply: "7", stored: "7"},
		{question: likert + ", required: true", reply: "", remark: "answer this question"},
		{question: "required: true", reply: "  ", remark: "answer this question"},
		{question: "type: text", reply: strings.Repeat("长", 2001), remark: "2000 characters"},
	} {
		p := participantIn(t, "questions: [{id: a, text: A}, {id: b, text: B, "+c.question+"}]\n"+onePos)
		p.press(study.ActAgree, study.ActContinue)
		err := p.try(reply("first", c.reply))

		if c.remark == "" {
			if want := []string{"a=first", "b=" + c.stored}; err != nil || !slices.Equal(p.replies(), want) {
				t.Errorf("%q gives %v, %q", c.reply, err, p.replies())
			}
			continue
		}
		p.mustSee(study.QuestionsPage, c.remark)
		if !errors.Is(err, study.ErrUnfinished) || p.Page().Fault.Row != 2 || p.replies() != nil {
			t.Errorf("%.20q gives %v at %v, and stores %q", c.reply, err, p.Page().Fault, p.replies())
		}
	}
}

func TestAQuestionnairesMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"questions: [{id: a, text: A, type: slider}]":                        "choice",
		"questions: [{id: a, text: A, type: choice}]":                        "at least two options",
		"questions: [{id: a, text: A, min: 1}]":                              "type: number",
		"questions: [{id: a, text: A, type: number, min: 2, max: 1}]":        "less than min",
		"questions: [{id: a, text: A, type: likert}]":                        "two ends",
		"questions: [{id: a, text: A, options: [x, z], answer: x}]":          "only a question of the comprehension",
		"questions: [{id: a, text: A}]\nquestions_after: [{id: a, text: B}]": "an id of its own",
		"comprehension: {questions: [{id: a, text: A, options: [x, z]}]}":    "one of them as its answer",
		"condition_instructions: {numeric: Type.}":                           "not one of the study's conditions",
		"language: de":                   "only en, es and zh ship",
		"texts: {sumbit: Go}":            `no text with the key "sumbit"`,
		"texts: {submit: 'Go {faster}'}": "nothing fills in {faster}",
	} {
		if _, err := study.Parse(head + onePos + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestConsentNeedsEveryTick(t *testing.T) {
	p := participantIn(t, "consent_ticks: [Adult, Willing]\n"+onePos)
	for _, ticked := range [][]bool{{true}, {true, false}} {
		err := p.try(study.Act{Kind: study.ActAgree, Ticked: ticked})
		if !errors.Is(err, study.ErrUnfinished) || p.Page().Fault.Row != 2 || p.stored.Events != nil {
			t.Errorf("%v gives %v", ticked, err)
		}
	}
	p.do(study.Act{Kind: study.ActAgree, Ticked: []bool{true, true}})
	p.mustSee(study.CodePage)
}

const comprehension = "comprehension: {tries: 2, questions: [{id: aim, text: Aim, options: [fast, exact], " +
	"answer: exact}]}\n"

func TestTheComprehensionCheckGivesItsTriesAndNoMore(t *testing.T) {
	for second, want := range map[string]study.PageKind{"exact": study.LessonPage, "fast": study.ScreenedOutPage} {
		p := participantIn(t, comprehension+onePos)
		p.press(study.ActAgree, study.ActContinue, study.ActContinue)
		if p.Page().Questions[0].Answer != "" {
			t.Error("the page has the right answer")
		}
		p.do(reply("fast"))
		p.mustSee(study.InstructionsPage, "Not all of your answers were right")

		p.crash()
		p.press(study.ActContinue, study.ActContinue)
		p.mustSee(study.ComprehensionPage, "Tries left: 1")
		p.do(reply(second))
		p.mustSee(want)

		p.crash()
		p.press(study.ActContinue)
		if want == study.LessonPage {
			p.press(study.ActContinue)
		}
		p.mustSee(want)
		if p.stored.IsOver() != (want == study.ScreenedOutPage) {
			t.Errorf("after %q, being over is %v", second, p.stored.IsOver())
		}
	}
}

func TestTheLastQuestionsComeAfterTheTrialsAlsoAfterACrash(t *testing.T) {
	p := participantIn(t, "questions_after: [{id: say, text: Say}]\n"+onePos)
	p.toTrial()
	p.submit(p.shifted(0))
	p.crash()
	p.press(study.ActContinue)
	p.mustSee(study.LastQuestionsPage)
	if p.stored.IsOver() || p.stored.Has(study.Finished) {
		t.Error("the session is over before its last questions")
	}

	p.do(reply("fine"))
	p.crash()
	p.press(study.ActContinue)
	p.mustSee(study.FinishedPage)
	if !p.stored.IsOver() || p.stored.Count(study.Finished) != 1 {
		t.Errorf("the events are %+v", p.stored.Events)
	}
}

func TestPagesAreTimedAndTheSetupAndCardAreKept(t *testing.T) {
	p := participantIn(t, "display: {card_check: true}\n"+onePos)
	setup := study.Setup{System: "Linux", Pointer: "pen", Width: 1366, Height: 768, Scale: 1}
	for _, act := range []study.Act{
		{Kind: study.ActAgree, Setup: &setup}, {Kind: study.ActContinue}, {Kind: study.ActCard, CardPixels: 428},
	} {
		p.wait(time.Duration(len(p.stored.Events)+1) * time.Second)
		p.do(act)
	}

	var times []string
	for _, e := range p.stored.Events {
		if e.Kind == study.LeftPage {
			times = append(times, e.Key+" "+(time.Duration(e.MS)*time.Millisecond).String())
		}
	}
	got, _ := p.stored.Setup()
	pitch, _ := p.stored.MillimetresPerPixel()
	isTimed := slices.Equal(times, []string{"consent 1s", "code 4s", "card 5s"})
	if !isTimed || got != setup || math.Abs(pitch-0.2) > 1e-12 {
		t.Errorf("got %q, %+v and %g mm a pixel", times, got, pitch)
	}
}

func TestNoScoreStandsBesideTheLastQuestions(t *testing.T) {
	p := participantIn(t, "aids: {show_scores: true}\nquestions_after: [{id: hard, text: Hard, required: true}]\n"+onePos)
	p.toTrial()
	p.submit(p.shifted(0))
	p.mustSee(study.ReadyPage, "the last task", "1.000")
	p.press(study.ActContinue)
	if page := p.Page(); page.ID.Kind != study.LastQuestionsPage || page.Text != "Please answer every question." {
		t.Errorf("the page is %+v", page)
	}
}
