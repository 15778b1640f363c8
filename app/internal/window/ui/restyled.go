package ui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// restyler changes, after each refresh, what Fyne draws in a way that no theme can alter.
type restyler struct {
	fyne.WidgetRenderer
	restyle func()
}

func restyled(r fyne.WidgetRenderer, restyle func()) fyne.WidgetRenderer {
	restyle()
	return restyler{r, restyle}
}

func (r restyler) Refresh() {
	r.WidgetRenderer.Refresh()
	r.restyle()
}

func drawBorder(frame *canvas.Rectangle) {
	frame.StrokeColor = theme.Color(theme.ColorNameInputBorder)
	frame.StrokeWidth = theme.InputBorderSize()
	frame.CornerRadius = theme.InputRadiusSize()
}

// Outlined gives a drop-down list the border of a text field. It is hidden while the list is.
func Outlined(list fyne.CanvasObject) fyne.CanvasObject {
	o := &outlined{list: list}
	o.ExtendBaseWidget(o)
	return o
}

type outlined struct {
	widget.BaseWidget
	list fyne.CanvasObject
}

func (o *outlined) Visible() bool { return o.BaseWidget.Visible() && o.list.Visible() }

func (o *outlined) CreateRenderer() fyne.WidgetRenderer {
	frame := canvas.NewRectangle(color.Transparent)
	inset := container.New(layout.NewCustomPaddedLayout(1, 1, 1, 1), o.list, frame) // as a text field's box is
	return restyled(widget.NewSimpleRenderer(inset), func() { drawBorder(frame) })
}

// ProgressBar has an empty track. Fyne's is half as blue as its bar, and so looks full.
type ProgressBar struct{ widget.ProgressBar }

// NewProgressBar returns a bar that goes from 0 to 1.
func NewProgressBar() *ProgressBar {
	bar := &ProgressBar{}
	bar.Max = 1
	bar.ExtendBaseWidget(bar)
	return bar
}

// CreateRenderer implements fyne.Widget.
func (p *ProgressBar) CreateRenderer() fyne.WidgetRenderer {
	r := p.ProgressBar.CreateRenderer()
	track, bar, label := r.Objects()[0], r.Objects()[1], r.Objects()[2]

	return restyled(r, func() {
		track := track.(*canvas.Rectangle)
		track.Hidden = false
		track.FillColor = theme.Color(theme.ColorNameMenuBackground)
		drawBorder(track)

		fill := color.NRGBAModel.Convert(theme.Color(theme.ColorNamePrimary)).(color.NRGBA)
		fill.A = 130 // so that one colour of text can be read on the bar and beside it
		bar.(*canvas.Rectangle).FillColor = fill
		label.(*canvas.Text).Color = theme.Color(theme.ColorNameForeground)
	})
}
