package study

import (
	"math"
	"slices"

	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/core/edit"
)

// What a script gives where a person would name their computer, or write.
const (
	scriptDevice = "script"
	scriptReply  = "Written by a script, not by a person."
)

// enrol consents, and takes an id that says what it is in place of that of a code.
func (p *script) enrol(id string) {
	if p.isRelease1() { // whose scripts had no briefing
		p.session.enrol(id)
		p.session.nextTrial()
		return
	}

	p.read(20)
	p.do(Act{
		Kind:   ActAgree,
		Ticked: slices.Repeat([]bool{true}, len(p.session.protocol().ConsentTicks)),
		Setup:  &Setup{System: scriptDevice, Pointer: scriptDevice, Width: 1366, Height: 768, Scale: 1},
	})
	p.session.record.ID = id
}

// read spends about so many seconds on a page.
func (p *script) read(usual float64) {
	if !p.isRelease1() {
		p.wait(seconds(usual * (0.5 + p.pageRandom.Float64())))
	}
}

func (p *script) playPage() {
	const cardPixels = 324 // at 96 to the inch
	switch p.session.PageID().Kind {
	case CardPage:
		p.read(15)
		p.do(Act{Kind: ActCard, CardPixels: cardPixels})
	case QuestionsPage, ComprehensionPage, LastQuestionsPage:
		var replies []string
		for _, q := range p.session.questionsOnShow() {
			p.read(5)
			replies = append(replies, p.replyTo(q))
		}
		p.do(Act{Kind: ActReply, Replies: replies})
	case LessonPage:
		p.read(5)
		p.playExercise()
	case InstructionsPage:
		p.read(20)
		p.do(Act{Kind: ActContinue})
	default:
		p.read(3)
		p.do(Act{Kind: ActContinue})
	}
}

// replyTo now and then guesses in the comprehension check, but never in its last try.
func (p *script) replyTo(q Question) string {
	switch {
	case q.Answer != "" && (p.session.triesLeft() == 1 || p.pageRandom.IntN(5) > 0):
		return q.Answer
	case q.Type == TextQuestion:
		return scriptReply
	case q.Type == NumberQuestion:
		return p.numberFor(q)
	case len(q.Replies()) == 0:
		return ""
	}
	return q.Replies()[p.pageRandom.IntN(len(q.Replies()))]
}

// numberFor keeps to a question's limits, and to whole numbers if there is one between them.
func (p *script) numberFor(q Question) string {
	const span = 50
	least, most := 0.0, math.Inf(1)
	if q.Max != nil {
		most = *q.Max
		least = min(0, most)
	}
	if q.Min != nil && !math.IsInf(*q.Min, -1) {
		least = *q.Min
	}

	n := least
	if wholes := math.Floor(most) - math.Ceil(least) + 1; wholes >= 1 {
		n = math.Ceil(least) + float64(p.pageRandom.IntN(int(min(wholes, span))))
	}
	return phrase.Number(n)
}

func (p *script) playExercise() {
	l := &p.session.lesson
	e := l.exercise()
	if e.isTyped() {
		p.typePiece(1, e.typed, e.field)
		p.do(Act{Kind: ActSubmit})
		return
	}

	action := e.action
	if action == "" {
		action = "move"
	}
	p.do(Act{Kind: ActGesture, Action: action, Board: edit.NewBoard(l.target)})
}
