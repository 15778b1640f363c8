package window

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/assets"
)

// manualPicture shows a picture of the manual in a thin frame, or says why it cannot.
func manualPicture(name string) fyne.CanvasObject {
	decoded, err := readManualPicture(name)
	if err != nil {
		return ui.Problem(err.Error())
	}

	frame := &canvas.Rectangle{StrokeColor: theme.Color(theme.ColorNameInputBorder), StrokeWidth: 1}
	natural := fyne.NewSize(float32(decoded.Bounds().Dx()), float32(decoded.Bounds().Dy()))
	return container.New(&shrinkToWidth{natural: natural}, canvas.NewImageFromImage(decoded), frame)
}

// readManualPicture takes a file's name alone, and looks only among the embedded pictures.
func readManualPicture(name string) (image.Image, error) {
	file, err := assets.Manual.ReadFile("manual/pictures/" + name)
	if err != nil {
		return nil, fmt.Errorf("the manual has no picture %s", name)
	}

	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("the manual's picture %s: %w", name, err)
	}
	return decoded, nil
}

// shrinkToWidth keeps a picture's shape, and never enlarges it. As with a label that wraps, its height is that which
// its last width needs.
type shrinkToWidth struct{ natural, shown fyne.Size }

func (l *shrinkToWidth) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, l.shown.Height)
}

func (l *shrinkToWidth) Layout(layers []fyne.CanvasObject, room fyne.Size) {
	scale := min(max(room.Width/l.natural.Width, 0), 1)
	l.shown = fyne.NewSize(scale*l.natural.Width, scale*l.natural.Height)
	for _, layer := range layers {
		layer.Resize(l.shown)
	}
}
