package panels

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/render"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

const allSets = "All sets"

// Library lists the workspace's figures, except the rejected and the empty ones.
type Library struct {
	Content fyne.CanvasObject

	desk       *ui.Host
	all, shown []store.Entry
	current    string
	search     *widget.Entry
	sets       *widget.Select
	grid       *widget.GridWrap
	count      *widget.Label
	picked     func(store.Entry)
}

// NewLibrary returns a library that calls picked when the user chooses a figure.
func NewLibrary(d *ui.Host, picked func(store.Entry)) *Library {
	l := &Library{desk: d, picked: picked, search: widget.NewEntry(), count: ui.Note("")}
	l.count.SizeName = theme.SizeNameCaptionText
	l.search.PlaceHolder, l.search.OnChanged = "Search: cat, animal, easy…", func(string) { l.filter() }
	l.search.OnSubmitted = func(string) {
		if len(l.shown) > 0 {
			picked(l.shown[0])
		}
		d.Refocus()
	}
	l.sets = &widget.Select{Selected: allSets, OnChanged: func(string) {
		l.filter()
		d.Refocus()
	}}
	l.grid = widget.NewGridWrap(func() int { return len(l.shown) }, newCell, l.fill)
	l.grid.OnSelected = func(i int) {
		if l.shown[i].ID() != l.current {
			picked(l.shown[i])
		}
		fyne.Do(d.Refocus) // the grid takes the focus after it reports a click
	}
	l.Content = container.NewBorder(container.NewVBox(l.search, l.sets), l.count, nil, nil, ui.AtLeast(216, l.grid))
	return l
}

func newCell() fyne.CanvasObject {
	name := &widget.Label{Alignment: fyne.TextAlignCenter, Truncation: fyne.TextTruncateEllipsis, SizeName: theme.SizeNameCaptionText}
	return container.NewBorder(nil, name, nil, nil, container.NewPadded(widgets.NewPicture(fyne.NewSize(96, 66))))
}

func (l *Library) fill(i int, cell fyne.CanvasObject) {
	e, parts := l.shown[i], cell.(*fyne.Container).Objects
	name := parts[1].(*widget.Label)
	if name.Text = e.Name; e.AwaitsReview() {
		name.Text = "! " + e.Name
	}
	name.Refresh()
	parts[0].(*fyne.Container).Objects[0].(*widgets.Picture).ShowCanvas(func(colours render.Palette) render.Scene {
		r, _ := l.desk.Store.Current(e.Set, e.Name) // a blank thumbnail will do; opening the figure reports the error
		return colours.Target(tangram.Region(r.Pieces))[1:]
	})
}

// Reload reads the figures again.
func (l *Library) Reload() {
	entries, err := l.desk.Store.Entries("")
	if l.desk.Failed(err) {
		return
	}
	l.all = slices.DeleteFunc(entries, func(e store.Entry) bool { return e.Status == store.Rejected || e.Fingerprint == "" })
	l.sets.SetOptions(append([]string{allSets}, items.Sets(l.all)...))
	l.filter()
}

func (l *Library) filter() {
	words := strings.Fields(strings.ToLower(l.search.Text))
	l.shown = slices.DeleteFunc(slices.Clone(l.all), func(e store.Entry) bool {
		text := strings.ToLower(e.Name + " " + e.Tags)
		return l.sets.Selected != allSets && e.Set != l.sets.Selected || slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(text, w) })
	})
	if l.count.SetText(fmt.Sprintf("%d of %d figures", len(l.shown), len(l.all))); len(l.shown) == 0 {
		l.count.SetText("Nothing matches. Clear the search, or drop a drawing on the window.")
	}
	l.grid.ScrollToTop()
	l.grid.Refresh()
	l.Mark(l.current)
}

// ShowSet lists one set, whole.
func (l *Library) ShowSet(set string) {
	l.search.SetText("")
	l.sets.SetSelected(set)
}

// Mark highlights the figure with this id, and scrolls to it.
func (l *Library) Mark(id string) {
	l.current = id
	l.grid.UnselectAll()
	if i := l.index(); i >= 0 {
		selected := l.grid.OnSelected
		l.grid.OnSelected = nil
		l.grid.Select(i)
		l.grid.OnSelected = selected
	}
}

func (l *Library) index() int {
	return slices.IndexFunc(l.shown, func(e store.Entry) bool { return e.ID() == l.current })
}

// Step picks the figure so many places after the current one.
func (l *Library) Step(by int) {
	if n := len(l.shown); n > 0 {
		l.picked(l.shown[(max(l.index()+by, -1)+n)%n])
	}
}

// Search puts the keyboard in the search field.
func (l *Library) Search() { l.desk.Window.Canvas().Focus(l.search) }
