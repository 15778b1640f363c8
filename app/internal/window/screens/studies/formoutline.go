package studies

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// outlined gives a drop-down list the border of a text field, which Fyne does not draw.
func outlined(list *widget.Select) fyne.CanvasObject {
	o := &outline{frame: canvas.NewRectangle(color.Transparent)}
	o.ExtendBaseWidget(o)
	return container.New(layout.NewCustomPaddedLayout(1, 1, 1, 1), list, o)
}

// outline is a widget so that it follows a change of theme.
type outline struct {
	widget.BaseWidget
	frame *canvas.Rectangle
}

func (o *outline) CreateRenderer() fyne.WidgetRenderer {
	r := outlineRenderer{widget.NewSimpleRenderer(o.frame), o.frame}
	r.Refresh()
	return r
}

type outlineRenderer struct {
	fyne.WidgetRenderer
	frame *canvas.Rectangle
}

func (r outlineRenderer) Refresh() {
	r.frame.StrokeColor = theme.Color(theme.ColorNameInputBorder)
	r.frame.StrokeWidth = theme.InputBorderSize()
	r.frame.CornerRadius = theme.InputRadiusSize()
	r.frame.Refresh()
}
