package render

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/tdewolff/canvas"
	"github.com/tdewolff/canvas/renderers/pdf"
	"github.com/tdewolff/font"
)

// WritePDF saves pages as one document, at 96 pixels to the inch. It holds the glyphs that its text uses.
func WritePDF(w io.Writer, pages []Page) error {
	if len(pages) == 0 {
		return errors.New("a PDF needs at least one page")
	}
	fonts, err := newPDFFonts(pages)
	if err != nil {
		return err
	}

	out := bufio.NewWriter(w)
	document := pdf.New(out, pages[0].Size.X*mmPerPixel, pages[0].Size.Y*mmPerPixel, nil)
	for i, p := range pages {
		if i > 0 {
			document.NewPage(p.Size.X*mmPerPixel, p.Size.Y*mmPerPixel)
		}
		p.compose().RenderViewTo(document, pixelsToMM)
		for _, t := range p.Texts {
			fonts.write(document, t.set(), p.Size.Y)
		}
	}

	if err := document.Close(); err != nil {
		return err
	}
	return out.Flush()
}

// pdfFonts are one document's: the program's own two, and one of all the glyphs that it has from the system's.
type pdfFonts struct {
	shaper   *canvas.Font
	own      map[*typeface]*pdfFont
	borrowed *pdfFont
	// ids numbers the borrowed glyphs.
	ids map[glyph]uint16
}

type pdfFont struct {
	canvas.Font
	letters usedLetters
}

// usedLetters stands in for a font's character map, where one glyph may serve several letters, so that text is copied
// out of the file as it went in.
type usedLetters map[uint16]rune

func (usedLetters) Get(rune) (uint16, bool) { return 0, false }

func (u usedLetters) ToUnicode(id uint16) (rune, bool) {
	letter, ok := u[id]
	return letter, ok
}

func newPDFFont(parsed *font.SFNT) *pdfFont {
	f := &pdfFont{Font: canvas.Font{SFNT: parsed}, letters: usedLetters{}}
	characterMap := *parsed.Cmap
	characterMap.Subtables = append(characterMap.Subtables[:0:0], f.letters)
	parsed.Cmap = &characterMap
	return f
}

func newPDFFonts(pages []Page) (*pdfFonts, error) {
	regular := regularAlphabet().own
	shaper, err := canvas.LoadFont(regular.file, 0, canvas.FontRegular)
	if err != nil {
		return nil, err
	}

	f := &pdfFonts{shaper: shaper, own: map[*typeface]*pdfFont{}, ids: map[glyph]uint16{}}
	for _, face := range []*typeface{regular, boldAlphabet().own} {
		parsed, err := font.ParseSFNT(face.file, 0)
		if err != nil {
			return nil, err
		}
		f.own[face] = newPDFFont(parsed)
	}
	return f, f.borrow(pages)
}

func (f *pdfFonts) borrow(pages []Page) error {
	box := glyph{face: regularAlphabet().own}
	glyphs := []glyph{box} // every font starts with it
	for _, p := range pages {
		for _, t := range p.Texts {
			for _, g := range t.set().glyphs {
				if f.isBorrowed(g) && f.ids[g] == 0 {
					f.ids[g] = uint16(len(glyphs))
					glyphs = append(glyphs, g)
				}
			}
		}
	}

	parsed, err := font.ParseEmbeddedSFNT(trueType(glyphs), 0)
	if err != nil {
		return err
	}
	parsed.Cmap, parsed.Post, parsed.OS2 = f.shaper.Cmap, f.shaper.Post, f.shaper.OS2 // the library needs some
	f.borrowed = newPDFFont(parsed)
	return nil
}

// isBorrowed reports whether a glyph goes into the document's font of borrowed glyphs. So does a missing letter's box,
// which the library would leave blank.
func (f *pdfFonts) isBorrowed(g glyph) bool { return f.own[g.face] == nil || g.id == 0 }

func (f *pdfFonts) find(g glyph) (*pdfFont, uint16) {
	if f.isBorrowed(g) {
		return f.borrowed, f.ids[g]
	}
	return f.own[g.face], uint16(g.id)
}

// write adds a run for each stretch of glyphs from one font.
func (f *pdfFonts) write(document *pdf.PDF, s setText, pageHeight float64) {
	x := s.start.X
	for rest := s.glyphs; len(rest) > 0; {
		length := slices.IndexFunc(rest, func(g glyph) bool { return f.isBorrowed(g) != f.isBorrowed(rest[0]) })
		if length < 0 {
			length = len(rest)
		}

		place := canvas.Identity.Translate(x*mmPerPixel, (pageHeight-s.start.Y)*mmPerPixel)
		document.RenderText(f.run(s.Text, rest[:length]), place)
		for _, g := range rest[:length] {
			x += g.advance * s.Size
		}
		rest = rest[length:]
	}
}

// run has the library lay out as many placeholders, and puts the glyphs in their stead. Its own shaper finds no
// glyphs with the version of go-text that Fyne requires.
func (f *pdfFonts) run(t Text, glyphs []glyph) *canvas.Text {
	const pointsPerPixel = 72.0 / 96
	face := f.shaper.Face(t.Size*pointsPerPixel, t.Colour)
	line := canvas.NewTextLine(face, strings.Repeat("x", len(glyphs)), canvas.Left)

	line.WalkSpans(func(_, _ float64, span canvas.TextSpan) {
		for i, g := range glyphs {
			in, id := f.find(g)
			in.letters[id] = g.letter
			span.Face.Font = &in.Font
			span.Glyphs[i].ID = id
			span.Glyphs[i].XAdvance = int32(in.GlyphAdvance(id))
		}
	})
	return line
}
