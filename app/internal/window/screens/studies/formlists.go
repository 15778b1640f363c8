package studies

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

func quietButton(label string, icon fyne.Resource, run func()) *widget.Button {
	button := widget.NewButtonWithIcon(label, icon, run)
	button.Importance = widget.LowImportance
	return button
}

// rowButtons move and remove element i of a list.
func (f *protocolForm) rowButtons(list files.Path, i int) fyne.CanvasObject {
	edit := func(edit documentEdit) func() {
		return func() {
			if strings.HasPrefix(f.openCard+".", list.String()+".") {
				f.openCard = "" // it would be another's turn to be open
			}
			f.changed(edit)
		}
	}
	swap := func(first int) documentEdit {
		return func(d *files.Document) (*files.Document, error) { return d.SwapWithNext(list, first) }
	}

	up := quietButton("", theme.MoveUpIcon(), edit(swap(i-1)))
	down := quietButton("", theme.MoveDownIcon(), edit(swap(i)))
	ui.SetEnabled(i > 0, up)
	ui.SetEnabled(i+1 < f.document().Len(list), down)
	remove := quietButton("", theme.DeleteIcon(), edit(removing(list.Index(i))))
	return container.New(layout.NewCustomPaddedHBoxLayout(0), up, down, remove)
}

// addButton appends an element, and gives the keyboard to it, or to the field at a key of it.
func (f *protocolForm) addButton(
	label string, list files.Path, element func() files.Value, key string,
) fyne.CanvasObject {
	return container.NewHBox(widget.NewButtonWithIcon(label, theme.ContentAddIcon(), func() {
		added := list.Index(f.document().Len(list))
		if key != "" {
			f.openCard = added.String()
			added = added.Key(key)
		}
		f.changed(func(d *files.Document) (*files.Document, error) { return d.Append(list, element()) })
		f.focus(added.String())
	}))
}

// textRows is a field for a list of texts. If also is not nil, it gives a further edit for each that is typed.
func (f *protocolForm) textRows(
	field formField, add string, also func(files.Path, string) documentEdit,
) fyne.CanvasObject {
	rows := container.NewVBox()
	for i, text := range f.document().Texts(field.path) {
		path := field.path.Index(i)
		entry := f.entry(path, text, false, func(typed string) documentEdit {
			edit := setting(path, files.TextValue(typed))
			if also != nil {
				return inTurn(also(path, typed), edit)
			}
			return edit
		})
		rows.Add(tight(container.NewBorder(nil, nil, nil, f.rowButtons(field.path, i), entry), f.slot(path)))
	}

	rows.Add(f.addButton(add, field.path, func() files.Value { return files.TextValue("") }, ""))
	return f.below(field, rows)
}

// formCards is a list of mappings, such as questions or blocks. Each is a line that opens to show its fields.
type formCards struct {
	path    files.Path
	summary func(files.Path) string
	fields  func(files.Path) []fyne.CanvasObject

	add   string
	fresh func() files.Value
	// firstKey is the field in which to type first.
	firstKey string
}

func (f *protocolForm) cards(list formCards) fyne.CanvasObject {
	column := container.NewVBox(f.slot(list.path))
	for i := range f.document().Len(list.path) {
		column.Add(f.card(list, i))
		column.Add(widget.NewSeparator())
	}
	column.Add(f.addButton(list.add, list.path, list.fresh, list.firstKey))
	return column
}

func (f *protocolForm) card(list formCards, i int) fyne.CanvasObject {
	const iconWidth = 28
	path := list.path.Index(i)
	isOpen := strings.HasPrefix(f.openCard+".", path.String()+".")

	icon, next := theme.MenuExpandIcon(), path.String()
	if isOpen {
		icon, next = theme.MenuDropDownIcon(), ""
	}
	toggle := quietButton("", icon, func() {
		f.openCard = next
		f.rebuild()
	})
	toggle.Alignment = widget.ButtonAlignLeading

	// A button would grow with a long text, so the text lies over it.
	title := ui.OneLine(list.summary(path))
	title.TextStyle.Bold = isOpen
	indented := layout.NewCustomPaddedLayout(0, 0, iconWidth, 0)
	head := container.NewStack(toggle, container.New(indented, title))

	card := container.NewVBox(container.NewBorder(nil, nil, nil, f.rowButtons(list.path, i), head), f.slot(path))
	if isOpen {
		f.followers = append(f.followers, func() { title.SetText(list.summary(path)) })
		card.Add(container.New(indented, container.NewVBox(list.fields(path)...)))
	}
	return card
}

// fieldsOf returns a maker of the fields of the mapping at a path.
func fieldsOf(path files.Path) func(key, label, help string) formField {
	return func(key, label, help string) formField {
		return formField{path: path.Key(key), label: label, help: help}
	}
}
