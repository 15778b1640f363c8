//go:build linux && !ci

package windowtest

import (
	"path/filepath"
	"strings"
	"testing"

	"tangram-workbench/core/geom"
)

// openSample starts the window on the Compare screen, which shows the recorded sample.
func (w *window) openSample() {
	w.start()
	w.click("Compare")
	w.see("SmolVLM")
}

func (w *window) bookmark(caption string) {
	w.keys("b")
	w.see("Caption")
	w.write(caption + "\n")
}

func (w *window) seeNo(words string) {
	w.Helper()
	w.until("no "+words, func(s sight) bool { return !strings.Contains(s.words(), words) })
}

func TestADeckIsBuiltPresentedChallengedAndOpenedElsewhere(t *testing.T) {
	w, out := newWindow(t), t.TempDir()
	w.openSample()
	w.bookmark("First slide")
	w.keys("Next")
	w.bookmark("Second slide")
	w.click("Deck")
	w.click("2. Second slide")
	w.click("Up")
	w.click("Hold back the truth at first")
	w.keep("deck")

	windowed := w.frame().Size()
	w.click("Present")
	w.see("? lists the keys")
	w.until("the whole display", func(sight) bool { return w.frame().Size() == geom.Pt(1920, 1080) })
	w.see("Second slide")
	if strings.Contains(w.look().words(), "IoU") {
		t.Error("a score is on show while the truth is held back")
	}
	w.keep("talk-withheld")
	w.keys("Right")
	w.see("IoU")
	w.seeNo("lists the keys")
	w.keep("talk")
	w.keys("question")
	w.see("Challenge a visitor")
	w.keep("talk-keys")
	w.keys("Escape", "Right")
	w.see("First slide")

	w.keys("c")
	w.see("Your turn")
	w.keys("Escape")
	w.see("2 of 2")
	w.keys("c")
	w.see("Turn left")
	w.drag(w.look().Grips[0], w.look().pixel(geom.Pt(5, 5)))
	w.keep("challenge")
	w.click("Done")
	w.see("Against the models, you come")
	w.keep("talk-visitor")
	w.keys("Escape")
	w.until("the window's earlier size", func(sight) bool { return w.frame().Size() == windowed })

	w.click("Export deck…")
	w.saveAs(filepath.Join(out, "talk.tangram"))
	if saved := w.tangram("export", "answers"); !strings.Contains(saved, `"challenge",`) ||
		!strings.Contains(saved, `"snapping"`) {
		t.Error("the visitor's attempt was not saved with its aids")
	}

	elsewhere := newWindow(t)
	elsewhere.start(filepath.Join(out, "talk.tangram"))
	elsewhere.see("1. Second slide")
	elsewhere.click("Present")
	elsewhere.see("1 of 2")
	elsewhere.see("SmolVLM")
}

func TestDecksAreNamedFilledAndBroughtBack(t *testing.T) {
	w := newWindow(t)
	w.openSample()
	w.bookmark("Kept apart")
	w.click("Deck")
	w.click("Decks")
	w.click("New deck…")
	w.see("Create")
	w.write("Lab meeting\n")
	w.see("No slides yet")

	w.bookmark("An item")
	w.click("1. An item")
	w.keys("i", "u")
	w.see("Slide 1 now shows this view")
	w.click("Add")
	w.click("A title slide…")
	w.see("Below it")
	w.write("Welcome\n")
	w.see("2. Welcome")
	w.click("Up")
	w.click("Add")
	w.click("A chart of means…")
	w.see("Add a chart slide")
	w.keep("chart-form")
	w.write("Means\n")
	w.see("95% interval")
	w.see("3. An item")
	w.keep("deck-chart")

	w.click("Slide")
	w.click("Remove this slide")
	w.see("2. An item")
	w.click("Decks")
	w.click("Remove this deck")
	w.see("1. Kept apart")
	w.keys("ctrl+z", "ctrl+z")
	w.see("2. Means")

	w.click("Present")
	w.see("Welcome")
	w.keys("c", "t", "l", "Right")
	w.see("95% interval")
	w.keys("Escape")
	w.see("3. An item")

	w.kill()
	w.start()
	w.click("Deck")
	w.see("2. Means")
	w.tangram("export", "deck", "Lab meeting", "--out", filepath.Join(t.TempDir(), "talk.pdf"))
}
