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
	// natural has each cell on one line, and stacked its text, interval and remark on one each.
	// least is the narrowest that still reads well.
	natural, stacked, least, width float64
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
		c.stacked = max(c.stacked, latexWidth(cell.Text, latexCellSize), latexWidth(cell.Remark+"()", latexDetailSize))
	}

	if !c.numeric {
		c.least = max(c.least, leastForNames)
	}
	c.least = min(c.least, c.natural)
	c.stacked = min(max(c.stacked, c.least), c.natural)
	return c
}

// intervalWidth allows for a minus being wider than a hyphen.
func intervalWidth(c Cell) float64 {
	const minus = 3.5
	return latexWidth(c.Bounds(), latexDetailSize) + minus*float64(strings.Count(c.Bounds(), "-"))
}

func (c latexColumn) wraps() bool { return c.width < c.natural }

// spec gives a width as a share of the line, so that it follows the page that the table is copied to.
// A long table fixes every width, or its head would line up only after a second pass.
func (c latexColumn) spec(inLongTable bool) string {
	fixed := c.wraps() || inLongTable
	switch {
	case fixed && c.numeric:
		return fmt.Sprintf(`>{\centering\arraybackslash}p{%.3f\linewidth}`, c.width/latexTextWidth)
	case fixed:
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
	// grouped is set if the first key has no column, and stands on a line above its rows instead.
	grouped bool
}

// latexParts never scales a table. It wraps the cells, then groups the rows, and then shares out the columns.
func (t namedTable) latexParts() []latexPart {
	columns := make([]latexColumn, len(t.Head))
	for i := range columns {
		columns[i] = t.measureColumn(i)
	}
	keys, values := columns[:t.Keys], columns[t.Keys:]

	isTooWide := func(p latexPart) bool { return p.spareWidth() < 0 }
	parts := t.shareOut(keys, values, 1)
	if len(keys) > 1 && (isTooWide(parts[0]) || keys[0].natural+keys[1].natural > 0.75*latexTextWidth) {
		keys = keys[1:]
		parts = t.shareOut(keys, values, 1)
	}
	for len(parts) < len(values) && slices.ContainsFunc(parts, isTooWide) {
		parts = t.shareOut(keys, values, len(parts)+1)
	}

	for _, p := range parts {
		p.setWidths()
	}
	return parts
}

func (t namedTable) shareOut(keys, values []latexColumn, count int) []latexPart {
	parts := make([]latexPart, count)
	for i := range parts {
		own := values[i*len(values)/count : (i+1)*len(values)/count]
		parts[i] = latexPart{namedTable: t, columns: slices.Concat(keys, own), continued: i > 0, grouped: len(keys) < t.Keys}
	}
	return parts
}

// startsGroup reports whether a row has its first key on a line above it.
func (p latexPart) startsGroup(row int) bool {
	return p.grouped && (row == 0 || p.Rows[row][0].String() != p.Rows[row-1][0].String())
}

// spareWidth is what is left of the line when each column has its least.
func (p latexPart) spareWidth() float64 {
	spare := float64(latexTextWidth - 1 - latexColumnGap*(len(p.columns)-1))
	for _, c := range p.columns {
		spare -= c.least
	}
	return spare
}

// setWidths puts each cell on one line if all fit so. Or else each column gets the same share of what it lacks.
func (p latexPart) setWidths() {
	var toNatural, toStacked float64
	for _, c := range p.columns {
		toNatural += c.natural - c.least
		toStacked += c.stacked - c.least
	}
	spare := max(p.spareWidth(), 0)

	for i := range p.columns {
		c := &p.columns[i]
		switch {
		case spare >= toNatural:
			c.width = c.natural
		case spare >= toStacked:
			c.width = c.stacked + (c.natural-c.stacked)*(spare-toStacked)/(toNatural-toStacked)
		default:
			c.width = c.least + (c.stacked-c.least)*spare/toStacked
		}
	}
}

// height is a generous guess, with the caption.
func (p latexPart) height() float64 {
	lines := 3 + math.Ceil(latexWidth(p.Title+p.Explanation("Bold"), latexCellSize)/latexTextWidth)
	for _, row := range slices.Concat([][]Cell{mapped(p.Head, text)}, p.Rows) {
		lines += p.linesOf(row)
	}
	for row := range p.Rows {
		if p.startsGroup(row) {
			lines += 1.5
		}
	}
	return lines * latexLineHeight
}

func (p latexPart) linesOf(row []Cell) float64 {
	return slices.Max(mapped(p.columns, func(c latexColumn) float64 { return c.lines(row[c.index]) }))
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
func (p latexPart) isLong() bool { return p.height() > 0.7*latexTextHeight }
