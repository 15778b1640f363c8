package compare

import (
	"io"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/render"
)

// columns returns the rows that the user ticked, or else those that the filters name.
func (g *gallery) columns(query compare.Query) []*results.Row {
	isNotTicked := func(row *results.Row) bool { return !slices.Contains(g.columnKeys, row.Key) }
	if ticked := slices.DeleteFunc(slices.Clone(g.set.Rows), isNotTicked); len(ticked) > 0 {
		return ticked
	}
	return query.Columns(g.set)
}

func (g *gallery) chooseColumns() {
	if g.set == nil {
		return
	}

	list := container.NewVBox()
	checks := map[string]*widget.Check{}
	for _, settings := range results.ByRespondent(g.set.Rows) {
		for _, option := range optionsOf(settings) {
			row := option.who.Row
			if row == nil {
				list.Add(ui.Heading(option.listed))
				continue
			}
			checks[row.Key] = &widget.Check{Text: option.listed, Checked: slices.Contains(g.sheet.Columns, row)}
			list.Add(checks[row.Key])
		}
	}

	note := ui.Note("With none ticked, the columns follow the filters.")
	content := container.NewBorder(note, nil, nil, nil, container.NewScroll(list))
	size := fyne.NewSize(560, min(560, 180+31*float32(len(list.Objects))))
	g.Ask("The contact sheet's columns", "Show", content, size, func() error {
		g.columnKeys = nil
		for key, check := range checks {
			if check.Checked {
				g.columnKeys = append(g.columnKeys, key)
			}
		}
		g.runQuery()
		return nil
	})
}

// sheetFigure is the first items of a contact sheet.
type sheetFigure struct {
	sheet compare.ContactSheet
	// selection says how the items were chosen.
	selection string
	// items is how many the user typed, unless mistyped says why that is no number.
	items    int
	mistyped error
}

func (*sheetFigure) formats() []string { return []string{".pdf", ".svg", ".png"} }

func (f *sheetFigure) page(size compare.Size) (render.Page, error) {
	if f.mistyped != nil {
		return render.Page{}, f.mistyped
	}
	return f.sheet.Figure(size, f.items, f.selection)
}

func (*sheetFigure) pixelScale(_ compare.Size, extension string) float64 {
	if extension == ".png" {
		return compare.SheetScale
	}
	return 0
}

func (f *sheetFigure) write(w io.Writer, extension string, size compare.Size) error {
	page, err := f.page(size)
	if err != nil {
		return err
	}
	return page.Write(w, extension, compare.SheetScale)
}

func (g *gallery) exportSheet() {
	f := &sheetFigure{sheet: g.sheet, selection: g.filters.query().Selection()}
	f.items = min(compare.UsualSheetItems, len(g.sheet.Entries))
	d := newExportDialog(g.Host, f, "contact-sheet")

	items := ui.Entry(strconv.Itoa(f.items))
	items.OnChanged = func(string) {
		f.mistyped = ui.Number("the number of items", items, &f.items)
		d.redraw()
	}
	d.show("Export the contact sheet", widget.NewFormItem("Items, from the top", items))
}
