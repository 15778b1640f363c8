// Package render draws scenes, the same way on screen and in PNG, SVG and PDF
// files, and makes the images that respondents see.
package render

import (
	"image"
	"image/color"

	"github.com/tdewolff/canvas"
	"github.com/tdewolff/canvas/renderers/rasterizer"

	"tangram-workbench/core/geom"
)

// Style says how a layer is painted. A zero colour paints nothing. Lengths are
// in pixels at a pen scale of 1, so lines keep their weight under zoom.
type Style struct {
	Fill, Stroke color.NRGBA
	Width        float64
	// Dash alternates the lengths of dashes and gaps; nil is a solid line.
	Dash []float64
	// Hatch fills with stripes of the Stroke colour, at this angle in degrees,
	// in place of an outline. It needs convex polygons.
	Hatch float64
}

// Layer is polygons on the canvas in one style. They are filled as one shape, without seams.
type Layer struct {
	Polygons []geom.Polygon
	Style    Style
}

// Scene is layers, from the bottom up.
type Scene []Layer

// Draw paints the scene over img, whose bounds must start at the origin. The
// view maps the canvas to pixels, and pen scales the styles' lengths.
func (s Scene) Draw(img *image.RGBA, view geom.Affine, pen float64) {
	if !img.Rect.Empty() {
		s.paint(rasterizer.FromImage(img, canvas.DPMM(1), canvas.LinearColorSpace{}), view, pen)
	}
}

// paint hands the renderer filled paths only, cut to its size. The library's
// own stroker settles paths with boolean operations, which can panic on
// touching edges, and its rasterizer overflows far outside the image.
func (s Scene) paint(r canvas.Renderer, view geom.Affine, pen float64) {
	w, h := r.Size()
	page := geom.Rect{Max: geom.Pt(w, h)}
	fill := func(polygons []geom.Polygon, c color.NRGBA) {
		path := &canvas.Path{}
		for _, p := range polygons {
			trace(path, within(p, page).Clockwise(), h)
		}
		if c.A > 0 && !path.Empty() {
			style := canvas.DefaultStyle
			style.Fill = canvas.Paint{Color: color.RGBAModel.Convert(c).(color.RGBA)}
			r.RenderPath(path, style, canvas.Identity)
		}
	}
	for _, layer := range s {
		polygons := geom.Region(layer.Polygons).Transform(view)
		fill(polygons, layer.Style.Fill)
		if layer.Style.Stroke.A > 0 {
			fill(layer.Style.lines(polygons, page, pen), layer.Style.Stroke)
		}
	}
}

// trace adds p to a path whose y axis points up.
func trace(path *canvas.Path, p geom.Polygon, height float64) {
	if len(p) < 3 {
		return
	}
	path.MoveTo(p[0].X, height-p[0].Y)
	for _, v := range p[1:] {
		path.LineTo(v.X, height-v.Y)
	}
	path.Close()
}

func within(p geom.Polygon, page geom.Rect) geom.Polygon {
	if page.Contains(geom.Bounds(p)) {
		return p
	}
	if cut := (geom.Region{p}).Intersect(geom.Region{page.Polygon()}); len(cut) > 0 {
		return cut[0]
	}
	return nil
}
