package compare

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results/decks"
	"tangram-workbench/app/internal/window/ui"
)

// change makes every edit, so that each can be undone. It leaves nothing selected.
func (d *deck) change(to decks.Deck) {
	d.undos = append(d.undos, d.replace(to))
	d.redos = nil
}

// replace stores and opens a deck, and returns what would put things back.
func (d *deck) replace(to decks.Deck) (before decks.Deck) {
	i := d.indexOf(to.ID)
	if i < 0 {
		before = to
		before.Removed = true
		to.Name = decks.New(to.Name, d.own).Name // a merge may have brought another of that name
		d.own = append(d.own, to)
	} else {
		before = d.own[i]
		d.own[i] = to
	}
	d.own = slices.DeleteFunc(d.own, func(own decks.Deck) bool { return own.Removed })

	d.Save(fmt.Sprintf("the deck %q", to.Name), func() error { return to.Save(d.Store) })
	d.openOwn(to.ID)
	return before
}

func (d *deck) undo() { d.takeBack(&d.undos, &d.redos, "undo") }
func (d *deck) redo() { d.takeBack(&d.redos, &d.undos, "redo") }

func (d *deck) takeBack(from, onto *[]decks.Deck, verb string) {
	last := len(*from) - 1
	if last < 0 {
		d.Hint("There is no change to a deck to " + verb + ".")
		return
	}

	*onto = append(*onto, d.replace((*from)[last]))
	*from = (*from)[:last]
	d.screen.sideTabs.SelectIndex(deckTab)
	d.Hint("")
}

func (d *deck) askForNewDeck() { d.askForName("New deck", "Create", decks.New("My deck", d.own)) }
func (d *deck) askToRename()   { d.askForName("Rename the deck", "Rename", d.ownDeck()) }

func (d *deck) askForName(title, verb string, named decks.Deck) {
	entry := ui.Entry(named.Name)
	d.Form(title, verb, nil, []*widget.FormItem{{Text: "Name", Widget: entry}}, func() error {
		named.Name = strings.TrimSpace(entry.Text)
		if err := named.CheckName(named.Name, d.own); err != nil {
			return err
		}
		d.change(named)
		d.screen.sideTabs.SelectIndex(deckTab)
		return nil
	})
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (d *deck) copyDeck() {
	copied := decks.New(d.listed().Name, d.own)
	copied.Entries = d.listed().Entries
	if d.fromFile != nil {
		d.Hint("The copy reads its answers from " + d.fromFile.ID + ", so leave that file where it is.")
	}
	d.change(copied)
}

func (d *deck) removeDeck() {
	removed := d.ownDeck()
	removed.Removed = true
	d.change(removed)
	d.Hint(fmt.Sprintf("Removed the deck %q. Ctrl+Z brings it back.", removed.Name))
}

// editable returns the user's open deck, with slides that no earlier state shares.
func (d *deck) editable() decks.Deck {
	edited := d.ownDeck()
	edited.Entries = slices.Clone(edited.Entries)
	return edited
}

func (d *deck) moveSelected(by int) {
	edited := d.editable()
	from, to := d.selected, d.selected+by
	if to < 0 || to >= len(edited.Entries) {
		return
	}

	edited.Entries[from], edited.Entries[to] = edited.Entries[to], edited.Entries[from]
	d.change(edited)
	d.list.Select(to)
}

func (d *deck) removeSelected() {
	edited, i := d.editable(), d.selected
	edited.Entries = slices.Delete(edited.Entries, i, i+1)
	d.change(edited)
	d.Hint(fmt.Sprintf("Removed slide %d. Ctrl+Z brings it back.", i+1))
}

func (d *deck) setSlide(i int, to decks.Entry) {
	edited := d.editable()
	edited.Entries[i] = to
	d.change(edited)
	d.list.Select(i)
}

func (d *deck) insertSlide(i int, added decks.Entry) {
	edited := d.editable()
	edited.Entries = slices.Insert(edited.Entries, i, added)
	d.change(edited)
	d.Hint(fmt.Sprintf("Slide %d is in %q. The Deck tab orders the slides, and Present shows them.", i+1, edited.Name))
}

// insertCard puts a title or a chart after the selected slide, or else last, and shows it.
func (d *deck) insertCard(card decks.Entry) {
	i := len(d.ownDeck().Entries)
	if d.hasOwnSelected() {
		i = d.selected + 1
	}
	d.insertSlide(i, card)
	d.screen.sideTabs.SelectIndex(deckTab)
	d.list.Select(i)
}

// onShow returns what the viewer shows as a slide, without a caption.
func (d *deck) onShow() decks.Entry {
	v := d.screen.viewer
	return decks.Entry{Source: d.screen.sources.keyOf(v.comparison.Set), Slide: v.view.Slide(v.comparison)}
}

func (d *deck) addBookmark() {
	added := d.onShow()
	add := func(e decks.Entry) { d.insertSlide(len(d.ownDeck().Entries), e) }

	// The form opens once the key that asked for it has delivered its own letter.
	fyne.Do(func() { d.askForCaption("Add a slide to your deck", "Add", added, add) })
}

func (d *deck) addTitle() { d.askForTitle("Add a title slide", "Add", decks.Entry{}, d.insertCard) }

func (d *deck) canUpdate() bool {
	return d.hasOwnSelected() && !d.ownDeck().Entries[d.selected].IsCard() && d.screen.viewer.comparison != nil
}

func (d *deck) updateSelected() {
	if !d.canUpdate() {
		d.Hint("First choose the slide of an item in the Deck tab, and then change the view.")
		return
	}

	i, updated := d.selected, d.onShow()
	updated.Caption = d.ownDeck().Entries[i].Caption
	d.setSlide(i, updated)
	d.Hint(fmt.Sprintf("Slide %d now shows this view. Ctrl+Z puts it back.", i+1))
}

func (d *deck) editSelected() {
	i := d.selected
	slide := d.ownDeck().Entries[i]
	save := func(e decks.Entry) { d.setSlide(i, e) }

	switch {
	case slide.NeedsMeans():
		d.askForChart("Change the chart", "Save", slide, save)
	case slide.IsCard() && slide.Chart == nil:
		d.askForTitle("Change the title slide", "Save", slide, save)
	default:
		d.askForCaption("Change the caption", "Save", slide, save)
	}
}

func newCaptionField(text string) *widget.Entry {
	entry := ui.Entry(text)
	entry.PlaceHolder = "What should the room notice?"
	return entry
}

func (d *deck) askForCaption(title, verb string, slide decks.Entry, done func(decks.Entry)) {
	caption := newCaptionField(slide.Caption)
	d.Form(title, verb, nil, []*widget.FormItem{{Text: "Caption", Widget: caption}}, func() error {
		slide.Caption = strings.TrimSpace(caption.Text)
		done(slide)
		return nil
	})
}

func (d *deck) askForTitle(title, verb string, slide decks.Entry, done func(decks.Entry)) {
	heading, subtitle := ui.Entry(slide.Caption), widget.NewMultiLineEntry()
	subtitle.PlaceHolder = "Who is speaking, and where"
	subtitle.SetText(slide.Subtitle)

	fields := []*widget.FormItem{{Text: "Title", Widget: heading}, {Text: "Below it", Widget: subtitle}}
	d.Form(title, verb, nil, fields, func() error {
		slide.Caption = strings.TrimSpace(heading.Text)
		slide.Subtitle = strings.TrimSpace(subtitle.Text)
		if slide.Caption == "" {
			return errors.New("a title slide needs a title")
		}
		done(slide)
		return nil
	})
}
