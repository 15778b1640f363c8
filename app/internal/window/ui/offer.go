package ui

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// offer is the buttons beside the hint line that lead to what was just saved.
type offer struct {
	bar, buttons *fyne.Container
	path         string
	// action is OfferAction's button.
	action *widget.Button
}

// HintBar returns the hint line with room for what Offer shows. It is called once.
func (h *Host) HintBar() fyne.CanvasObject {
	open := h.Button("Open", theme.FileIcon(), func() { h.launch(h.offer.path) })
	show := h.Button("Show in folder", theme.FolderOpenIcon(), func() { h.launch(filepath.Dir(h.offer.path)) })
	h.offer.buttons = container.NewHBox(open, show)
	h.offer.buttons.Hide()

	h.offer.action = widget.NewButton("", nil)
	h.offer.action.Hide()

	h.offer.bar = container.NewBorder(nil, nil, nil, container.NewHBox(h.offer.buttons, h.offer.action), h.HintLine)
	return h.offer.bar
}

// OfferAction puts a button beside the hint line, until it is used, replaced or withdrawn. It outlasts the hint, so its
// label must say all.
func (h *Host) OfferAction(label string, icon fyne.Resource, run func()) {
	button := h.offer.action
	if button == nil {
		return
	}

	button.Text = label
	button.Icon = icon
	button.OnTapped = func() {
		h.WithdrawAction()
		h.Refocus()
		run()
	}
	button.Show()
	h.offer.bar.Refresh()
}

// WithdrawAction takes away what OfferAction shows.
func (h *Host) WithdrawAction() {
	if button := h.offer.action; button != nil && button.Visible() {
		button.OnTapped = nil
		button.Hide()
		h.offer.bar.Refresh()
	}
}

// ShowFolder opens a folder in the system's file manager.
func (h *Host) ShowFolder(dir string) { h.launch(dir) }

// Quoted returns a user's name for something in quotes, cut to a length that a button or a title can hold.
func Quoted(name string) string {
	const most = 32
	if letters := []rune(name); len(letters) > most {
		name = string(letters[:most-1]) + "…"
	}
	return "“" + name + "”"
}

// Offer gives a hint about a file or folder that was saved, with buttons that last as long as the hint.
func (h *Host) Offer(path, hint string) {
	h.Hint(hint)
	h.offer.set(filepath.Clean(path))
}

// set hides the buttons if there is no path.
func (o *offer) set(path string) {
	if o.bar == nil || path == o.path {
		return
	}
	o.path = path
	SetVisible(o.buttons, path != "")
	o.bar.Refresh()
}

// launch hands a path to the program that the system has for it.
func (h *Host) launch(path string) {
	absolute, err := filepath.Abs(path)
	if h.Failed(err) {
		return
	}
	if _, err := os.Stat(absolute); h.Failed(err) {
		return
	}

	// On Windows too, the address's path starts with a slash.
	address := &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")}
	if err := fyne.CurrentApp().OpenURL(address); err != nil {
		h.Failed(fmt.Errorf("the system could not open %s: %w", absolute, err))
	}
}

// RunOfferedUndo lets Ctrl+Z press the button that OfferAction shows, if that has the icon of Undo.
// It reports whether it did.
func (h *Host) RunOfferedUndo() bool {
	button := h.offer.action
	if button == nil || button.OnTapped == nil || button.Icon != theme.ContentUndoIcon() {
		return false
	}

	button.OnTapped()
	return true
}
