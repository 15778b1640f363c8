package render

import (
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Key is a line of a legend.
type Key struct {
	Label string
	Style Style
}

// InLegend gives a ground to stripes that are meant to lie on a piece, since a dark page would hide them.
func (s Style) InLegend() Style {
	if s.Hatch != 0 && s.Fill.A == 0 {
		s.Fill = rgb(0xdedfe2)
	}
	return s
}

// Swatch returns a sample of a style that fills a box.
func Swatch(box geom.Rect, style Style) Inset {
	sample := geom.Rect{Max: box.Size()}.Grow(-1.5) // room for the outline
	layer := Layer{Polygons: []geom.Polygon{sample.Polygon()}, Style: style.InLegend()}
	return Inset{Box: box, View: geom.Scaling(1), Scene: Scene{layer}}
}

// Sheet returns a page with a scene of the canvas, 512 pixels wide, and a legend below it.
func Sheet(scene Scene, legend ...Key) Page {
	const side, row = float64(tangram.ImageSide), 26.0
	p := Page{Size: geom.Pt(side, side+row*float64(len(legend))), Ground: Light().Paper}
	p.Insets = []Inset{{Box: geom.Rect{Max: geom.Pt(side, side)}, View: geom.Scaling(side / tangram.Side), Scene: scene}}

	for i, key := range legend {
		top := side + row*float64(i)
		p.Insets = append(p.Insets, Swatch(geom.Rect{Min: geom.Pt(9, top+5), Max: geom.Pt(57, top+row-5)}, key.Style))
		p.Texts = append(p.Texts, Text{
			At:     geom.Pt(66, top+row/2),
			Text:   key.Label,
			Size:   14,
			Colour: Light().Text,
			Width:  side - 70,
		})
	}
	return p
}
