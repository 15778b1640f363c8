package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// AtLeast makes an object at least this wide.
func AtLeast(width float32, o fyne.CanvasObject) fyne.CanvasObject {
	strut := &canvas.Rectangle{}
	strut.SetMinSize(fyne.NewSize(width, 0))
	return container.NewStack(strut, o)
}

// Columns lays out a screen: a list, the board with most of the room, and a readout.
func Columns(left, middle, right fyne.CanvasObject) *fyne.Container {
	return container.NewBorder(nil, nil,
		container.NewBorder(nil, nil, nil, widget.NewSeparator(), left),
		container.NewBorder(nil, nil, widget.NewSeparator(), nil, AtLeast(304, right)), middle)
}
