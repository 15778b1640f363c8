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
	const side, row, pointsPerPixel = float64(tangram.ImageSide), 26.0, 72 / 25.4
	height := side + row*float64(len(s.Legend))
	c := canvas.New(side, height)
	s.Scene.paint(c, geom.Scaling(side/tangram.Side), 1)
	if len(s.Legend) == 0 {
		return c, nil
	}
	font, err := canvas.LoadFont(goregular.TTF, 0, canvas.FontRegular)
	if err != nil {
		return nil, fmt.Errorf("loading the legend's font: %w", err)
	}
	face := font.Face(14*pointsPerPixel, Light().Ink)
	box := func(x0, y0, x1, y1 float64) []geom.Polygon {
		return []geom.Polygon{geom.Rect{Min: geom.Pt(x0, y0), Max: geom.Pt(x1, y1)}.Polygon()}
	}
	Scene{{box(0, side, side, height), Style{Fill: Light().Paper}}}.paint(c, geom.Scaling(1), 1)
	for i, key := range s.Legend {
		top := side + row*float64(i)
		Scene{{box(10, top+6, 56, top+row-6), key.Style}}.paint(c, geom.Scaling(1), 1)
		// Lettering is drawn as outlines, so a label is never markup and needs no font to view.
		canvas.NewTextLine(face, key.Label, canvas.Left).RenderAsPath(c, canvas.Identity.Translate(66, height-top-18), 0)
	}
	return c, nil
}
