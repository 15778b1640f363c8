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
)

// offer is the buttons beside the hint line that lead to what was just saved.
type offer struct {
	bar, buttons *fyne.Container
	path         string
}

// HintBar returns the hint line with room for what Offer shows. It is called once.
func (h *Host) HintBar() fyne.CanvasObject {
	open := h.Button("Open", theme.FileIcon(), func() { h.launch(h.offer.path) })
	show := h.Button("Show in folder", theme.FolderOpenIcon(), func() { h.launch(filepath.Dir(h.offer.path)) })
	h.offer.buttons = container.NewHBox(open, show)
	h.offer.buttons.Hide()

	h.offer.bar = container.NewBorder(nil, nil, nil, h.offer.buttons, h.HintLine)
	return h.offer.bar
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
