package task

import (
	"cmp"
	"fmt"
	"slices"

	"tangram-workbench/core/internal/prose"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Frame names the coordinates in which a model is asked. Answers are stored on the canvas whatever it is.
type Frame string

// The frames. In each the origin is top left, y runs down, and sizes are in the unit of positions.
const (
	// CanvasFrame runs from 0 to 10.
	CanvasFrame Frame = "canvas"
	// UnitFrame runs from 0 to 1.
	UnitFrame Frame = "unit"
	// PixelFrame counts the pixels of the image as it is sent.
	PixelFrame Frame = "pixels"
	// PermilleFrame runs from 0 to 1000, and so does PermilleYXFrame, which writes y first.
	PermilleFrame   Frame = "permille"
	PermilleYXFrame Frame = "permille-yx"
)

// Frames returns the frames, the default first.
func Frames() []Frame {
	return []Frame{CanvasFrame, UnitFrame, PixelFrame, PermilleFrame, PermilleYXFrame}
}

// PieceForm says how an answer writes a piece.
type PieceForm string

// The forms.
const (
	// PoseForm gives the fields that the task asks for.
	PoseForm PieceForm = "pose"
	// CornersForm gives the corners, in any order.
	CornersForm PieceForm = "corners"
)

// PieceForms returns the forms, the default first.
func PieceForms() []PieceForm { return []PieceForm{PoseForm, CornersForm} }

// Guides are the marks on a model's images, labelled in its frame's unit.
type Guides string

// The guides.
const (
	NoGuides   Guides = "none"
	AxesGuides Guides = "axes"
	GridGuides Guides = "grid"
)

// AllGuides returns the guides, the default first.
func AllGuides() []Guides { return []Guides{NoGuides, AxesGuides, GridGuides} }

// View says how a model's own attempt is drawn for it.
type View string

// The views.
const (
	// OverlayView draws the pieces over the silhouette, which shows through them.
	OverlayView View = "overlay"
	// ApartView draws them on an empty canvas.
	ApartView View = "apart"
)

// Views returns the views, the default first.
func Views() []View { return []View{OverlayView, ApartView} }

// The bounds of an image's side, in pixels. Above 2,000 some services refuse a request with many images.
const (
	LeastImageSize = 64
	MostImageSize  = 2000
)

// Terms are those in which a model is shown pieces and writes them. A field that is zero has its default.
type Terms struct {
	Frame Frame     `json:"frame,omitempty" yaml:"frame,omitempty"`
	Form  PieceForm `json:"form,omitempty" yaml:"form,omitempty"`
	// ImageSize is the side of each image in pixels, 512 by default.
	ImageSize int    `json:"image_size,omitempty" yaml:"image_size,omitempty"`
	Guides    Guides `json:"guides,omitempty" yaml:"guides,omitempty"`
	View      View   `json:"view,omitempty" yaml:"view,omitempty"`
}

// Validate reports the first field that has no meaning. The error starts with the field's name.
func (t Terms) Validate() error {
	if t.ImageSize != 0 && (t.ImageSize < LeastImageSize || t.ImageSize > MostImageSize) {
		return fmt.Errorf("image_size must be from %d to %d", LeastImageSize, MostImageSize)
	}
	return cmp.Or(
		checkChoice("frame", t.Frame, Frames()),
		checkChoice("form", t.Form, PieceForms()),
		checkChoice("guides", t.Guides, AllGuides()),
		checkChoice("view", t.View, Views()),
	)
}

func checkChoice[Name ~string](field string, value Name, choices []Name) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("%s must be %s, not %.40q", field, prose.OneOf(choices), value)
}

// Plain returns the same terms with zero in each field that names its default, so that equal terms are equal values.
func (t Terms) Plain() Terms {
	return Terms{
		Frame:     zeroIfDefault(t.Frame, CanvasFrame),
		Form:      zeroIfDefault(t.Form, PoseForm),
		ImageSize: zeroIfDefault(t.ImageSize, tangram.ImageSide),
		Guides:    zeroIfDefault(t.Guides, NoGuides),
		View:      zeroIfDefault(t.View, OverlayView),
	}
}

func zeroIfDefault[T comparable](value, usual T) T {
	if value == usual {
		var zero T
		return zero
	}
	return value
}

func (t Terms) imageSize() int { return cmp.Or(t.ImageSize, tangram.ImageSide) }

// Side returns the side of the canvas in the frame's unit.
func (t Terms) Side() float64 {
	switch t.Frame {
	case UnitFrame:
		return 1
	case PixelFrame:
		return float64(t.imageSize())
	case PermilleFrame, PermilleYXFrame:
		return 1000
	}
	return tangram.Side
}

// unit is how many of the frame's units make one of the canvas's. It is exactly 1 in the canvas's frame.
func (t Terms) unit() float64 { return t.Side() / tangram.Side }

func (t Terms) isYFirst() bool { return t.Frame == PermilleYXFrame }

// Point returns the point on the canvas, or the offset, that a pair of the frame's numbers stands for.
func (t Terms) Point(first, second float64) geom.Point {
	if t.isYFirst() {
		first, second = second, first
	}
	return geom.Pt(t.Length(first), t.Length(second))
}

// Length returns the length on the canvas that one in the frame's unit stands for.
func (t Terms) Length(written float64) float64 { return written / t.unit() }

// pair is the reverse of Point.
func (t Terms) pair(p geom.Point) (first, second float64) {
	if t.isYFirst() {
		p.X, p.Y = p.Y, p.X
	}
	return p.X * t.unit(), p.Y * t.unit()
}
