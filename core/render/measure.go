package render

import (
	"strings"

	"tangram-workbench/core/geom"
)

// Measure returns the width of the whole text, whatever its Width.
func (t Text) Measure() float64 {
	letters := t.alphabet()
	var width float64
	for _, letter := range t.Text {
		width += letters.glyph(letter).advance
	}
	return width * t.Size
}

// Bounds returns the box that the whole text's letters stay within.
func (t Text) Bounds() geom.Rect {
	size := geom.Pt(t.Measure(), 1.15*t.Size)
	corner := t.At.Sub(geom.Pt(0, size.Y/2))
	if t.Right {
		corner.X -= size.X
	}
	return geom.Rect{Min: corner, Max: corner.Add(size)}
}

// Wrap breaks the text into lines of at most a width, and loses no letter. It breaks at spaces, then after a word's
// own punctuation, and only then between letters.
func (t Text) Wrap(width float64) []string {
	fits := func(line string) bool {
		t.Text = line
		return t.Measure() <= width
	}

	var lines []string
	line := ""
	for _, word := range strings.Fields(t.Text) {
		if line != "" && fits(line+" "+word) {
			line += " " + word
			continue
		}
		if line != "" {
			lines = append(lines, line)
		}

		for !fits(word) {
			cut := breakWithin(word, fits)
			if cut == len(word) {
				break
			}
			lines = append(lines, word[:cut])
			word = word[cut:]
		}
		line = word
	}

	if line != "" {
		lines = append(lines, line)
	}
	return lines
}

// breakWithin returns the length of the start of a word that goes on a line, which is at least one letter.
func breakWithin(word string, fits func(string) bool) int {
	cut := len(word)
	for i := range word {
		if i == 0 {
			continue
		}
		if cut < len(word) && !fits(word[:i]) {
			break
		}
		cut = i
	}

	if mark := strings.LastIndexAny(word[:cut], "-/_:,"); mark > 0 {
		return mark + 1
	}
	return cut
}
