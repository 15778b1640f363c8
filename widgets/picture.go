package widgets

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// Picture is a small drawing in the theme's colours, such as a thumbnail or a legend's swatch.
type Picture struct {
	widget.BaseWidget
	minSize fyne.Size
	// scene draws in logical units, on a widget of the given size.
	scene func(colours render.Palette, size geom.Point) render.Scene
}

// NewPicture returns a blank picture of at least this size.
func NewPicture(minSize fyne.Size) *Picture {
	p := &Picture{minSize: minSize}
	p.ExtendBaseWidget(p)
	return p
}

// CreateRenderer implements fyne.Widget.
func (p *Picture) CreateRenderer() fyne.WidgetRenderer {
	raster := canvas.NewRaster(func(w, h int) image.Image {
		img := image.NewRGBA(image.Rect(0, 0, w, h))
		if size := extent(p.Size()); p.scene != nil && size.X > 0 {
			pixelsPerUnit := float64(w) / size.X
			p.scene(palette(), size).Draw(img, geom.Scaling(pixelsPerUnit), pixelsPerUnit)
		}
		return img
	})
	raster.SetMinSize(p.minSize)
	return widget.NewSimpleRenderer(raster)
}

// ShowCanvas draws a scene of the canvas, as large as fits.
func (p *Picture) ShowCanvas(scene func(render.Palette) render.Scene) {
	p.scene = func(colours render.Palette, size geom.Point) render.Scene {
		fitted := geom.Translation(tangram.Canvas().Centre().Mul(-1)).
			Then(geom.Scaling((min(size.X, size.Y) - 1) / tangram.Side)).
			Then(geom.Translation(size.Mul(0.5)))

		layers := scene(colours)
		for i := range layers {
			layers[i].Polygons = geom.Region(layers[i].Polygons).Transform(fitted)
		}
		return layers
	}
	p.Refresh()
}

// ShowStyle draws a sample of a style, for a legend.
func (p *Picture) ShowStyle(style func(render.Palette) render.Style) {
	p.scene = func(colours render.Palette, size geom.Point) render.Scene {
		box := geom.Rect{Min: geom.Pt(2, size.Y/2-6), Max: geom.Pt(size.X-2, size.Y/2+6)}
		return render.Scene{layer(geom.Region{box.Polygon()}, style(colours).InLegend())}
	}
	p.Refresh()
}

// ShowCurve plots values that each hold until the next, with a cursor. Both axes run from 0 to 1.
func (p *Picture) ShowCurve(values []geom.Point, cursor float64) {
	const inset = 12
	p.scene = func(colours render.Palette, size geom.Point) render.Scene {
		at := func(x, y float64) geom.Point { return geom.Pt(inset+(size.X-2*inset)*x, size.Y-3-(size.Y-6)*y) }

		var line geom.Region
		for i, v := range values {
			next := geom.Pt(1, v.Y)
			if i+1 < len(values) {
				next = values[i+1]
			}
			corner := at(next.X, v.Y)
			line = append(line, geom.Polygon{at(v.X, v.Y), corner}, geom.Polygon{corner, at(next.X, next.Y)})
		}

		cursorLine := geom.Polygon{at(cursor, 0), at(cursor, 1)}
		return render.Scene{
			paperLayer(colours, size),
			layer(line, render.Style{Stroke: themed(theme.ColorNameForeground), Width: 1.5}),
			layer(geom.Region{cursorLine}, render.Style{Stroke: themed(theme.ColorNamePrimary), Width: 2}),
		}
	}
	p.Refresh()
}

func (p *Picture) showKind(kind tangram.Kind) {
	p.scene = func(colours render.Palette, size geom.Point) render.Scene {
		side := size.X / 1.8 / math.Pow(kind.Area(), 0.3) // small pieces are enlarged, to be legible
		shape := tangram.Piece{Kind: kind, Size: side}.Polygon()
		return render.Scene{layer(geom.Region{centredIn(shape, geom.Rect{Max: size})}, colours.Piece(kind))}
	}
	p.Refresh()
}
