package compare

import (
	"math"

	"tangram-workbench/core/geom"
)

// The width of a list of respondents, and the gap between two of them, in ems.
const (
	listWidth = 19
	entryGap  = 0.5
)

// boardAndColumn has the column beside the board, or below it on a narrow page.
func (p *Page) boardAndColumn(box geom.Rect, columnHeight func(width float64) float64) (board, column geom.Rect) {
	const leastWideWidth = 36 // in ems
	size, gap := box.Size(), p.em(1)

	var used float64
	if size.X < p.em(leastWideWidth) {
		below := columnHeight(size.X) + gap
		board = rect(box.Min.X, box.Min.Y, size.X, min(size.X, size.Y-below))
		column = geom.Rect{Min: geom.Pt(box.Min.X, board.Max.Y+gap/2), Max: box.Max}
		used = board.Size().Y + below
	} else {
		width := size.X - gap - min(p.em(listWidth)*float64(p.listColumns()), 0.55*size.X)
		board = rect(box.Min.X, box.Min.Y, min(width, mostAspect*size.Y), min(width, size.Y))
		column = geom.Rect{Min: geom.Pt(board.Max.X+gap, box.Min.Y), Max: box.Max}
		used = max(board.Size().Y, columnHeight(column.Size().X))
	}

	p.spareHeight = math.Floor(max(0, size.Y-used-overhang))
	p.overflows = p.overflows || board.Size().Y < p.em(leastBoardSide)
	return board, column
}

func (p *Page) listColumns() int {
	const mostInOne = 5
	if len(p.comparison.Tracks) > mostInOne && p.view.Mode != Density {
		return 2
	}
	return 1
}

// entryHeight returns the most that a track's entry in a list takes, on a page at rest.
type entryHeight func(atRest *Page, track int, width float64) float64

// entryBoxes has one for each track, down one column and then the next. It also returns the height of them all.
func (p *Page) entryBoxes(box geom.Rect, heightOf entryHeight) (boxes []geom.Rect, height float64) {
	atRest := p.comparison.newPage(p.view.atRest(), p.Size, p.fit)
	tracks, columns := len(p.comparison.Tracks), p.listColumns()
	rows := rowsFor(tracks, columns)
	width := math.Floor((box.Size().X - p.em(panelGap)*float64(columns-1)) / float64(columns))

	var used float64
	for i := range tracks {
		if i%rows == 0 {
			used = 0
		}
		corner := box.Min.Add(geom.Pt((width+p.em(panelGap))*float64(i/rows), used))
		boxes = append(boxes, geom.Rect{Min: corner, Max: geom.Pt(corner.X+width, box.Max.Y)})

		used += heightOf(atRest, i, width) + p.em(entryGap)
		height = max(height, used)
	}
	return boxes, height
}

// listHeight returns how high a list is at any width.
func (p *Page) listHeight(heightOf entryHeight) func(width float64) float64 {
	return func(width float64) float64 {
		_, height := p.entryBoxes(geom.Rect{Max: geom.Pt(width, 0)}, heightOf)
		return height
	}
}

// writeList writes about each track, where a click finds it.
func (p *Page) writeList(box geom.Rect, heightOf entryHeight, textOf func(track int) []paragraph) {
	boxes, _ := p.entryBoxes(box, heightOf)
	for i, entry := range boxes {
		entry.Max.Y = p.write(entry, textOf(i)...).Min.Y
		p.headings = append(p.headings, trackBox{track: p.comparison.Tracks[i], box: entry})
	}
}
