package form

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

// Field is a value of the document, in people's words.
type Field struct {
	Path        files.Path
	Label, Help string
	// unit follows a number, and empty is shown in an empty field in place of the default.
	unit, empty string
}

// At returns a field by a path whose keys have no dots in them.
func At(path, label, help string) Field {
	return Field{Path: strings.Split(path, "."), Label: label, Help: help}
}

// In gives a number its unit.
func (field Field) In(unit string) Field {
	field.unit = unit
	return field
}

// IfEmpty says what an empty field means.
func (field Field) IfEmpty(meaning string) Field {
	field.empty = meaning
	return field
}

// Tight stacks objects closely, since labels bring padding of their own.
func Tight(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(-theme.Padding()), objects...)
}

// HelpLine returns a line of help, which takes no room if it is empty.
func HelpLine(text string) *widget.Label {
	label := ui.Small(ui.Note(text))
	ui.SetVisible(label, text != "")
	return label
}

const labelWidth = 150

// Beside puts a field's label to the left of its control.
func (f *Form) Beside(field Field, control fyne.CanvasObject) fyne.CanvasObject {
	if list, isList := control.(*widget.Select); isList {
		control = ui.Outlined(list)
	}

	row := container.NewBorder(nil, nil, ui.AtLeast(labelWidth, widget.NewLabel(field.Label)), nil, control)
	notes := container.New(layout.NewCustomPaddedLayout(0, 0, labelWidth+theme.Padding(), 0),
		Tight(f.Slot(field.Path), HelpLine(field.Help)))
	return Tight(row, notes)
}

// Entry returns a text field that shows a text, and makes an edit of whatever is typed.
func (f *Form) Entry(path files.Path, text string, multiLine bool, edit func(string) Edit) *Entry {
	entry := newEntry(f.editor, multiLine || strings.Contains(text, "\n"))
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
func (f *Form) fitRows(entry *Entry) {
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

// SettingText writes a text, and takes the key out if the text is empty.
func SettingText(path files.Path) func(string) Edit {
	return func(text string) Edit {
		if text == "" {
			return Removing(path)
		}
		return Setting(path, files.TextValue(text))
	}
}

// Setting writes a value.
func Setting(path files.Path, v files.Value) Edit {
	return func(d *files.Document) (*files.Document, error) { return d.Set(path, v) }
}

// Removing takes a key or an element out.
func Removing(path files.Path) Edit {
	return func(d *files.Document) (*files.Document, error) { return d.Remove(path) }
}

// InTurn makes one edit of several.
func InTurn(edits ...Edit) Edit {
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

// Line is a field for a short text.
func (f *Form) Line(field Field) fyne.CanvasObject {
	entry := f.Entry(field.Path, f.Document().Text(field.Path), false, SettingText(field.Path))
	entry.PlaceHolder = cmp.Or(field.empty, f.Defaults.Text(field.Path))
	return f.Beside(field, entry)
}

// Paragraphs is a field for a long text. It hides the line feed with which YAML ends one.
func (f *Form) Paragraphs(field Field) fyne.CanvasObject {
	text, endsLine := strings.CutSuffix(f.Document().Text(field.Path), "\n")
	entry := f.Entry(field.Path, text, true, func(typed string) Edit {
		typed = strings.TrimRight(typed, "\n")
		if endsLine && typed != "" {
			typed += "\n"
		}
		return SettingText(field.Path)(typed)
	})
	entry.PlaceHolder = field.empty
	return f.Below(field, entry)
}

// Below puts a field's label above its control.
func (f *Form) Below(field Field, control fyne.CanvasObject) fyne.CanvasObject {
	return Tight(widget.NewLabel(field.Label), control, f.Slot(field.Path), HelpLine(field.Help))
}

// Number is a field for one number.
func (f *Form) Number(field Field) fyne.CanvasObject {
	const width = 110
	path := field.Path

	entry := f.Entry(path, f.Document().Text(path), false, func(typed string) Edit {
		if strings.TrimSpace(typed) == "" {
			return Removing(path)
		}
		number, isNumber := files.NumberValue(typed)
		if !isNumber {
			f.slots[path.String()].own = "Type a number, such as 1500 or 0.5."
		}
		return Setting(path, number)
	})
	entry.PlaceHolder = cmp.Or(field.empty, f.Defaults.Text(path))
	return f.Beside(field, container.NewHBox(ui.AtLeast(width, entry), widget.NewLabel(field.unit)))
}

// Tick is a field for yes or no.
func (f *Form) Tick(field Field) fyne.CanvasObject {
	source := f.Defaults
	if f.Document().Has(field.Path) {
		source = f.Document()
	}

	check := &widget.Check{Text: field.Label, Checked: source.Bool(field.Path)}
	check.OnChanged = func(on bool) { f.Ticked(field.Path, Setting(field.Path, files.BoolValue(on))) }
	return Tight(container.NewHBox(check), UnderTick(f.Slot(field.Path), HelpLine(field.Help)))
}

// UnderTick lines notes up with a tick box's label.
func UnderTick(notes ...fyne.CanvasObject) fyne.CanvasObject {
	const boxWidth = 24
	return container.New(layout.NewCustomPaddedLayout(-theme.Padding(), 0, boxWidth, 0), Tight(notes...))
}

// Option is a value that can be chosen. The value "" takes the key out.
type Option struct{ Value, Label string }

// Offer returns an option.
func Offer(value, label string) Option { return Option{Value: value, Label: label} }

// Choice is a field for one of some options.
func (f *Form) Choice(field Field, options ...Option) fyne.CanvasObject {
	chosen := cmp.Or(f.Document().Text(field.Path), f.Defaults.Text(field.Path))
	return f.Beside(field, f.Chooser(chosen, options, SettingText(field.Path)))
}

// Chooser returns a drop-down list. A value that is none of its options is shown as it is written.
func (f *Form) Chooser(chosen string, options []Option, edit func(string) Edit) *widget.Select {
	list := &widget.Select{Selected: chosen, PlaceHolder: "Choose one"}
	for _, option := range options {
		list.Options = append(list.Options, option.Label)
		if option.Value == chosen {
			list.Selected = option.Label
		}
	}

	shown := list.Selected
	list.OnChanged = func(label string) {
		if label != shown {
			f.Changed(edit(options[slices.Index(list.Options, label)].Value))
		}
	}
	return list
}
