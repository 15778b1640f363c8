package compare

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/score"
	"tangram-workbench/widgets"
)

// showFailureCounts has a row for each respondent and a column for each failure. A count filters the gallery.
func (g *gallery) showFailureCounts() {
	if g.set == nil {
		return
	}

	var box *dialog.CustomDialog
	list := func(row *results.Row, failure score.Failures) {
		box.Hide()
		g.filters.offerRows(g.set.Rows) // free play may have added one
		g.view.Set(itemsView)
		g.filters.listFailure(row, failure)
		g.runQuery()
		g.Refocus()
	}
	rows, occurring := countFailures(g.set)
	tableOf := func(failures []score.Failures) fyne.CanvasObject {
		cells := [][]widgets.GridCell{failureTitles(failures)}
		for _, row := range rows {
			cells = append(cells, row.cells(failures, list))
		}
		return widgets.NewGrid(cells)
	}

	const widest, frame = 1180, 72
	width := min(widest, g.Window.Canvas().Size().Width)
	tables := tablesWithin(width-frame, occurring, tableOf)

	note := ui.Note("How many of each respondent's answers have each failure, against the stored tiling. An answer can " +
		"have several. Helped answers, and failures that nobody has, are left out. Click a count to list its items.")
	if len(tables.Objects) > 1 {
		note.Text += " More failures follow below the first table."
	}
	content := container.NewBorder(note, nil, nil, nil, container.NewScroll(tables))
	box = g.ShowContent("Failures by respondent", content, fyne.NewSize(width, min(700, 170+tables.MinSize().Height)))
}

// tablesWithin goes on in another table, below, with the failures for which a table has no more room.
func tablesWithin(
	width float32, failures []score.Failures, tableOf func([]score.Failures) fyne.CanvasObject,
) *fyne.Container {
	tables := container.NewVBox()
	first := 0
	for i := range failures {
		if i > first && tableOf(failures[first:i+1]).MinSize().Width > width {
			tables.Add(tableOf(failures[first:i]))
			first = i
		}
	}
	tables.Add(tableOf(failures[first:]))
	return tables
}

// failureRow counts one respondent's failures in one setting.
type failureRow struct {
	*results.Row
	judged      int
	withFailure map[score.Failures]int
}

// countFailures also returns the failures that any row has.
func countFailures(set *results.Set) (rows []failureRow, occurring []score.Failures) {
	for _, row := range slices.Concat(results.ByRespondent(set.Rows)...) {
		if !row.Helped {
			judged, withFailure := compare.CountFailures(row)
			rows = append(rows, failureRow{row, judged, withFailure})
		}
	}

	for _, failure := range score.EachFailure() {
		if slices.ContainsFunc(rows, func(r failureRow) bool { return r.withFailure[failure] > 0 }) {
			occurring = append(occurring, failure)
		}
	}
	return rows, occurring
}

// failureTitles breaks each name over two lines, to keep the columns narrow.
func failureTitles(failures []score.Failures) []widgets.GridCell {
	titles := []widgets.GridCell{{Text: "Respondent"}, {Text: "Answers"}}
	for _, failure := range failures {
		firstWord, rest, _ := strings.Cut(compare.FailureTitle(failure), " ")
		titles = append(titles, widgets.GridCell{Text: firstWord, Remark: rest})
	}
	return titles
}

func (r failureRow) cells(failures []score.Failures, onTapped func(*results.Row, score.Failures)) []widgets.GridCell {
	cells := []widgets.GridCell{{Text: r.Name(), Remark: r.Variant()}, {Text: strconv.Itoa(r.judged)}}
	for _, failure := range failures {
		cell := widgets.GridCell{Text: strconv.Itoa(r.withFailure[failure])}
		if r.withFailure[failure] > 0 {
			cell.OnTapped = func() { onTapped(r.Row, failure) }
		}
		cells = append(cells, cell)
	}
	return cells
}
