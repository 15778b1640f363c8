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
	cells := [][]widgets.GridCell{failureTitles()}
	for _, row := range slices.Concat(results.ByRespondent(g.set.Rows)...) {
		if !row.Helped {
			cells = append(cells, failureCounts(row, list))
		}
	}

	note := ui.Note("How many of each respondent's answers have each failure, against the stored tiling. " +
		"An answer can have several, and helped ones are left out. Click a count to list its items.")
	content := container.NewBorder(note, nil, nil, nil, container.NewScroll(widgets.NewGrid(cells)))
	box = dialog.NewCustom("Named failures", "Close", content, g.Window)
	g.Show(box, fyne.NewSize(1180, min(620, 230+38*float32(len(cells)))))
}

func failureTitles() []widgets.GridCell {
	titles := []widgets.GridCell{{Text: "Respondent"}, {Text: "Answers"}}
	for _, failure := range score.EachFailure() {
		firstWord, rest, _ := strings.Cut(failure.String(), " ")
		titles = append(titles, widgets.GridCell{Text: firstWord, Remark: rest})
	}
	return titles
}

func failureCounts(row *results.Row, onTapped func(*results.Row, score.Failures)) []widgets.GridCell {
	judged, withFailure := compare.CountFailures(row)
	cells := []widgets.GridCell{{Text: row.Name(), Remark: row.Variant()}, {Text: strconv.Itoa(judged)}}
	for _, failure := range score.EachFailure() {
		cell := widgets.GridCell{Text: strconv.Itoa(withFailure[failure])}
		if withFailure[failure] > 0 {
			cell.OnTapped = func() { onTapped(row, failure) }
		}
		cells = append(cells, cell)
	}
	return cells
}
