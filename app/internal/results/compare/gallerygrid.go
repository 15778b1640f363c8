package compare

import (
	"fmt"
	"math"
	"slices"

	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// Gallery shows entries as a grid of thumbnails, each with its answer's score, respondent and failures.
type Gallery struct {
	Entries []Entry
	// Gaps says that the entries' values are gaps between two respondents.
	Gaps bool
}

// Sizes in pixels.
const (
	galleryGap      = 8
	galleryText     = 11
	galleryScore    = 14
	scoreLine       = 20
	leastCellWidth  = 100
	roomyCellWidth  = 164
	respondentStrip = 3
)

// thumbnailShape is a thumbnail's height over its width.
const thumbnailShape = 0.85

// Lattice implements Cells. A narrow view still has two cells in a row.
func (g Gallery) Lattice(width float64) Lattice {
	perRow := max(2, int(width/(roomyCellWidth+galleryGap)))
	l := Lattice{Count: len(g.Entries), PerRow: perRow, Width: width}
	words := scoreLine + float64(linesBelow(thumbnailWidth(l)))*cellLeading*galleryText
	l.Pitch = math.Ceil(thumbnailShape*thumbnailWidth(l) + respondentStrip + words + galleryGap)
	return l
}

func thumbnailWidth(l Lattice) float64 {
	return max(leastCellWidth, math.Floor((l.Width-galleryGap)/float64(l.PerRow)-galleryGap))
}

// linesBelow is how many lines of words a thumbnail has below its score. Narrow ones need more for the same words.
func linesBelow(width float64) int {
	if width < roomyCellWidth-galleryGap {
		return 5
	}
	return 4
}

// Draw implements Cells.
func (g Gallery) Draw(v CellView) CellPage {
	p := newCellPage(v.Size, v.Palette, galleryText)
	l := g.Lattice(v.Size.X)
	side := thumbnailWidth(l)

	from, to := l.inSight(v)
	for i := from; i < to; i++ {
		corner := geom.Pt(galleryGap/2+float64(i%l.PerRow)*(side+galleryGap), galleryGap/2+l.OffsetOf(i)-v.Offset.Y)
		box := boxAt(corner, side, l.Pitch-galleryGap)
		if i == v.Selected {
			p.paint(box.Grow(galleryGap/2), render.Style{Stroke: v.Accent, Width: 2})
		}
		g.drawEntry(&p, box, g.Entries[i])
		p.Cells = append(p.Cells, Cell{Box: box, Entry: i, Answer: g.Entries[i].Answer})
	}
	return p
}

func (g Gallery) drawEntry(p *CellPage, box geom.Rect, entry Entry) {
	width := box.Size().X
	picture := boxAt(box.Min, width, thumbnailShape*width)
	p.drawAnswer(picture, entry.Item, entry.Answer, entry.Item.Kind().Describe(entry.Item).Question)

	corner := geom.Pt(box.Min.X+1, picture.Max.Y+respondentStrip)
	if a := entry.Answer; a != nil {
		p.paint(boxAt(geom.Pt(box.Min.X, picture.Max.Y), width, respondentStrip), render.Style{Fill: a.By.Colour()})
		middle := corner.Add(geom.Pt(0, scoreLine/2+1))
		p.Texts = append(p.Texts,
			render.Text{At: middle, Text: cellScore(a), Size: galleryScore, Bold: true, Colour: p.palette.Text})
		corner.Y += scoreLine
	}
	p.write(corner, width-2, g.describe(p, entry, width-2, linesBelow(width))...)
}

// describe returns the lines below an entry's thumbnail.
func (g Gallery) describe(p *CellPage, entry Entry, width float64, lines int) []cellText {
	bold := func(text string) cellText { return p.wrapped(cellText{bold: true}, text, width) }
	plain := func(text string) cellText { return p.wrapped(cellText{}, text, width) }
	faint := func(text string) cellText { return p.wrapped(cellText{faint: true}, text, width) }

	a, title := entry.Answer, entry.Item.Title()
	switch {
	case a == nil:
		return shareLines(lines, bold(title), faint(whyNoAnswer(entry.Item)))
	case entry.Typical != nil:
		share := fmt.Sprintf("%d of %s", entry.Typical.Count, plural.Count(entry.Typical.Of, "answer"))
		return shareLines(lines, bold(entry.Typical.Words()), plain(a.By.Title()), faint(share))
	case g.Gaps:
		return shareLines(lines, bold(title), plain(a.By.Title()), faint(fmt.Sprintf("gap %+.3f", entry.Value)))
	}
	return shareLines(lines, bold(title), plain(a.By.Title()), faint(helpAndFault(a)))
}

func whyNoAnswer(item *results.Item) string {
	switch {
	case slices.ContainsFunc(item.Answers, (*results.Answer).IsHelped):
		return "helped answers only"
	case slices.ContainsFunc(item.Answers, func(a *results.Answer) bool { return !a.HasResult() }):
		return "its calls failed"
	}
	return "baselines only"
}

// shareLines fits paragraphs into so many lines. Each gets one line, and the rest go to the second, which is the
// respondent's name, and then to the others in turn.
func shareLines(lines int, paragraphs ...cellText) []cellText {
	spare := lines
	for _, g := range paragraphs {
		spare -= min(1, len(g.lines))
	}

	const title, name, details = 0, 1, 2
	for _, i := range []int{name, title, details} {
		if i >= len(paragraphs) {
			break
		}
		more := min(spare, max(0, len(paragraphs[i].lines)-1))
		paragraphs[i] = paragraphs[i].keep(1 + more)
		spare -= more
	}
	return paragraphs
}
