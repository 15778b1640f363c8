package compare

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// loadSlide reads what a slide shows, off the UI thread if need be. If its source is damaged, the user is told, and
// done is not called.
func (d *deck) loadSlide(slide decks.Entry, done func(decks.Shown, error)) {
	switch {
	case slide.NeedsMeans():
		d.loadCharts(slide.Source, func(charts []results.Chart, err error) {
			if err != nil {
				done(decks.Shown{}, err)
				return
			}
			done(slide.WithMeans(charts))
		})
	case slide.IsCard():
		done(decks.Shown{Slide: slide.Slide}, nil)
	case d.isMissing(slide.Source):
		done(decks.Shown{}, fmt.Errorf("the file with this slide's answers, %s, is no longer there", slide.Source))
	default:
		d.Flush() // a visitor's answer may still be on its way to the workspace
		d.screen.sources.load(slide.Source, func(from source) {
			c, err := compare.OfSlide(d.Context, from.set, d.screen.baselines, slide.Slide)
			done(decks.Shown{Slide: slide.Slide, Comparison: c}, err)
		})
	}
}

func (d *deck) isMissing(source string) bool {
	if _, isRead := d.screen.sources.byKey[source]; isRead || source == decks.Workspace || source == decks.Sample {
		return false
	}
	_, err := os.Stat(source)
	return err != nil
}

// loadSlides reads slides one after another, and then hands over all of them. If one cannot be read, the user is
// told, and done is not called.
func (d *deck) loadSlides(slides []decks.Entry, done func([]decks.Shown)) {
	if d.EnsureSaved() {
		d.loadRemaining(slides, nil, done)
	}
}

func (d *deck) loadRemaining(slides []decks.Entry, loaded []decks.Shown, done func([]decks.Shown)) {
	next := len(loaded)
	if next == len(slides) {
		done(loaded)
		return
	}

	d.loadSlide(slides[next], func(slide decks.Shown, err error) {
		if err != nil {
			d.Failed(fmt.Errorf("slide %d: %w", next+1, err))
			return
		}
		d.loadRemaining(slides, append(loaded, slide), done)
	})
}

// present shows the deck, or the open item if it has no slides.
func (d *deck) present() {
	start := func(slides []decks.Shown) {
		if !d.Confined() { // Present may have been pressed twice while the slides were read
			startTalk(d.Host, slides, d.holdBack.Checked)
		}
	}
	viewer := d.screen.viewer

	switch {
	case len(d.listed().Entries) > 0:
		d.loadSlides(d.listed().Entries, start)
	case viewer.comparison != nil:
		start([]decks.Shown{{Slide: viewer.view.Slide(viewer.comparison), Comparison: viewer.comparison}})
	}
}

func (d *deck) export() {
	listed := d.listed()
	if len(listed.Entries) == 0 {
		d.Hint("The deck is empty. Bookmark an item first.")
		return
	}
	d.loadSlides(listed.Entries, func(slides []decks.Shown) {
		d.askToSave(decks.Export{Name: listed.Name, Slides: slides, HoldBack: d.holdBack.Checked})
	})
}

func (d *deck) askToSave(export decks.Export) {
	intro := ui.Note("PDF has a page for each slide. HTML plays in any browser, offline. " +
		"TANGRAM holds the slides with their answers, for this program.\n\n" +
		"A participant who withdraws later cannot be erased from the file.")
	to := d.NewDestination(fileStem(export.Name) + ".pdf")
	format := to.OfferFormats(".pdf", ".html", results.BundleExtension)

	d.Form("Export the deck", "Save", intro, []*widget.FormItem{format.Item, to.Item}, func() error {
		path, err := format.Take()
		if err != nil {
			return err
		}
		d.WriteFile(path, func(w io.Writer) error { return export.Write(w, filepath.Ext(path)) })
		return nil
	})
}

// fileStem keeps a name's letters and digits.
func fileStem(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return "deck"
	}
	return strings.Join(words, "-")
}

// showCard puts a title or a chart in place of the item.
func (v *viewer) showCard(slide results.Slide) {
	v.clear()
	v.card = &slide
	v.redraw()
}

// clear takes the item or card away.
func (v *viewer) clear() {
	v.pause()
	v.endChallenge()
	v.comparison = nil
	v.page = nil
	v.card = nil
	v.playButton.Hide()
	v.redraw()
}

// cardPage is what the stage shows while it has no item.
func (v *viewer) cardPage(size geom.Point, colours render.Palette) render.Page {
	if v.card == nil {
		return render.Page{}
	}
	return decks.Card(*v.card, size, colours)
}
