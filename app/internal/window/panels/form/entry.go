package form

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Entry is a text field whose Undo is the document's.
type Entry struct {
	widget.Entry
	editor *Editor
	// rows is how many lines high it has been made.
	rows int
}

func newEntry(editor *Editor, multiLine bool) *Entry {
	entry := &Entry{editor: editor}
	entry.MultiLine = multiLine
	entry.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	if multiLine {
		entry.Wrapping = fyne.TextWrapWord
	}
	entry.ExtendBaseWidget(entry)
	return entry
}

// FocusGained scrolls to a field that Tab has reached out of sight. One that was clicked stays under the pointer.
func (f *Entry) FocusGained() {
	f.Entry.FocusGained()

	form := f.editor.Form
	y := form.heightOf(f)
	if f != f.editor.YAML && (y+f.Size().Height < 0 || y > form.scroll.Size().Height) {
		form.scrollTo(f)
	}
}

// AcceptsTab lets Tab go on to the next field. YAML has no use for one either.
func (*Entry) AcceptsTab() bool { return false }

// TypedShortcut implements fyne.Shortcutable. The YAML view first undoes its own typing, a word at a time.
func (f *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	editor := f.editor
	if f == editor.YAML {
		before := f.Text
		f.Entry.TypedShortcut(shortcut)
		if f.Text != before {
			return
		}
	}

	switch shortcut.(type) {
	case *fyne.ShortcutUndo:
		editor.Undo()
	case *fyne.ShortcutRedo:
		editor.Redo()
	default:
		if f != editor.YAML {
			f.Entry.TypedShortcut(shortcut)
		}
	}
}

// SearchEntry returns a text field that edits nothing. A page may have one.
func (f *Form) SearchEntry() *Entry {
	const key = " search" // no path is spelt so

	f.entries[key] = newEntry(f.editor, false)
	return f.entries[key]
}
