package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
)

// AtLeast makes an object at least this wide.
func AtLeast(width float32, o fyne.CanvasObject) fyne.CanvasObject {
	strut := &canvas.Rectangle{}
	strut.SetMinSize(fyne.NewSize(width, 0))
	return container.NewStack(strut, o)
}

// Toolbar lays objects out in a line, and goes on to the next where the room ends. Spacers, and what Stretch
// returns, share the spare room of their line.
func Toolbar(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&wrappingLayout{}, objects...)
}

// Stretch makes an object at least this wide, and gives it the spare room of its line in a Toolbar.
func Stretch(width float32, o fyne.CanvasObject) fyne.CanvasObject {
	return container.New(stretchLayout{layout.NewStackLayout()}, AtLeast(width, o))
}

// stretchLayout marks a container that stretches.
type stretchLayout struct{ stackLayout }

// stackLayout is a name under which a layout can be embedded, as its own is also that of its method.
type stackLayout = fyne.Layout

func stretches(o fyne.CanvasObject) bool {
	switch o := o.(type) {
	case layout.SpacerObject:
		return o.ExpandHorizontal()
	case *fyne.Container:
		_, isMarked := o.Layout.(stretchLayout)
		return isMarked
	}
	return false
}

// wrappingLayout is as high as its last width needs, as a label that wraps is.
type wrappingLayout struct{ width float32 }

type line struct {
	objects    []fyne.CanvasObject
	size       fyne.Size
	stretchers int
}

// lines puts everything on one until there is a width.
func (l *wrappingLayout) lines(objects []fyne.CanvasObject) []line {
	const slack = 0.01 // for rounding, where the width is just what one line needs

	var lines []line
	for _, o := range objects {
		if !o.Visible() {
			continue
		}

		size := o.MinSize()
		last := len(lines) - 1
		if last >= 0 {
			joined := lines[last].size.Width + theme.Padding() + size.Width
			if l.width <= 0 || size.Width == 0 || joined <= l.width+slack {
				lines[last].add(o, joined, size.Height)
				continue
			}
		}
		lines = append(lines, line{})
		lines[last+1].add(o, size.Width, size.Height)
	}
	return lines
}

func (l *line) add(o fyne.CanvasObject, newWidth, height float32) {
	l.objects = append(l.objects, o)
	l.size = fyne.NewSize(newWidth, max(l.size.Height, height))
	if stretches(o) {
		l.stretchers++
	}
}

func (l *wrappingLayout) MinSize(objects []fyne.CanvasObject) (size fyne.Size) {
	for i, line := range l.lines(objects) {
		if i > 0 {
			size.Height += theme.Padding()
		}
		size.Height += line.size.Height
		for _, o := range line.objects {
			size.Width = max(size.Width, o.MinSize().Width)
		}
	}
	return size
}

func (l *wrappingLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	l.width = size.Width

	var at fyne.Position
	for _, line := range l.lines(objects) {
		spare := max(0, size.Width-line.size.Width)
		for _, o := range line.objects {
			width := o.MinSize().Width
			if stretches(o) {
				width += spare / float32(line.stretchers)
			}
			o.Move(at)
			o.Resize(fyne.NewSize(width, line.size.Height))
			at.X += width + theme.Padding()
		}
		at = fyne.NewPos(0, at.Y+line.size.Height+theme.Padding())
	}
}
