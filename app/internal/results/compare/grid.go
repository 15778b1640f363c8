package compare

import (
	"math"

	"tangram-workbench/core/geom"
)

// Lengths of a panel, in ems.
const (
	legibleBoardSide = 8.5
	// A table of errors beside its board needs the first width, and takes up to the second.
	leastTableWidth = 11.5
	mostTableWidth  = 15
	// A name, and a table below its board, need the first width. A heading takes up to the second.
	leastPanelWidth  = 14
	mostHeadingWidth = 24
)

// crampPenalty is how many pixels of a board's side are given up to win a pixel that its text lacks.
const crampPenalty = 9

// grid is how panels are arranged.
type grid struct {
	columns, rows int
	// tableBeside puts each table of errors to the right of its board, and not below it.
	tableBeside bool
	// listedPieces is how many pieces have a row of errors.
	listedPieces int
	// merit is the side of a board, less the penalty for cramped text.
	merit float64
}

// chooseGrid lists every piece if the boards stay legible, and otherwise fewer.
func (p *Page) chooseGrid(box geom.Rect, panels, pieces int) grid {
	var g grid
	for _, listed := range []int{pieces, 5, 4, 3, 2} {
		g = p.gridWithLargestBoards(box, panels, min(listed, pieces))
		if g.merit >= p.em(legibleBoardSide) {
			break
		}
	}
	return g
}

func (p *Page) gridWithLargestBoards(box geom.Rect, panels, listedPieces int) grid {
	best := grid{columns: panels, rows: 1, merit: math.Inf(-1)}
	for columns := 1; columns <= panels; columns++ {
		below := grid{columns: columns, rows: (panels + columns - 1) / columns, listedPieces: listedPieces}
		beside := below
		beside.tableBeside = true

		for _, g := range []grid{below, beside} {
			g.merit = p.meritOf(g, box)
			if g.merit > best.merit {
				best = g
			}
		}
	}
	return best
}

func (p *Page) meritOf(g grid, box geom.Rect) float64 {
	textHeight := p.lineHeight(boldText) + p.lineHeight(bodyText) + p.provenanceHeight()
	slot := g.slotSize(box)
	width := slot.X - p.em(1)
	height := slot.Y - p.em(0.5) - textHeight

	if g.tableBeside {
		side := min(width-p.em(leastTableWidth), height)
		return side - crampPenalty*max(0, p.tableHeight(g)-height)
	}
	side := min(width, height-p.tableHeight(g))
	return side - crampPenalty*max(0, p.em(leastPanelWidth)-width)
}

// slotSize is the room for one panel with its margins.
func (g grid) slotSize(box geom.Rect) geom.Point {
	return geom.Pt(box.Size().X/float64(g.columns), box.Size().Y/float64(g.rows))
}

// tableHeight counts the table's head too.
func (p *Page) tableHeight(g grid) float64 {
	return p.lineHeight(smallText) * float64(g.listedPieces+1)
}

// panelLayout is where the parts of one panel go.
type panelLayout struct {
	heading, board, table, provenance geom.Rect
	remarkLines                       int
}

// layOutPanels also returns the height that the box could do without.
func (p *Page) layOutPanels(box geom.Rect, panels int) (layouts []panelLayout, spareHeight float64) {
	g := p.chooseGrid(box, panels, len(p.comparison.Item.Truth))
	slot := g.slotSize(box)

	// Where the boards are bound by the width, the height that is left lets the remark and the condition wrap.
	const mostExtraLines = 3
	line := p.lineHeight(smallText)
	textHeight := p.em(0.5) + p.lineHeight(boldText) + p.lineHeight(bodyText) + p.provenanceHeight()
	left := slot.Y - (textHeight + max(g.merit, 0) + p.tableHeight(g))
	extraLines := max(0, min(mostExtraLines, int(left/line)))

	for i := range panels {
		column, row := i%g.columns, i/g.columns
		corner := geom.Pt(box.Min.X+slot.X*float64(column), box.Min.Y+slot.Y*float64(row))
		layouts = append(layouts, p.layOutPanel(g, corner, slot, extraLines))
	}

	// Half a line is kept, so that a page that is cut by this much still has all its extra lines.
	sparePerRow := max(0, left-line*(float64(extraLines)+0.5))
	return layouts, math.Floor(float64(g.rows) * sparePerRow)
}

// layOutPanel gives the extra lines to the remark and the provenance in turn.
func (p *Page) layOutPanel(g grid, corner, slot geom.Point, extraLines int) panelLayout {
	extraForProvenance := extraLines / 2
	extraForRemark := extraLines - extraForProvenance
	width := slot.X - p.em(1)
	cell := rect(corner.X, corner.Y+p.em(0.25), width, slot.Y-p.em(0.5))

	body := cell
	body.Min.Y = cell.Min.Y + p.lineHeight(boldText) + p.lineHeight(bodyText)
	body.Min.Y += p.lineHeight(smallText) * float64(extraForRemark)
	body.Max.Y -= p.provenanceHeight()

	split := p.boardAboveTable
	if g.tableBeside {
		split = p.boardBesideTable
	}
	board, table, bottom := split(body, p.tableHeight(g))

	heading := cell
	heading.Max.X = max(table.Max.X, min(cell.Max.X, cell.Min.X+p.em(mostHeadingWidth)))
	provenanceHeight := p.provenanceHeight() + p.lineHeight(finePrint)*float64(extraForProvenance)
	return panelLayout{
		heading:     heading,
		board:       board,
		table:       table,
		provenance:  rect(cell.Min.X, bottom, width, provenanceHeight),
		remarkLines: 1 + extraForRemark,
	}
}

// boardAboveTable also returns where the table's last row ends.
func (p *Page) boardAboveTable(body geom.Rect, tableHeight float64) (board, table geom.Rect, bottom float64) {
	size := body.Size()
	side := max(p.em(1), min(size.X, size.Y-tableHeight))
	tableWidth := min(size.X, max(side, p.em(leastPanelWidth)))

	board = rect(body.Min.X, body.Min.Y, side, side)
	table = rect(body.Min.X, body.Min.Y+side, tableWidth, size.Y-side)
	return board, table, table.Min.Y + tableHeight
}

// boardBesideTable also returns where the taller of the two ends.
func (p *Page) boardBesideTable(body geom.Rect, tableHeight float64) (board, table geom.Rect, bottom float64) {
	size, gap := body.Size(), p.em(0.5)
	side := max(p.em(1), min(size.X-p.em(leastTableWidth), size.Y))
	tableWidth := min(size.X-side-gap, p.em(mostTableWidth))

	board = rect(body.Min.X, body.Min.Y, side, side)
	table = rect(body.Min.X+side+gap, body.Min.Y, tableWidth, size.Y)
	return board, table, body.Min.Y + min(size.Y, max(side, tableHeight))
}
