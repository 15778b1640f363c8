//go:build linux && !ci

package windowtest

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/core/geom"
)

var thumbnailScore = regexp.MustCompile(`^[01]\.\d{3}$`)

// scoresLeftOf returns the scores that are in a part of the window, with their places.
func (s sight) scoresLeftOf(x float64) []text {
	isOther := func(t text) bool { return !thumbnailScore.MatchString(t.Text) || t.At.X > x }
	return slices.DeleteFunc(slices.Clone(s.Texts), isOther)
}

const gallerySideWidth = 285

// openGallery starts on the recorded sample.
func openGallery(t *testing.T, theme string) *window {
	w := newWindowOn(t, 1280, 760)
	w.env = append(w.env, "FYNE_THEME="+theme)
	w.start()
	w.click("Compare")
	w.until("thumbnails", func(s sight) bool { return len(s.scoresLeftOf(gallerySideWidth)) > 0 })
	return w
}

func (w *window) chooseInGallery(shown, option string) {
	w.click(shown)
	w.click(option)
}

// openCell clicks the thumbnail that has a score, and waits for that score on the item's page.
func (w *window) openCell(score text) {
	w.moveTo(score.At.Sub(geom.Pt(0, 20)))
	w.do("click", "1")
	w.see("Browse")
	w.until("the answer that scored "+score.Text, func(s sight) bool {
		isOnPage := func(t text) bool { return t.At.X > gallerySideWidth && strings.Contains(t.Text, score.Text) }
		return slices.ContainsFunc(s.Texts, isOnPage)
	})
}

func TestTheGalleryIsBrowsedAndKeepsItsPlace(t *testing.T) {
	w := openGallery(t, "light")
	w.keep("gallery-side")
	w.chooseInGallery("Worst first", "Best first")
	w.click("Browse")
	w.see("Back to the item")
	atTop := w.look().scoresLeftOf(2000)
	w.moveTo(geom.Pt(600, 400))
	w.do("click", "--repeat", "16", "--delay", "10", "5")
	w.keep("gallery-wide")
	scrolled := w.look().scoresLeftOf(2000)
	if slices.Equal(scrolled, atTop) || len(scrolled) > 50 {
		t.Fatalf("after scrolling, the cells are %v", scrolled)
	}

	inSight := slices.IndexFunc(scrolled, func(t text) bool { return t.At.Y > 300 && t.At.X > 700 })
	w.openCell(scrolled[inSight])
	beside := w.look().scoresLeftOf(gallerySideWidth)
	if !slices.ContainsFunc(beside, func(t text) bool { return t.Text == scrolled[inSight].Text }) {
		t.Errorf("the open cell is not among %v", beside)
	}
	w.keep("gallery-opened")

	w.keys("g")
	w.see("Back to the item")
	if back := w.look().scoresLeftOf(2000); !slices.Equal(back, scrolled) {
		t.Errorf("the gallery came back at %v, and was left at %v", back, scrolled)
	}
}

func TestTheGalleryStaysWhereItIsWhenTheWorkspaceGrows(t *testing.T) {
	w := newWindowOn(t, 1280, 760)
	w.withModel(`{"pos":[5,5]}`, nil)
	w.tangram("run", "--task", "single-pos", "--limit", "30", "--model", "compat:fake")
	w.start()
	w.click("Compare")
	w.see("72 of 72 items")
	w.chooseInGallery("Worst first", "Best first")
	w.moveTo(geom.Pt(100, 450))
	w.do("click", "--repeat", "12", "--delay", "10", "5")
	before := w.look().scoresLeftOf(gallerySideWidth)

	w.click("Runs")
	w.tangram("run", "--task", "two-pos", "--limit", "5", "--model", "baseline:centre")
	w.click("Compare")
	w.see("77 of 77 items")
	if after := w.look().scoresLeftOf(gallerySideWidth); len(before) == 0 || !slices.Equal(after, before) {
		t.Errorf("the gallery moved from %v to %v", before, after)
	}
}

func TestTypicalFailuresBecomeADeck(t *testing.T) {
	w := openGallery(t, "light")
	w.chooseInGallery("Items", "Typical failures")
	w.see("the median score")
	w.click("Any respondent")
	w.keep("gallery-respondents")
	w.click("Any respondent")
	w.chooseInGallery("Any failure", "Misplaced")
	w.keep("gallery-typical")
	w.click("Make a deck…")
	w.click("Make the deck")
	w.see("misplaced, in")
	w.keep("gallery-deck")
}

func TestAContactSheetIsOpenedAndExported(t *testing.T) {
	w, path := openGallery(t, "dark"), filepath.Join(t.TempDir(), "sheet.pdf")
	w.chooseInGallery("Worst first", "Best first")
	w.chooseInGallery("Items", "Contact sheet")
	w.see("Back to the item")
	w.keep("sheet")
	w.click("Columns…")
	w.see("With none ticked")
	w.keep("sheet-columns")
	w.click("Cancel")

	w.click("Export sheet…")
	w.see("Items, from the top")
	w.keep("sheet-export")
	w.saveAs(path)
	if data, _ := os.ReadFile(path); !strings.HasPrefix(string(data), "%PDF") {
		t.Errorf("the file starts with %.20q", data)
	}

	scores := w.look().scoresLeftOf(1200)
	w.openCell(scores[slices.IndexFunc(scores, func(t text) bool { return t.Text != "0.000" && t.At.Y < 600 })])
	w.keep("sheet-opened")
}
