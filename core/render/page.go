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
	"github.com/tdewolff/canvas/renderers/pdf"
	"github.com/tdewolff/canvas/renderers/svg"
	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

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
}

// Formats returns the extensions that Write takes.
func Formats() []string { return []string{".png", ".svg", ".pdf"} }

// Write saves the page in the format of the extension. A PNG has scale pixels to each of the page's; SVG and PDF have 96 to the inch.
func (p Page) Write(w io.Writer, extension string, scale float64) error {
	const mmPerPixel = 25.4 / 96
	toMM := canvas.Identity.Scale(mmPerPixel, mmPerPixel)
	switch strings.ToLower(extension) {
	case ".png":
		return png.Encode(w, p.Image(scale))
	case ".svg":
		r := svg.New(w, p.Size.X*mmPerPixel, p.Size.Y*mmPerPixel, nil)
		p.compose().RenderViewTo(r, toMM)
		return r.Close()
	case ".pdf":
		r := pdf.New(w, p.Size.X*mmPerPixel, p.Size.Y*mmPerPixel, nil)
		p.compose().RenderViewTo(r, toMM)
		return r.Close()
	}
	return fmt.Errorf("cannot draw to a %q file: use .png, .svg or .pdf", extension)
}

// Image draws the page, with scale pixels to each of its own.
func (p Page) Image(scale float64) *image.RGBA {
	pixel := func(v geom.Point) image.Point {
		return image.Pt(int(math.Round(v.X*scale)), int(math.Round(v.Y*scale)))
	}
	img := image.NewRGBA(image.Rectangle{Max: pixel(p.Size)})
	draw.Draw(img, img.Rect, image.NewUniform(p.Ground), image.Point{}, draw.Src)
	for _, in := range p.Insets {
		if box := (image.Rectangle{pixel(in.Box.Min), pixel(in.Box.Max)}).Intersect(img.Rect); !box.Empty() {
			in.Draw(&image.RGBA{Pix: img.Pix[img.PixOffset(box.Min.X, box.Min.Y):], Stride: img.Stride, Rect: image.Rectangle{Max: box.Size()}})
		}
	}
	for _, t := range p.Texts {
		face, err := opentype.NewFace(t.font(), &opentype.FaceOptions{Size: t.Size * scale, DPI: 72})
		if text, start := t.fitted(); err == nil { // only a size of 0 fails
			(&font.Drawer{Dst: img, Src: image.NewUniform(t.Colour), Face: face, Dot: fixed.P(pixel(start).X, pixel(start).Y)}).DrawString(text)
		}
	}
	return img
}

// Draw paints the inset over an image that stands for its box, at any scale.
func (in Inset) Draw(img *image.RGBA) {
	if in.Picture != nil {
		draw.CatmullRom.Scale(img, img.Rect, in.Picture, in.Picture.Bounds(), draw.Over, nil)
	} else if scale := float64(img.Rect.Dx()) / in.Box.Size().X; !img.Rect.Empty() {
		in.Scene.Draw(img, in.View.Then(geom.Scaling(scale)), scale*cmp.Or(in.Pen, 1))
	}
}

func (p Page) compose() *canvas.Canvas {
	c := canvas.New(p.Size.X, p.Size.Y)
	whole := geom.Rect{Max: p.Size}
	Scene{{[]geom.Polygon{whole.Polygon()}, Style{Fill: p.Ground}}}.paint(c, whole, geom.Scaling(1), 1)
	for _, in := range p.Insets {
		if in.Picture == nil {
			in.Scene.paint(c, in.Box, in.View.Then(geom.Translation(in.Box.Min)), cmp.Or(in.Pen, 1))
			continue
		}
		k := in.Box.Size().X / float64(in.Picture.Bounds().Dx())
		c.RenderImage(in.Picture, canvas.Identity.Translate(in.Box.Min.X, p.Size.Y-in.Box.Max.Y).Scale(k, k))
	}
	for _, t := range p.Texts {
		text, start := t.fitted()
		if path := t.lettering(text); !path.Empty() {
			c.RenderPath(path, filled(t.Colour), canvas.Identity.Translate(start.X, p.Size.Y-start.Y))
		}
	}
	return c
}
