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
		g.view.set(itemsView)
		g.filters.listFailure(row, failure)
	}
	rows, occurring := countFailures(g.set)
	cells := [][]widgets.GridCell{failureTitles(occurring)}
	for _, row := range rows {
		cells = append(cells, row.cells(occurring, list))
	}

	note := ui.Note("How many of each respondent's answers have each failure, against the stored tiling. An answer can " +
		"have several. Helped answers, and failures that nobody has, are left out. Click a count to list its items.")
	content := container.NewBorder(note, nil, nil, nil, container.NewScroll(widgets.NewGrid(cells)))
	box = g.ShowContent("Failures by respondent", content, fyne.NewSize(1180, min(700, 230+38*float32(len(cells)))))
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
