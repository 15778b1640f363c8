package compare

import (
	"fmt"
	"math"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// Page is a comparison that has been laid out, and knows what is where. Its lengths are in pixels.
type Page struct {
	render.Page
	// Boards are the boxes that show the canvas.
	Boards []geom.Rect

	comparison *Comparison
	view       View
	timeline   geom.Rect
	headings   []trackBox
	panels     []trackBox // the boards that show one track each
	// spareHeight is what the panels could do without.
	spareHeight float64
}

// trackBox is a part of the page that belongs to a track.
type trackBox struct {
	track *Track
	box   geom.Rect
}

// Page lays the comparison out.
func (c *Comparison) Page(v View, size geom.Point) *Page {
	p := &Page{Page: render.Page{Size: size, Ground: v.Palette.Ground}, comparison: c, view: v}
	box := p.writeTitles(geom.Rect{Max: size}.Grow(-v.TextSize / 2))

	switch {
	case !c.Item.Kind().OnBoard():
		p.drawQuestion(box)
	case v.Mode == Density:
		p.drawDensity(box)
	case v.Mode == Overlay:
		p.drawOverlay(p.writeTilingNote(p.drawTimeline(box)))
	default:
		p.drawPanels(p.writeTilingNote(p.drawTimeline(box)))
	}
	return p
}

// writeTitles writes the caption, the item's name and the footnote, and returns the room between them.
func (p *Page) writeTitles(box geom.Rect) geom.Rect {
	item := p.comparison.Item
	box = p.wrap(box, captionText, p.view.Caption, 2)
	box = p.write(box, faintText, item.Task.Label()+": "+item.ID)

	if p.view.Footnote != "" {
		height := p.lineHeight(faintText)
		box.Max.Y -= height
		p.write(rect(box.Min.X, box.Max.Y, box.Size().X, height), faintText, p.view.Footnote)
	}
	return box
}

// writeTilingNote says what errors are measured against, if there is a choice, and returns the room above that.
// It keeps its line while the truth is held back, so that showing the truth moves nothing.
func (p *Page) writeTilingNote(box geom.Rect) geom.Rect {
	const format = "Errors, arrows and arcs are against the nearest of %d valid tilings; " +
		"named failures are against the stored one."
	tilings := len(p.comparison.Item.Tilings().All)
	if tilings < 2 {
		return box
	}

	height := p.lineHeight(faintText)
	box.Max.Y -= height
	if !p.view.Withheld {
		p.write(rect(box.Min.X, box.Max.Y, box.Size().X, height), faintText, fmt.Sprintf(format, tilings))
	}
	return box
}

// em returns so many times the height of ordinary text, which is the unit of the layout.
func (p *Page) em(n float64) float64 { return n * p.view.TextSize }

// drawBoard shows the part of a scene that the view looks at.
func (p *Page) drawBoard(box geom.Rect, scene render.Scene) {
	toBox := geom.Translation(p.view.Centre.Mul(-1)).
		Then(geom.Scaling(p.pixelsPerUnit(box))).
		Then(geom.Translation(box.Size().Mul(0.5)))
	pen := min(max(box.Size().X/320, 0.7), 1.8)

	p.Boards = append(p.Boards, box)
	p.Insets = append(p.Insets, render.Inset{Box: box, View: toBox, Pen: pen, Scene: scene})
}

func (p *Page) drawSwatch(box geom.Rect, style render.Style) {
	p.Insets = append(p.Insets, render.Swatch(box, style))
}

// pixelsPerUnit leaves a pixel on each side of the canvas for its border.
func (p *Page) pixelsPerUnit(board geom.Rect) float64 {
	return p.view.Zoom * (min(board.Size().X, board.Size().Y) - 2) / tangram.Side
}

// squareAndColumn splits a box into a square and the column to its right.
func (p *Page) squareAndColumn(box geom.Rect) (square, column geom.Rect) {
	size := box.Size()
	side := min(size.Y, size.X-p.em(22))
	square = rect(box.Min.X, box.Min.Y, side, side)
	column = rect(box.Min.X+side+p.em(1), box.Min.Y, size.X-side-p.em(1), size.Y)
	return square, column
}

// listTracks gives each track at most an equal share of a column. writeEntry returns what it left of that share.
func (p *Page) listTracks(column geom.Rect, gap float64, writeEntry func(i int, entry geom.Rect) geom.Rect) {
	tracks := len(p.comparison.Tracks)
	share := column.Size().Y / float64(max(tracks, 1))
	for i := range tracks {
		entry := rect(column.Min.X, column.Min.Y, column.Size().X, share)
		below := writeEntry(i, entry)
		column.Min.Y = min(below.Min.Y+gap, entry.Max.Y)
	}
}

// ToCanvas returns the point of the canvas under a point of the page, and how many pixels a unit has there,
// which is 0 off the boards.
func (p *Page) ToCanvas(at geom.Point) (geom.Point, float64) {
	for _, board := range p.Boards {
		if isIn(board, at) {
			scale := p.pixelsPerUnit(board)
			return at.Sub(board.Centre()).Mul(1 / scale).Add(p.view.Centre), scale
		}
	}
	return geom.Point{}, 0
}

// HeadingAt returns the track whose name is at a point of the page, or nil.
func (p *Page) HeadingAt(at geom.Point) *Track { return trackAt(p.headings, at) }

// PieceAt returns the index of the truth's piece that is under a point of a board, or NoPiece.
// On a track's own board, a piece of its answer stands for the one that it is paired with.
func (p *Page) PieceAt(at geom.Point) int {
	item := p.comparison.Item
	onCanvas, _ := p.ToCanvas(at)
	isHit := func(piece tangram.Piece) bool { return piece.Polygon().Contains(onCanvas) }

	if track := trackAt(p.panels, at); track != nil {
		answer := track.FrameAt(p.view.At).Pieces
		for i, scored := range item.Tilings().Score(answer).Pieces {
			if scored.Paired >= 0 && isHit(answer[scored.Paired]) {
				return i
			}
		}
	}
	return slices.IndexFunc(item.Truth, isHit)
}

func trackAt(boxes []trackBox, at geom.Point) *Track {
	for _, b := range boxes {
		if isIn(b.box, at) {
			return b.track
		}
	}
	return nil
}

func isIn(box geom.Rect, at geom.Point) bool { return box.Clamp(at) == at }

// rect returns a box on whole pixels.
func rect(x, y, width, height float64) geom.Rect {
	return geom.Rect{
		Min: geom.Pt(math.Round(x), math.Round(y)),
		Max: geom.Pt(math.Round(x+max(width, 0)), math.Round(y+max(height, 0))),
	}
}
