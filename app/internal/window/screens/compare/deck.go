package compare

import (
	"fmt"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/app/internal/window/ui"
)

// What the workspace remembers.
const (
	openDeckKey = "compare.open deck"
	holdBackKey = "compare.hold"
)

const noSlide = -1

// deck lists and edits the slides of one of the user's decks, or lists those of a file that is open.
type deck struct {
	*ui.Host
	screen      *Screen
	content     fyne.CanvasObject
	choice      *widget.Select
	list        *ui.List
	note        *widget.Label
	holdBack    *widget.Check
	editButtons []fyne.Disableable
	thumbnails  *slidePictures

	own      []decks.Deck
	openID   string
	fromFile *decks.Deck // nil unless a file's slides are listed
	selected int         // or noSlide
	// undos and redos have decks as they were before a change, the latest last.
	undos, redos []decks.Deck
	charts       map[string]sourceCharts
}

func newDeck(s *Screen) *deck {
	d := &deck{Host: s.Host, screen: s, note: ui.Note(""), selected: noSlide, charts: map[string]sourceCharts{}}
	d.openID = ui.Recall(d.Host, openDeckKey, "")
	d.thumbnails = newSlidePictures(d)

	d.choice = &widget.Select{PlaceHolder: "No deck yet", OnChanged: func(string) { d.deckChosen() }}
	d.list = d.NewList(func() int { return len(d.listed().Entries) }, newSlideRow, d.fillRow)
	d.list.OnSelected = d.slideSelected
	d.holdBack = &widget.Check{Text: "Hold back the truth at first", Checked: ui.Recall(d.Host, holdBackKey, false)}
	d.holdBack.OnChanged = func(on bool) {
		ui.Remember(d.Host, holdBackKey, on)
		d.Refocus()
	}

	menu := d.MenuButton("Decks", nil, d.deckMenu)
	head := container.NewBorder(nil, d.note, nil, menu, ui.Outlined(d.choice))
	d.content = container.NewBorder(head, d.newButtons(), nil, nil, d.list)
	d.refresh()
	return d
}

func (d *deck) newButtons() fyne.CanvasObject {
	up := d.Button("Up", theme.MoveUpIcon(), func() { d.moveSelected(-1) })
	down := d.Button("Down", theme.MoveDownIcon(), func() { d.moveSelected(1) })
	edit := d.MenuButton("Slide", nil, d.slideMenu)
	d.editButtons = []fyne.Disableable{up, down, edit}

	add := d.MenuButton("Add", theme.ContentAddIcon(), d.addMenu)
	export := d.Button("Export deck…", theme.DocumentSaveIcon(), d.export)
	return container.NewVBox(
		container.NewGridWithColumns(3, up, down, edit),
		container.NewBorder(nil, nil, ui.AtLeast(87, add), nil, export),
		d.holdBack,
	)
}

func (d *deck) deckMenu() []ui.Command {
	isOwn := func() bool { return d.fromFile == nil && len(d.own) > 0 }
	return []ui.Command{
		{Label: "New deck…", Run: d.askForNewDeck},
		{Label: "Rename this deck…", Run: d.askToRename, Enabled: isOwn},
		{Label: "Copy this deck", Run: d.copyDeck, Enabled: func() bool { return len(d.listed().Entries) > 0 }},
		{Label: "Remove this deck", Run: d.removeDeck, Enabled: isOwn},
		{Group: "undo", Label: "Undo", Run: d.undo, Enabled: func() bool { return len(d.undos) > 0 }},
		{Group: "undo", Label: "Redo", Run: d.redo, Enabled: func() bool { return len(d.redos) > 0 }},
		{Group: "file", Label: "Open a deck's file…", Run: d.screen.sources.askForFile},
	}
}

func (d *deck) slideMenu() []ui.Command {
	return []ui.Command{
		{Label: "Edit…", Run: d.editSelected},
		{Label: "Update from this view", Run: d.updateSelected, Enabled: d.canUpdate},
		{Label: "Remove this slide", Run: d.removeSelected},
	}
}

func (d *deck) addMenu() []ui.Command {
	return []ui.Command{
		{Label: "This view…", Run: d.screen.ifItemOpen(d.addBookmark), Enabled: d.screen.viewer.hasItem},
		{Label: "A title slide…", Run: d.addTitle},
		{Label: "A chart of means…", Run: d.addChart},
	}
}

func (d *deck) commands() []ui.Command {
	return []ui.Command{
		{Menu: "Edit", Group: "undo", Label: "Undo the change to a deck", Key: fyne.KeyZ, Ctrl: true, Run: d.undo},
		{Menu: "Edit", Group: "undo", Label: "Redo the change to a deck", Key: fyne.KeyY, Ctrl: true, Run: d.redo},
		{Menu: "Edit", Group: "deck", Label: "New deck…", Run: d.askForNewDeck},
		{Menu: "Edit", Group: "deck", Label: "Add a title slide…", Run: d.addTitle},
		{Menu: "Edit", Group: "deck", Label: "Add a chart slide…", Run: d.addChart},
		{Menu: "Edit", Group: "deck", Label: "Update the slide from this view", Key: fyne.KeyU, Run: d.updateSelected},
		{Menu: "Compare", Group: "deck", Label: "Present the deck", Key: fyne.KeyP, Run: d.present},
	}
}

// reload reads the decks again, since a merge or another window may have changed them.
func (d *deck) reload() {
	if !d.Flush() {
		return
	}
	own, err := decks.All(d.Store)
	if d.Failed(err) {
		return
	}

	d.own = own
	d.thumbnails.forget()
	d.clearSelection()
}

// ownDeck returns the user's deck that is open, or else their first, or else a new one that is not stored yet.
func (d *deck) ownDeck() decks.Deck {
	if len(d.own) == 0 {
		return decks.New("My deck", nil)
	}
	return d.own[max(d.indexOf(d.openID), 0)]
}

func (d *deck) indexOf(id string) int {
	return slices.IndexFunc(d.own, func(own decks.Deck) bool { return own.ID == id })
}

// listed returns the deck whose slides are in the list.
func (d *deck) listed() decks.Deck {
	if d.fromFile != nil {
		return *d.fromFile
	}
	return d.ownDeck()
}

func (d *deck) deckChosen() {
	d.Refocus()
	if i := d.choice.SelectedIndex(); i >= 0 && i < len(d.own) {
		d.openOwn(d.own[i].ID)
	}
}

func (d *deck) openOwn(id string) {
	d.fromFile = nil
	d.openID = id
	ui.Remember(d.Host, openDeckKey, id)
	d.clearSelection()
}

func (d *deck) slideSelected(i int) {
	d.selected = i
	id := d.listed().ID
	d.loadSlide(d.listed().Entries[i], func(slide decks.Shown, err error) {
		isStillMeant := d.selected == i && d.listed().ID == id
		if isStillMeant && !d.Failed(err) {
			d.screen.showSlide(slide)
		}
	})
	d.refresh()
	fyne.Do(d.Refocus) // the list takes the focus after it reports a click
}

func (d *deck) refresh() {
	d.refreshChoice()

	isEmpty := len(d.listed().Entries) == 0
	ui.SetVisible(d.note, isEmpty || d.fromFile != nil)
	if isEmpty {
		d.note.SetText("No slides yet. Find an item in the gallery and press Bookmark, or add a title or a chart below.")
	} else {
		d.note.SetText("These slides are a file's. To edit them, copy the deck.")
	}

	ui.SetEnabled(d.hasOwnSelected(), d.editButtons...)
	d.content.Refresh()
}

func (d *deck) refreshChoice() {
	d.choice.Options = nil
	for _, own := range d.own {
		d.choice.Options = append(d.choice.Options, own.Name)
	}

	switch {
	case d.fromFile != nil:
		d.choice.Selected = filepath.Base(d.fromFile.ID)
	case len(d.own) > 0:
		d.choice.Selected = d.ownDeck().Name
	default:
		d.choice.Selected = ""
	}
}

func (d *deck) hasOwnSelected() bool { return d.fromFile == nil && d.selected != noSlide }

func (d *deck) clearSelection() {
	d.selected = noSlide
	d.list.UnselectAll()
	d.refresh()
}

// showSlidesOf lists the slides that came with a source, and opens the first. Without any it lists the user's own.
func (d *deck) showSlidesOf(source string, slides []results.Slide) {
	if len(slides) == 0 {
		if d.fromFile != nil {
			d.fromFile = nil
			d.clearSelection()
		}
		return
	}

	name := d.screen.sources.byKey[source].set.Title
	d.fromFile = &decks.Deck{ID: source, Name: name, Entries: decks.EntriesOf(source, slides)}
	d.thumbnails.forget()
	d.clearSelection()
	d.showFirst()
}

func (d *deck) showFirst() {
	d.screen.sideTabs.SelectIndex(deckTab)
	d.list.Select(0)
}

// addDeck makes a deck of slides that show a set, and opens it.
func (d *deck) addDeck(name string, set *results.Set, slides []results.Slide) {
	added := decks.New(name, d.own)
	added.Entries = decks.EntriesOf(d.screen.sources.keyOf(set), slides)
	d.change(added)
	d.showFirst()
	d.Hint(fmt.Sprintf("Made the deck %q. Present shows it, and Ctrl+Z takes it back.", added.Name))
}
