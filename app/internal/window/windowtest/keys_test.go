//go:build linux && !ci

package windowtest

import "testing"

func TestKeysWorkAfterAClickOnTheSelectedRow(t *testing.T) {
	w := newWindow(t)
	here := openLaptop(t, w.workspace)
	here.save(scriptOf(here.freeze(twoByTwo), 1, "AAAA"))

	w.showParticipants()
	w.clickEach("v1", "v1")
	w.keys("F1")
	w.see("Keys on the Study screen")
	w.keys("Escape")

	w.clickEach("Questions", "pieces0-001.png")
	w.keys("b")
	w.see("Hide the answers")

	// A text field keeps Ctrl+A, and lets the screen's other shortcuts by.
	w.keys("ctrl+f")
	w.write("nothing")
	w.keys("ctrl+a")
	w.write("sides")
	w.until("the search replaced", func(s sight) bool { return s.Focused == "sides" })
	w.keys("ctrl+bracketleft")
	w.seeNoMore("of 88 questions")
}

func TestEscapeClosesADialogFromAnyKindOfField(t *testing.T) {
	w := newWindow(t)
	w.start()
	w.click("Questions")

	for _, field := range []string{
		"leave empty to use GEMINI_API_KEY or a stored key",
		"type a name, or list the models and pick one",
	} {
		w.keys("ctrl+m")
		w.click(field)
		w.keys("Escape")
		w.seeNoMore("Your models")
	}

	w.keys("ctrl+m")
	w.click("type a name, or list the models and pick one")
	w.write("any")
	w.clickEach("More settings…", "YAML or JSON, such as seed: 7")
	w.keys("Escape")
	w.seeNoMore("System prompt")
	w.see("Your models") // only the upper dialog has closed
	w.keys("Escape")

	w.clickEach("Study", "Open a protocol or pack…", "File…", "Home")
	w.keys("Escape")
	w.seeNoMore("Home")
	w.see("A YAML protocol replaces the draft")
}
