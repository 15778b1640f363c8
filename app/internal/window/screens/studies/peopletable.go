package studies

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
)

// peopleColumn is a column of the Participants table.
type peopleColumn struct {
	title string
	// width is what its usual cells need.
	width   float32
	onlyWeb bool
	// yields is 1 for the first column that a narrow table leaves out, 2 for the next, and 0 for one that stays.
	yields int
}

var peopleColumns = []peopleColumn{
	{title: "Number", width: 72},
	{title: "Version", width: 64, yields: 1},
	{title: "Condition", width: 104},
	{title: "List", width: 40, yields: 3},
	{title: "Started", width: 116, yields: 2},
	{title: "Trials", width: 68, yields: 4},
	{title: "Status", width: 96},
	{title: "Mean IoU", width: 78},
	{title: "Counts?", width: 120},
	{title: "Where", width: 102, onlyWeb: true},
	{title: "Flags", width: 112, onlyWeb: true},
}

func columnTitles() []string {
	var titles []string
	for _, c := range peopleColumns {
		titles = append(titles, c.title)
	}
	return titles
}

// columnsFor returns the shares of the columns that fit a width. Those that are left out have none.
func columnsFor(width float32, hasWeb bool) ui.Shares {
	shares := make(ui.Shares, len(peopleColumns))
	for leftOut := range peopleColumns {
		var needed float32
		for i, c := range peopleColumns {
			hasYielded := c.yields > 0 && c.yields <= leftOut
			shares[i] = c.width
			if hasYielded || c.onlyWeb && !hasWeb {
				shares[i] = 0
			}
			needed += shares[i]
		}
		if needed <= width {
			break
		}
	}
	return shares
}

func (p *people) fitColumns(width float32) { copy(p.columns, columnsFor(width, p.hasWeb())) }

// fittingColumns chooses the table's columns anew whenever its width changes.
type fittingColumns struct{ people *people }

func (fittingColumns) MinSize(table []fyne.CanvasObject) fyne.Size { return table[0].MinSize() }

func (l fittingColumns) Layout(table []fyne.CanvasObject, size fyne.Size) {
	p := l.people
	hasNewWidth := size.Width != table[0].Size().Width
	table[0].Resize(size)
	if hasNewWidth {
		p.fitColumns(size.Width)
		p.arrange(p.titles)
		p.list.Refresh()
	}
}

func (p *people) fillRow(i int, row fyne.CanvasObject) {
	who := p.participants[i]
	number := fmt.Sprint(who.Number)
	cells := row.(*fyne.Container).Objects
	cells[0].(*widget.Label).Importance = widget.MediumImportance
	if p.roster.SharesNumber(who) {
		number += " (shared)"
		cells[0].(*widget.Label).Importance = widget.WarningImportance
	}

	texts := []string{
		number,
		fmt.Sprint("v", who.Study.Version),
		conditionsInWords(who.Conditions()),
		fmt.Sprint(results.CellOf(who.Record).List),
		startedText(who),
		fmt.Sprintf("%d of %d", len(who.Finished), len(who.Trials)),
		statusInWords(who),
		iouText(results.MeanIoU(who.MainTrials())),
		countsText(who),
		whereInWords(who),
		inWords(strings.Join(who.Flags.Names(), ", ")),
	}
	cells[len(cells)-1].(*widget.Label).Importance = widget.WarningImportance
	for column, text := range texts {
		cells[column].(*widget.Label).SetText(text)
	}
	p.arrange(row.(*fyne.Container))
}

// arrange lays a row out again after the shares have changed, and hides the columns that have none.
func (p *people) arrange(row *fyne.Container) {
	for i, cell := range row.Objects {
		ui.SetVisible(cell, p.columns[i] > 0)
	}
	p.columns.Layout(row.Objects, row.Size())
}

func iouText(iou *float64) string {
	if iou == nil {
		return "–"
	}
	return fmt.Sprintf("%.3f", *iou) // a mean is rounded, as in a report
}

func countsText(who *results.Participant) string {
	switch {
	case who.Pilot:
		return "no: pilot"
	case who.IsPending():
		return "not yet"
	case who.Excluded != "":
		return "no: " + who.Excluded
	default:
		return "yes"
	}
}

func startedText(who *results.Participant) string { return who.At.Local().Format("2 Jan 06, 15:04") }
