//go:build linux && !ci

package windowtest

import (
	"strings"
	"testing"
)

func (w *window) seeNoMore(words string) {
	w.Helper()
	w.until(words+" gone", func(s sight) bool { return !strings.Contains(s.words(), words) })
}

func TestTheExitWordCanBeTypedAgainAfterAWrongOne(t *testing.T) {
	w := newWindow(t)
	w.startWithProtocol("name: quick\nconsent: ok\nblocks: [{task: choice, count: 1}]")
	w.clickEach("Start a participant…", "Start")
	w.see("I agree")

	w.keys("ctrl+q")
	w.write("laeve\n")
	w.see("that is not the word")
	w.write("again")
	w.click("Exit the study")
	w.write("leave\n")
	w.see("Start a participant…")
}

func TestEscapeClosesADialogFromItsTextField(t *testing.T) {
	w := newWindow(t)
	w.startWithProtocol("name: quick\nconsent: ok\nparticipants: 4\nblocks: [{task: full, count: 2}]")
	w.click("Plan the size…")
	w.see("no number of people reaches it")

	w.click("As below")
	w.keys("Escape")
	w.see("Difference to detect") // only the drop-down list has closed
	w.click("0.05")
	w.keys("Escape")
	w.seeNoMore("Difference to detect")

	w.click("Withdraw by code…")
	w.see("Cancel")
	w.keys("Escape")
	w.seeNoMore("Cancel")
}

func TestARehearsalRefusesACountThatItCannotKeepTo(t *testing.T) {
	w := newWindow(t)
	w.startWithProtocol("name: quick\nconsent: ok\nblocks: [{task: full, count: 1}]")
	w.click("Rehearse with scripts…")
	w.see("Save as")

	w.click("32")
	w.keys("ctrl+a")
	w.write("10001\n")
	w.see("the number of scripts must be a whole number from 1 to 10000")
}
