package compare

import (
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// Mode is how the answers are arranged.
type Mode string

// The modes. Slides store their names.
const (
	Panels  Mode = "panels"
	Overlay Mode = "overlay"
	// Density shows all the people's attempts as one picture.
	Density Mode = "density"
)

// NoPiece is a view's Piece while none is singled out.
const NoPiece = -1

const (
	leastZoom = 0.25
	mostZoom  = 16
)

// View is how a comparison is looked at. Every panel shares it.
type View struct {
	Mode Mode
	// At is the time, from 0 to 1.
	At float64
	// Zoom is 1 where the canvas just fits a board. At 0 a page chooses it and the Centre, to frame the action.
	Zoom   float64
	Centre geom.Point
	// Piece is the index of the truth's piece that is singled out, or NoPiece.
	Piece int
	// Withheld hides the truth, and all that would give it away.
	Withheld bool
	// Caption heads the page, and Footnote ends it.
	Caption, Footnote string
	Layers            Layers
	// TextSize is the height of ordinary text, in pixels. A crowded page has less.
	TextSize float64
	Palette  render.Palette
}

// NewView returns the view of the action, with the final answers in panels and no layers, for paper.
func NewView() View {
	return View{Mode: Panels, At: 1, Piece: NoPiece, TextSize: 18, Palette: render.Light()}
}

// FitAction shows the truth and the answers as large as they go.
func (v *View) FitAction() {
	v.Zoom = 0
	v.Centre = geom.Point{}
}

// FitCanvas shows the whole canvas.
func (v *View) FitCanvas() {
	v.Zoom = 1
	v.Centre = tangram.Canvas().Centre()
}

// ZoomAbout keeps a point of the canvas where it is.
func (v *View) ZoomAbout(p geom.Point, factor float64) {
	if v.Zoom == 0 {
		v.FitCanvas()
	}

	before := v.Zoom
	v.Zoom = min(max(before*factor, leastZoom), mostZoom)
	v.centreOn(p.Add(v.Centre.Sub(p).Mul(before / v.Zoom)))
}

// Pan moves what is looked at, in the canvas's units.
func (v *View) Pan(by geom.Point) { v.centreOn(v.Centre.Add(by)) }

// centreOn stays within reach of the canvas.
func (v *View) centreOn(p geom.Point) { v.Centre = tangram.Canvas().Grow(tangram.Side).Clamp(p) }

// SingleOutNext goes through so many pieces in turn, and after the last to none.
func (v *View) SingleOutNext(pieces int) {
	v.Piece++
	if v.Piece >= pieces {
		v.Piece = NoPiece
	}
}

func (v *View) singlesOutAPiece() bool { return v.Piece >= 0 }

// shows is false for the layers that would give away a truth that is held back.
func (v *View) shows(layer Layers) bool {
	return v.Layers.Has(layer) && (!v.Withheld || layer == Provenance || layer == AsDrawn)
}
