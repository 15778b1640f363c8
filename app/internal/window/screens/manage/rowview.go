package manage

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
)

// rowView draws a row: a tick box and the cells, on a tint while it is chosen.
type rowView struct {
	widget.BaseWidget
	tint  *canvas.Rectangle
	tick  *widget.Check
	cells *fyne.Container
}

func newRowView(columns []column) *rowView {
	v := &rowView{tint: &canvas.Rectangle{}, tick: widget.NewCheck("", nil), cells: container.New(sharesOf(columns))}
	for range columns {
		v.cells.Add(ui.OneLine(""))
	}
	v.ExtendBaseWidget(v)
	return v
}

// CreateRenderer implements fyne.Widget.
func (v *rowView) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(v.tint, container.NewBorder(nil, nil, v.tick, nil, v.cells)))
}

func (v *rowView) show(cells []string, chosen bool, toggle func()) {
	for i, text := range cells {
		v.cells.Objects[i].(*widget.Label).Text = text
	}
	v.tick.Checked = chosen
	v.tick.OnChanged = func(bool) { toggle() }
	v.tint.FillColor = theme.Color(theme.ColorNameSelection)
	v.tint.Hidden = !chosen
	v.Refresh()
}

func sharesOf(columns []column) ui.Shares {
	shares := make(ui.Shares, len(columns))
	for i, c := range columns {
		shares[i] = c.share
	}
	return shares
}
