package study_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
)

// readAll gives up every trial, and returns what each page said.
func (p *participant) readAll() []string {
	var said []string
	for page := p.Page(); page.ID.Kind != study.FinishedPage; page = p.Page() {
		said = append(said, page.Text)
		if page.ID.Kind != study.TrialPage {
			p.do(wayOn(page))
			continue
		}
		p.wait(time.Second)
		p.press(study.ActShow, study.ActGiveUp)
	}
	return said
}

func TestInstructionsComeOnceForEachConditionAndBlock(t *testing.T) {
	const protocol = "conditions: [overlay, apart]\ncondition_instructions: {overlay: OVER, apart: APART}\n" +
		"attention: {count: 1}\nblocks: [{task: single-pos, count: 4, instructions: BLOCK}]\n"
	for design, want := range map[string]string{"between": "OVER BLOCK", "within": "OVER BLOCK APART BLOCK"} {
		said := strings.Fields(strings.Join(participantIn(t, protocol+"design: "+design).readAll(), " "))
		said = slices.DeleteFunc(said, func(word string) bool {
			return !slices.Contains([]string{"OVER", "APART", "BLOCK"}, word)
		})
		if got := strings.Join(said, " "); got != want {
			t.Errorf("%s: got %q, want %q", design, got, want)
		}
	}
}

func TestAProtocolsOwnTextsAreFrozenAndPacked(t *testing.T) {
	s := must(study.Freeze(newWorkspace(t), head+onePos+"language: de\ntexts: {consent.agree: Einverstanden}"))
	if warnings := s.Protocol.Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0], "shown in English") {
		t.Errorf("the warnings are %q", warnings)
	}

	buttons := newParticipant(t, must(study.Unpack(packOf(t, s))), 1).Page().Buttons
	if buttons[0].Label != "Einverstanden" || s.Texts["consent.decline"] != buttons[1].Label {
		t.Errorf("the buttons are %+v", buttons)
	}
}

func TestOurOwnQuestionsAreAskedInTheLanguageAndStoredInEnglish(t *testing.T) {
	p := participantIn(t, "language: es\naids: {show_scores: true}\n"+
		"blocks: [{task: polygons, count: 1, category: '1'}]")
	p.toTrial()
	if quiz := p.Page().Quiz; !strings.HasPrefix(quiz.Text, "¿Qué forma") || quiz.Options[0] != "triángulo" {
		t.Errorf("the question is %+v", quiz)
	}

	p.wait(time.Second)
	p.do(study.Act{Kind: study.ActAnswer, Answer: "triángulo"})
	a := p.stored.Attempt(1)
	if a.Said != "triangle" || strings.Contains(p.Page().Text, a.Quiz.Right) {
		t.Errorf("%q is stored, and the page says %q", a.Said, p.Page().Text)
	}

	choice := participantIn(t, "language: zh\nblocks: [{task: choice, count: 1}]")
	choice.toTrial()
	if text := choice.Page().Quiz.Text; !strings.Contains(text, "拼块") {
		t.Errorf("the question is %q", text)
	}
}

func TestAStudyOfRelease1GoesOnInItsOwnWords(t *testing.T) {
	s := must(study.Unpack(testdata("within.study")))
	p := newParticipant(t, s, 1)
	said := strings.Join(p.readAll(), "\n")
	for _, want := range []string{
		"First, a short lesson on the controls.", "Lesson 5 of 5. Take that back",
		"Practice. Cover the shape exactly. You set: angle.",
		"Read the description, look at the picture, and type the numbers. You set: size.",
	} {
		if !strings.Contains(said, want) {
			t.Errorf("%q is not in\n%s", want, said)
		}
	}
	if strings.Contains(said, "on top of") || strings.Contains(said, "practice is over") || p.stored.Has(study.LeftPage) {
		t.Errorf("it is told more than it was:\n%s", said)
	}

	p = newParticipant(t, s, 1)
	p.toTrial()
	if facts := p.Page().Form.Facts; facts[0] != p.trial().TaskItem().Question().Text() {
		t.Errorf("those who type read %q", facts)
	}
	if !s.AidsIn(study.Trial{Condition: study.Apart}).Zoom {
		t.Error("it has lost its zoom")
	}
}

// The file is a pack as format 2 first wrote it. Never write it again.
func TestAPackOfFormat2OpensWithItsWordsAndItems(t *testing.T) {
	s := must(study.Unpack(testdata("format2.study")))
	if s.ID != "e1daf011dcb5dcbe" || s.Words().Say("submit") != "Listo" || s.Words().Say("undo") != "Deshacer" {
		t.Errorf("%s has the words %v", s.ID, s.Words())
	}
	if first := s.Plan(3)[0]; first.ID != "builtin/anvil/single-all/6@free-0" || first.Condition != study.Apart {
		t.Errorf("participant 3 begins with %s in %s", first.ID, first.Condition)
	}
}
