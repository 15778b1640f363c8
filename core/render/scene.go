// Package render draws scenes, the same way on screen and in PNG, SVG and PDF
// files, and makes the images that respondents see.
package render

import (
	"image"
	"image/color"

	"github.com/tdewolff/canvas"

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
	r := rasters.Get().(*raster)
	r.resize(img.Rect.Dx(), img.Rect.Dy())

	for _, layer := range s {
		polygons := geom.Region(layer.Polygons).Transform(view)
		style := layer.Style
		if style.Hatch != 0 {
			r.fill(img, polygons, r.brush.hatch(style, pen))
			continue
		}
		if style.Fill.A > 0 {
			r.fill(img, polygons, r.brush.plain(style.Fill))
		}
		if style.Stroke.A > 0 {
			r.fill(img, style.lines(polygons, r.page(), pen), r.brush.plain(style.Stroke))
		}
	}

	rasters.Put(r) // not deferred, since a panic could leave changes in its cells
}

// hatchSpacing is the distance from one stripe to the next, in the unit of a Style.
const hatchSpacing = 7

func filled(c color.NRGBA) canvas.Style {
	style := canvas.DefaultStyle
	style.Fill = canvas.Paint{Color: color.RGBAModel.Convert(c).(color.RGBA)}
	return style
}

// paint hands a file's renderer filled paths only, cut to a part of its page. The
// library's own stroker settles paths with boolean operations, which can panic on touching edges.
func (s Scene) paint(r canvas.Renderer, page geom.Rect, view geom.Affine, pen float64) {
	_, h := r.Size()
	fill := func(polygons []geom.Polygon, c color.NRGBA) {
		path := &canvas.Path{}
		for _, p := range polygons {
			addRing(path, clipToPage(p, page).Clockwise(), h)
		}
		if c.A > 0 && !path.Empty() {
			r.RenderPath(path, filled(c), canvas.Identity)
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

// addRing adds p to a path whose y axis points up.
func addRing(path *canvas.Path, p geom.Polygon, height float64) {
	if len(p) < 3 {
		return
	}
	path.MoveTo(p[0].X, height-p[0].Y)
	for _, v := range p[1:] {
		path.LineTo(v.X, height-v.Y)
	}
	path.Close()
}

func clipToPage(p geom.Polygon, page geom.Rect) geom.Polygon {
	if page.Contains(geom.Bounds(p)) {
		return p
	}
	if cut := (geom.Region{p}).Intersect(geom.Region{page.Polygon()}); len(cut) > 0 {
		return cut[0]
	}
	return nil
}
