package render

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"strings"

	"github.com/tdewolff/canvas"
	"golang.org/x/image/draw"

	"tangram-workbench/core/geom"
)

// Page is drawings and text laid out in pixels. The window shows the same page that a file gets.
type Page struct {
	Size   geom.Point
	Ground color.NRGBA
	Insets []Inset
	Texts  []Text
}

// Inset is a scene or a picture in a box, which clips it.
type Inset struct {
	Box geom.Rect
	// View maps the scene to pixels from the box's top left corner, and Pen scales its lines; zero means 1.
	View  geom.Affine
	Pen   float64
	Scene Scene
	// Picture, in place of a scene, fills the box.
	Picture image.Image
}

// Text is one line. It is never markup.
type Text struct {
	// At is the middle of its left end, or of its right end if Right is set.
	At          geom.Point
	Text        string
	Size        float64
	Colour      color.NRGBA
	Bold, Right bool
	// Width, if it is set, is where the text is cut short.
	Width float64
	// Stimulus marks a label in an image for respondents. Page.Image draws it whole and bold, rightwards from At, in
	// a font that no release changes.
	Stimulus bool
}

const mmPerPixel = 25.4 / 96

var pixelsToMM = canvas.Identity.Scale(mmPerPixel, mmPerPixel)

// Formats returns the extensions that Write takes.
func Formats() []string { return []string{".png", ".svg", ".pdf"} }

// Write saves the page in the format of the extension.
// A PNG has scale pixels to each of the page's; SVG and PDF have 96 to the inch.
func (p Page) Write(w io.Writer, extension string, scale float64) error {
	switch strings.ToLower(extension) {
	case ".png":
		return png.Encode(w, p.Image(scale))
	case ".svg":
		return p.writeSVG(w)
	case ".pdf":
		return WritePDF(w, []Page{p})
	}
	return fmt.Errorf("cannot draw to a %q file: use .png, .svg or .pdf", extension)
}

// Image draws the page, with scale pixels to each of its own.
func (p Page) Image(scale float64) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: pixelAt(p.Size, scale)})
	draw.Draw(img, img.Rect, image.NewUniform(p.Ground), image.Point{}, draw.Src)

	for _, in := range p.Insets {
		box := image.Rectangle{Min: pixelAt(in.Box.Min, scale), Max: pixelAt(in.Box.Max, scale)}.Intersect(img.Rect)
		if !box.Empty() {
			in.Draw(partOf(img, box))
		}
	}
	for _, t := range p.Texts {
		t.draw(img, scale)
	}
	return img
}

func pixelAt(v geom.Point, scale float64) image.Point {
	return image.Pt(int(math.Round(v.X*scale)), int(math.Round(v.Y*scale)))
}

// partOf is SubImage with bounds that start at the origin, as Scene.Draw needs.
func partOf(img *image.RGBA, box image.Rectangle) *image.RGBA {
	return &image.RGBA{
		Pix:    img.Pix[img.PixOffset(box.Min.X, box.Min.Y):],
		Stride: img.Stride,
		Rect:   image.Rectangle{Max: box.Size()},
	}
}

// Draw paints the inset over an image that stands for its box, at any scale.
func (in Inset) Draw(img *image.RGBA) {
	if in.Picture != nil {
		draw.CatmullRom.Scale(img, img.Rect, in.Picture, in.Picture.Bounds(), draw.Over, nil)
		return
	}
	if img.Rect.Empty() {
		return
	}

	scale := float64(img.Rect.Dx()) / in.Box.Size().X
	in.Scene.Draw(img, in.View.Then(geom.Scaling(scale)), scale*cmp.Or(in.Pen, 1))
}

// compose returns all of the page but its text, with the y axis pointing up.
func (p Page) compose() *canvas.Canvas {
	c := canvas.New(p.Size.X, p.Size.Y)
	whole := geom.Rect{Max: p.Size}
	ground := Layer{Polygons: []geom.Polygon{whole.Polygon()}, Style: Style{Fill: p.Ground}}
	Scene{ground}.paint(c, whole, geom.Scaling(1), 1)

	for _, in := range p.Insets {
		if in.Picture == nil {
			in.Scene.paint(c, in.Box, in.View.Then(geom.Translation(in.Box.Min)), cmp.Or(in.Pen, 1))
			continue
		}
		k := in.Box.Size().X / float64(in.Picture.Bounds().Dx())
		c.RenderImage(in.Picture, canvas.Identity.Translate(in.Box.Min.X, p.Size.Y-in.Box.Max.Y).Scale(k, k))
	}
	return c
}
