package ui

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
)

// Show shows a dialog that Escape closes, and that returns the focus to the screen.
func (d *Host) Show(box dialog.Dialog, size fyne.Size) {
	below, open := d.dismiss, true
	d.dialogs++
	d.dismiss = box.Hide
	box.SetOnClosed(func() {
		if open {
			d.dialogs--
			d.dismiss, open = below, false
			d.Refocus()
		}
	})
	box.Show()
	box.Resize(size)
}

// Note returns a label that wraps. Its text is never read as markup.
func Note(text string) *widget.Label { return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord} }

// Heading returns a bold label.
func Heading(text string) *widget.Label {
	return &widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis}
}

// Tell shows a message, which scrolls if it is long.
func (d *Host) Tell(title, text string) {
	note := Note(text)
	note.Selectable = true
	lines := strings.Count(text, "\n") + len(text)/70 + 1
	d.Show(dialog.NewCustom(title, "Close", container.NewVScroll(note), d.Window), fyne.NewSize(600, 130+20*float32(min(lines, 18))))
}

// Ask shows content over a button that calls do. If do fails, the dialog stays open with the error.
func (d *Host) Ask(title, verb string, content fyne.CanvasObject, size fyne.Size, do func() error) (submit func()) {
	problem := Note("")
	problem.Importance = widget.DangerImportance
	problem.Hide()
	box := dialog.NewCustomWithoutButtons(title, container.NewBorder(nil, problem, nil, nil, content), d.Window)
	submit = func() {
		// The dialog goes first, so that any that do opens is not closed with it.
		box.Hide()
		if err := do(); err != nil {
			problem.SetText(err.Error())
			problem.Show()
			d.Show(box, size)
		}
	}
	box.SetButtons([]fyne.CanvasObject{
		widget.NewButton("Cancel", box.Hide), &widget.Button{Text: verb, Importance: widget.HighImportance, OnTapped: submit},
	})
	d.Show(box, size)
	return submit
}

// Form is Ask for labelled fields. The first text field has the focus, and Enter in any submits.
func (d *Host) Form(title, verb string, intro fyne.CanvasObject, items []*widget.FormItem, do func() error) {
	content := container.NewVBox(widget.NewForm(items...))
	if intro != nil {
		content.Objects = append([]fyne.CanvasObject{intro}, content.Objects...)
	}
	submit := d.Ask(title, verb, content, fyne.NewSize(620, 0), do)
	for i := len(items) - 1; i >= 0; i-- {
		field := items[i].Widget
		if row, ok := field.(*fyne.Container); ok {
			field = row.Objects[0]
		}
		if entry, ok := field.(*widget.Entry); ok {
			entry.OnSubmitted = func(string) { submit() }
			d.Window.Canvas().Focus(entry)
		}
	}
}

// Entry returns a text field that holds text.
func Entry(text string) *widget.Entry {
	e := widget.NewEntry()
	e.SetText(text)
	e.CursorColumn = len([]rune(text))
	return e
}

// Number reads the number typed in a field, with a decimal point or comma.
func Number[T int | uint64 | float64](name string, e *widget.Entry, into *T) error {
	v, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(e.Text), ",", ".", 1), 64)
	if err != nil || math.Abs(v) > 1e15 || float64(T(v)) != v {
		return fmt.Errorf("%s cannot be %q", name, e.Text)
	}
	*into = T(v)
	return nil
}

// PathOf returns the path typed in a field, with "~" and the quotes of a copied path resolved.
func PathOf(e *widget.Entry) string {
	path := strings.Trim(strings.TrimSpace(e.Text), `"`)
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return filepath.Join(home, path[1:])
	}
	return path
}

// BrowseFile returns a button that lets the user pick a file with one of the extensions.
func (d *Host) BrowseFile(picked func(path string), extensions ...string) *widget.Button {
	return widget.NewButton("File…", func() {
		picker := dialog.NewFileOpen(func(r fyne.URIReadCloser, err error) {
			if !d.Failed(err) && r != nil {
				picked(r.URI().Path())
				d.Failed(r.Close())
			}
		}, d.Window)
		picker.SetFilter(storage.NewExtensionFileFilter(extensions))
		d.Show(picker, fyne.NewSize(820, 560))
	})
}

// BrowseFolder returns a button that lets the user pick a folder.
func (d *Host) BrowseFolder(picked func(path string)) *widget.Button {
	return widget.NewButton("Folder…", func() {
		d.Show(dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
			if !d.Failed(err) && folder != nil {
				picked(folder.Path())
			}
		}, d.Window), fyne.NewSize(820, 560))
	})
}

// AskPath asks where to put a file or folder, and remembers the place. Fyne's
// save dialog is not used, because it empties its target before anything is written.
func (d *Host) AskPath(title, name string, intro fyne.CanvasObject, more []*widget.FormItem, do func(path string) error) {
	home, _ := os.UserHomeDir() // without one the name alone is offered
	path := Entry(filepath.Join(Recall(d, "last folder", home), name))
	browse := d.BrowseFolder(func(folder string) { path.SetText(filepath.Join(folder, filepath.Base(path.Text))) })
	items := append([]*widget.FormItem{{Text: "Save as", Widget: container.NewBorder(nil, nil, nil, browse, path)}}, more...)
	d.Form(title, "Save", intro, items, func() error {
		Remember(d, "last folder", filepath.Dir(PathOf(path)))
		return do(PathOf(path))
	})
}

// SaveFile asks where to put a file, and before replacing one, and writes it off the UI thread.
func (d *Host) SaveFile(title, name string, intro fyne.CanvasObject, fill func(w io.Writer, path string) error) {
	d.AskPath(title, name, intro, nil, func(path string) error {
		write := func() error {
			d.Go(func() error { return files.Write(path, func(w io.Writer) error { return fill(w, path) }) }, func(err error) {
				if !d.Failed(err) {
					d.Hint("Saved " + path)
				}
			})
			return nil
		}
		if _, err := os.Stat(path); err != nil {
			return write()
		}
		d.Ask("Replace the file?", "Replace", Note(path+" exists already."), fyne.NewSize(520, 0), write)
		return nil
	})
}
