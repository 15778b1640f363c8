package report

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"
)

// drawing is a plot as each format paints it: lines, then dots, then labels. Lengths are in points, and y points down.
type drawing struct {
	width, height float64
	lines         []line
	dots          []dot
	labels        []label
}

type point struct{ x, y float64 }

type pen struct {
	colour color.NRGBA
	width  float64
	dashes []float64
}

type line struct {
	pen
	points []point
}

type dot struct {
	at     point
	radius float64
	colour color.NRGBA
}

// anchor is the share of a label's width that lies before its place.
type anchor float64

const (
	atStart  anchor = 0
	atMiddle anchor = 0.5
	atEnd    anchor = 1
)

// label is one line of text, placed by its baseline.
type label struct {
	text   string
	at     point
	anchor anchor
}

// Sizes of text, in points.
const (
	labelSize  = 8.5
	lineHeight = 10.5
	// baselineDrop leads from the middle of a line of text to its baseline.
	baselineDrop = 3
)

var (
	inkColour  = rgb(0x1b1e25)
	gridColour = rgb(0xe1e3e8)
	axisPen    = pen{colour: inkColour, width: 0.6}
	gridPen    = pen{colour: gridColour, width: 0.5}
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func (d *drawing) stroke(p pen, points ...point) {
	d.lines = append(d.lines, line{pen: p, points: points})
}

func (d *drawing) addDot(at point, radius float64, colour color.NRGBA) {
	d.dots = append(d.dots, dot{at: at, radius: radius, colour: colour})
}

// write puts lines of text below one another. The middle of the first is at the point.
func (d *drawing) write(at point, a anchor, lines ...string) {
	for i, s := range lines {
		baseline := point{at.x, at.y + baselineDrop + lineHeight*float64(i)}
		d.labels = append(d.labels, label{text: s, at: baseline, anchor: a})
	}
}

// start is where the label begins, once it is spelled out.
func (l label) start() point {
	return point{l.at.x - float64(l.anchor)*textWidth(l.text, labelSize), l.at.y}
}

// plotFont has the widths of Arial and Helvetica, which a viewer of an SVG may use instead.
var plotFont = sync.OnceValue(func() *sfnt.Font {
	parsed, _ := sfnt.Parse(liberationsansregular.TTF) // the font comes with the program
	return parsed
})

// codePoint stands for a letter that cannot be set. Unlike an empty box, it keeps two names apart.
func codePoint(r rune) string { return fmt.Sprintf("[U+%04X]", r) }

// spelledOut replaces the letters that the font lacks, and those that run from right to left.
func spelledOut(s string) string {
	var buffer sfnt.Buffer
	var out strings.Builder
	for _, r := range s {
		glyph, _ := plotFont().GlyphIndex(&buffer, r) // 0 on any error
		if glyph == 0 || unicode.Is(unicode.Hebrew, r) {
			out.WriteString(codePoint(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// textWidth is that of the text when spelled out, which is never less than a viewer's own letters need.
func textWidth(s string, size float64) float64 {
	const em = 1000

	var buffer sfnt.Buffer
	var width float64
	for _, r := range spelledOut(s) {
		glyph, _ := plotFont().GlyphIndex(&buffer, r)
		advance, _ := plotFont().GlyphAdvance(&buffer, glyph, em<<6, 0)
		width += float64(advance) / 64
	}
	return width * size / em
}

// wrapped breaks a text into lines of at most a width, and loses none of it.
func wrapped(s string, width float64) []string {
	name, settings, hasSettings := strings.Cut(s, " (")
	if hasSettings && textWidth(s, labelSize) > width {
		return slices.Concat(wrapped(name, width), wrapped("("+settings, width))
	}

	rest := []rune(norm.NFC.String(oneLine(s)))
	var lines []string
	for len(rest) > 0 {
		n := lettersOnLine(rest, width)
		lines = append(lines, strings.TrimSpace(string(rest[:n])))
		rest = rest[n:]
	}
	return lines
}

// lettersOnLine is at least 1. It breaks after a space if it can, or else after a hyphen or the like.
func lettersOnLine(letters []rune, width float64) int {
	var used float64
	var afterSpace, afterMark int
	for i, r := range letters {
		used += textWidth(string(r), labelSize)
		switch {
		case r == ' ':
			afterSpace = i + 1
		case used > width && afterSpace > 0:
			return afterSpace
		case used > width && afterMark > 0:
			return afterMark
		case used > width:
			return max(i, 1)
		case strings.ContainsRune("-/:_", r):
			afterMark = i + 1
		}
	}
	return len(letters)
}

func heightOf(lines []string) float64 { return lineHeight * float64(max(len(lines), 1)) }
