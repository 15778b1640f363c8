package widgets

import (
	"fyne.io/fyne/v2"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

const (
	trayWidth = 104
	// canvasMargin is what is shown beyond the canvas, on both sides together, in its own units.
	canvasMargin = 0.2
)

// viewport is the one transform between the canvas and the widget. It works in
// Fyne's logical units; rasters multiply by their own pixels per unit.
type viewport struct {
	size   geom.Point
	tray   bool
	zoom   float64
	centre geom.Point // of the canvas, shown in the middle of the area
	// world is the canvas, and whatever lies off it that should be within reach.
	world geom.Rect
}

func point(p fyne.Position) geom.Point    { return geom.Pt(float64(p.X), float64(p.Y)) }
func position(p geom.Point) fyne.Position { return fyne.NewPos(float32(p.X), float32(p.Y)) }
func extent(s fyne.Size) geom.Point       { return geom.Pt(float64(s.Width), float64(s.Height)) }

// area is the part of the widget that is not the tray.
func (v *viewport) area() geom.Rect {
	if v.tray {
		return geom.Rect{Max: geom.Pt(v.size.X-trayWidth, v.size.Y)}
	}
	return geom.Rect{Max: v.size}
}

// pastArea reports whether a place on the screen is right of the area, where the tray is if there is one.
func (v *viewport) pastArea(at geom.Point) bool { return at.X > v.area().Max.X }

// scale is logical units to a canvas unit.
func (v *viewport) scale() float64 {
	return v.zoom * max(1, min(v.area().Max.X, v.size.Y)) / (tangram.Side + canvasMargin)
}

func (v *viewport) toScreen() geom.Affine {
	return geom.Translation(v.centre.Mul(-1)).
		Then(geom.Scaling(v.scale())).
		Then(geom.Translation(v.area().Centre()))
}

func (v *viewport) toCanvas(p geom.Point) geom.Point {
	return p.Sub(v.area().Centre()).Mul(1 / v.scale()).Add(v.centre)
}

func (v *viewport) fit() {
	v.zoom = v.fittingZoom()
	v.centre = v.world.Centre()
}

func (v *viewport) fittingZoom() float64 {
	return tangram.Side / max(v.world.Size().X, v.world.Size().Y)
}

func (v *viewport) lookAt(p geom.Point) { v.centre = v.world.Clamp(p) }

// zoomAbout keeps the canvas point p where it is on the screen.
func (v *viewport) zoomAbout(p geom.Point, factor float64) {
	const most = 16
	least := v.fittingZoom() / 2

	before := v.zoom
	v.zoom = min(max(v.zoom*factor, least), most)
	v.lookAt(p.Add(v.centre.Sub(p).Mul(before / v.zoom)))
}

func (v *viewport) trayCell(i, pieces int) geom.Rect {
	height := min(v.size.Y/float64(pieces), trayWidth)
	top := (v.size.Y-height*float64(pieces))/2 + height*float64(i)
	return geom.Rect{Min: geom.Pt(v.size.X-trayWidth, top), Max: geom.Pt(v.size.X, top+height)}
}
