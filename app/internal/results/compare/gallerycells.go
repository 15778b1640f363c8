package compare

import (
	"image/color"
	"math"
	"strings"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// Cells are thumbnails in rows of one height. There may be a hundred thousand, so only those in sight are drawn.
type Cells interface {
	// Lattice says where the rows lie in a view of a width.
	Lattice(width float64) Lattice
	// Draw returns what is in sight.
	Draw(v CellView) CellPage
}

// CellView is the part of some Cells that is in sight.
type CellView struct {
	// Offset is how far they have been scrolled.
	Offset, Size geom.Point
	Palette      render.Palette
	// Selected is the index of the entry that is marked in the Accent colour, or -1.
	Selected int
	Accent   color.NRGBA
}

// Lattice places Count entries, PerRow in each row.
type Lattice struct {
	Count, PerRow int
	// Head is the height of what stays above the rows, and Pitch that of a row.
	Head, Pitch, Width float64
}

// Size is that of all the rows and their head.
func (l Lattice) Size() geom.Point {
	rows := (l.Count + l.PerRow - 1) / l.PerRow
	return geom.Pt(l.Width, l.Head+float64(rows)*l.Pitch)
}

// OffsetOf is how far to scroll down for an entry's row to be the first in sight.
func (l Lattice) OffsetOf(entry int) float64 { return float64(entry/l.PerRow) * l.Pitch }

// FirstAt is the first entry in sight at an offset.
func (l Lattice) FirstAt(offset float64) int { return int(max(offset+0.5, 0)/l.Pitch) * l.PerRow }

// inSight returns a half-open range of entries.
func (l Lattice) inSight(v CellView) (from, to int) {
	rows := int(math.Ceil((v.Offset.Y + v.Size.Y - l.Head) / l.Pitch))
	return l.FirstAt(v.Offset.Y), min(l.Count, rows*l.PerRow)
}

// CellPage is a page with the places of its cells.
type CellPage struct {
	render.Page
	Cells []Cell

	palette  render.Palette
	textSize float64
}

// Cell is a part of a page that shows an entry, with one of its item's answers or none.
type Cell struct {
	Box    geom.Rect
	Entry  int
	Answer *results.Answer
}

// CellAt returns the cell at a place of the page.
func (p *CellPage) CellAt(at geom.Point) (Cell, bool) {
	for _, cell := range p.Cells {
		if isIn(cell.Box, at) {
			return cell, true
		}
	}
	return Cell{}, false
}

func newCellPage(size geom.Point, colours render.Palette, textSize float64) CellPage {
	return CellPage{Page: render.Page{Size: size, Ground: colours.Ground}, palette: colours, textSize: textSize}
}

// cellLeading is the height of a line, in sizes of its text.
const cellLeading = 1.3

// cellText is some words in one style, broken into lines.
type cellText struct {
	lines       []string
	bold, faint bool
}

func (p *CellPage) wrapped(style cellText, text string, width float64) cellText {
	style.lines = render.Text{Text: text, Size: p.textSize, Bold: style.bold}.Wrap(width)
	return style
}

// keep puts the lines after the first n on the last of those, where they are cut short when it is drawn.
func (g cellText) keep(n int) cellText {
	if len(g.lines) > n {
		g.lines = append(g.lines[:n-1:n-1], strings.Join(g.lines[n-1:], " "))
	}
	return g
}

func (p *CellPage) heightOf(lines int) float64 { return float64(lines) * cellLeading * p.textSize }

// write puts paragraphs below a corner, and returns the corner below them.
func (p *CellPage) write(corner geom.Point, width float64, paragraphs ...cellText) geom.Point {
	for _, g := range paragraphs {
		for _, line := range g.lines {
			text := render.Text{Text: line, Size: p.textSize, Bold: g.bold, Colour: p.palette.Text, Width: width}
			text.At = corner.Add(geom.Pt(0, p.heightOf(1)/2))
			if g.faint {
				text.Colour = p.palette.Faint
			}
			p.Texts = append(p.Texts, text)
			corner.Y += p.heightOf(1)
		}
	}
	return corner
}

func (p *CellPage) paint(box geom.Rect, style render.Style) {
	shape := geom.Rect{Max: box.Size()}.Grow(-style.Width / 2).Polygon()
	scene := render.Scene{{Polygons: []geom.Polygon{shape}, Style: style}}
	p.Insets = append(p.Insets, render.Inset{Box: box, View: geom.Scaling(1), Scene: scene})
}

// drawAnswer fills a box with an item and an answer to it, which may be nil. A question is shown in words.
func (p *CellPage) drawAnswer(box geom.Rect, item *results.Item, a *results.Answer, words string) {
	if item.Kind().OnBoard() {
		var pieces []tangram.Piece
		if a != nil {
			pieces = a.Pieces
		}
		p.Insets = append(p.Insets, Thumbnail(item, pieces, box, p.palette))
		return
	}

	p.paint(box, render.Style{Fill: p.palette.Paper, Stroke: p.palette.Faint, Width: 0.5})
	inside := box.Grow(-p.textSize / 2)
	lines := max(1, int(inside.Size().Y/p.heightOf(1))-2)
	p.write(inside.Min, inside.Size().X, p.wrapped(cellText{}, words, inside.Size().X).keep(lines))
}

// cellScore is an answer's score in a few letters.
func cellScore(a *results.Answer) string { return strings.TrimPrefix(a.Verdict(), "IoU ") }

func helpAndFault(a *results.Answer) string { return withHelp(a, Fault(a)) }

func boxAt(corner geom.Point, width, height float64) geom.Rect {
	corner = geom.Pt(math.Round(corner.X), math.Round(corner.Y))
	return geom.Rect{Min: corner, Max: corner.Add(geom.Pt(math.Round(width), math.Round(height)))}
}
