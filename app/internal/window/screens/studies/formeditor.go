package studies

import (
	"errors"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/ui"
)

// protocolEditor shows one text in two views, a form and its YAML, which share one history.
type protocolEditor struct {
	content fyne.CanvasObject
	// onEdit is told of each change that the user makes, and never of one by load.
	onEdit func(text string)

	text string
	// document is nil while the text cannot be read, and unreadable then says why.
	document   *files.Document
	unreadable error
	// beforeTyping is the document as it was when the present run of typing began.
	beforeTyping *files.Document
	history      formHistory
	// fault is the protocol's first mistake, or the zero value.
	fault files.Fault

	form                   *protocolForm
	yaml                   *formEntry
	line                   *widget.Label
	formButton, yamlButton *widget.Button
	undoButton, redoButton *widget.Button
}

// typingInYAML stands in the history for the YAML view. No path is spelt so.
const typingInYAML = " yaml"

func newProtocolEditor(window fyne.Window, onEdit func(text string)) *protocolEditor {
	e := &protocolEditor{onEdit: onEdit, line: widget.NewLabel("")}
	e.form = newProtocolForm(e, window)

	e.yaml = newFormEntry(e, true)
	e.yaml.TextStyle.Monospace = true
	e.yaml.Wrapping = fyne.TextWrapOff
	e.yaml.OnChanged = e.typedYAML
	e.yaml.OnCursorChanged = func() { e.line.SetText(fmt.Sprintf("line %d", e.yaml.CursorRow+1)) }

	e.formButton = widget.NewButtonWithIcon("Form", theme.ListIcon(), func() { e.showYAML(false) })
	e.yamlButton = widget.NewButtonWithIcon("YAML", theme.FileTextIcon(), func() { e.showYAML(true) })
	e.undoButton = widget.NewButtonWithIcon("Undo", theme.ContentUndoIcon(), e.undo)
	e.redoButton = widget.NewButtonWithIcon("Redo", theme.ContentRedoIcon(), e.redo)
	e.undoButton.Importance = widget.LowImportance
	e.redoButton.Importance = widget.LowImportance

	views := container.NewHBox(e.formButton, e.yamlButton)
	bar := container.NewBorder(nil, widget.NewSeparator(), views, container.NewHBox(e.line, e.undoButton, e.redoButton))
	e.content = container.NewBorder(bar, nil, nil, nil, container.NewStack(e.form.content, e.yaml))

	e.setText("")
	e.showYAML(false)
	return e
}

// load shows another protocol, with a history of its own.
func (e *protocolEditor) load(text string) {
	if text == e.text && e.document != nil {
		return
	}
	e.history = formHistory{}
	e.setText(text)
	e.redraw()
}

// loadTooLong shows why a protocol is not shown.
func (e *protocolEditor) loadTooLong() {
	const reason = "this study's protocol is too long to show; its exported codebook has it"
	e.load("# " + reason + "\n")
	e.document, e.unreadable = nil, errors.New(reason)
	e.redraw()
}

// replace is an edit of the whole text, which can be undone.
func (e *protocolEditor) replace(text string) {
	e.change(text, "")
	e.redraw()
}

// keepBehind makes a text the earliest that Undo returns to.
func (e *protocolEditor) keepBehind(text string) {
	e.history.past = append([]string{text}, e.history.past...)
}

func (e *protocolEditor) setText(text string) {
	e.text = text
	e.document, e.unreadable = files.ParseDocument(text)
	ui.SetEnabled(len(e.history.past) > 0, e.undoButton)
	ui.SetEnabled(len(e.history.future) > 0, e.redoButton)
}

func (e *protocolEditor) change(text, typingIn string) {
	if text == e.text {
		return
	}
	e.history.record(e.text, typingIn)
	e.setText(text)
	e.onEdit(text)
}

func (e *protocolEditor) typedYAML(text string) { e.change(text, typingInYAML) }

// documentEdit is one thing that the form does to a protocol.
type documentEdit func(*files.Document) (*files.Document, error)

// apply makes an edit of the form. Each letter that is typed in a field edits the document from before the first,
// so that a passing state, such as an empty field or a space at its end, leaves no trace in the YAML.
func (e *protocolEditor) apply(typingIn string, edit documentEdit) error {
	if !e.history.continues(typingIn) {
		e.beforeTyping = e.document
	}
	edited, err := edit(e.beforeTyping)
	if err != nil {
		return err
	}
	if !ui.FitsEditor(edited.String()) {
		return errors.New("this would make the protocol too long for the window, so it was not taken")
	}

	e.change(edited.String(), typingIn)
	return nil
}

func (e *protocolEditor) undo() { e.travel(e.history.undo(e.text)) }

func (e *protocolEditor) redo() { e.travel(e.history.redo(e.text)) }

func (e *protocolEditor) travel(text string) {
	changed := text != e.text
	e.setText(text)
	if changed {
		e.redraw()
		e.onEdit(text)
	}
}

// redraw brings the view in front up to date. The other waits until it is shown, which keeps typing quick.
func (e *protocolEditor) redraw() {
	if e.yaml.Visible() {
		e.yaml.SetText(e.text)
		return
	}
	e.form.rebuild()
}

func (e *protocolEditor) showYAML(show bool) {
	e.history.typingIn = ""
	e.form.canvas.Unfocus()
	ui.SetVisible(e.yaml, show)
	ui.SetVisible(e.line, show)
	ui.SetVisible(e.form.content, !show)
	markChosen(e.yamlButton, show)
	markChosen(e.formButton, !show)
	e.redraw()
}

// markChosen draws one of a row of buttons as the chosen one, short of the look of the main action.
func markChosen(button *widget.Button, chosen bool) {
	importance := widget.LowImportance
	if chosen {
		importance = widget.MediumImportance
	}
	if button.Importance != importance {
		button.Importance = importance
		button.Refresh()
	}
}

// showFault marks the protocol's mistake in the form, or none if err is nil.
func (e *protocolEditor) showFault(err error) {
	e.fault = files.Fault{}
	if err != nil {
		e.fault = e.document.Locate(err)
	}
	e.form.refresh()
}

// describeFault names the mistake's section of the form, or its line if the form has no place for it.
func (e *protocolEditor) describeFault() string {
	section := e.form.sectionOf(e.fault.Path)
	switch {
	case section >= 0 && e.document != nil:
		return e.form.sections[section].title + ": " + asSentence(e.fault.Problem)
	case e.fault.Line == 0:
		return asSentence(e.fault.Problem)
	}
	return fmt.Sprintf("The YAML has a mistake on line %d: %s", e.fault.Line, e.fault.Problem)
}

// goToFault brings the mistake into view: its field in the form, or else its line in the YAML.
func (e *protocolEditor) goToFault() {
	if !e.yaml.Visible() && e.form.reveal(e.fault.Path) {
		return
	}

	e.showYAML(true)
	e.yaml.CursorRow, e.yaml.CursorColumn = max(e.fault.Line-1, 0), 0
	e.form.canvas.Focus(e.yaml)
	e.yaml.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd}) // an entry scrolls to its cursor only after a key
}

// formEntry is a text field whose Undo is the protocol's.
type formEntry struct {
	widget.Entry
	editor *protocolEditor
	// rows is how many lines high it has been made.
	rows int
}

func newFormEntry(editor *protocolEditor, multiLine bool) *formEntry {
	entry := &formEntry{editor: editor}
	entry.MultiLine = multiLine
	entry.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	if multiLine {
		entry.Wrapping = fyne.TextWrapWord
	}
	entry.ExtendBaseWidget(entry)
	return entry
}

// FocusGained scrolls to a field that Tab has reached out of sight. One that was clicked stays under the pointer.
func (f *formEntry) FocusGained() {
	f.Entry.FocusGained()

	form := f.editor.form
	y := form.heightOf(f)
	if f != f.editor.yaml && (y+f.Size().Height < 0 || y > form.scroll.Size().Height) {
		form.scrollTo(f)
	}
}

// AcceptsTab lets Tab go on to the next field. YAML has no use for one either.
func (*formEntry) AcceptsTab() bool { return false }

// TypedShortcut implements fyne.Shortcutable. The YAML view first undoes its own typing, a word at a time.
func (f *formEntry) TypedShortcut(shortcut fyne.Shortcut) {
	editor := f.editor
	if f == editor.yaml {
		before := f.Text
		f.Entry.TypedShortcut(shortcut)
		if f.Text != before {
			return
		}
	}

	switch shortcut.(type) {
	case *fyne.ShortcutUndo:
		editor.undo()
	case *fyne.ShortcutRedo:
		editor.redo()
	default:
		if f != editor.yaml {
			f.Entry.TypedShortcut(shortcut)
		}
	}
}
