package studies

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"tangram-workbench/core/tangram"
)

// A trial's page has a head and a foot of fixed heights, so that the room between them is the same in every trial.
const (
	headHeight = 76
	footHeight = 60
	pageMargin = 12
	// canvasGap is the least room between two canvases, or between a picture and its form.
	canvasGap = 16
)

// canvasSide returns the one side, in the layout's units, that the canvas has in every trial and lesson on this
// display. It is that of the tightest layout: two canvases and a tray, with the protocol's offset between them.
func (v *view) canvasSide() float32 {
	const (
		withMargin = 1.02 // a board shows a little more than its canvas
		tray       = 104
		smallest   = 200
	)
	window := v.Window.Canvas().Size()
	byWidth := (window.Width - 2*pageMargin - canvasGap - tray) / (2 * withMargin)
	byHeight := (window.Height - headHeight - footHeight - pageMargin) /
		(withMargin + float32(v.session.Offset())/tangram.Side)

	wholePixels := math.Floor(float64(min(byWidth, byHeight)) * v.scale())
	return max(float32(wholePixels/v.scale()), smallest)
}

// pageFrame lays out a head, a middle and a foot. They are in that order for the Tab key too.
type pageFrame struct{}

func framed(head, middle, foot fyne.CanvasObject) fyne.CanvasObject {
	return container.New(pageFrame{}, head, middle, foot)
}

func (pageFrame) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(640, 400) }

func (pageFrame) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width := size.Width - 2*pageMargin
	middle := size.Height - headHeight - footHeight
	put(objects[0], fyne.NewPos(pageMargin, 0), fyne.NewSize(width, headHeight))
	put(objects[1], fyne.NewPos(pageMargin, headHeight), fyne.NewSize(width, middle))
	put(objects[2], fyne.NewPos(pageMargin, headHeight+middle), fyne.NewSize(width, footHeight))
}

func put(o fyne.CanvasObject, at fyne.Position, size fyne.Size) {
	o.Move(fyne.NewPos(float32(math.Round(float64(at.X))), float32(math.Round(float64(at.Y)))))
	o.Resize(size)
}

// boards centres the answer's board, with the target's to its left if there is one.
type boards struct {
	*view
	// offset is how far the answer's lies below the target's, in canvas units.
	offset float32
}

func (boards) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (b boards) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	side := b.canvasSide()
	answer := b.board.SizeFor(side)
	top := (size.Height - answer.Height) / 2
	if len(objects) == 1 {
		put(b.board, fyne.NewPos((size.Width-answer.Width)/2, top), answer)
		return
	}

	target := b.model.SizeFor(side)
	left := (size.Width - target.Width - canvasGap - answer.Width) / 2
	drop := b.offset * side / tangram.Side
	put(b.model, fyne.NewPos(left, top-drop/2), target)
	put(b.board, fyne.NewPos(left+target.Width+canvasGap, top+drop/2), answer)
}

// pictureAndForm gives a picture the canvas's size, and the form the room to its right.
type pictureAndForm struct{ *view }

func (pictureAndForm) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (p pictureAndForm) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const widestForm = 780
	side := p.canvasSide()
	formWidth := min(size.Width-side-canvasGap, widestForm)
	left := (size.Width - side - canvasGap - formWidth) / 2
	top := (size.Height - side) / 2

	put(objects[0], fyne.NewPos(left, top), fyne.NewSquareSize(side))
	put(objects[1], fyne.NewPos(left+side+canvasGap, 0), fyne.NewSize(formWidth, size.Height))
}
