package render

import (
	"image"
	"sync"

	"github.com/tdewolff/canvas"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"tangram-workbench/core/geom"
)

var (
	regularFont = lazyFont(goregular.TTF)
	boldFont    = lazyFont(gobold.TTF)
)

func lazyFont(file []byte) func() *sfnt.Font {
	return sync.OnceValue(func() *sfnt.Font {
		parsed, _ := sfnt.Parse(file) // the fonts come with the program
		return parsed
	})
}

func (t Text) font() *sfnt.Font {
	if t.Bold {
		return boldFont()
	}
	return regularFont()
}

// em is the size at which glyphs are read, large enough that rounding does not show.
const em = 1000

func (t Text) advance(r rune, buffer *sfnt.Buffer) (sfnt.GlyphIndex, float64) {
	glyph, _ := t.font().GlyphIndex(buffer, r) // a missing letter is drawn as a box
	advance, _ := t.font().GlyphAdvance(buffer, glyph, em<<6, 0)
	return glyph, float64(advance) / 64 * t.Size / em
}

// fitted returns what fits of the text, and where its baseline starts.
func (t Text) fitted() (string, geom.Point) {
	var buffer sfnt.Buffer
	text, width := t.Text, 0.0
	short, shortWidth := "", 0.0 // the longest start that leaves room for an ellipsis
	for i, r := range t.Text {
		if width+t.Size <= t.Width {
			short, shortWidth = t.Text[:i]+"…", width+t.Size
		}
		_, advance := t.advance(r, &buffer)
		width += advance
		if t.Width > 0 && width > t.Width {
			text, width = short, shortWidth
			break
		}
	}

	start := t.At.Add(geom.Pt(0, 0.35*t.Size))
	if t.Right {
		start.X -= width
	}
	return text, start
}

// draw paints the text on a page's image, which has scale pixels to each of the page's.
func (t Text) draw(img *image.RGBA, scale float64) {
	face, err := opentype.NewFace(t.font(), &opentype.FaceOptions{Size: t.Size * scale, DPI: 72})
	if err != nil { // only a size of 0 fails
		return
	}

	text, start := t.fitted()
	dot := pixelAt(start, scale)
	drawer := font.Drawer{Dst: img, Src: image.NewUniform(t.Colour), Face: face, Dot: fixed.P(dot.X, dot.Y)}
	drawer.DrawString(text)
}

// lettering returns text as outlines, so that it is never markup and needs no font to view.
// The library's own shaper finds no glyphs with the version of go-text that Fyne requires.
func (t Text) lettering(text string) *canvas.Path {
	var buffer sfnt.Buffer
	path := &canvas.Path{}
	pen := 0.0
	for _, r := range text {
		glyph, advance := t.advance(r, &buffer)
		segments, _ := t.font().LoadGlyph(&buffer, glyph, em<<6, nil)
		for _, s := range segments {
			x := func(i int) float64 { return pen + float64(s.Args[i].X)/64*t.Size/em }
			y := func(i int) float64 { return float64(-s.Args[i].Y) / 64 * t.Size / em }
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				path.MoveTo(x(0), y(0))
			case sfnt.SegmentOpLineTo:
				path.LineTo(x(0), y(0))
			default: // TrueType has only quadratic curves
				path.QuadTo(x(0), y(0), x(1), y(1))
			}
		}
		pen += advance
	}
	return path
}
