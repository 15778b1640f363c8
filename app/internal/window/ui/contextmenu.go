package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// ShowMenu opens a menu of commands at a place on the canvas.
func (h *Host) ShowMenu(commands []Command, at fyne.Position) {
	if len(commands) == 0 {
		return
	}

	run := func(c Command) {
		h.Refocus()
		c.Run()
	}
	menu := fyne.NewMenu("", MenuItems(commands, run)...)
	widget.ShowPopUpMenuAtPosition(menu, h.Window.Canvas(), at)
}

// MenuRow is a row or cell of a list with a context menu. Fyne gives both buttons' clicks to one widget, so the
// row takes the plain ones too.
type MenuRow struct {
	widget.BaseWidget
	Content fyne.CanvasObject
	// OnTapped and Commands are set whenever the row is filled.
	OnTapped func()
	Commands func() []Command

	host *Host
}

// NewMenuRow returns a row around some content.
func (h *Host) NewMenuRow(content fyne.CanvasObject) *MenuRow {
	r := &MenuRow{Content: content, host: h}
	r.ExtendBaseWidget(r)
	return r
}

// CreateRenderer implements fyne.Widget.
func (r *MenuRow) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.Content) }

// Tapped implements fyne.Tappable.
func (r *MenuRow) Tapped(*fyne.PointEvent) {
	if r.OnTapped != nil {
		r.OnTapped()
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (r *MenuRow) TappedSecondary(e *fyne.PointEvent) {
	if r.Commands != nil {
		r.host.ShowMenu(r.Commands(), e.AbsolutePosition)
	}
}
