package form

import (
	"errors"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/ui"
)

// Editor shows one text in two views, a form and its YAML, which share one history.
type Editor struct {
	Content fyne.CanvasObject
	// onEdit is told of each change that the user makes, and never of one by Load.
	onEdit func(text string)

	// Text is the document as it stands. Only the editor changes it.
	Text string
	// document is nil while the text cannot be read, and unreadable then says why.
	document   *files.Document
	unreadable error
	// beforeTyping is the document as it was when the present run of typing began.
	beforeTyping *files.Document
	history      history
	// Fault is the document's first mistake, or the zero value.
	Fault files.Fault

	Form                   *Form
	YAML                   *Entry
	line                   *widget.Label
	formButton, yamlButton *widget.Button
	undoButton, redoButton *widget.Button
}

// typingInYAML stands in the history for the YAML view. No path is spelt so.
const typingInYAML = " yaml"

// NewEditor returns an editor of an empty document. It calls sections once, with the form that their pages belong to.
// The tools stand in its bar.
func NewEditor(
	window fyne.Window, defaults *files.Document, sections func(*Form) []Section, onEdit func(text string),
	tools ...fyne.CanvasObject,
) *Editor {
	e := &Editor{onEdit: onEdit, line: widget.NewLabel("")}
	e.Form = newForm(e, window, defaults)
	e.Form.setSections(sections(e.Form))

	e.YAML = newEntry(e, true)
	e.YAML.TextStyle.Monospace = true
	e.YAML.Wrapping = fyne.TextWrapOff
	e.YAML.OnChanged = e.typedYAML
	e.YAML.OnCursorChanged = func() { e.line.SetText(fmt.Sprintf("line %d", e.YAML.CursorRow+1)) }

	e.formButton = widget.NewButtonWithIcon("Form", theme.ListIcon(), func() { e.ShowYAML(false) })
	e.yamlButton = widget.NewButtonWithIcon("YAML", theme.FileTextIcon(), func() { e.ShowYAML(true) })
	e.undoButton = widget.NewButtonWithIcon("Undo", theme.ContentUndoIcon(), e.Undo)
	e.redoButton = widget.NewButtonWithIcon("Redo", theme.ContentRedoIcon(), e.Redo)
	e.undoButton.Importance = widget.LowImportance
	e.redoButton.Importance = widget.LowImportance

	views := container.NewHBox(e.formButton, e.yamlButton)
	steps := container.NewHBox(e.undoButton, e.redoButton)
	row := slices.Concat([]fyne.CanvasObject{views}, tools, []fyne.CanvasObject{layout.NewSpacer(), e.line, steps})
	bar := container.NewVBox(ui.Toolbar(row...), widget.NewSeparator())
	e.Content = container.NewBorder(bar, nil, nil, nil, container.NewStack(e.Form.content, e.YAML))

	e.setText("")
	e.ShowYAML(false)
	return e
}

// Load shows another document, with a history of its own.
func (e *Editor) Load(text string) {
	if text == e.Text && e.document != nil {
		return
	}
	e.history = history{}
	e.setText(text)
	e.redraw()
}

// LoadNothing shows why a document is not shown.
func (e *Editor) LoadNothing(reason string) {
	e.Load("# " + reason + "\n")
	e.document, e.unreadable = nil, errors.New(reason)
	e.redraw()
}

// Replace is an edit of the whole text, which can be undone.
func (e *Editor) Replace(text string) {
	e.change(text, "")
	e.redraw()
}

// KeepBehind makes a text the earliest that Undo returns to.
func (e *Editor) KeepBehind(text string) {
	e.history.past = append([]string{text}, e.history.past...)
}

func (e *Editor) setText(text string) {
	e.Text = text
	e.document, e.unreadable = files.ParseDocument(text)
	ui.SetEnabled(len(e.history.past) > 0, e.undoButton)
	ui.SetEnabled(len(e.history.future) > 0, e.redoButton)
}

func (e *Editor) change(text, typingIn string) {
	if text == e.Text {
		return
	}
	e.history.record(e.Text, typingIn)
	e.setText(text)
	e.onEdit(text)
}

func (e *Editor) typedYAML(text string) { e.change(text, typingInYAML) }

// Edit is one thing that the form does to a document.
type Edit func(*files.Document) (*files.Document, error)

// apply makes an edit of the form. Each letter that is typed in a field edits the document from before the first,
// so that a passing state, such as an empty field or a space at its end, leaves no trace in the YAML.
func (e *Editor) apply(typingIn string, edit Edit) error {
	if e.document == nil {
		return fmt.Errorf("the YAML stays as it is, since the form cannot show it: %w", e.unreadable)
	}
	if !e.history.continues(typingIn) {
		e.beforeTyping = e.document
	}
	edited, err := edit(e.beforeTyping)
	if err != nil {
		return err
	}
	if !ui.FitsEditor(edited.String()) {
		return errors.New("this would make the document too long for the window, so it was not taken")
	}

	e.change(edited.String(), typingIn)
	return nil
}

// Undo takes back the last step, in whichever view it was made.
func (e *Editor) Undo() { e.travel(e.history.undo(e.Text)) }

// Redo takes that step again.
func (e *Editor) Redo() { e.travel(e.history.redo(e.Text)) }

func (e *Editor) travel(text string) {
	changed := text != e.Text
	e.setText(text)
	if changed {
		e.redraw()
		e.onEdit(text)
	}
}

// redraw brings the view in front up to date. The other waits until it is shown, which keeps typing quick.
func (e *Editor) redraw() {
	if e.YAML.Visible() {
		e.YAML.SetText(e.Text)
		return
	}
	e.Form.Rebuild()
}

// ShowYAML brings the text to the front, or else the form.
func (e *Editor) ShowYAML(show bool) {
	e.history.typingIn = ""
	e.Form.canvas.Unfocus()
	ui.SetVisible(e.YAML, show)
	ui.SetVisible(e.line, show)
	ui.SetVisible(e.Form.content, !show)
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

// ShowFault marks the document's mistake in the form, or none if err is nil.
func (e *Editor) ShowFault(err error) {
	e.Fault = files.Fault{}
	if err != nil {
		e.Fault = e.document.Locate(err)
	}
	e.Form.refresh()
}

// DescribeFault names the mistake's section of the form, or its line if the form has no place for it.
func (e *Editor) DescribeFault() string {
	section := e.Form.SectionOf(e.Fault.Path)
	switch {
	case section >= 0 && e.document != nil:
		return e.Form.Sections[section].Title + ": " + AsSentence(e.Fault.Problem)
	case e.Fault.Line == 0:
		return AsSentence(e.Fault.Problem)
	}
	return fmt.Sprintf("The YAML has a mistake on line %d: %s", e.Fault.Line, e.Fault.Problem)
}

// GoToFault brings the mistake into view: its field in the form, or else its line in the YAML.
func (e *Editor) GoToFault() {
	if !e.YAML.Visible() && e.Form.Reveal(e.Fault.Path) {
		return
	}

	line := e.Fault.Line
	if e.document == nil && line == 0 { // the text may be right, and only beyond a form
		line = e.document.Locate(e.unreadable).Line
	}
	e.GoToLine(line)
}

// GoToLine shows the YAML with the cursor on a line, which counts from 1.
func (e *Editor) GoToLine(line int) {
	e.ShowYAML(true)
	e.YAML.CursorRow, e.YAML.CursorColumn = max(line-1, 0), 0
	e.Form.canvas.Focus(e.YAML)
	e.YAML.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd}) // an entry scrolls to its cursor only after a key
}
