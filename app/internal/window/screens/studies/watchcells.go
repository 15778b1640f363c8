package studies

import (
	"fmt"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/web"
	"tangram-workbench/app/internal/window/ui"
)

// The tints are translucent, so that they suit both themes.
var (
	openTint    = color.NRGBA{R: 0x80, G: 0x88, B: 0x98, A: 0x28}
	workingTint = color.NRGBA{R: 0x3d, G: 0x84, B: 0xf0, A: 0x60}
	filledTint  = color.NRGBA{R: 0x2e, G: 0xb0, B: 0x58, A: 0x70}
)

// cellGrid shows the cells of condition by list, small enough for some eighty to be seen at once.
type cellGrid struct {
	content *fyne.Container
	shown   []web.CellStatus
}

func newCellGrid() *cellGrid { return &cellGrid{content: container.NewVBox()} }

func (g *cellGrid) show(cells []web.CellStatus) {
	if slices.Equal(cells, g.shown) {
		return
	}
	g.shown = cells

	heading, legend := "Cells", "List: people finished. Blue is under way."
	if filled, planned := web.CellsFilled(cells); planned > 0 {
		heading = fmt.Sprintf("Cells filled: %d of %d", filled, planned)
		legend = "List: finished/planned. Blue is under way, green is filled."
	}
	rows := []fyne.CanvasObject{
		container.NewBorder(nil, nil, nil, container.NewCenter(ui.Small(widget.NewLabel(legend))), ui.Heading(heading)),
	}

	var conditions []study.Condition
	for _, c := range cells {
		if !slices.Contains(conditions, c.Condition) {
			conditions = append(conditions, c.Condition)
			rows = append(rows, conditionRows(c.Condition, cells)...)
		}
	}
	g.content.Objects = rows
	g.content.Refresh()
}

func conditionRows(condition study.Condition, all []web.CellStatus) []fyne.CanvasObject {
	const tilesInARow = 9
	cells := slices.DeleteFunc(slices.Clone(all), func(c web.CellStatus) bool { return c.Condition != condition })
	slices.SortFunc(cells, func(a, b web.CellStatus) int { return a.List - b.List })

	finished := 0
	tiles := container.NewGridWithColumns(tilesInARow)
	for _, c := range cells {
		finished += c.Finished
		tiles.Objects = append(tiles.Objects, cellTile(c))
	}
	title := widget.NewLabel(fmt.Sprintf("%s: %d finished", cellCondition(condition), finished))
	return []fyne.CanvasObject{container.New(layout.NewCustomPaddedLayout(-4, -4, 0, 0), title), tiles}
}

func cellTile(c web.CellStatus) fyne.CanvasObject {
	back := &canvas.Rectangle{FillColor: openTint, CornerRadius: 3}
	switch {
	case c.IsFilled():
		back.FillColor = filledTint
	case c.Working > 0:
		back.FillColor = workingTint
	}

	text := fmt.Sprintf("%d: %d", c.List, c.Finished)
	if c.Planned > 0 {
		text += fmt.Sprint("/", c.Planned)
	}
	return container.NewStack(back, unpadded(ui.Small(&widget.Label{Text: text, Alignment: fyne.TextAlignCenter})))
}

// unpadded takes most of a label's own padding away.
func unpadded(label *widget.Label) fyne.CanvasObject {
	return container.New(layout.NewCustomPaddedLayout(-5, -5, -5, -5), label)
}

func cellCondition(c study.Condition) string {
	if c == "" {
		return conditionsInWords(nil)
	}
	return inWords(c)
}
