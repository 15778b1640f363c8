package compare

import (
	"strings"
	"unicode/utf8"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

type textStyle struct {
	// size is a share of the view's TextSize.
	size                    float64
	bold, faint, alignRight bool
}

var (
	captionText  = textStyle{size: 1.6, bold: true}
	questionText = textStyle{size: 1.1}
	bodyText     = textStyle{size: 1}
	boldText     = textStyle{size: 1, bold: true}
	scoreText    = textStyle{size: 0.95, bold: true}
	smallText    = textStyle{size: 0.85}
	faintText    = textStyle{size: 0.85, faint: true}
	finePrint    = textStyle{size: 0.75, faint: true}
)

// overhang is how many pixels a line may stand out below its box, which has been rounded.
const overhang = 2

func (p *Page) lineHeight(s textStyle) float64 { return 1.35 * s.size * p.view.TextSize }

// write puts one line at the top of a box, if it fits, and returns what is left below it.
func (p *Page) write(box geom.Rect, s textStyle, text string) geom.Rect {
	below := box
	below.Min.Y += p.lineHeight(s)
	fits := below.Min.Y <= box.Max.Y+overhang
	if text == "" || !fits {
		return below
	}

	line := render.Text{
		At:     box.Min.Add(geom.Pt(0, p.lineHeight(s)/2)),
		Text:   text,
		Size:   p.em(s.size),
		Colour: p.view.Palette.Text,
		Bold:   s.bold,
		Right:  s.alignRight,
		Width:  max(box.Size().X, 1),
	}
	if s.faint {
		line.Colour = p.view.Palette.Faint
	}
	if s.alignRight {
		line.At.X = box.Max.X
	}
	p.Texts = append(p.Texts, line)
	return below
}

// wrap writes at most so many lines, and returns what is left below them. An empty text takes no room.
// It goes by a usual letter's width, since the window's font is not the files'.
func (p *Page) wrap(box geom.Rect, s textStyle, text string, mostLines int) geom.Rect {
	lettersPerLine := int(box.Size().X / p.em(0.54*s.size))
	words := strings.Fields(text)
	for line := 1; line <= mostLines && len(words) > 0; line++ {
		n := len(words) // the last line takes the rest, and is cut short when it is drawn
		if line < mostLines {
			n = wordsThatFit(words, lettersPerLine)
		}
		box = p.write(box, s, strings.Join(words[:n], " "))
		words = words[n:]
	}
	return box
}

// wordsThatFit is at least 1.
func wordsThatFit(words []string, letters int) int {
	used := utf8.RuneCountInString(words[0])
	for n := 1; n < len(words); n++ {
		used += 1 + utf8.RuneCountInString(words[n])
		if used > letters {
			return n
		}
	}
	return len(words)
}
