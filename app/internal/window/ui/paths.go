package ui

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"
)

const lastFolderKey = "last folder"

var browserSize = fyne.NewSize(820, 560)

// PathOf returns the path typed in a field, with "~" and the quotes of a copied path resolved.
func PathOf(e *widget.Entry) string {
	path := strings.Trim(strings.TrimSpace(e.Text), `"`)
	if path != "~" && !strings.HasPrefix(path, "~/") {
		return path
	}

	home, err := os.UserHomeDir()
	if err != nil {
		return path
	}
	return filepath.Join(home, path[1:])
}

// FileField puts a button beside a field, which picks a file with one of the extensions.
func (h *Host) FileField(path *widget.Entry, extensions ...string) fyne.CanvasObject {
	return withButtons(path, h.browseFile(path.SetText, extensions...))
}

// FolderField puts a button beside a field, which picks a folder.
func (h *Host) FolderField(path *widget.Entry) fyne.CanvasObject {
	return withButtons(path, h.browseFolder(path.SetText))
}

// FileOrFolderField has the buttons of both FileField and FolderField.
func (h *Host) FileOrFolderField(path *widget.Entry, extensions ...string) fyne.CanvasObject {
	return withButtons(path, h.browseFile(path.SetText, extensions...), h.browseFolder(path.SetText))
}

func withButtons(field *widget.Entry, buttons ...fyne.CanvasObject) fyne.CanvasObject {
	return container.NewBorder(nil, nil, nil, container.NewHBox(buttons...), field)
}

func (h *Host) browseFile(picked func(path string), extensions ...string) *widget.Button {
	closed := func(file fyne.URIReadCloser, err error) {
		if h.Failed(err) || file == nil {
			return
		}
		picked(file.URI().Path())
		h.Failed(file.Close())
	}

	return widget.NewButton("File…", func() {
		browser := dialog.NewFileOpen(closed, h.Window)
		browser.SetFilter(storage.NewExtensionFileFilter(extensions))
		h.Show(browser, browserSize)
	})
}

func (h *Host) browseFolder(picked func(path string)) *widget.Button {
	closed := func(folder fyne.ListableURI, err error) {
		if h.Failed(err) || folder == nil {
			return
		}
		picked(folder.Path())
	}

	return widget.NewButton("Folder…", func() { h.Show(dialog.NewFolderOpen(closed, h.Window), browserSize) })
}

// Destination is a form's row for where to put a file or folder. Fyne's save
// dialog is not used, because it empties its target before anything is written.
type Destination struct {
	Item  *widget.FormItem
	Field *widget.Entry
	host  *Host
}

// NewDestination offers a name in the folder that was last saved to.
func (h *Host) NewDestination(name string) *Destination {
	home, _ := os.UserHomeDir() // without one the name alone is offered
	field := Entry(filepath.Join(Recall(h, lastFolderKey, home), name))
	browse := h.browseFolder(func(folder string) {
		field.SetText(filepath.Join(folder, filepath.Base(field.Text)))
	})

	item := widget.NewFormItem("Save as", withButtons(field, browse))
	return &Destination{Item: item, Field: field, host: h}
}

// Take returns the path, and remembers its folder.
func (d *Destination) Take() (string, error) {
	path := PathOf(d.Field)
	if path == "" {
		return "", errors.New("give it a name under Save as")
	}

	Remember(d.host, lastFolderKey, filepath.Dir(path))
	return path, nil
}

// AskPath asks where to put a file or folder, and remembers the place.
func (h *Host) AskPath(
	title, name string, intro fyne.CanvasObject, more []*widget.FormItem, do func(path string) error,
) {
	to := h.NewDestination(name)
	h.Form(title, "Save", intro, append([]*widget.FormItem{to.Item}, more...), func() error {
		path, err := to.Take()
		if err != nil {
			return err
		}
		return do(path)
	})
}
