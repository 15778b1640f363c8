package compare

import (
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

type textStyle struct {
	// size is a share of the page's em.
	size                    float64
	bold, faint, alignRight bool
}

// smallestText is the least size of any style.
const smallestText = 0.8

var (
	captionText = textStyle{size: 1.5, bold: true}
	scoreText   = textStyle{size: 1.7, bold: true}
	nameText    = textStyle{size: 1.1, bold: true}
	boldText    = textStyle{size: 1, bold: true}
	bodyText    = textStyle{size: 1}
	smallText   = textStyle{size: smallestText}
	faintText   = textStyle{size: smallestText, faint: true}
)

// paragraph is text that wraps. An empty one takes no room.
type paragraph struct {
	style textStyle
	text  string
	// key, if it is set, is a sample of a style that stands before the text.
	key *render.Style
}

func (s textStyle) of(text string) paragraph { return paragraph{style: s, text: text} }

// overhang is how many pixels a line may stand out below its box, which has been rounded.
const overhang = 1

func (p *Page) lineHeight(s textStyle) float64 { return 1.25 * p.em(s.size) }

func (p *Page) textIn(s textStyle, text string) render.Text {
	t := render.Text{Text: text, Size: p.em(s.size), Colour: p.view.Palette.Text, Bold: s.bold, Right: s.alignRight}
	if s.faint {
		t.Colour = p.view.Palette.Faint
	}
	return t
}

// keySize is a small square for a plain colour, and wider where it must show a dash or a hatch.
func (p *Page) keySize(par paragraph) geom.Point {
	height := p.em(0.8*par.style.size) + 2
	switch {
	case par.key == nil:
		return geom.Point{}
	case par.key.Width == 0:
		return geom.Pt(height, height)
	}
	return geom.Pt(2*height, height)
}

func (p *Page) indentOf(par paragraph) float64 {
	if par.key == nil {
		return 0
	}
	return p.keySize(par).X + p.em(0.25)
}

func (p *Page) linesOf(par paragraph, width float64) []string {
	return p.textIn(par.style, par.text).Wrap(width - p.indentOf(par))
}

func (p *Page) heightOf(width float64, paragraphs ...paragraph) float64 {
	var height float64
	for _, par := range paragraphs {
		height += p.lineHeight(par.style) * float64(len(p.linesOf(par, width)))
	}
	return height
}

// write puts paragraphs at the top of a box, and returns what is left below them.
func (p *Page) write(box geom.Rect, paragraphs ...paragraph) geom.Rect {
	for _, par := range paragraphs {
		indented := box
		indented.Min.X += p.indentOf(par)
		if par.key != nil {
			size := p.keySize(par)
			place := rect(box.Min.X, box.Min.Y+(p.lineHeight(par.style)-size.Y)/2, size.X, size.Y)
			p.Insets = append(p.Insets, render.Swatch(place, *par.key))
		}

		for _, line := range p.linesOf(par, box.Size().X) {
			indented = p.writeLine(indented, par.style, line)
		}
		box.Min.Y = indented.Min.Y
	}
	return box
}

// writeAtFoot puts paragraphs at the bottom of a box, and returns what is left above them.
func (p *Page) writeAtFoot(box geom.Rect, paragraphs ...paragraph) geom.Rect {
	foot := box
	foot.Min.Y = box.Max.Y - p.heightOf(box.Size().X, paragraphs...)
	p.write(foot, paragraphs...)

	box.Max.Y = foot.Min.Y
	return box
}

// writeLine returns what is left of the box. A line that has no room is left out, and the page is then too crowded.
func (p *Page) writeLine(box geom.Rect, s textStyle, text string) geom.Rect {
	below := box
	below.Min.Y += p.lineHeight(s)
	if below.Min.Y > box.Max.Y+overhang {
		p.overflows = true
		return below
	}

	line := p.textIn(s, text)
	line.At = box.Min.Add(geom.Pt(0, p.lineHeight(s)/2))
	if s.alignRight {
		line.At.X = box.Max.X
	}
	p.Texts = append(p.Texts, line)
	return below
}
