package manage

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

// list is one tab: a topic's rows under a search field and the topic's buttons.
type list struct {
	*ui.Host
	topic   topic
	content *fyne.Container

	search  *widget.Entry
	buttons []*widget.Button // one for each action
	tickAll *widget.Check
	rows    *widget.List
	// message stands in for the rows while there are none.
	message, count *widget.Label

	all       []row
	selection selection
	// chosen is the selection's things, kept since menus ask about them after every click.
	chosen []store.Thing
	// reads counts the readings that were begun, so that a late one is dropped.
	reads int
}

func newList(s *Screen, t topic) *list {
	l := &list{Host: s.Host, topic: t, message: ui.Note("Reading…"), count: ui.Small(ui.OneLine(""))}
	l.message.Alignment = fyne.TextAlignCenter

	l.search = &widget.Entry{PlaceHolder: "Search names and tags", Icon: theme.SearchIcon()}
	l.search.OnChanged = func(string) {
		l.filter()
		l.rows.ScrollToTop()
	}
	l.search.OnSubmitted = func(string) { l.Refocus() }

	toolbar := ui.Toolbar(ui.Stretch(200, l.search))
	for _, a := range t.actions {
		button := l.Button(a.label, a.icon, func() { a.run(l.chosen...) })
		button.Disable()
		l.buttons = append(l.buttons, button)
		toolbar.Add(button)
	}

	l.rows = widget.NewList(func() int { return len(l.selection.shown) }, l.newRow, l.fillRow)
	top := container.NewVBox(toolbar, l.newHeader())
	body := container.NewStack(l.rows, container.NewVBox(container.NewPadded(l.message)))
	l.content = container.NewPadded(container.NewBorder(top, l.count, nil, nil, body))
	return l
}

func (l *list) newHeader() fyne.CanvasObject {
	l.tickAll = widget.NewCheck("", func(on bool) {
		l.chooseAll(on)
		l.Refocus()
	})

	titles := container.New(sharesOf(l.topic.columns))
	for _, c := range l.topic.columns {
		titles.Add(ui.Heading(c.title))
	}
	return container.NewVBox(container.NewBorder(nil, nil, l.tickAll, nil, titles), widget.NewSeparator())
}

func (l *list) newRow() fyne.CanvasObject { return l.NewMenuRow(newRowView(l.topic.columns)) }

func (l *list) fillRow(i int, o fyne.CanvasObject) {
	menuRow := o.(*ui.MenuRow)
	menuRow.OnTapped = func() { l.clicked(i) }
	menuRow.Commands = func() []ui.Command { return l.menuOf(i) }

	menuRow.Content.(*rowView).show(l.selection.shown[i].cells, l.selection.has(i), func() {
		l.selection.toggle(i)
		l.showSelection()
		l.Refocus()
	})
}

// reload keeps the old rows on show until the new ones are read.
func (l *list) reload() {
	l.reads++
	read := l.reads

	var rows []row
	work := func() (err error) {
		rows, err = l.topic.read()
		return err
	}
	l.Go(work, func(err error) {
		if read != l.reads {
			return
		}
		l.all = rows
		l.filter()
		if err != nil {
			l.message.SetText("This list cannot be read: " + err.Error())
		}
	})
}

func (l *list) filter() {
	l.selection.show(l.all, l.search.Text)

	l.message.Text = l.topic.whenEmpty
	if len(l.all) > 0 {
		l.message.Text = "Nothing matches. Clear the search to see " + plural.Count(len(l.all), l.topic.noun) + "."
	}
	ui.SetVisible(l.message, len(l.selection.shown) == 0)
	l.showSelection()
	l.content.Refresh()
}

func (l *list) showSelection() {
	l.chosen = l.selection.things()
	for i, a := range l.topic.actions {
		ui.SetEnabled(l.allows(a), l.buttons[i])
	}

	shown := len(l.selection.shown)
	l.tickAll.Checked = shown > 0 && len(l.chosen) == shown
	l.tickAll.Refresh()
	l.count.SetText(l.summary())
	l.rows.Refresh()
}

func (l *list) summary() string {
	text := plural.Count(len(l.all), l.topic.noun)
	if shown := len(l.selection.shown); shown < len(l.all) {
		text = fmt.Sprintf("%d of %s", shown, text)
	}
	if len(l.chosen) == 0 {
		return text
	}

	text = fmt.Sprintf("%s, %d selected", text, len(l.chosen))
	if slices.ContainsFunc(l.chosen, housekeeping.IsBuiltin) {
		text += ". What is built in can be tagged, but not renamed, moved or removed."
	}
	return text
}

func (l *list) allows(a action) bool {
	if a.allows == nil {
		return len(l.all) > 0
	}
	return a.allows(l.chosen...)
}

func (l *list) clicked(i int) {
	switch {
	case ui.ShiftHeld():
		l.selection.extendTo(i)
	case ctrlHeld():
		l.selection.toggle(i)
	default:
		l.selection.only(i)
	}
	l.showSelection()
	l.Refocus()
}

func ctrlHeld() bool {
	driver, ok := fyne.CurrentApp().Driver().(desktop.Driver)
	return ok && driver.CurrentKeyModifiers()&fyne.KeyModifierShortcutDefault != 0
}

func (l *list) chooseAll(on bool) {
	l.selection.all(on)
	l.showSelection()
}

// step chooses the next or the previous row.
func (l *list) step(by int) {
	if n := len(l.selection.shown); n > 0 {
		i := ui.Cycle(l.selection.anchorIndex(), by, n)
		l.selection.only(i)
		l.showSelection()
		l.rows.ScrollTo(i)
	}
}

func (l *list) focusSearch() { l.Window.Canvas().Focus(l.search) }

// commands act on the rows that are chosen when they run.
func (l *list) commands() []ui.Command {
	var commands []ui.Command
	for _, a := range l.topic.actions {
		commands = append(commands, ui.Command{
			Menu:    "Edit",
			Group:   "housekeeping",
			Label:   a.label,
			Key:     a.key,
			Enabled: func() bool { return l.allows(a) },
			Run:     func() { a.run(l.chosen...) },
		})
	}
	return commands
}

// menuOf is for all the chosen rows if this is one of them, and else chooses it alone.
func (l *list) menuOf(i int) []ui.Command {
	if !l.selection.has(i) {
		l.selection.only(i)
		l.showSelection()
	}

	show := l.selection.shown[i].show
	if show == nil || len(l.chosen) > 1 {
		return l.commands()
	}
	return append([]ui.Command{{Label: "Open", Run: show}}, l.commands()...)
}
