package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// List is a list that leaves the screen's keys working. A click on the row that is already selected gives a list the
// focus without a word, and Fyne's own would then swallow every key.
type List struct {
	widget.List
	host *Host
}

// NewList is widget.NewList for a List.
func (h *Host) NewList(length func() int, newRow func() fyne.CanvasObject, fillRow func(int, fyne.CanvasObject)) *List {
	l := &List{host: h}
	l.Length = length
	l.CreateItem = newRow
	l.UpdateItem = fillRow
	l.ExtendBaseWidget(l)
	return l
}

// TypedKey implements fyne.Focusable.
func (l *List) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyUp, fyne.KeyDown, fyne.KeySpace:
		l.List.TypedKey(key)
	default:
		l.host.TypedKey(key)
	}
}
