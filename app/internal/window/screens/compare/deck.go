package compare

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
)

// What the workspace remembers.
const (
	deckKey     = "compare.deck"
	holdBackKey = "compare.hold"
)

const noSlide = -1

// bookmark is a slide with the key of the source that its answers are in. The workspace stores it in this form.
type bookmark struct {
	Source string `json:"source"`
	results.Slide
}

// deck lists and edits the user's own slides, or lists those of a file that is open.
type deck struct {
	*ui.Host
	screen      *Screen
	content     fyne.CanvasObject
	list        *ui.List
	note        *widget.Label
	holdBack    *widget.Check
	editButtons []fyne.Disableable

	own      []bookmark
	fromFile []bookmark // nil unless a file with slides is open
	selected int        // or noSlide
}

func newDeck(s *Screen) *deck {
	d := &deck{Host: s.Host, screen: s, note: ui.Note(""), selected: noSlide}
	d.own = ui.Recall[[]bookmark](d.Host, deckKey, nil)

	d.list = d.NewList(func() int { return len(d.bookmarks()) }, newSlideRow, d.fillRow)
	d.list.OnSelected = d.slideSelected
	d.holdBack = &widget.Check{Text: "Hold back the truth at first", Checked: ui.Recall(d.Host, holdBackKey, false)}
	d.holdBack.OnChanged = func(on bool) {
		ui.Remember(d.Host, holdBackKey, on)
		d.Refocus()
	}

	d.content = container.NewBorder(d.note, container.NewVBox(d.holdBack, d.newButtons()), nil, nil, d.list)
	d.refresh()
	return d
}

func (d *deck) newButtons() fyne.CanvasObject {
	up := d.Button("Up", theme.MoveUpIcon(), func() { d.moveSelected(-1) })
	down := d.Button("Down", theme.MoveDownIcon(), func() { d.moveSelected(1) })
	caption := d.Button("Caption…", nil, d.changeCaption)
	remove := d.Button("Remove", theme.DeleteIcon(), d.removeSelected)
	d.editButtons = []fyne.Disableable{up, down, caption, remove}

	export := d.Button("Export deck…", nil, d.export)
	open := d.Button("Open deck…", nil, d.screen.sources.askForFile)
	return container.NewGridWithColumns(2, up, down, caption, remove, export, open)
}

func newSlideRow() fyne.CanvasObject { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} }

func (d *deck) fillRow(i int, row fyne.CanvasObject) {
	slide := d.bookmarks()[i].Slide
	name := cmp.Or(slide.Caption, compare.SlideItemID(slide))
	row.(*widget.Label).SetText(fmt.Sprintf("%d. %s", i+1, name))
}

// bookmarks returns the slides that are listed.
func (d *deck) bookmarks() []bookmark {
	if d.fromFile != nil {
		return d.fromFile
	}
	return d.own
}

func (d *deck) slideSelected(i int) {
	d.selected = i
	d.loadSlides([]bookmark{d.bookmarks()[i]}, func(slides []shownSlide) { d.screen.showSlide(slides[0]) })
	d.refresh()
	fyne.Do(d.Refocus) // the list takes the focus after it reports a click
}

func (d *deck) refresh() {
	switch {
	case d.fromFile != nil:
		file := filepath.Base(d.fromFile[0].Source)
		d.note.SetText("The slides of " + file + ". Choose another source in the gallery to see your own.")
	case len(d.own) == 0:
		d.note.SetText("No slides yet. Find an item in the gallery, and press Bookmark.")
	default:
		d.note.SetText("Your deck. It is saved as you go.")
	}

	ui.SetEnabled(d.fromFile == nil && d.selected != noSlide, d.editButtons...)
	d.list.Refresh()
}

func (d *deck) clearSelection() {
	d.selected = noSlide
	d.list.UnselectAll()
	d.refresh()
}

// showSlidesOf lists the slides that came with a source, and opens the first. Without any it lists the user's own.
func (d *deck) showSlidesOf(source string, slides []results.Slide) {
	d.fromFile = nil
	for _, slide := range slides {
		d.fromFile = append(d.fromFile, bookmark{Source: source, Slide: slide})
	}
	d.clearSelection()

	if d.fromFile != nil {
		d.screen.sideTabs.SelectIndex(deckTab)
		d.list.Select(0)
	}
}

// saveOwn follows every edit, and leaves nothing selected.
func (d *deck) saveOwn() {
	ui.Remember(d.Host, deckKey, slices.Clone(d.own))
	d.clearSelection()
}

func (d *deck) moveSelected(by int) {
	from, to := d.selected, d.selected+by
	if to < 0 || to >= len(d.own) {
		return
	}

	d.own[from], d.own[to] = d.own[to], d.own[from]
	d.saveOwn()
	d.list.Select(to)
}

func (d *deck) removeSelected() {
	d.own = slices.Delete(d.own, d.selected, d.selected+1)
	d.saveOwn()
}

func (d *deck) changeCaption() {
	i := d.selected
	d.askForCaption("Change the caption", "Save", d.own[i].Caption, func(caption string) {
		d.own[i].Caption = caption
		d.saveOwn()
		d.list.Select(i)
	})
}

// addBookmark makes a slide of what is on show.
func (d *deck) addBookmark() {
	viewer := d.screen.viewer
	added := bookmark{
		Source: d.screen.sources.keyOf(viewer.comparison.Set),
		Slide:  viewer.view.Slide(viewer.comparison),
	}
	add := func(caption string) {
		added.Caption = caption
		d.own = append(d.own, added)
		d.saveOwn()
		const hint = "Slide %d is in your deck. The Deck tab orders the slides, and Present shows them."
		d.Hint(fmt.Sprintf(hint, len(d.own)))
	}

	// The form opens once the key that asked for it has delivered its own letter.
	fyne.Do(func() { d.askForCaption("Add a slide to your deck", "Add", "", add) })
}

func (d *deck) askForCaption(title, verb, text string, done func(caption string)) {
	entry := ui.Entry(text)
	entry.PlaceHolder = "What should the room notice?"
	d.Form(title, verb, nil, []*widget.FormItem{{Text: "Caption", Widget: entry}}, func() error {
		done(strings.TrimSpace(entry.Text))
		return nil
	})
}
