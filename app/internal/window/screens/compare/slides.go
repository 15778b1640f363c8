package compare

import (
	"fmt"
	"io"
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
)

// shownSlide is a slide whose answers have been read.
type shownSlide struct {
	results.Slide
	comparison *compare.Comparison
}

// loadSlides reads the bookmarks' sources one after another, off the UI thread if need be, and then hands over all
// the slides. If one cannot be read, the user is told, and done is not called.
func (d *deck) loadSlides(bookmarks []bookmark, done func([]shownSlide)) {
	d.loadRemaining(slices.Clone(bookmarks), nil, done) // the deck may be edited meanwhile
}

func (d *deck) loadRemaining(remaining []bookmark, loaded []shownSlide, done func([]shownSlide)) {
	if len(remaining) == 0 {
		done(loaded)
		return
	}
	if !d.EnsureSaved() {
		return
	}

	next := remaining[0]
	d.screen.sources.load(next.Source, func(from source) {
		c, err := compare.OfSlide(d.Context, from.set, d.screen.baselines, next.Slide)
		if err != nil {
			d.Failed(fmt.Errorf("the slide %q: %w", next.Caption, err))
			return
		}
		d.loadRemaining(remaining[1:], append(loaded, shownSlide{Slide: next.Slide, comparison: c}), done)
	})
}

// present shows the deck, or the open item if there is none.
func (d *deck) present() {
	start := func(slides []shownSlide) { startTalk(d.Host, slides, d.holdBack.Checked) }
	viewer := d.screen.viewer

	switch {
	case len(d.bookmarks()) > 0:
		d.loadSlides(d.bookmarks(), start)
	case viewer.comparison != nil:
		start([]shownSlide{{Slide: viewer.view.Slide(viewer.comparison), comparison: viewer.comparison}})
	}
}

func (d *deck) export() {
	if len(d.bookmarks()) == 0 {
		d.Hint("The deck is empty. Bookmark an item first.")
		return
	}
	d.loadSlides(d.bookmarks(), d.saveAsBundle)
}

func (d *deck) saveAsBundle(slides []shownSlide) {
	bundle := results.NewBundle("Deck")
	for _, slide := range slides {
		bundle.AddSlide(slide.comparison.Set, slide.Slide, slide.comparison.Answers())
	}

	intro := ui.Note("One file with the slides and their answers, which opens on any computer. " +
		"A participant who withdraws later cannot be erased from it.")
	d.SaveFile("Export the deck", "deck"+results.BundleExtension, intro, func(w io.Writer, _ string) error {
		return bundle.Write(w)
	})
}
