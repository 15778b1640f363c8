package form

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/ui"
)

// The fields of this file are for keys that take one value or a list.

// Choices are the values that can be ticked for a key.
type Choices struct {
	Options []Option
	// AreBools is set if the options' values are "true" and "false".
	AreBools bool
	// Usual, if it is set, gives what is meant while the key is left out, in place of the form's defaults.
	Usual func() []string
	// Meaning, if it is set, gives the option that a written value stands for.
	Meaning func(written string) string
	// Any is the value, if there is one, that takes in all the others. A tick never leaves it beside one of them.
	Any string
	// Rival is the path of a key that cannot go with this one, and is taken out by a tick.
	Rival files.Path
}

func (c Choices) value(text string) files.Value {
	if c.AreBools {
		return files.BoolValue(text == "true")
	}
	return files.TextValue(text)
}

func (c Choices) read(d *files.Document, path files.Path) string {
	switch {
	case c.AreBools:
		return strconv.FormatBool(d.Bool(path))
	case c.Meaning != nil:
		return c.Meaning(d.Text(path))
	}
	return d.Text(path)
}

func (c Choices) readAll(d *files.Document, path files.Path) []string {
	var all []string
	for _, p := range d.Each(path) {
		all = append(all, c.read(d, p))
	}
	return all
}

func (f *Form) chosen(path files.Path, c Choices) []string {
	if written := c.readAll(f.Document(), path); len(written) > 0 {
		return written
	}
	if c.Usual != nil {
		return c.Usual()
	}
	return c.readAll(f.Defaults, path)
}

// TickEach is a field with a tick box for each value. One that is written but not on offer gets a box too.
// Without any tick, the default's comes back.
func (f *Form) TickEach(field Field, c Choices) fyne.CanvasObject {
	if !f.hasPlainValues(field.Path) {
		return f.onlyInYAML(field)
	}

	options := slices.Clone(c.Options)
	for _, value := range f.chosen(field.Path, c) {
		if !slices.ContainsFunc(options, func(o Option) bool { return o.Value == value }) {
			options = append(options, Offer(value, fmt.Sprintf("“%.28s”", value)))
		}
	}

	var boxes []fyne.CanvasObject
	for _, option := range options {
		box := &widget.Check{Text: option.Label}
		box.OnChanged = func(on bool) { f.Ticked(field.Path, f.ticking(field.Path, c, option.Value, on)) }
		f.Follow(func() {
			if on := slices.Contains(f.chosen(field.Path, c), option.Value); on != box.Checked {
				box.Checked = on
				box.Refresh()
			}
		})
		boxes = append(boxes, box)
	}

	return f.Beside(field, ui.Toolbar(sameWidth(boxes)...))
}

// sameWidth makes objects that wrap stand in columns.
func sameWidth(objects []fyne.CanvasObject) []fyne.CanvasObject {
	const height = 30 // a tick box would take more than its text needs

	var width float32
	for _, o := range objects {
		width = max(width, o.MinSize().Width)
	}

	cells := make([]fyne.CanvasObject, len(objects))
	for i, o := range objects {
		cells[i] = container.NewGridWrap(fyne.NewSize(width, height), o)
	}
	return cells
}

func (f *Form) ticking(path files.Path, c Choices, value string, on bool) Edit {
	var edits []Edit
	if len(f.Document().Each(path)) == 0 {
		var usual []files.Value
		for _, text := range f.chosen(path, c) {
			usual = append(usual, c.value(text))
		}
		edits = append(edits, settingEach(path, usual))
	}

	if !on {
		return InTurn(append(edits, excluding(path, c, func(other string) bool { return other == value }))...)
	}

	edits = append(edits, Including(path, c.value(value)), Removing(c.Rival))
	if c.Any != "" {
		edits = append(edits, excluding(path, c, func(other string) bool { return (other == c.Any) != (value == c.Any) }))
	}
	return InTurn(edits...)
}

func excluding(path files.Path, c Choices, goes func(value string) bool) Edit {
	return func(d *files.Document) (*files.Document, error) {
		return d.Exclude(path, func(p files.Path) bool { return goes(c.read(d, p)) })
	}
}

// Including gives a key one more value.
func Including(path files.Path, v files.Value) Edit {
	return func(d *files.Document) (*files.Document, error) { return d.Include(path, v) }
}

func settingEach(path files.Path, values []files.Value) Edit {
	return func(d *files.Document) (*files.Document, error) { return d.SetEach(path, values...) }
}

func (f *Form) hasPlainValues(path files.Path) bool {
	return !slices.ContainsFunc(f.Document().Each(path), func(p files.Path) bool { return !f.Document().IsPlain(p) })
}

// onlyInYAML stands for a field whose value it could only overwrite.
func (f *Form) onlyInYAML(field Field) fyne.CanvasObject {
	return f.Beside(field, ui.Note("The form cannot show this value. Change it in the YAML."))
}

// Kind says what may be typed in a field for several values.
type Kind int

// The kinds.
const (
	WholeNumbers Kind = iota
	Fractions
	// FractionsOrUnset takes the word unset too.
	FractionsOrUnset
	// Words may be numbers too.
	Words
)

const unset = "unset"

// TypeEach is a field in which values are typed with commas between them.
func (f *Form) TypeEach(field Field, kind Kind) fyne.CanvasObject {
	const width = 170
	path := field.Path
	if !f.hasPlainValues(path) {
		return f.onlyInYAML(field)
	}

	var written []string
	for _, p := range f.Document().Each(path) {
		written = append(written, cmp.Or(f.Document().Text(p), unset))
	}
	entry := f.Entry(path, strings.Join(written, ", "), false, func(typed string) Edit {
		values, problem := kind.read(typed)
		f.slots[path.String()].own = problem
		return settingEach(path, values)
	})
	entry.PlaceHolder = cmp.Or(field.empty, f.Defaults.Text(path))

	if kind == Words {
		return f.Beside(field, entry)
	}
	return f.Beside(field, container.NewHBox(ui.AtLeast(width, entry)))
}

var (
	commaInNumber    = regexp.MustCompile(`\d,\d`)
	commaOfThousands = regexp.MustCompile(`\d,\d{3}\b`)
)

// read never guesses what a comma means. What it cannot read is returned as a text, so that the document has
// the mistake that the form shows.
func (k Kind) read(typed string) (values []files.Value, problem string) {
	asTyped := []files.Value{files.TextValue(typed)}
	switch {
	case commaOfThousands.MatchString(typed):
		return asTyped, "Write one number as 1500, and two as 1, 500."
	case commaInNumber.MatchString(typed) && (k == Fractions || k == FractionsOrUnset):
		return asTyped, "Write a fraction as 0.5, and two numbers as 0, 5."
	}

	for word := range strings.FieldsSeq(strings.ReplaceAll(typed, ",", " ")) {
		value, isNumber := files.NumberValue(word)
		switch {
		case k == FractionsOrUnset && word == unset:
			value = files.NullValue()
		case k != Words && !isNumber:
			return asTyped, "Type a number, or several with commas between them."
		}
		values = append(values, value)
	}
	return values, ""
}
