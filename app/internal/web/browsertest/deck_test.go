package browsertest

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/results/decks"
)

// markup would end an attribute, a title and a script, if it were not kept as text.
const markup = `"></title></script><script>throw 1</script>`

// exportedDeck writes a title and an item with a timeline as HTML, and returns the file's address.
func exportedDeck(t *testing.T) string {
	set, err := results.Sample(t.Context())
	check(t, err)
	answer := set.Answers[slices.IndexFunc(set.Answers, func(a *results.Answer) bool { return len(a.Steps) > 2 })]
	c, err := compare.New(set, answer.Item, []*results.Answer{answer})
	check(t, err)

	var file bytes.Buffer
	export := decks.Export{Name: markup, HoldBack: true, Slides: []decks.Shown{
		{Slide: results.Slide{Caption: "Welcome", Subtitle: markup}},
		{Slide: results.Slide{Caption: "Rounds", Item: answer.Item.Edition}, Comparison: c},
	}}
	check(t, export.Write(&file, ".html"))

	path := filepath.Join(t.TempDir(), "deck.html")
	check(t, os.WriteFile(path, file.Bytes(), 0o600))
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/")
}

// openOffline opens a file in a tab that has no network, and may ask for nothing else.
func openOffline(t *testing.T, address string) *tab {
	startBrowser(t)
	b := &tab{t: t, server: &server{url: address}}
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewWindow(true), chromedp.WithListener(b.observe))
	b.ctx = ctx
	t.Cleanup(func() {
		cancel()
		b.mutex.Lock()
		defer b.mutex.Unlock()
		for _, fault := range b.faults {
			t.Error(fault)
		}
	})

	b.become(laptop)
	b.setOffline(true)
	check(t, chromedp.Do(ctx, chromedp.Navigate(address)))
	return b
}

// awaitImage waits until the only image on show has been decoded, and matches a selector.
func (b *tab) awaitImage(selector string) {
	b.t.Helper()
	const isOnShow = `selector => {
		const shown = [...document.images].filter(image => image.checkVisibility());
		return shown.length === 1 && shown[0].naturalWidth > 0 && shown[0].matches(selector);
	}`
	b.await(selector, func() bool { return evaluate[bool](b, isOnShow, selector) })
}

func TestAnExportedDeckStepsRevealsAndPlaysOffline(t *testing.T) {
	b := openOffline(t, exportedDeck(t))
	b.awaitText("1 of 2")
	b.awaitImage(`[alt^=Welcome][alt*="<script>"]`)
	if !evaluate[bool](b, "title => document.title === title && document.scripts.length === 1", markup) {
		t.Error("the user's text became markup")
	}

	b.keys(kb.ArrowRight)
	b.awaitImage(`[alt*=Rounds][data-withheld]`)
	b.click("#next", "")
	b.awaitImage(`[alt*=Rounds][data-at="1"]`)
	b.awaitText("2 of 2")

	b.keys("l")
	b.awaitImage(`[data-at]:not([data-at="1"])`)
	b.awaitImage(`[data-at="1"]`)
	b.keys("j")
	b.awaitImage(`[data-at]:not([data-at="1"])`)

	b.keys("t")
	b.awaitImage(`[data-withheld]`)
	b.keys(kb.ArrowLeft)
	b.awaitImage(`[alt^=Welcome]`)
}
