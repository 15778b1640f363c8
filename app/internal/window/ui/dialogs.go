package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"
)

// Show shows a dialog that Escape closes, and that returns the focus to the screen.
func (h *Host) Show(box dialog.Dialog, size fyne.Size) {
	escapeBelow := h.onEscape
	h.onEscape = box.Hide
	h.openDialogs++
	stopWatching := h.watchEscape(h.leaveField)

	closed := false // a dialog that is shown again calls its earlier callbacks too
	box.SetOnClosed(func() {
		if closed {
			return
		}
		closed = true
		h.openDialogs--
		h.onEscape = escapeBelow
		stopWatching()
		h.Refocus()
	})

	box.Show()
	box.Resize(size)
}

// leaveField takes the keyboard from a dialog's field, which would swallow Escape. An open drop-down list keeps it.
func (h *Host) leaveField() {
	switch h.Window.Canvas().Focused().(type) {
	case *widget.Entry, *widget.SelectEntry, *widget.Select, *widget.Check, *widget.Button, *widget.List:
		if h.hasOverlay() {
			h.Window.Canvas().Unfocus()
		}
	}
}

// Tell shows a message, which scrolls if it is long.
func (h *Host) Tell(title, text string) {
	const lettersPerLine, mostLines = 70, 18
	lines := strings.Count(text, "\n") + len(text)/lettersPerLine + 1
	size := fyne.NewSize(600, 130+20*float32(min(lines, mostLines)))

	note := Note(text)
	note.Selectable = true
	h.Show(dialog.NewCustom(title, "Close", container.NewVScroll(note), h.Window), size)
}

// Ask shows content over a button that calls do. If do fails, the dialog stays open with the error.
func (h *Host) Ask(title, verb string, content fyne.CanvasObject, size fyne.Size, do func() error) (submit func()) {
	problem := Note("")
	problem.Importance = widget.DangerImportance
	problem.Hide()
	box := dialog.NewCustomWithoutButtons(title, container.NewBorder(nil, problem, nil, nil, content), h.Window)

	submit = func() {
		// A dialog that is hidden forgets its focus, but its field would go on showing a caret.
		canvas := h.Window.Canvas()
		focused := canvas.Focused()
		canvas.Unfocus()

		// The dialog goes first, so that any that do opens is not closed with it.
		box.Hide()
		if err := do(); err != nil {
			problem.SetText(err.Error())
			problem.Show()
			h.Show(box, size)
			h.focusField(focused, content)
		}
	}
	box.SetButtons([]fyne.CanvasObject{
		widget.NewButton("Cancel", box.Hide),
		Primary(widget.NewButton(verb, submit)),
	})

	h.Show(box, size)
	return submit
}

// focusField gives the keyboard back to a text field that had it, or else to the content's first.
func (h *Host) focusField(before fyne.Focusable, content fyne.CanvasObject) {
	field, wasTyping := before.(*widget.Entry)
	if !wasTyping {
		field = firstField(content)
	}
	if field != nil {
		h.Window.Canvas().Focus(field)
	}
}

// firstField returns the first text field in an object, or nil.
func firstField(o fyne.CanvasObject) *widget.Entry {
	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *widget.Entry:
		return o
	case *fyne.Container:
		children = o.Objects
	case *container.Scroll:
		children = append(children, o.Content)
	case *widget.Form:
		for _, item := range o.Items {
			children = append(children, item.Widget)
		}
	}

	for _, child := range children {
		if field := firstField(child); field != nil {
			return field
		}
	}
	return nil
}

// Form is Ask for labelled fields. The first text field has the focus, and Enter in any submits.
func (h *Host) Form(title, verb string, intro fyne.CanvasObject, items []*widget.FormItem, do func() error) {
	content := container.NewVBox()
	if intro != nil {
		content.Add(intro)
	}
	content.Add(widget.NewForm(items...))
	submit := h.Ask(title, verb, content, fyne.NewSize(620, 0), do)

	for _, item := range slices.Backward(items) {
		if entry, ok := entryOf(item); ok {
			entry.OnSubmitted = func(string) { submit() }
			h.Window.Canvas().Focus(entry)
		}
	}
}

// entryOf returns an item's text field, which may have buttons beside it.
func entryOf(item *widget.FormItem) (*widget.Entry, bool) {
	field := item.Widget
	if row, ok := field.(*fyne.Container); ok {
		field = row.Objects[0]
	}
	entry, ok := field.(*widget.Entry)
	return entry, ok
}
