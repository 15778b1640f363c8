package compare

import (
	"math"
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// ContactSheet has a row for each item and a column for each respondent.
type ContactSheet struct {
	// Entries are the rows. Their own answers are not used.
	Entries []Entry
	Columns []*results.Row
	// IsUneven says that some items have answers in more columns than others, and have been put first.
	IsUneven bool
}

// Columns returns the rows that the query is about, or all of a set that has only baselines.
func (q Query) Columns(set *results.Set) []*results.Row {
	picked := q.Who.Rows(set)
	switch {
	case q.Only != nil:
		isNotBehind := func(row *results.Row) bool {
			return !slices.ContainsFunc(row.Answers(), func(a *results.Answer) bool { return q.Only[a] })
		}
		return slices.DeleteFunc(slices.Clone(set.Rows), isNotBehind)
	case q.Order == LargestGap:
		against := slices.DeleteFunc(q.Against.Rows(set), q.Who.takes)
		return append(picked, against...)
	case len(picked) == 0 && q.Who == Who{}:
		return slices.DeleteFunc(slices.Clone(set.Rows), func(row *results.Row) bool { return row.Helped })
	}
	return picked
}

// ContactSheet returns the query's items by some rows. Unless the query names a respondent, it is those rows' answers
// that filter and order the items. The items that the most rows have answered come first, as they compare the most.
func (q Query) ContactSheet(set *results.Set, rows []*results.Row) ContactSheet {
	s := q.searchIn(set)
	if q.Who == (Who{}) {
		s.who = pickerOf(rows)
	}
	sheet := NewContactSheet(s.run(set), rows)

	byGaps := make([][]Entry, len(sheet.Columns))
	for _, entry := range sheet.Entries {
		gaps := sheet.gapsIn(entry.Item)
		byGaps[gaps] = append(byGaps[gaps], entry)
	}
	byGaps = slices.DeleteFunc(byGaps, func(entries []Entry) bool { return entries == nil })
	sheet.Entries = slices.Concat(byGaps...)
	sheet.IsUneven = len(byGaps) > 1
	return sheet
}

// gapsIn counts the columns that have no answer to an item.
func (s ContactSheet) gapsIn(item *results.Item) int {
	gaps := 0
	for _, row := range s.Columns {
		if !slices.ContainsFunc(item.Answers, func(a *results.Answer) bool { return a.By == row }) {
			gaps++
		}
	}
	return gaps
}

// NewContactSheet keeps the entries that one of the rows has answered, and the rows that have answered one of the
// entries, with each respondent's settings side by side.
func NewContactSheet(entries []Entry, rows []*results.Row) ContactSheet {
	used := map[*results.Row]bool{}
	for _, row := range rows {
		used[row] = false
	}

	var s ContactSheet
	for _, entry := range entries {
		answered := false
		for _, a := range entry.Item.Answers {
			if _, wanted := used[a.By]; wanted {
				used[a.By] = true
				answered = true
			}
		}
		if answered {
			s.Entries = append(s.Entries, entry)
		}
	}

	isUnused := func(row *results.Row) bool { return !used[row] }
	s.Columns = slices.DeleteFunc(slices.Concat(results.ByRespondent(rows)...), isUnused)
	return s
}

// answerAt returns the answer that Compare would show of a row, or nil if it has none.
func answerAt(item *results.Item, row *results.Row) *results.Answer {
	own := filter(item.Answers, func(a *results.Answer) bool { return a.By == row })
	if len(own) == 0 {
		return nil
	}
	return typicalOf(row, own)
}

// sheetPlan is where a contact sheet's parts lie, in pixels.
type sheetPlan struct {
	ContactSheet
	textSize float64
	// labels is the width of the items' titles, column that of a column, and side that of its thumbnails.
	labels, column, side float64
	gap                  float64
	// head is the height of the respondents' names, and pitch that of a row.
	head, pitch float64
}

// Sizes of the sheet in the window, in pixels.
const (
	sheetLabels      = 130
	leastSheetColumn = 96
	mostSheetColumn  = 170
	sheetFaultLines  = 2
)

func (s ContactSheet) planForWindow(width float64) sheetPlan {
	plan := sheetPlan{ContactSheet: s, textSize: galleryText, labels: sheetLabels, gap: galleryGap}
	even := math.Floor((width - sheetLabels) / float64(max(1, len(s.Columns))))
	plan.column = min(max(even, leastSheetColumn), mostSheetColumn)
	plan.side = plan.column - plan.gap
	plan.head = plan.headHeight()
	plan.pitch = math.Ceil(plan.side + (1+sheetFaultLines)*cellLeading*galleryText + plan.gap)
	return plan
}

// Lattice implements Cells.
func (s ContactSheet) Lattice(width float64) Lattice {
	plan := s.planForWindow(width)
	return Lattice{Count: len(s.Entries), PerRow: 1, Head: plan.head, Pitch: plan.pitch, Width: plan.left(len(s.Columns))}
}

// Draw implements Cells. The names and titles stay in sight while the cells scroll under them.
func (s ContactSheet) Draw(v CellView) CellPage {
	plan := s.planForWindow(v.Size.X)
	p := newCellPage(v.Size, v.Palette, plan.textSize)
	from, to := s.Lattice(v.Size.X).inSight(v)
	top := func(i int) float64 { return plan.head + float64(i)*plan.pitch - v.Offset.Y }

	for i := from; i < to; i++ {
		for k := range s.Columns {
			if left := plan.left(k) - v.Offset.X; left+plan.column > plan.labels && left < v.Size.X {
				plan.drawCell(&p, geom.Pt(left, top(i)), i, k, sheetFaultLines)
			}
		}
	}

	p.cover(boxAt(geom.Point{}, plan.labels, v.Size.Y))
	for i := from; i < to; i++ {
		box := boxAt(geom.Pt(plan.gap, top(i)), plan.labels-2*plan.gap, plan.pitch-plan.gap)
		if i == v.Selected {
			p.paint(boxAt(geom.Pt(0, top(i)), respondentStrip, plan.side), render.Style{Fill: v.Accent})
		}
		title := p.wrapped(cellText{bold: true}, s.Entries[i].Item.Title(), box.Size().X)
		p.write(box.Min, box.Size().X, title.keep(int(box.Size().Y/p.heightOf(1))))
		p.Cells = append(p.Cells, Cell{Box: box, Entry: i})
	}

	p.cover(boxAt(geom.Point{}, v.Size.X, plan.head))
	plan.drawHead(&p, -v.Offset.X)
	return p
}

// cover hides all that a band along the page's top or left has so far.
func (p *CellPage) cover(band geom.Rect) {
	p.paint(band, render.Style{Fill: p.palette.Ground})
	p.Texts = slices.DeleteFunc(p.Texts, func(t render.Text) bool { return t.Bounds().Overlaps(band) })

	for i := range p.Cells {
		box := &p.Cells[i].Box
		if band.Max.Y < math.Floor(p.Size.Y) {
			box.Min.Y = max(box.Min.Y, band.Max.Y)
		} else {
			box.Min.X = max(box.Min.X, band.Max.X)
		}
	}
	p.Cells = slices.DeleteFunc(p.Cells, func(c Cell) bool { return min(c.Box.Size().X, c.Box.Size().Y) <= 0 })
}

func (plan sheetPlan) left(column int) float64 { return plan.labels + float64(column)*plan.column }

// sheetHeading is a respondent's name over the columns of its settings.
type sheetHeading struct {
	first    int
	rows     []*results.Row
	width    float64
	name     cellText
	variants []cellText
}

// headings returns them with the most lines that a name and a variant take.
func (plan sheetPlan) headings() (all []sheetHeading, nameLines, variantLines int) {
	p := CellPage{textSize: plan.textSize}
	first := 0
	for _, rows := range results.ByRespondent(plan.Columns) {
		h := sheetHeading{first: first, rows: rows, width: float64(len(rows))*plan.column - plan.gap}
		h.name = p.wrapped(cellText{bold: true}, rows[0].Name(), h.width)
		nameLines = max(nameLines, len(h.name.lines))
		for _, row := range rows {
			variant := p.wrapped(cellText{faint: true}, VariantAmong(row, rows), plan.column-plan.gap)
			variantLines = max(variantLines, len(variant.lines))
			h.variants = append(h.variants, variant)
		}

		all = append(all, h)
		first += len(rows)
	}
	return all, nameLines, variantLines
}

func (plan sheetPlan) headHeight() float64 {
	_, nameLines, variantLines := plan.headings()
	return math.Ceil(float64(nameLines+variantLines)*cellLeading*plan.textSize + 2*respondentStrip + plan.gap)
}

// drawHead shifts the headings sideways. A name stays in sight for as long as its columns leave it room.
func (plan sheetPlan) drawHead(p *CellPage, shift float64) {
	headings, nameLines, _ := plan.headings()
	rule := p.heightOf(nameLines) + 1
	for _, h := range headings {
		left := plan.left(h.first) + shift
		right := left + h.width
		if start := max(left, plan.labels); right-start >= 1 {
			p.paint(boxAt(geom.Pt(start, rule), right-start, respondentStrip), render.Style{Fill: h.rows[0].Colour()})
			p.write(geom.Pt(start, p.heightOf(nameLines-len(h.name.lines))), right-start, h.name)
		}

		for k, variant := range h.variants {
			if x := left + float64(k)*plan.column; x >= plan.labels {
				p.write(geom.Pt(x, rule+2*respondentStrip), plan.column-plan.gap, variant)
			}
		}
	}
}

// drawCell has the answer's score below its thumbnail, and then so many lines on what went wrong.
func (plan sheetPlan) drawCell(p *CellPage, corner geom.Point, entry, column, faultLines int) {
	item := plan.Entries[entry].Item
	a := answerAt(item, plan.Columns[column])
	picture := boxAt(corner, plan.side, plan.side)
	width := plan.column - plan.gap
	if a == nil {
		p.write(picture.Min, width, p.wrapped(cellText{faint: true}, "not asked", width))
		return
	}

	p.drawAnswer(picture, item, a, a.Said)
	below := p.write(geom.Pt(picture.Min.X, picture.Max.Y+1), width, cellText{lines: []string{cellScore(a)}, bold: true})
	if faultLines > 0 {
		p.write(below, width, p.wrapped(cellText{faint: true}, helpAndFault(a), width).keep(faultLines))
	}
	p.Cells = append(p.Cells, Cell{Box: boxAt(corner, width, plan.pitch-plan.gap), Entry: entry, Answer: a})
}
