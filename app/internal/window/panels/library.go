package panels

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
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

	host       *ui.Host
	picked     func(store.Entry)
	all, shown []store.Entry
	currentID  string

	search *widget.Entry
	sets   *widget.Select
	grid   *widget.GridWrap
	count  *widget.Label
}

// NewLibrary returns a library that calls picked when the user chooses a figure.
func NewLibrary(host *ui.Host, picked func(store.Entry)) *Library {
	l := &Library{host: host, picked: picked, count: ui.Small(ui.Note(""))}

	l.search = widget.NewEntry()
	l.search.PlaceHolder = "Search: cat, animal, easy…"
	l.search.OnChanged = func(string) { l.filter() }
	l.search.OnSubmitted = func(string) { l.pickFirst() }

	l.sets = &widget.Select{Selected: allSets, OnChanged: func(string) {
		l.filter()
		host.Refocus()
	}}

	l.grid = widget.NewGridWrap(func() int { return len(l.shown) }, newThumbnail, l.fillThumbnail)
	l.grid.OnSelected = l.clicked

	l.Content = container.NewBorder(container.NewVBox(l.search, l.sets), l.count, nil, nil, ui.AtLeast(216, l.grid))
	return l
}

func (l *Library) pickFirst() {
	if len(l.shown) > 0 {
		l.picked(l.shown[0])
	}
	l.host.Refocus()
}

func (l *Library) clicked(i int) {
	if l.shown[i].ID() != l.currentID {
		l.picked(l.shown[i])
	}
	fyne.Do(l.host.Refocus) // the grid takes the focus after it reports a click
}

func newThumbnail() fyne.CanvasObject {
	name := ui.Small(ui.OneLine(""))
	name.Alignment = fyne.TextAlignCenter
	return container.NewBorder(nil, name, nil, nil, container.NewPadded(widgets.NewPicture(fyne.NewSize(96, 66))))
}

func (l *Library) fillThumbnail(i int, thumbnail fyne.CanvasObject) {
	parts := thumbnail.(*fyne.Container).Objects
	picture := parts[0].(*fyne.Container).Objects[0].(*widgets.Picture)
	name := parts[1].(*widget.Label)

	entry := l.shown[i]
	if entry.AwaitsReview() {
		name.SetText("! " + entry.Name)
	} else {
		name.SetText(entry.Name)
	}

	picture.ShowCanvas(func(colours render.Palette) render.Scene {
		// A blank thumbnail will do; opening the figure reports the error.
		figure, _ := l.host.Store.Current(entry.Set, entry.Name)
		return colours.Target(tangram.Region(figure.Pieces))[1:] // without the canvas behind it
	})
}

// Reload reads the figures again.
func (l *Library) Reload() {
	entries, err := l.host.Store.Entries("")
	if l.host.Failed(err) {
		return
	}

	l.all = slices.DeleteFunc(entries, func(e store.Entry) bool {
		return e.Status == store.Rejected || e.Fingerprint == ""
	})
	l.sets.SetOptions(append([]string{allSets}, items.Sets(l.all)...))
	l.filter()
}

func (l *Library) filter() {
	query := ParseQuery(l.search.Text)
	l.shown = nil
	for _, e := range l.all {
		inSet := l.sets.Selected == allSets || l.sets.Selected == e.Set
		if inSet && query.Matches(e.Name, e.Tags) {
			l.shown = append(l.shown, e)
		}
	}

	if len(l.shown) == 0 {
		l.count.SetText("Nothing matches. Clear the search, or drop a drawing on the window.")
	} else {
		l.count.SetText(fmt.Sprintf("%d of %d figures", len(l.shown), len(l.all)))
	}
	l.grid.ScrollToTop()
	l.grid.Refresh()
	l.Highlight(l.currentID)
}

// ShowSet lists one set, whole.
func (l *Library) ShowSet(set string) {
	l.search.SetText("")
	l.sets.SetSelected(set)
}

// Highlight marks the figure with this id, and scrolls to it, without picking it.
func (l *Library) Highlight(id string) {
	l.currentID = id
	l.grid.UnselectAll()

	if i := l.currentIndex(); i >= 0 {
		l.grid.OnSelected = nil
		l.grid.Select(i)
		l.grid.OnSelected = l.clicked
	}
}

func (l *Library) currentIndex() int {
	return slices.IndexFunc(l.shown, func(e store.Entry) bool { return e.ID() == l.currentID })
}

// Step picks the figure so many places after the current one.
func (l *Library) Step(by int) {
	if n := len(l.shown); n > 0 {
		l.picked(l.shown[ui.Cycle(l.currentIndex(), by, n)])
	}
}

// Search puts the keyboard in the search field.
func (l *Library) Search() { l.host.Window.Canvas().Focus(l.search) }
