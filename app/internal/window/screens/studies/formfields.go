package studies

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/ui"
)

// formField is a value of the protocol, in people's words.
type formField struct {
	path        files.Path
	label, help string
	// unit follows a number, and empty is shown in an empty field in place of the default.
	unit, empty string
}

// fieldAt returns a field by a path whose keys have no dots in them.
func fieldAt(path, label, help string) formField {
	return formField{path: strings.Split(path, "."), label: label, help: help}
}

func (field formField) in(unit string) formField {
	field.unit = unit
	return field
}

func (field formField) ifEmpty(meaning string) formField {
	field.empty = meaning
	return field
}

// tight stacks objects closely, since labels bring padding of their own.
func tight(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(-theme.Padding()), objects...)
}

func helpLine(text string) *widget.Label {
	label := ui.Small(ui.Note(text))
	ui.SetVisible(label, text != "")
	return label
}

const formLabelWidth = 150

// beside puts a field's label to the left of its control.
func (f *protocolForm) beside(field formField, control fyne.CanvasObject) fyne.CanvasObject {
	if list, isList := control.(*widget.Select); isList {
		control = outlined(list)
	}

	row := container.NewBorder(nil, nil, ui.AtLeast(formLabelWidth, widget.NewLabel(field.label)), nil, control)
	notes := container.New(layout.NewCustomPaddedLayout(0, 0, formLabelWidth+theme.Padding(), 0),
		tight(f.slot(field.path), helpLine(field.help)))
	return tight(row, notes)
}

// entry returns a text field that shows a text, and makes an edit of whatever is typed.
func (f *protocolForm) entry(path files.Path, text string, multiLine bool, edit func(string) documentEdit) *formEntry {
	entry := newFormEntry(f.editor, multiLine || strings.Contains(text, "\n"))
	entry.Text = text
	f.fitRows(entry)
	f.entries[path.String()] = entry

	entry.OnChanged = func(typed string) {
		f.slots[f.nearestSlot(path.String())].own = ""
		f.fitRows(entry)
		f.typed(path, edit(typed))
	}
	return entry
}

// fitRows makes a field of several lines about as high as its text.
func (f *protocolForm) fitRows(entry *formEntry) {
	const usualWidth, spare, most = 470, 1.1, 24
	if !entry.MultiLine {
		return
	}

	rows := 0
	for line := range strings.SplitSeq(entry.Text, "\n") {
		rows += 1 + int(spare*fyne.MeasureText(line, theme.TextSize(), fyne.TextStyle{}).Width/usualWidth)
	}
	if rows = min(max(rows, 2), most); rows != entry.rows {
		entry.rows = rows
		entry.SetMinRowsVisible(rows)
		f.scroll.Refresh()
	}
}

// settingText writes a text, and takes the key out if the text is empty.
func settingText(path files.Path) func(string) documentEdit {
	return func(text string) documentEdit {
		if text == "" {
			return removing(path)
		}
		return setting(path, files.TextValue(text))
	}
}

func setting(path files.Path, v files.Value) documentEdit {
	return func(d *files.Document) (*files.Document, error) { return d.Set(path, v) }
}

func removing(path files.Path) documentEdit {
	return func(d *files.Document) (*files.Document, error) { return d.Remove(path) }
}

// inTurn makes one edit of several.
func inTurn(edits ...documentEdit) documentEdit {
	return func(d *files.Document) (*files.Document, error) {
		for _, edit := range edits {
			edited, err := edit(d)
			if err != nil {
				return nil, err
			}
			d = edited
		}
		return d, nil
	}
}

// line is a field for a short text.
func (f *protocolForm) line(field formField) fyne.CanvasObject {
	entry := f.entry(field.path, f.document().Text(field.path), false, settingText(field.path))
	entry.PlaceHolder = cmp.Or(field.empty, f.defaults.Text(field.path))
	return f.beside(field, entry)
}

// paragraphs is a field for a long text. It hides the line feed with which YAML ends one.
func (f *protocolForm) paragraphs(field formField) fyne.CanvasObject {
	text, endsLine := strings.CutSuffix(f.document().Text(field.path), "\n")
	entry := f.entry(field.path, text, true, func(typed string) documentEdit {
		typed = strings.TrimRight(typed, "\n")
		if endsLine && typed != "" {
			typed += "\n"
		}
		return settingText(field.path)(typed)
	})
	entry.PlaceHolder = field.empty
	return f.below(field, entry)
}

// below puts a field's label above its control.
func (f *protocolForm) below(field formField, control fyne.CanvasObject) fyne.CanvasObject {
	return tight(widget.NewLabel(field.label), control, f.slot(field.path), helpLine(field.help))
}

func (f *protocolForm) number(field formField) fyne.CanvasObject {
	const width = 110
	path := field.path

	entry := f.entry(path, f.document().Text(path), false, func(typed string) documentEdit {
		if strings.TrimSpace(typed) == "" {
			return removing(path)
		}
		number, isNumber := files.NumberValue(typed)
		if !isNumber {
			f.slots[path.String()].own = "Type a number, such as 1500 or 0.5."
		}
		return setting(path, number)
	})
	entry.PlaceHolder = cmp.Or(field.empty, f.defaults.Text(path))
	return f.beside(field, container.NewHBox(ui.AtLeast(width, entry), widget.NewLabel(field.unit)))
}

func (f *protocolForm) tick(field formField) fyne.CanvasObject {
	source := f.defaults
	if f.document().Has(field.path) {
		source = f.document()
	}

	check := &widget.Check{Text: field.label, Checked: source.Bool(field.path)}
	check.OnChanged = func(on bool) { f.ticked(field.path, setting(field.path, files.BoolValue(on))) }
	return tight(container.NewHBox(check), underTick(f.slot(field.path), helpLine(field.help)))
}

func underTick(notes ...fyne.CanvasObject) fyne.CanvasObject {
	const boxWidth = 24
	return container.New(layout.NewCustomPaddedLayout(-theme.Padding(), 0, boxWidth, 0), tight(notes...))
}

// formOption is a value that can be chosen. The value "" takes the key out.
type formOption struct{ value, label string }

func (f *protocolForm) choice(field formField, options ...formOption) fyne.CanvasObject {
	chosen := cmp.Or(f.document().Text(field.path), f.defaults.Text(field.path))
	return f.beside(field, f.chooser(chosen, options, settingText(field.path)))
}

// chooser returns a drop-down list. A value that is none of its options is shown as it is written.
func (f *protocolForm) chooser(chosen string, options []formOption, edit func(string) documentEdit) *widget.Select {
	list := &widget.Select{Selected: chosen, PlaceHolder: "Choose one"}
	for _, option := range options {
		list.Options = append(list.Options, option.label)
		if option.value == chosen {
			list.Selected = option.label
		}
	}

	shown := list.Selected
	list.OnChanged = func(label string) {
		if label != shown {
			f.changed(edit(options[slices.Index(list.Options, label)].value))
		}
	}
	return list
}
