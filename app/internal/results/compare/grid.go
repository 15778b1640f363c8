package compare

import (
	"math"

	"tangram-workbench/core/geom"
)

// Lengths of a panel, in ems.
const (
	leastBoardSide = 5
	// leastTextWidth holds a score on one line.
	leastTextWidth = 8.5
	// besideWidth is that of text beside a board.
	besideWidth = 10
	panelGap    = 0.7
	rowGap      = 1
	// textGap parts a board from its text.
	textGap = 0.3
)

// mostAspect is how much longer than wide, or wider than long, a board may be.
const mostAspect = 1.35

// mostTextShare is how much of a panel its text may take before it is made smaller. With up to four panels, that
// leaves half of a slide to the boards.
func (p *Page) mostTextShare(panels int) float64 {
	switch {
	case p.hasRoomFor(Tables | Provenance):
		return 0.6
	case panels > 4:
		return 0.47
	}
	return 0.37
}

// grid is how panels are arranged. Every panel has the same sizes.
type grid struct {
	columns int
	// isBeside puts the text to the right of each board. Otherwise the name is above it, and the rest below.
	isBeside  bool
	board     geom.Point
	textWidth float64
	text      textHeights
	gap       float64 // between the board and its text
	fits      bool
}

// textHeights are the most that any panel needs for each part of its text.
type textHeights struct{ name, result, table, provenance float64 }

func (h textHeights) total() float64 { return h.name + h.result + h.table + h.provenance }

func (g *grid) panelSize() geom.Point {
	if g.isBeside {
		return geom.Pt(g.board.X+2*g.gap+g.textWidth, max(g.board.Y, g.text.total()))
	}
	return geom.Pt(g.textWidth, g.board.Y+2*g.gap+g.text.total())
}

func (g *grid) textShare() float64 {
	if g.isBeside {
		return 1 - g.board.X/g.panelSize().X
	}
	return 1 - g.board.Y/g.panelSize().Y
}

// boardQuality is the side of the largest square that a board holds, with a little for the room around that.
func (g *grid) boardQuality() float64 {
	return min(g.board.X, g.board.Y) + 0.1*max(g.board.X, g.board.Y)
}

func (g *grid) beats(other *grid) bool {
	if g.fits != other.fits {
		return g.fits
	}
	return g.boardQuality() > other.boardQuality()
}

func rowsFor(panels, columns int) int { return (panels + columns - 1) / columns }

// chooseGrid returns the one with the largest boards.
func (p *Page) chooseGrid(box geom.Rect, panels int) *grid {
	if p.fit.isFigure {
		return p.figureGrid(box, panels)
	}

	var best *grid
	for columns := 1; columns <= panels; columns++ {
		slot := p.slotSize(box, columns, rowsFor(panels, columns))
		for _, g := range []*grid{p.gridWithTextBelow(slot), p.gridWithTextBeside(slot)} {
			g.columns = columns
			if best == nil || g.beats(best) {
				best = g
			}
		}
	}
	return best
}

// figureGrid has as few rows as the text allows, evenly filled, and boards of the action's own shape.
func (p *Page) figureGrid(box geom.Rect, panels int) *grid {
	gap := p.em(panelGap)
	most := max(1, int((box.Size().X+gap)/(math.Ceil(p.leastWidthOfText())+1+gap)))
	rows := rowsFor(panels, most)
	columns := rowsFor(panels, rows)

	g := p.gridWithTextBelow(p.slotSize(box, columns, rows))
	g.columns = columns
	action := p.action().Size()
	g.board.Y = math.Floor(g.board.X * min(max(action.Y/action.X, 1/mostAspect), 1))
	return g
}

func (p *Page) slotSize(box geom.Rect, columns, rows int) geom.Point {
	share := func(length, gap float64, n int) float64 {
		return math.Floor((length - p.em(gap)*float64(n-1)) / float64(n))
	}
	return geom.Pt(share(box.Size().X, panelGap, columns), share(box.Size().Y, rowGap, rows))
}

func (p *Page) leastWidthOfText() float64 { return max(p.em(leastTextWidth), p.tableSize().X) }

func (p *Page) gridWithTextBelow(slot geom.Point) *grid {
	g := &grid{textWidth: slot.X, gap: p.em(textGap)}
	if slot.X < p.leastWidthOfText() {
		return g
	}

	g.text = p.textHeightsAt(slot.X)
	height := slot.Y - g.text.total() - 2*g.gap
	g.board = geom.Pt(slot.X, math.Floor(min(height, mostAspect*slot.X)))
	g.fits = g.board.Y >= p.em(leastBoardSide)
	return g
}

func (p *Page) gridWithTextBeside(slot geom.Point) *grid {
	g := &grid{isBeside: true, textWidth: max(p.em(besideWidth), p.leastWidthOfText()), gap: p.em(textGap)}
	width := slot.X - g.textWidth - 2*g.gap
	if min(width, slot.Y) < p.em(leastBoardSide) {
		return g
	}

	g.board = geom.Pt(math.Floor(min(width, mostAspect*slot.Y)), math.Floor(min(slot.Y, mostAspect*width)))
	g.textWidth = slot.X - g.board.X - 2*g.gap
	g.text = p.textHeightsAt(g.textWidth)
	g.fits = g.text.total() <= slot.Y
	return g
}

func (p *Page) textHeightsAt(width float64) textHeights {
	h := textHeights{
		name:   p.heightOf(width, p.truthName()),
		result: p.heightOf(width, p.truthRemark()),
		table:  p.tableSize().Y,
	}
	for i, t := range p.comparison.Tracks {
		h.name = max(h.name, p.heightOf(width, p.nameOf(i)...))
		h.result = max(h.result, p.mostResultHeight(width, t))
		h.provenance = max(h.provenance, p.heightOf(width, p.provenanceOf(t)...))
	}
	return h
}

// panelLayout is where the parts of one panel go.
type panelLayout struct{ name, board, result, table, provenance geom.Rect }

// layOutPanels keeps the panels together in the middle of the box.
func (p *Page) layOutPanels(box geom.Rect, panels int) []panelLayout {
	if p.fit.grid == nil {
		p.fit.grid = p.chooseGrid(box, panels)
	}
	g := p.fit.grid
	p.overflows = p.overflows || !g.fits

	p.crampsBoards = g.textShare() > p.mostTextShare(panels)

	pitch := g.panelSize().Add(geom.Pt(p.em(panelGap), p.em(rowGap)))
	spare := max(0, box.Size().Y+p.em(rowGap)-pitch.Y*float64(rowsFor(panels, g.columns)))
	p.spareHeight = math.Floor(spare)

	layouts := make([]panelLayout, panels)
	for i := range layouts {
		column, row := i%g.columns, i/g.columns
		corner := box.Min.Add(geom.Pt(pitch.X*float64(column), spare/2+pitch.Y*float64(row)))
		layouts[i] = g.panelAt(corner, p.heightOf(g.textWidth, p.nameOfPanel(i)...))
	}
	return layouts
}

// panelAt keeps a name that is shorter than others next to its board, or to its score.
func (g *grid) panelAt(corner geom.Point, nameHeight float64) panelLayout {
	var l panelLayout
	next := corner
	if g.isBeside {
		l.board = rect(corner.X, corner.Y, g.board.X, g.board.Y)
		next.X += g.board.X + 2*g.gap
	} else {
		next.Y += g.text.name - nameHeight
	}

	take := func(height float64) geom.Rect {
		box := geom.Rect{Min: next, Max: next.Add(geom.Pt(g.textWidth, height))}
		next.Y += height
		return box
	}

	l.name = take(nameHeight)
	if !g.isBeside {
		l.board = rect(next.X, next.Y+g.gap, g.board.X, g.board.Y)
		next.Y += g.board.Y + 2*g.gap
	}
	l.result = take(g.text.result)
	l.table = take(g.text.table)
	l.provenance = take(g.text.provenance)
	return l
}
