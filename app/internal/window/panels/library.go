package panels

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

const allSets = "All sets"

// Library lists the workspace's figures, except the rejected and the empty ones.
type Library struct {
	Content fyne.CanvasObject

	host   *ui.Host
	picked func(store.Entry)
	markOf func(store.Entry) Mark
	// known has every figure, listed those that can be solved, and shown those of them that the user is looking for.
	known, listed, shown []store.Entry
	// current has the Set and Name of the open figure. Its place in shown outlives it, and is where Neighbour looks.
	current   store.Entry
	lastPlace int

	search *widget.Entry
	sets   *widget.Select
	manage *widget.Button
	grid   *widget.GridWrap
	count  *widget.Label
}

// NewLibrary returns a library that calls picked when the user chooses a figure. It asks for the marks of
// only those figures that are in view.
func NewLibrary(host *ui.Host, picked func(store.Entry), markOf func(store.Entry) Mark) *Library {
	l := &Library{host: host, picked: picked, markOf: markOf, count: ui.Small(ui.Note(""))}

	l.search = widget.NewEntry()
	l.search.PlaceHolder = "Search: cat, animal, easy…"
	l.search.OnChanged = func(string) { l.filter() }
	l.search.OnSubmitted = func(string) { l.pickFirst() }

	l.sets = &widget.Select{Selected: allSets, PlaceHolder: allSets, OnChanged: func(string) {
		l.filter()
		host.Refocus()
	}}
	l.manage = host.MenuButton("Edit set", nil, l.setCommands)

	l.grid = widget.NewGridWrap(func() int { return len(l.shown) }, l.newThumbnail, l.fillThumbnail)
	l.grid.OnSelected = l.clicked

	setRow := container.NewBorder(nil, nil, nil, l.manage, ui.Outlined(l.sets))
	l.Content = container.NewBorder(container.NewVBox(l.search, setRow), l.count, nil, nil, ui.AtLeast(216, l.grid))
	return l
}

func (l *Library) pickFirst() {
	if len(l.shown) > 0 {
		l.picked(l.shown[0])
	}
	l.host.Refocus()
}

func (l *Library) clicked(i int) {
	if !l.isCurrent(l.shown[i]) {
		l.picked(l.shown[i])
	}
	fyne.Do(l.host.Refocus) // the grid takes the focus after it reports a click
}

func (l *Library) isCurrent(e store.Entry) bool {
	return e.Name == l.current.Name && e.Set == l.current.Set
}

// Reload reads the figures again. If the chosen set has gone, it lists them all.
func (l *Library) Reload() {
	entries, err := l.host.Store.Entries("")
	if l.host.Failed(err) {
		return
	}

	l.known = entries
	l.listed = slices.DeleteFunc(slices.Clone(entries), func(e store.Entry) bool {
		return e.Status == store.Rejected || e.Fingerprint == ""
	})

	options := append([]string{allSets}, items.Sets(l.listed)...)
	if !slices.Contains(options, l.sets.Selected) {
		l.sets.Selected = allSets
	}
	l.sets.SetOptions(options)
	l.filter()
}

func (l *Library) filter() {
	query := ParseQuery(l.search.Text)
	isOneSet := l.sets.SelectedIndex() > 0
	l.shown = nil
	for _, e := range l.listed {
		if (!isOneSet || l.sets.Selected == e.InSet) && query.Matches(e.Title, e.Tags) {
			l.shown = append(l.shown, e)
		}
	}

	if len(l.shown) == 0 {
		l.count.SetText("Nothing matches. Clear the search, or drop a drawing on the window.")
	} else {
		l.count.SetText(fmt.Sprintf("%d of %s", len(l.shown), plural.Count(len(l.listed), "figure")))
	}
	ui.SetEnabled(isOneSet, l.manage)
	l.grid.ScrollToTop()
	l.grid.Refresh()
	l.Highlight(l.current.Set, l.current.Name)
}

// Find returns the figure whose id has this set and name, unless it has been removed.
func (l *Library) Find(set, name string) (store.Entry, bool) {
	i := slices.IndexFunc(l.known, func(e store.Entry) bool { return e.Name == name && e.Set == set })
	if i < 0 {
		return store.Entry{}, false
	}
	return l.known[i], true
}

// Sets returns the names of the sets that have a figure to list.
func (l *Library) Sets() []string { return items.Sets(l.listed) }

// ShowSet lists one set, whole. It takes the set's present name, or the one in its figures' ids.
func (l *Library) ShowSet(set string) {
	if !slices.Contains(l.sets.Options, set) {
		if i := slices.IndexFunc(l.listed, func(e store.Entry) bool { return e.Set == set }); i >= 0 {
			set = l.listed[i].InSet
		}
	}

	l.search.SetText("")
	l.sets.SetSelected(set)
}

// Highlight marks the figure whose id has this set and name, and scrolls to it, without picking it.
func (l *Library) Highlight(set, name string) {
	l.current = store.Entry{Set: set, Name: name}
	l.grid.UnselectAll()

	if i := l.currentIndex(); i >= 0 {
		l.lastPlace = i
		l.grid.OnSelected = nil
		l.grid.Select(i)
		l.grid.OnSelected = l.clicked
	}
}

// RefreshMark asks again for the mark of the current figure.
func (l *Library) RefreshMark() {
	if i := l.currentIndex(); i >= 0 {
		l.grid.RefreshItem(i)
	}
}

func (l *Library) currentIndex() int { return slices.IndexFunc(l.shown, l.isCurrent) }

// ShowsCurrent reports whether the current figure is among those that the set and the search leave.
func (l *Library) ShowsCurrent() bool { return l.currentIndex() >= 0 }

// Neighbour returns the figure that stands where the current one last stood, if any is shown.
func (l *Library) Neighbour() (store.Entry, bool) {
	if len(l.shown) == 0 {
		return store.Entry{}, false
	}
	return l.shown[min(l.lastPlace, len(l.shown)-1)], true
}

// Following returns the figures that are shown, from the one after the current, and round to that again.
func (l *Library) Following() []store.Entry {
	next := l.currentIndex() + 1
	return slices.Concat(l.shown[next:], l.shown[:next])
}

// Step picks the figure so many places after the current one.
func (l *Library) Step(by int) {
	if n := len(l.shown); n > 0 {
		l.picked(l.shown[ui.Cycle(l.currentIndex(), by, n)])
	}
}

// Search puts the keyboard in the search field.
func (l *Library) Search() { l.host.Window.Canvas().Focus(l.search) }

// Commands returns the context menu of the current figure.
func (l *Library) Commands() []ui.Command {
	entry, exists := l.Find(l.current.Set, l.current.Name)
	if !exists {
		return nil
	}
	return l.commandsFor(entry)
}

func (l *Library) setCommands() []ui.Command { return SetCommands(l.host, l.sets.Selected) }

func (l *Library) commandsFor(e store.Entry) []ui.Command {
	ofSet := ui.Command{Group: "set", Label: "The set “" + e.InSet + "”", Submenu: SetCommands(l.host, e.InSet)}
	return append(FigureCommands(l.host, e), ofSet)
}
