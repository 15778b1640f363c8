package render

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"github.com/tdewolff/canvas/renderers/svg"
	"golang.org/x/image/font/sfnt"
)

func (p Page) writeSVG(w io.Writer) error {
	out := bufio.NewWriter(w) // it keeps the first error
	r := svg.New(out, p.Size.X*mmPerPixel, p.Size.Y*mmPerPixel, nil)
	p.compose().RenderViewTo(r, pixelsToMM)

	fmt.Fprintf(out, `<g transform="scale(%.7f)" style="font-kerning:none;font-variant-ligatures:none">`, mmPerPixel)
	for _, t := range p.Texts {
		if s := t.set(); len(s.glyphs) > 0 {
			s.writeSVG(out)
		}
	}
	fmt.Fprint(out, "</g>")

	if err := r.Close(); err != nil {
		return err
	}
	return out.Flush()
}

// writeSVG gives the text its measured length, which a viewer keeps whatever font it has.
func (s setText) writeSVG(out *bufio.Writer) {
	var letters strings.Builder
	for _, g := range s.glyphs {
		letters.WriteRune(g.letter)
	}

	fmt.Fprintf(out, `<text x="%.2f" y="%.2f" font-size="%.2f" font-family="%s" fill="#%02x%02x%02x"`,
		s.start.X, s.start.Y, s.Size, html.EscapeString(s.families()), s.Colour.R, s.Colour.G, s.Colour.B)
	if s.Colour.A < 255 {
		fmt.Fprintf(out, ` fill-opacity="%.3f"`, float64(s.Colour.A)/255)
	}
	if s.Bold {
		fmt.Fprint(out, ` font-weight="bold"`)
	}
	fmt.Fprintf(out, ` textLength="%.2f" lengthAdjust="spacingAndGlyphs" xml:space="preserve">%s</text>`,
		s.width, html.EscapeString(letters.String()))
}

// families names the program's font, those with the same widths, and those that the text's other letters came from.
func (s setText) families() string {
	names := []string{"Liberation Sans", "Arial", "Helvetica"}
	for _, g := range s.glyphs {
		if g.face == s.alphabet().own {
			continue
		}
		family, err := g.face.Name(nil, sfnt.NameIDFamily)
		quoted := `"` + family + `"`
		if err == nil && !slices.Contains(names, quoted) {
			names = append(names, quoted)
		}
	}
	return strings.Join(append(names, "sans-serif"), ",")
}
