package compare

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

const (
	// UsualSheetItems is how many rows the figure of a contact sheet has at first.
	UsualSheetItems = 4
	// MostSheetItems is the most that it can have.
	MostSheetItems = 50
	// SheetScale is how many pixels its PNG has to each of the page's.
	SheetScale = 3
)

// Sizes of the figure. Those of its parts are in sizes of its text.
const (
	leastSheetText  = 9.5 // pixels, at 96 to the inch: just over 7 pt
	sheetTextsWide  = 80
	leastSheetCell  = 4.8 // holds "no result"
	mostSheetCell   = 16
	leastSheetTitle = 7.5
	mostSheetTitle  = 13
)

// Figure returns the first items of the sheet as a page on white. Selection says how they were chosen, such as
// "worst first". It fails, and says how many fit, if its thumbnails would be too small to make out.
func (s ContactSheet) Figure(size Size, items int, selection string) (render.Page, error) {
	switch {
	case len(s.Entries) == 0:
		return render.Page{}, errors.New("none of these respondents has answered any of these items")
	case items < 1 || items > MostSheetItems:
		return render.Page{}, fmt.Errorf("a contact sheet takes 1 to %d items", MostSheetItems)
	}

	if s.IsUneven && selection != "" {
		selection = "those that the most respondents answered, and then " + selection
	}
	all := len(s.Entries)
	s = NewContactSheet(s.Entries[:min(items, all)], s.Columns)
	plan, err := s.planForFigure(size.Width)
	if err != nil {
		return render.Page{}, err
	}

	p := newCellPage(geom.Pt(size.Width, size.Height), render.Light(), plan.textSize)
	noteWidth := size.Width - 2*plan.gap
	note := p.wrapped(cellText{faint: true}, s.footnote(all, selection), noteWidth)
	noteHeight := p.heightOf(len(note.lines)) + plan.gap
	if size.Height > 0 {
		if err := plan.fitRows(size.Height - noteHeight); err != nil {
			return render.Page{}, err
		}
	}

	bottom := plan.drawWhole(&p)
	p.write(geom.Pt(plan.gap, bottom), noteWidth, note)
	p.Size.Y = max(size.Height, math.Ceil(bottom+noteHeight))
	return p.Page, nil
}

func (s ContactSheet) planForFigure(width float64) (sheetPlan, error) {
	em := max(leastSheetText, width/sheetTextsWide)
	plan := sheetPlan{ContactSheet: s, textSize: em, gap: math.Round(em / 2)}
	columns := float64(len(s.Columns))
	plan.labels = math.Round(min(max(width/(columns+1), leastSheetTitle*em), mostSheetTitle*em))

	least := math.Ceil(leastSheetCell*em + plan.gap)
	plan.column = math.Floor(min((width-plan.labels)/columns, mostSheetCell*em))
	if plan.column < least {
		most := int((width - math.Round(leastSheetTitle*em)) / least)
		return plan, fmt.Errorf("at most %d respondents fit at this size, and there are %d: choose fewer, or a wider size",
			most, len(s.Columns))
	}

	plan.side = plan.column - plan.gap
	plan.head = plan.headHeight()
	plan.pitch = max(plan.side+plan.belowThumbnail(), plan.titleHeight())
	return plan, nil
}

func (plan sheetPlan) belowThumbnail() float64 {
	return math.Ceil(cellLeading*plan.textSize) + plan.gap
}

func (plan sheetPlan) title(entry Entry) cellText {
	p := CellPage{textSize: plan.textSize}
	return p.wrapped(cellText{}, entry.Item.Title(), plan.labels-2*plan.gap)
}

// titleHeight is what the longest title needs.
func (plan sheetPlan) titleHeight() float64 {
	lines := 0
	for _, entry := range plan.Entries {
		lines = max(lines, len(plan.title(entry).lines))
	}
	return math.Ceil(float64(lines)*cellLeading*plan.textSize) + plan.gap
}

// fitRows shrinks the thumbnails until the rows and their head have at most a height.
func (plan *sheetPlan) fitRows(height float64) error {
	room := height - plan.head
	least := max(math.Ceil(leastSheetCell*plan.textSize)+plan.belowThumbnail(), plan.titleHeight())
	pitch := math.Floor(room / float64(len(plan.Entries)))
	if pitch < least {
		return fmt.Errorf("at most %d items fit at this size, and there are %d: choose fewer, or another size",
			max(0, int(room/least)), len(plan.Entries))
	}

	plan.pitch = min(plan.pitch, pitch)
	plan.side = min(plan.side, plan.pitch-plan.belowThumbnail())
	return nil
}

// drawWhole returns where the last row ends.
func (plan sheetPlan) drawWhole(p *CellPage) float64 {
	plan.drawHead(p, 0)
	top := plan.head
	for i, entry := range plan.Entries {
		p.write(geom.Pt(plan.gap, top), plan.labels-2*plan.gap, plan.title(entry))
		for k := range plan.Columns {
			plan.drawCell(p, geom.Pt(plan.left(k), top), i, k, 0)
		}
		top += plan.pitch
	}
	return top
}

// footnote says what the numbers are, and all that was chosen for the reader.
func (s ContactSheet) footnote(allItems int, selection string) string {
	var sentences []string
	if slices.ContainsFunc(s.Entries, func(e Entry) bool { return e.Item.Kind().OnBoard() }) {
		sentences = append(sentences, "Each number is the IoU of the answer above it.")
	}
	if slices.ContainsFunc(s.answers(), func(a *results.Answer) bool { return a.IsBlank() && a.HasResult() }) {
		sentences = append(sentences, "A cell with no pieces or words had no answer that could be read.")
	}
	if selection != "" {
		sentences = append(sentences, fmt.Sprintf("%d of %s: %s.", len(s.Entries), plural.Count(allItems, "item"), selection))
	}

	if s.hasRepeats(false) {
		sentences = append(sentences, "Of several answers to an item, the median is shown.")
	}
	if s.hasRepeats(true) {
		sentences = append(sentences, "Of several tries in free play, the latest is shown.")
	}
	for _, a := range filter(s.answers(), (*results.Answer).IsHelped) {
		sentences = append(sentences, fmt.Sprintf("%s on %s, %s.", a.By.Name(), a.Item.Title(), results.DescribeHelp(a.Help)))
	}
	return strings.Join(sentences, " ")
}

// answers returns those in the cells.
func (s ContactSheet) answers() []*results.Answer {
	var all []*results.Answer
	for _, entry := range s.Entries {
		for _, row := range s.Columns {
			if a := answerAt(entry.Item, row); a != nil {
				all = append(all, a)
			}
		}
	}
	return all
}

// hasRepeats reports whether a column, of free play or not, has several answers to one item.
func (s ContactSheet) hasRepeats(freePlay bool) bool {
	for _, entry := range s.Entries {
		for _, row := range s.Columns {
			own := filter(entry.Item.Answers, func(a *results.Answer) bool { return a.By == row })
			if row.FreePlay == freePlay && len(own) > 1 {
				return true
			}
		}
	}
	return false
}

// Selection says in a few words how the query chooses and orders items.
func (q Query) Selection() string {
	words := strings.ToLower(q.Order.String())
	switch {
	case q.OnlyBlank:
		words += ", of those with an unreadable reply"
	case q.Failure != 0:
		words += ", of those with a failure: " + FailureInWords(q.Failure)
	}
	return words + q.scope()
}
