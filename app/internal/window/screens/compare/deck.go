package compare

import (
	"cmp"
	"fmt"
	"io"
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

const deckKey, holdKey = "compare.deck", "compare.hold"

// bookmark is a slide with the source that its answers are in.
type bookmark struct {
	Source string `json:"source"`
	results.Slide
}

// deck is the user's own slides, or those of a file that is open.
type deck struct {
	*Screen
	content fyne.CanvasObject
	list    *widget.List
	note    *widget.Label
	hold    *widget.Check
	edits   []fyne.Disableable

	own, file []bookmark
	at        int // the selected slide, or -1
}

func newDeck(s *Screen) *deck {
	d := &deck{Screen: s, own: ui.Recall[[]bookmark](s.Host, deckKey, nil), note: ui.Note(""), at: -1}
	d.list = widget.NewList(func() int { return len(d.slides()) }, func() fyne.CanvasObject { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} }, func(i int, row fyne.CanvasObject) {
		id, _, _ := strings.Cut(d.slides()[i].Item, "#")
		row.(*widget.Label).SetText(fmt.Sprintf("%d. %s", i+1, cmp.Or(d.slides()[i].Caption, id)))
	})
	d.list.OnSelected = func(i int) {
		slide := d.slides()[i].Slide
		d.at = i
		d.exhibits(d.slides()[i:i+1], func(all []*compare.Comparison) {
			s.modes.SetSelectedIndex(max(0, slices.Index(modes, compare.Mode(slide.View))))
			s.viewer.show(all[0], "")
			s.viewer.change(func(v *compare.View) { v.Follow(slide) })
		})
		d.refresh()
		fyne.Do(s.Refocus)
	}
	row := container.NewGridWithColumns(2)
	for _, b := range []*widget.Button{
		s.Button("Up", theme.MoveUpIcon(), func() { d.move(-1) }), s.Button("Down", theme.MoveDownIcon(), func() { d.move(1) }),
		s.Button("Caption…", nil, d.recaption), s.Button("Remove", theme.DeleteIcon(), func() { d.keep(slices.Delete(d.own, d.at, d.at+1), -1) }),
	} {
		row.Objects, d.edits = append(row.Objects, b), append(d.edits, b)
	}
	row.Objects = append(row.Objects, s.Button("Export deck…", nil, d.export), s.Button("Open deck…", nil, s.sources.askFile))
	d.hold = &widget.Check{Text: "Hold back the truth at first", Checked: ui.Recall(s.Host, holdKey, false), OnChanged: func(on bool) {
		ui.Remember(s.Host, holdKey, on)
		s.Refocus()
	}}
	d.content = container.NewBorder(d.note, container.NewVBox(d.hold, row), nil, nil, d.list)
	d.refresh()
	return d
}

func (d *deck) slides() []bookmark {
	if d.file != nil {
		return d.file
	}
	return d.own
}

func (d *deck) refresh() {
	switch {
	case d.file != nil:
		d.note.SetText("The slides of " + filepath.Base(d.file[0].Source) + ". Choose another source in the gallery to see your own.")
	case len(d.own) == 0:
		d.note.SetText("No slides yet. Find an item in the gallery, and press Bookmark.")
	default:
		d.note.SetText("Your deck. It is saved as you go.")
	}
	ui.SetEnabled(d.file == nil && d.at >= 0, d.edits...)
	d.list.Refresh()
}

func (d *deck) showFile(path string, slides []results.Slide) {
	d.file, d.at = nil, -1
	for _, slide := range slides {
		d.file = append(d.file, bookmark{path, slide})
	}
	d.list.UnselectAll()
	if d.refresh(); d.file != nil {
		d.side.SelectIndex(1)
		d.list.Select(0)
	}
}

func (d *deck) keep(slides []bookmark, selected int) {
	d.own, d.at = slides, -1
	ui.Remember(d.Host, deckKey, slices.Clone(slides))
	d.list.UnselectAll()
	if d.refresh(); selected >= 0 {
		d.list.Select(selected)
	}
}

func (d *deck) move(by int) {
	if to := d.at + by; to >= 0 && to < len(d.own) {
		d.own[d.at], d.own[to] = d.own[to], d.own[d.at]
		d.keep(d.own, to)
	}
}

func (d *deck) askCaption(title, verb, text string, do func(string)) {
	caption := ui.Entry(text)
	caption.PlaceHolder = "What should the room notice?"
	d.Form(title, verb, nil, []*widget.FormItem{{Text: "Caption", Widget: caption}}, func() error {
		do(strings.TrimSpace(caption.Text))
		return nil
	})
}

func (d *deck) recaption() {
	d.askCaption("Change the caption", "Save", d.own[d.at].Caption, func(text string) {
		d.own[d.at].Caption = text
		d.keep(d.own, d.at)
	})
}

// current returns what is on show as a slide.
func (d *deck) current() bookmark {
	e := d.viewer.exhibit
	return bookmark{d.sources.keyOf(e.Set), d.viewer.view.Slide(e)}
}

func (d *deck) bookmark() {
	b := d.current()
	fyne.Do(func() { // once the key that asked for it has delivered its own letter
		d.askCaption("Add a slide to your deck", "Add", "", func(text string) {
			b.Caption = text
			d.keep(append(d.own, b), -1)
			d.Hint(fmt.Sprintf("Slide %d is in your deck. The Deck tab orders the slides, and Present shows them.", len(d.own)))
		})
	})
}

// exhibits reads the slides' sources one after another, and then hands over all their exhibits.
func (d *deck) exhibits(slides []bookmark, do func([]*compare.Comparison), done ...*compare.Comparison) {
	if len(done) == len(slides) {
		do(done)
		return
	}
	if !d.EnsureSaved() {
		return
	}
	d.sources.with(slides[len(done)].Source, func(read source) {
		e, err := compare.OfSlide(d.Context, read.set, d.rules, slides[len(done)].Slide)
		if err != nil {
			d.Failed(fmt.Errorf("the slide %q: %w", slides[len(done)].Caption, err))
			return
		}
		d.exhibits(slides, do, append(done, e)...)
	})
}

// present shows the deck, or the open item if there is none.
func (d *deck) present() {
	slides := slices.Clone(d.slides())
	if len(slides) == 0 && d.viewer.exhibit != nil {
		show(d.Host, []bookmark{d.current()}, []*compare.Comparison{d.viewer.exhibit}, d.hold.Checked)
	} else if len(slides) > 0 {
		d.exhibits(slides, func(all []*compare.Comparison) { show(d.Host, slides, all, d.hold.Checked) })
	}
}

func (d *deck) export() {
	slides := slices.Clone(d.slides())
	if len(slides) == 0 {
		d.Hint("The deck is empty. Bookmark an item first.")
		return
	}
	d.exhibits(slides, func(all []*compare.Comparison) {
		bundle := results.NewBundle("Deck")
		for i, e := range all {
			if d.Failed(bundle.AddSlide(e.Set, slides[i].Slide, e.Answers())) {
				return
			}
		}
		intro := ui.Note("One file with the slides and their answers, which opens on any computer. A participant who withdraws later cannot be erased from it.")
		d.SaveFile("Export the deck", "deck"+results.BundleExtension, intro, func(w io.Writer, _ string) error { return bundle.Write(w) })
	})
}
