package browsertest

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/core/geom"
)

// reach goes on to a page through those that ask for nothing, and through the lessons.
func (b *tab) reach(page string) {
	b.t.Helper()
	for b.awaitAnswers(); !b.isOn(page); {
		switch {
		case b.isOn("lesson") && b.has("#board"):
			b.turnPage(b.learnByKeys)
		case b.isOn("lesson"):
			b.learnTyping()
		case b.isOn("trial"):
			b.t.Fatalf("%s came before %s", b.page(), page)
		default:
			b.turnPage(func() { b.click("button.primary", "") })
		}
	}
}

func (b *tab) reachTrial(number int) {
	b.t.Helper()
	b.reach(fmt.Sprint("trial ", number))
}

// learnByKeys passes any lesson in dragging, since a key does nothing to a field that is given.
func (b *tab) learnByKeys() {
	b.hold("Enter", 1, 0)
	b.hold("q", 4, 0)
	b.hold("x", 6, 0)
	b.hold("f", 1, 0)
	b.hold("ArrowUp", 1, 0)
	b.hold("z", 1, kb.ModifierCtrl)
	b.hold("ArrowLeft", 10, 0)
	b.hold("ArrowDown", 15, 0)
	b.await("the lesson's end", func() bool { return !b.has(".lesson #board") })
}

// learnTyping passes the exercise on show. It gives the angle as a negative number.
func (b *tab) learnTyping() {
	b.t.Helper()
	switch {
	case b.has(fieldOf(1, "x")):
		b.typeNumber(1, "x", 7)
		b.typeNumber(1, "y", 3)
	case b.has(fieldOf(1, "angle")):
		b.typeNumber(1, "angle", -270)
	case b.has(fieldOf(1, "size")):
		b.typeNumber(1, "size", 3)
	default:
		b.click(fieldOf(1, "flip"), "")
	}
	b.press("submit")
}

// place drags a trial's only piece from the tray.
func (b *tab) place(at geom.Point) {
	v := b.board()
	b.drag(v.tray(0, 1), v.at(at))
}

func (b *tab) move(from, to geom.Point) {
	v := b.board()
	b.drag(v.at(from), v.at(to))
}

// agree returns the participant's code.
func (b *tab) agree() string {
	b.t.Helper()
	b.press("consent.agree")
	title, _, _ := strings.Cut(b.text(), "\n")
	return regexp.MustCompile(`\w{4}-\w{4}-\w{4}`).FindString(title)
}

// giveCode fills in the dialog behind one of the links under a page: "withdraw" or "resume".
func (b *tab) giveCode(purpose, code string) {
	b.t.Helper()
	b.click("footer button", b.words[texts.Key("web."+purpose+".title")])
	b.fill("dialog input", code)
	b.click("dialog .primary", "")
}
