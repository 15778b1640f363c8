package render

import (
	"image"
	"math"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/vector"

	"tangram-workbench/core/geom"
)

// baselineDrop is how far a text's baseline lies below its middle, for a size of 1.
const baselineDrop = 0.35

// printable replaces what would break a line, or an XML file.
func printable(letter rune) rune {
	switch {
	case unicode.In(letter, unicode.Cc, unicode.Zl, unicode.Zp):
		return ' '
	case unicode.Is(unicode.Noncharacter_Code_Point, letter):
		return unicode.ReplacementChar
	}
	return letter
}

func isInvisible(letter rune) bool { return unicode.In(letter, unicode.Cf, unicode.Variation_Selector) }

func (t Text) alphabet() *alphabet {
	if t.Bold {
		return boldAlphabet()
	}
	return regularAlphabet()
}

// setText is a text as every format draws it: glyphs from left to right, without kerning.
type setText struct {
	Text
	glyphs []glyph
	// start is the left end of the baseline.
	start geom.Point
	width float64
}

// set returns what fits of the text.
func (t Text) set() setText {
	letters := t.alphabet()
	s := setText{Text: t}
	room := math.Inf(1)
	ellipsis := letters.glyph('…')
	isCut := t.Width > 0 && t.Measure() > t.Width
	if isCut {
		room = t.Width - ellipsis.advance*t.Size
	}

	for _, letter := range t.Text {
		g := letters.glyph(letter)
		if s.width+g.advance*t.Size > room {
			break
		}
		s.add(g)
	}
	if isCut && room >= 0 {
		s.add(ellipsis)
	}

	s.start = t.At.Add(geom.Pt(0, baselineDrop*t.Size))
	if t.Right {
		s.start.X -= s.width
	}
	return s
}

func (s *setText) add(g glyph) {
	if g.face == nil { // it is invisible
		return
	}
	s.glyphs = append(s.glyphs, g)
	s.width += g.advance * s.Size
}

// draw paints the text on a page's image, which has scale pixels to each of the page's.
func (t Text) draw(img *image.RGBA, scale float64) {
	if t.Stimulus {
		t.drawStimulus(img, scale)
		return
	}

	s := t.set()
	size := t.Size * scale
	pen := geom.Pt(s.start.X*scale, math.Round(s.start.Y*scale)) // a baseline between pixels would blur
	topLeft := pen.Sub(geom.Pt(size, 1.5*size))
	bottomRight := pen.Add(geom.Pt(s.width*scale+size, size))
	box := image.Rectangle{Min: pixelAt(topLeft, 1), Max: pixelAt(bottomRight, 1)}.Intersect(img.Rect)
	if box.Empty() || size <= 0 {
		return
	}

	var buffer sfnt.Buffer
	outlines := vector.NewRasterizer(box.Dx(), box.Dy())
	pen = pen.Sub(geom.Pt(float64(box.Min.X), float64(box.Min.Y)))
	for _, g := range s.glyphs {
		segments, _ := g.face.LoadGlyph(&buffer, g.id, em<<6, nil) // it was loaded when it was found
		trace(outlines, segments, pen, size)
		pen.X += g.advance * size
	}
	outlines.Draw(img, box, image.NewUniform(t.Colour), image.Point{})
}

// trace adds a glyph's outline, at a size in pixels.
func trace(to *vector.Rasterizer, segments sfnt.Segments, origin geom.Point, size float64) {
	for _, s := range segments {
		x := func(i int) float32 { return float32(origin.X + float64(s.Args[i].X)/64*size/em) }
		y := func(i int) float32 { return float32(origin.Y + float64(s.Args[i].Y)/64*size/em) }
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			to.ClosePath()
			to.MoveTo(x(0), y(0))
		case sfnt.SegmentOpLineTo:
			to.LineTo(x(0), y(0))
		case sfnt.SegmentOpQuadTo:
			to.QuadTo(x(0), y(0), x(1), y(1))
		case sfnt.SegmentOpCubeTo:
			to.CubeTo(x(0), y(0), x(1), y(1), x(2), y(2))
		}
	}
	to.ClosePath()
}
