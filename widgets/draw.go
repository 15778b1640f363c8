package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// palette returns the colours for the theme that is in use.
func palette() render.Palette {
	red, _, _, _ := theme.Color(theme.ColorNameBackground).RGBA()
	if red < 0x8000 {
		return render.Dark()
	}
	return render.Light()
}

func layer(polygons geom.Region, style render.Style) render.Layer {
	return render.Layer{Polygons: polygons, Style: style}
}

func themed(name fyne.ThemeColorName) color.NRGBA {
	return color.NRGBAModel.Convert(theme.Color(name)).(color.NRGBA)
}

func centredIn(p geom.Polygon, r geom.Rect) geom.Polygon {
	return p.Transform(geom.Translation(r.Centre().Sub(geom.Bounds(p).Centre())))
}

func squareAround(centre geom.Point, halfSide float64) geom.Polygon {
	return geom.Rect{Min: centre, Max: centre}.Grow(halfSide).Polygon()
}

// paperLayer fills a widget of this size.
func paperLayer(colours render.Palette, size geom.Point) render.Layer {
	return layer(geom.Region{geom.Rect{Max: size}.Polygon()}, render.Style{Fill: colours.Paper})
}

func place(o fyne.CanvasObject, x, y, width, height float32) {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(width, height))
}
