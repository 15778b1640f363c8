package form

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/ui"
)

// QuietButton returns a button without a background.
func QuietButton(label string, icon fyne.Resource, run func()) *widget.Button {
	button := widget.NewButtonWithIcon(label, icon, run)
	button.Importance = widget.LowImportance
	return button
}

// rowButtons move and remove element i of a list.
func (f *Form) rowButtons(list files.Path, i int) fyne.CanvasObject {
	edit := func(edit Edit) func() {
		return func() {
			if strings.HasPrefix(f.openCard+".", list.String()+".") {
				f.openCard = "" // it would be another's turn to be open
			}
			f.Changed(edit)
		}
	}
	swap := func(first int) Edit {
		return func(d *files.Document) (*files.Document, error) { return d.SwapWithNext(list, first) }
	}

	up := QuietButton("", theme.MoveUpIcon(), edit(swap(i-1)))
	down := QuietButton("", theme.MoveDownIcon(), edit(swap(i)))
	ui.SetEnabled(i > 0, up)
	ui.SetEnabled(i+1 < f.Document().Len(list), down)
	remove := QuietButton("", theme.DeleteIcon(), edit(Removing(list.Index(i))))
	return container.New(layout.NewCustomPaddedHBoxLayout(0), up, down, remove)
}

// addButton appends an element, and gives the keyboard to it, or to the field at a key of it.
func (f *Form) addButton(
	label string, list files.Path, element func() files.Value, key string,
) fyne.CanvasObject {
	return container.NewHBox(widget.NewButtonWithIcon(label, theme.ContentAddIcon(), func() {
		added := list.Index(f.Document().Len(list))
		if key != "" {
			f.openCard = added.String()
			added = added.Key(key)
		}
		f.Changed(func(d *files.Document) (*files.Document, error) { return d.Append(list, element()) })
		f.focus(added.String())
	}))
}

// TextRows is a field for a list of texts. If also is not nil, it gives a further edit for each that is typed.
func (f *Form) TextRows(
	field Field, add string, also func(files.Path, string) Edit,
) fyne.CanvasObject {
	rows := container.NewVBox()
	for i, text := range f.Document().Texts(field.Path) {
		path := field.Path.Index(i)
		entry := f.Entry(path, text, false, func(typed string) Edit {
			edit := Setting(path, files.TextValue(typed))
			if also != nil {
				return InTurn(also(path, typed), edit)
			}
			return edit
		})
		rows.Add(Tight(container.NewBorder(nil, nil, nil, f.rowButtons(field.Path, i), entry), f.Slot(path)))
	}

	rows.Add(f.addButton(add, field.Path, func() files.Value { return files.TextValue("") }, ""))
	return f.Below(field, rows)
}

// Cards is a list of mappings, such as questions or blocks. Each is a line that opens to show its fields.
type Cards struct {
	Path    files.Path
	Summary func(files.Path) string
	Fields  func(files.Path) []fyne.CanvasObject

	Add   string
	Fresh func() files.Value
	// FirstKey is the field in which to type first.
	FirstKey string
}

// Cards shows a list of mappings.
func (f *Form) Cards(list Cards) fyne.CanvasObject {
	column := container.NewVBox(f.Slot(list.Path))
	for i := range f.Document().Len(list.Path) {
		column.Add(f.card(list, i))
		column.Add(widget.NewSeparator())
	}
	column.Add(f.addButton(list.Add, list.Path, list.Fresh, list.FirstKey))
	return column
}

func (f *Form) card(list Cards, i int) fyne.CanvasObject {
	const iconWidth = 28
	path := list.Path.Index(i)
	isOpen := strings.HasPrefix(f.openCard+".", path.String()+".")

	icon, next := theme.MenuExpandIcon(), path.String()
	if isOpen {
		icon, next = theme.MenuDropDownIcon(), ""
	}
	toggle := QuietButton("", icon, func() {
		f.openCard = next
		f.Rebuild()
	})
	toggle.Alignment = widget.ButtonAlignLeading

	// A button would grow with a long text, so the text lies over it.
	title := ui.OneLine(list.Summary(path))
	title.TextStyle.Bold = isOpen
	indented := layout.NewCustomPaddedLayout(0, 0, iconWidth, 0)
	head := container.NewStack(toggle, container.New(indented, title))

	card := container.NewVBox(container.NewBorder(nil, nil, nil, f.rowButtons(list.Path, i), head), f.Slot(path))
	if isOpen {
		f.Follow(func() { title.SetText(list.Summary(path)) })
		card.Add(container.New(indented, container.NewVBox(list.Fields(path)...)))
	}
	return card
}

// FieldsOf returns a maker of the fields of the mapping at a path.
func FieldsOf(path files.Path) func(key, label, help string) Field {
	return func(key, label, help string) Field {
		return Field{Path: path.Key(key), Label: label, Help: help}
	}
}
