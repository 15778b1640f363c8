package compare

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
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

// sheetExport is the dialog that shows a contact sheet's figure before it is saved.
type sheetExport struct {
	sheet     compare.ContactSheet
	selection string
	size      *dropDown[compare.Size]
	items     *widget.Entry
	preview   *canvas.Image
	problem   *widget.Label
}

func (g *gallery) exportSheet() {
	e := newSheetExport(g.sheet, g.filters.query().Selection())
	form := widget.NewForm(
		widget.NewFormItem("Size", ui.Outlined(e.size.widget)),
		widget.NewFormItem("Items, from the top", e.items),
	)
	content := container.NewBorder(form, nil, nil, nil, container.NewStack(e.preview, e.problem))

	g.Ask("Export the contact sheet", "Save…", content, fyne.NewSize(720, 560), func() error {
		page, err := e.figure()
		if err != nil {
			return errors.New("there is no figure to save yet")
		}
		intro := ui.Note("End the name in .pdf, .svg or .png.")
		g.SaveFile("Export the contact sheet", "contact-sheet.pdf", intro, func(w io.Writer, path string) error {
			return page.Write(w, filepath.Ext(path), compare.SheetScale)
		})
		return nil
	})
}

func newSheetExport(sheet compare.ContactSheet, selection string) *sheetExport {
	e := &sheetExport{sheet: sheet, selection: selection, problem: ui.Note("")}
	e.preview = &canvas.Image{FillMode: canvas.ImageFillContain}
	e.items = ui.Entry(strconv.Itoa(min(compare.UsualSheetItems, len(sheet.Entries))))
	e.items.OnChanged = func(string) { e.refresh() }

	e.size = &dropDown[compare.Size]{widget: newWideSelect(e.refresh)}
	for _, size := range compare.Sizes() {
		e.size.add(size.Label, size)
	}
	e.size.set(compare.TwoColumns)
	e.refresh()
	return e
}

func (e *sheetExport) figure() (render.Page, error) {
	var items int
	if err := ui.Number("The number of items", e.items, &items); err != nil {
		return render.Page{}, err
	}
	return e.sheet.Figure(e.size.value(), items, e.selection)
}

func (e *sheetExport) refresh() {
	const previewSide = 1000 // pixels

	page, err := e.figure()
	ui.SetVisible(e.preview, err == nil)
	ui.SetVisible(e.problem, err != nil)
	if err != nil {
		e.problem.SetText("No figure: " + err.Error() + ".")
		return
	}

	e.preview.Image = page.Image(previewSide / max(page.Size.X, page.Size.Y))
	e.preview.Refresh()
}
