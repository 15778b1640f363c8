package ui

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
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

// BrowseFile returns a button that lets the user pick a file with one of the extensions.
func (h *Host) BrowseFile(picked func(path string), extensions ...string) *widget.Button {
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

// BrowseFolder returns a button that lets the user pick a folder.
func (h *Host) BrowseFolder(picked func(path string)) *widget.Button {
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
	browse := h.BrowseFolder(func(folder string) {
		field.SetText(filepath.Join(folder, filepath.Base(field.Text)))
	})

	item := widget.NewFormItem("Save as", container.NewBorder(nil, nil, nil, browse, field))
	return &Destination{Item: item, Field: field, host: h}
}

// Take returns the path, and remembers its folder.
func (d *Destination) Take() string {
	path := PathOf(d.Field)
	Remember(d.host, lastFolderKey, filepath.Dir(path))
	return path
}

// AskPath asks where to put a file or folder, and remembers the place.
func (h *Host) AskPath(
	title, name string, intro fyne.CanvasObject, more []*widget.FormItem, do func(path string) error,
) {
	to := h.NewDestination(name)
	h.Form(title, "Save", intro, append([]*widget.FormItem{to.Item}, more...), func() error { return do(to.Take()) })
}

// SaveFile asks where to put a file, and then is WriteFile.
func (h *Host) SaveFile(title, name string, intro fyne.CanvasObject, fill func(w io.Writer, path string) error) {
	h.AskPath(title, name, intro, nil, func(path string) error {
		h.WriteFile(path, func(w io.Writer) error { return fill(w, path) })
		return nil
	})
}

// WriteFile asks before replacing a file, and writes it off the UI thread.
func (h *Host) WriteFile(path string, fill func(io.Writer) error) {
	h.writeFile(files.Output{Path: path}, fill)
}

func (h *Host) writeFile(out files.Output, fill func(io.Writer) error) {
	h.Go(func() error { return out.WriteFile(nil, fill) }, func(err error) {
		if conflict, ok := errors.AsType[*files.Conflict](err); ok {
			conflict.Reason = "exists already"
		}
		h.Wrote(out, err, func(out files.Output) { h.writeFile(out, fill) })
	})
}

// Wrote reports whether an output was written, and then offers to open it. If files were in the way, it asks whether
// to replace them, and then calls again. It tells of any other error.
func (h *Host) Wrote(out files.Output, err error, again func(files.Output)) bool {
	if err == nil {
		h.Offer(out.Path, "Saved "+out.Path)
		return true
	}
	conflict, ok := errors.AsType[*files.Conflict](err)
	if !ok {
		h.Failed(err)
		return false
	}

	title := "Replace the file?"
	if len(conflict.Paths) > 1 {
		title = "Replace the files?"
	}
	h.Ask(title, "Replace", Note(conflict.Error()+"."), fyne.NewSize(520, 0), func() error {
		again(files.Output{Path: out.Path, Force: true})
		return nil
	})
	return false
}
