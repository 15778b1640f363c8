package annotate

import (
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/image/draw"

	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

const (
	// thumbnailPixels is the longest side at which a cell keeps its source picture.
	thumbnailPixels = 300
	// againstStyle is a ghost style whose colour no piece or shading has.
	againstStyle = 5
)

// drawing is a fit over its source.
type drawing struct {
	fit.Figure
	// original has no Image where the source's shapes stand for it.
	original figures.Original
	// against is other pieces to compare with, as a dashed outline.
	against []tangram.Piece
}

// readDrawing is slow for a figure that came from a picture. If that cannot be read, the traced source stands in.
func readDrawing(db *store.Store, figure fit.Figure) *drawing {
	d := &drawing{Figure: figure}
	if !figure.Source.Traced && !figure.Source.ByHand {
		return d
	}

	if original, err := figures.DrawOriginal(db, figure); err == nil {
		d.original = original
	}
	return d
}

// readThumbnail returns nil for a figure that cannot be read. Opening it reports why.
func readThumbnail(db *store.Store, e store.Entry) *drawing {
	r, err := db.Current(e.Set, e.Name)
	if err != nil {
		return nil
	}

	d := readDrawing(db, r.Figure)
	if d.original.Image != nil {
		d.original.Image = shrunk(d.original.Image, thumbnailPixels)
	}
	return d
}

func shrunk(picture image.Image, longestSide float64) image.Image {
	width, height := float64(picture.Bounds().Dx()), float64(picture.Bounds().Dy())
	factor := longestSide / max(width, height)
	if factor >= 1 {
		return picture
	}

	small := image.NewRGBA(image.Rect(0, 0, int(math.Ceil(width*factor)), int(math.Ceil(height*factor))))
	draw.BiLinear.Scale(small, small.Bounds(), picture, picture.Bounds(), draw.Src, nil)
	return small
}

// paint fills an image with the canvas and whatever pieces lie off it. The pen scales the lines.
func (d *drawing) paint(img *image.RGBA, colours render.Palette, pen float64) {
	size := geom.Pt(float64(img.Rect.Dx()), float64(img.Rect.Dy()))
	box := geom.Bounds(append(tangram.Region(d.Pieces), tangram.Canvas().Polygon())...)
	view := geom.Translation(box.Centre().Mul(-1)).
		Then(geom.Scaling(min((size.X-1)/box.Size().X, (size.Y-1)/box.Size().Y))).
		Then(geom.Translation(size.Mul(0.5)))

	if d.original.Image != nil {
		colours.Target(nil).Draw(img, view, pen)
		d.paintOriginal(img.SubImage(inPixels(box, view).Inset(1)).(*image.RGBA), view)
	} else {
		colours.Target(d.Source.Region()).Draw(img, view, pen)
	}
	d.overSource(colours).Draw(img, view, pen)
}

// paintOriginal fades the picture, since pieces over a black silhouette would lose their colours.
func (d *drawing) paintOriginal(img *image.RGBA, view geom.Affine) {
	picture := d.original.Image
	faded := &draw.Options{SrcMask: image.NewUniform(color.Alpha{A: 150})}
	draw.ApproxBiLinear.Scale(img, inPixels(d.original.Bounds, view), picture, picture.Bounds(), draw.Over, faded)
}

func inPixels(box geom.Rect, view geom.Affine) image.Rectangle {
	pixel := func(p geom.Point) image.Point {
		p = view.Apply(p)
		return image.Pt(int(math.Round(p.X)), int(math.Round(p.Y)))
	}
	return image.Rectangle{Min: pixel(box.Min), Max: pixel(box.Max)}
}

// overSource draws the pieces, and solid red where they and the source differ. Most real misfits are slivers, which
// the board's stripes would not show at this size.
func (d *drawing) overSource(colours render.Palette) render.Scene {
	pieces := colours.PieceLayers(d.Pieces)
	if d.original.Image != nil {
		for i := range pieces {
			pieces[i].Style.Fill.A = 150 // the picture shows through
		}
	}

	covered := tangram.Region(d.Pieces)
	faults := render.Scene{{Polygons: covered.Overlaps(), Style: colours.Overlapping()}}
	if source := d.Source.Region(); len(source) > 0 {
		red := colours.Outside().Stroke
		apart := visibleParts(slices.Concat(source.Minus(covered), covered.Minus(source)))
		faults = append(faults, render.Layer{Polygons: apart, Style: render.Style{Fill: red, Stroke: red, Width: 1.5}})
	}
	return slices.Concat(pieces, faults, colours.GhostLayers(d.against, colours.Ghost(againstStyle, false)))
}

// visibleParts leaves out the hairlines that any drawing has between its pieces.
func visibleParts(region geom.Region) geom.Region {
	const leastThickness = 0.015 // on the canvas

	return slices.DeleteFunc(region, func(part geom.Polygon) bool {
		perimeter := 0.0
		for i := range part {
			edge := part.Edge(i)
			perimeter += edge.A.Dist(edge.B)
		}
		return 2*math.Abs(part.Area()) < leastThickness*perimeter
	})
}

// fitPicture shows a drawing. It keeps its pixels, since Fyne asks for them again whenever a grid is refreshed.
type fitPicture struct {
	widget.BaseWidget
	raster  *canvas.Raster
	drawing *drawing

	painted *image.RGBA
	colours render.Palette // of painted
}

func newFitPicture(minSize fyne.Size) *fitPicture {
	p := &fitPicture{}
	p.raster = canvas.NewRaster(p.pixels)
	p.raster.SetMinSize(minSize)
	p.ExtendBaseWidget(p)
	return p
}

// CreateRenderer implements fyne.Widget.
func (p *fitPicture) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(p.raster) }

// show takes nil for a blank canvas.
func (p *fitPicture) show(d *drawing) {
	p.drawing = d
	p.painted = nil
	p.raster.Refresh()
}

func (p *fitPicture) pixels(width, height int) image.Image {
	bounds := image.Rect(0, 0, width, height)
	colours := themePalette()
	if p.painted != nil && p.painted.Rect == bounds && p.colours == colours {
		return p.painted
	}

	p.painted = image.NewRGBA(bounds)
	p.colours = colours
	if p.drawing != nil && p.Size().Width > 0 {
		const fullWeightAt = 260 // lines are thinner on a smaller picture
		pixelsPerUnit := float64(width) / float64(p.Size().Width)
		p.drawing.paint(p.painted, colours, pixelsPerUnit*min(1, max(0.6, float64(p.Size().Height)/fullWeightAt)))
	}
	return p.painted
}

func themePalette() render.Palette {
	if red, _, _, _ := theme.Color(theme.ColorNameBackground).RGBA(); red < 0x8000 {
		return render.Dark()
	}
	return render.Light()
}
