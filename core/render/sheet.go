package render

import (
	"fmt"
	"image/png"
	"io"
	"strings"

	"github.com/tdewolff/canvas"
	"github.com/tdewolff/canvas/renderers/pdf"
	"github.com/tdewolff/canvas/renderers/rasterizer"
	"github.com/tdewolff/canvas/renderers/svg"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Key is a line of a legend.
type Key struct {
	Label string
	Style Style
}

// Sheet is a scene of the canvas, with a legend below it, to be saved as a file.
type Sheet struct {
	Scene  Scene
	Legend []Key
}

// Write saves the sheet in the format of the extension: ".png", ".svg" or ".pdf".
// The canvas is 512 pixels wide, at 96 to the inch in SVG and PDF.
func (s Sheet) Write(w io.Writer, extension string) error {
	const mmPerPixel = 25.4 / 96
	c, err := s.compose()
	if err != nil {
		return err
	}
	toMM := canvas.Identity.Scale(mmPerPixel, mmPerPixel)
	switch strings.ToLower(extension) {
	case ".png":
		return png.Encode(w, rasterizer.Draw(c, canvas.DPMM(1), canvas.LinearColorSpace{}))
	case ".svg":
		r := svg.New(w, c.W*mmPerPixel, c.H*mmPerPixel, nil)
		c.RenderViewTo(r, toMM)
		return r.Close()
	case ".pdf":
		r := pdf.New(w, c.W*mmPerPixel, c.H*mmPerPixel, nil)
		c.RenderViewTo(r, toMM)
		return r.Close()
	}
	return fmt.Errorf("cannot draw to a %q file: use .png, .svg or .pdf", extension)
}

func (s Sheet) compose() (*canvas.Canvas, error) {
	const side, row = float64(tangram.ImageSide), 26.0
	height := side + row*float64(len(s.Legend))
	c := canvas.New(side, height)
	s.Scene.paint(c, geom.Scaling(side/tangram.Side), 1)
	if len(s.Legend) == 0 {
		return c, nil
	}
	font, err := sfnt.Parse(goregular.TTF)
	if err != nil {
		return nil, fmt.Errorf("loading the legend's font: %w", err)
	}
	box := func(x0, y0, x1, y1 float64) []geom.Polygon {
		return []geom.Polygon{geom.Rect{Min: geom.Pt(x0, y0), Max: geom.Pt(x1, y1)}.Polygon()}
	}
	Scene{{box(0, side, side, height), Style{Fill: Light().Paper}}}.paint(c, geom.Scaling(1), 1)
	for i, key := range s.Legend {
		top := side + row*float64(i)
		Scene{{box(10, top+6, 56, top+row-6), key.Style}}.paint(c, geom.Scaling(1), 1)
		c.RenderPath(lettering(font, key.Label), canvas.DefaultStyle, canvas.Identity.Translate(66, height-top-18))
	}
	return c, nil
}

// lettering returns text as outlines, 14 pixels high, so that a label is never
// markup and needs no font to view. The library's own shaper finds no glyphs
// with the version of go-text that Fyne requires.
func lettering(font *sfnt.Font, text string) *canvas.Path {
	const height = 14 << 6
	path := &canvas.Path{}
	var pen fixed.Int26_6
	for _, r := range text {
		glyph, _ := font.GlyphIndex(nil, r) // a missing letter is drawn as a box
		segments, _ := font.LoadGlyph(nil, glyph, height, nil)
		for _, s := range segments {
			x := func(i int) float64 { return float64(pen+s.Args[i].X) / 64 }
			y := func(i int) float64 { return float64(-s.Args[i].Y) / 64 }
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				path.MoveTo(x(0), y(0))
			case sfnt.SegmentOpLineTo:
				path.LineTo(x(0), y(0))
			default: // TrueType has only quadratic curves
				path.QuadTo(x(0), y(0), x(1), y(1))
			}
		}
		advance, _ := font.GlyphAdvance(nil, glyph, height, 0)
		pen += advance
	}
	return path
}
