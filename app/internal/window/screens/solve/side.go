package solve

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// newSide keeps the readout in view above the rest, which scrolls. So does the readout of very many pieces.
func newSide(readout, rest fyne.CanvasObject) *fyne.Container {
	return container.New(sideLayout{readout}, container.NewVScroll(readout), rest)
}

type sideLayout struct{ readout fyne.CanvasObject }

// leastForRest is the height that the readout leaves, however short the window is.
const leastForRest = 130

func (l sideLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(max(objects[0].MinSize().Width, objects[1].MinSize().Width), 2*leastForRest)
}

func (l sideLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	top := min(l.readout.MinSize().Height, size.Height-leastForRest)
	objects[0].Resize(fyne.NewSize(size.Width, top))

	top += theme.Padding()
	objects[1].Move(fyne.NewPos(0, top))
	objects[1].Resize(fyne.NewSize(size.Width, size.Height-top))
}

// plate is a rounded rectangle whose colours follow the theme.
type plate struct {
	widget.BaseWidget
	shape        canvas.Rectangle
	fill, border fyne.ThemeColorName
}

// newPlate takes "" for no border.
func newPlate(fill, border fyne.ThemeColorName) *plate {
	p := &plate{fill: fill, border: border}
	p.ExtendBaseWidget(p)
	return p
}

// CreateRenderer implements fyne.Widget.
func (p *plate) CreateRenderer() fyne.WidgetRenderer {
	renderer := plateRenderer{widget.NewSimpleRenderer(&p.shape), p}
	renderer.Refresh()
	return renderer
}

type plateRenderer struct {
	fyne.WidgetRenderer
	plate *plate
}

func (r plateRenderer) Refresh() {
	shape := &r.plate.shape
	shape.CornerRadius = 6
	shape.FillColor = theme.Color(r.plate.fill)
	shape.StrokeColor = color.Transparent
	if r.plate.border != "" {
		shape.StrokeColor = theme.Color(r.plate.border)
		shape.StrokeWidth = 1
	}
	shape.Refresh()
}
