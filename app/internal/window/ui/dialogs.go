package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// dialogMargin is the least room between a dialog and the window's edge.
const dialogMargin = 10

// Erase starts the verb of what cannot be undone. Its button is red.
const Erase = "Erase"

// Show shows a dialog that Escape closes, and that returns the focus to the screen. It is no larger than the window,
// so content that may need more room goes in Scrolling.
func (h *Host) Show(box dialog.Dialog, size fyne.Size) {
	escapeBelow := h.onEscape
	h.onEscape = box.Hide
	h.openDialogs++
	h.Listen(nil)

	closed := false // a dialog that is shown again calls its earlier callbacks too
	box.SetOnClosed(func() {
		if closed {
			return
		}
		closed = true
		h.openDialogs--
		h.onEscape = escapeBelow
		h.Refocus()
	})

	if room := h.Window.Canvas().Size(); !room.IsZero() {
		size = size.Min(room.SubtractWidthHeight(2*dialogMargin, 2*dialogMargin))
	}
	box.Show()
	box.Resize(size)
	box.Resize(size) // text that wraps knows its height only now that it has its width
}

// ShowContent shows a dialog with a Close button.
func (h *Host) ShowContent(title string, content fyne.CanvasObject, size fyne.Size) *dialog.CustomDialog {
	box := dialog.NewCustom(title, "Close", h.Scrolling(content), h.Window)
	h.Show(box, size)
	return box
}

// Scrolling wraps a dialog's content, which scrolls if the window has too little room for it.
func (h *Host) Scrolling(content fyne.CanvasObject) fyne.CanvasObject {
	return container.New(withinWindow{layout.NewStackLayout(), h.Window.Canvas(), content}, container.NewScroll(content))
}

// withinWindow asks for the room that its content needs, as far as a dialog can have it.
type withinWindow struct {
	stackLayout
	canvas  fyne.Canvas
	content fyne.CanvasObject
}

func (l withinWindow) MinSize([]fyne.CanvasObject) fyne.Size {
	const frameWidth, frameHeight = 32, 100 // of a dialog's padding, title and buttons

	room := l.canvas.Size().SubtractWidthHeight(frameWidth+2*dialogMargin, frameHeight+2*dialogMargin)
	if room.Width <= 0 || room.Height <= 0 { // the window has no size yet
		return l.content.MinSize()
	}
	return l.content.MinSize().Min(room)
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

// Propose shows content over a Close button, and a main button that closes the dialog and leads on.
func (h *Host) Propose(title string, content fyne.CanvasObject, size fyne.Size, next *widget.Button) {
	box := dialog.NewCustomWithoutButtons(title, content, h.Window)
	leadOn := next.OnTapped
	next.OnTapped = func() {
		box.Hide()
		leadOn()
	}
	box.SetButtons([]fyne.CanvasObject{widget.NewButton("Close", box.Hide), Primary(next)})
	h.Show(box, size)
}

// Ask shows content over a button that calls do, and returns that button. If do fails, the dialog stays open with
// the error.
func (h *Host) Ask(title, verb string, content fyne.CanvasObject, size fyne.Size, do func() error) *widget.Button {
	problem := Problem("")
	problem.Hide()
	body := container.NewBorder(nil, problem, nil, nil, h.Scrolling(content))
	clearOfButtons := layout.NewCustomPaddedLayout(0, theme.Padding(), 0, 0)
	box := dialog.NewCustomWithoutButtons(title, container.New(clearOfButtons, body), h.Window)

	submit := func() {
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
	confirm := Primary(widget.NewButton(verb, submit))
	if strings.HasPrefix(verb, Erase) {
		confirm.Importance = widget.DangerImportance
	}
	box.SetButtons([]fyne.CanvasObject{widget.NewButton("Cancel", box.Hide), confirm})

	h.Show(box, size)
	return confirm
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
	confirm := h.Ask(title, verb, content, fyne.NewSize(620, 0), do)

	for _, item := range slices.Backward(items) {
		if entry, ok := entryOf(item); ok {
			entry.OnSubmitted = func(string) { Press(confirm) }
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
