package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// Sizes in the LaTeX document, in points.
const (
	latexTextWidth  = 483
	latexTextHeight = 731
	latexColumnGap  = 8
	latexLineHeight = 11
	// Cells are set in \small, and their intervals and remarks in \scriptsize.
	latexCellSize, latexDetailSize = 9, 7
)

// latexWidth is a little more than a text takes. Small sizes of Latin Modern run wider than the plots' font.
func latexWidth(s string, size float64) float64 {
	const allowance = 1.12

	var width float64
	for _, r := range s {
		letter := textWidth(string(r), size)
		if r > unicode.MaxASCII && latexLetter(r) == "" {
			letter = textWidth(codePoint(r), size)
		}
		width += max(letter, 0.3*size)
	}
	return allowance * width
}

// longestPiece is the width of the longest part of a text in which no line can break.
func longestPiece(s string, size float64) float64 {
	var longest float64
	for word := range strings.FieldsSeq(s) {
		for _, piece := range unbreakable(word) {
			longest = max(longest, latexWidth(piece, size))
		}
	}
	return longest
}

// latexColumn is a column of a table, with the widths that it could have.
type latexColumn struct {
	index   int
	numeric bool
	// natural has each cell on one line, and least is the narrowest that still reads well.
	natural, least, width float64
}

func (t Table) measureColumn(index int) latexColumn {
	const leastForNames = 105

	c := latexColumn{index: index, numeric: t.isNumeric(index)}
	c.natural = latexWidth(t.Head[index], latexCellSize)
	c.least = longestPiece(t.Head[index], latexCellSize)
	for _, row := range t.Rows {
		cell := row[index]
		c.natural = max(c.natural, latexWidth(cell.Text, latexCellSize)+latexWidth(cell.details(), latexDetailSize))
		c.least = max(c.least, longestPiece(cell.Text, latexCellSize), longestPiece(cell.Remark+"()", latexDetailSize))
		c.least = max(c.least, intervalWidth(cell))
	}

	if !c.numeric {
		c.least = max(c.least, leastForNames)
	}
	c.least = min(c.least, c.natural)
	return c
}

// intervalWidth allows for a minus being wider than a hyphen.
func intervalWidth(c Cell) float64 {
	const minus = 3.5
	return latexWidth(c.Bounds(), latexDetailSize) + minus*float64(strings.Count(c.Bounds(), "-"))
}

func (c latexColumn) wraps() bool { return c.width < c.natural }

// spec gives a width as a share of the line, so that it follows the page that the table is copied to.
func (c latexColumn) spec() string {
	switch {
	case c.wraps() && c.numeric:
		return fmt.Sprintf(`>{\centering\arraybackslash}p{%.3f\linewidth}`, c.width/latexTextWidth)
	case c.wraps():
		return fmt.Sprintf(`>{\raggedright\arraybackslash}p{%.3f\linewidth}`, c.width/latexTextWidth)
	case c.numeric:
		return "c"
	}
	return "l"
}

// latexPart is as many of a table's columns as fit across the page. Every part has the keys.
type latexPart struct {
	namedTable
	columns   []latexColumn
	continued bool
}

// latexParts never scales a table: it wraps the cells, and then shares the columns evenly among the fewest parts.
func (t namedTable) latexParts() []latexPart {
	columns := make([]latexColumn, len(t.Head))
	for i := range columns {
		columns[i] = t.measureColumn(i)
	}
	keys, values := columns[:t.Keys], columns[t.Keys:]

	var parts []latexPart
	for count := 1; count <= max(len(values), 1); count++ {
		parts = nil
		for i := range count {
			own := values[i*len(values)/count : (i+1)*len(values)/count]
			parts = append(parts, latexPart{namedTable: t, columns: slices.Concat(keys, own), continued: i > 0})
		}
		if !slices.ContainsFunc(parts, func(p latexPart) bool { return p.spareWidth() < 0 }) {
			break
		}
	}

	for _, p := range parts {
		p.setWidths()
	}
	return parts
}

// spareWidth is what is left of the line when each column has its least.
func (p latexPart) spareWidth() float64 {
	spare := float64(latexTextWidth - 1 - latexColumnGap*(len(p.columns)-1))
	for _, c := range p.columns {
		spare -= c.least
	}
	return spare
}

// setWidths gives the spare width to the names first. The numbers stay on one line only if they all can.
func (p latexPart) setWidths() {
	var namesWant, numbersWant float64
	for _, c := range p.columns {
		if c.numeric {
			numbersWant += c.natural - c.least
		} else {
			namesWant += c.natural - c.least
		}
	}
	spare := max(p.spareWidth(), 0)
	leftForNumbers := spare - namesWant

	for i := range p.columns {
		c := &p.columns[i]
		want := c.natural - c.least
		switch {
		case want == 0 || leftForNumbers >= numbersWant || !c.numeric && leftForNumbers >= 0:
			c.width = c.natural
		case !c.numeric:
			c.width = c.least + want*spare/namesWant
		default:
			c.width = c.least + want*max(leftForNumbers, 0)/numbersWant
		}
	}
}

// height is a generous guess, with the caption.
func (p latexPart) height() float64 {
	lines := 3 + math.Ceil(latexWidth(p.Title+p.explanation("Bold"), latexCellSize)/latexTextWidth)
	for _, row := range slices.Concat([][]Cell{mapped(p.Head, text)}, p.Rows) {
		lines += slices.Max(mapped(p.columns, func(c latexColumn) float64 { return c.lines(row[c.index]) }))
	}
	return lines * latexLineHeight
}

func (c latexColumn) lines(cell Cell) float64 {
	if !c.wraps() {
		return 1
	}

	const filled = 0.85 // of a ragged line
	lines := math.Ceil(latexWidth(cell.Text, latexCellSize) / (filled * c.width))
	lines += math.Ceil(latexWidth(cell.Remark, latexDetailSize) / (filled * c.width))
	if cell.Interval != nil {
		lines++
	}
	return lines
}

// isLong reports whether the part may have to run over several pages.
func (p latexPart) isLong() bool { return p.height() > 0.75*latexTextHeight }
