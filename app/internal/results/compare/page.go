package compare

import (
	"cmp"
	"math"
	"slices"

	"tangram-workbench/app/internal/phrase"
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
	fit        fit
	timeline   geom.Rect
	headings   []trackBox
	panels     []trackBox // the boards that show one track each

	// isTrial is set while only the room that things take is of interest.
	isTrial bool
	// overflows is set if something had no room, and crampsBoards if text takes more than its share.
	overflows, crampsBoards bool
	// spareHeight is what the page could do without.
	spareHeight float64
}

// trackBox is a part of the page that belongs to a track.
type trackBox struct {
	track *Track
	box   geom.Rect
}

// Page lays the comparison out, with text as large as the view says and the boards allow.
func (c *Comparison) Page(v View, size geom.Point) *Page {
	p := c.newPage(v, size, c.fitFor(v, size))
	p.layOut()
	return p
}

func (c *Comparison) newPage(v View, size geom.Point, f fit) *Page {
	return &Page{Page: render.Page{Size: size, Ground: v.Palette.Ground}, comparison: c, view: v, fit: f}
}

// View returns the page's view, with the zoom that it chose if it was free to.
func (p *Page) View() View { return p.view }

func (p *Page) layOut() {
	margin := p.em(0.7)
	if p.fit.isFigure { // the paper has its own
		margin = 2
	}
	box := p.writeTitles(geom.Rect{Max: p.Size}.Grow(-margin))

	switch {
	case !p.comparison.Item.Kind().OnBoard():
		p.drawQuestion(box)
	case p.view.Mode == Density:
		p.drawDensity(box)
	case p.view.Mode == Overlay:
		p.drawOverlay(p.drawTimeline(p.writeKeys(box)))
	default:
		p.drawPanels(p.drawTimeline(p.writeKeys(box)))
	}
}

// writeTitles writes the caption, the item's name and the footnote, and returns the room between them.
func (p *Page) writeTitles(box geom.Rect) geom.Rect {
	const longestCaption = 300

	titleStyle, captionStyle := nameText, captionText
	if p.view.Caption != "" {
		titleStyle = faintText
	}
	if p.fit.isFigure {
		captionStyle = nameText
	}

	caption := phrase.Excerpt(p.view.Caption, longestCaption)
	box = p.write(box, captionStyle.of(caption), titleStyle.of(p.comparison.Item.Title()))
	box.Min.Y += p.em(0.5)
	return p.writeAtFoot(box, faintText.of(p.view.Footnote))
}

// em returns so many times the height of ordinary text, which is the unit of the layout.
func (p *Page) em(n float64) float64 { return n * p.fit.em }

// hasRoomFor reports whether a layer has its place on the page, even if it is held back for now.
func (p *Page) hasRoomFor(layer Layers) bool { return (p.view.Layers &^ p.fit.dropped).Has(layer) }

func (p *Page) shows(layer Layers) bool { return p.hasRoomFor(layer) && p.view.shows(layer) }

// ToCanvas returns the point of the canvas under a point of the page, and how many pixels a unit has there,
// which is 0 off the boards.
func (p *Page) ToCanvas(at geom.Point) (geom.Point, float64) {
	for _, board := range p.Boards {
		if isIn(board, at) {
			scale := p.view.pixelsPerUnit(board)
			return at.Sub(board.Centre()).Mul(1 / scale).Add(p.view.Centre), scale
		}
	}
	return geom.Point{}, 0
}

// HeadingAt returns the track whose name is at a point of the page, or nil.
func (p *Page) HeadingAt(at geom.Point) *Track { return trackAt(p.headings, at) }

// TrackAt returns the track whose heading or board is under a point, or nil.
func (p *Page) TrackAt(at geom.Point) *Track { return cmp.Or(p.HeadingAt(at), trackAt(p.panels, at)) }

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
