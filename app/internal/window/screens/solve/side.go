package solve

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/widgets"
)

// side keeps the readout in view above the rest, which scrolls. So does the readout of very many pieces.
// Its table folds where the rest would be short of room, until the user folds or unfolds it.
type side struct {
	content *fyne.Container
	readout *widgets.Readout
	// wanted is the height that the rest asks for.
	wanted     func() float32
	userChoice *bool
}

// leastForRest is the height that the readout leaves, however short the window is.
const leastForRest = 130

func newSide(readout *widgets.Readout, rest fyne.CanvasObject, wanted func() float32) *side {
	s := &side{readout: readout, wanted: wanted}
	s.content = container.New(s, container.NewVScroll(readout), rest)
	return s
}

func (s *side) setFolded(folded bool) {
	s.userChoice = &folded
	s.content.Refresh()
}

// isFoldedAt reports whether the table is folded in a side of this height.
func (s *side) isFoldedAt(height float32) bool {
	if s.userChoice != nil {
		return *s.userChoice
	}

	wanted := s.wanted()
	return wanted > 0 && s.readout.UnfoldedHeight()+wanted > height
}

func (s *side) isFolded() bool { return s.isFoldedAt(s.content.Size().Height) }

// MinSize implements fyne.Layout.
func (s *side) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(max(objects[0].MinSize().Width, objects[1].MinSize().Width), 2*leastForRest)
}

// Layout implements fyne.Layout.
func (s *side) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	s.readout.SetFolded(s.isFoldedAt(size.Height))

	top := min(s.readout.MinSize().Height, size.Height-leastForRest)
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
