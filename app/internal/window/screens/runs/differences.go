package runs

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/app/internal/window/ui"
)

const usualPairs = "The usual pairs"

// pairChoice is which differences the user asked for. It holds the rows' keys, and so outlasts a report.
type pairChoice struct {
	row, minus string
	holm       bool
}

// in gives the usual pairs if the report lacks either row.
func (c pairChoice) in(r *report.Report) report.Comparison {
	comparison := report.Comparison{Holm: c.holm}
	row, minus := indexOfRow(r, c.row), indexOfRow(r, c.minus)
	if row >= 0 && minus >= 0 {
		comparison.Rows = []*results.Row{r.Rows()[row], r.Rows()[minus]}
	}
	return comparison
}

func indexOfRow(r *report.Report, key string) int {
	return slices.IndexFunc(r.Rows(), func(row *results.Row) bool { return row.Key == key })
}

// differencesTab lets any two of a report's rows be compared. It changes the report, so an export follows it.
type differencesTab struct {
	*ui.Host
	report   *report.Report
	choice   *pairChoice
	scrolled func(*fyne.Container) fyne.CanvasObject
	// row has the usual pairs before the report's rows.
	row, minus *widget.Select
	holm       *widget.Check
	tables     *fyne.Container
}

// newDifferences needs a report with at least two rows.
func newDifferences(
	host *ui.Host, r *report.Report, choice *pairChoice, scrolled func(*fyne.Container) fyne.CanvasObject,
) fyne.CanvasObject {
	var labels []string
	for _, row := range r.Rows() {
		labels = append(labels, row.Title())
	}

	d := &differencesTab{Host: host, report: r, choice: choice, scrolled: scrolled, tables: container.NewStack()}
	d.row = &widget.Select{Options: slices.Concat([]string{usualPairs}, labels), OnChanged: d.rowChosen}
	d.minus = &widget.Select{Options: labels, PlaceHolder: "another row", OnChanged: d.minusChosen}
	d.holm = &widget.Check{Text: "Holm's correction", Checked: choice.holm, OnChanged: d.holmTicked}
	d.show()

	minus := container.NewBorder(nil, nil, widget.NewLabel("minus"), nil, ui.Outlined(d.minus))
	controls := container.NewBorder(nil, nil, nil, d.holm, container.NewGridWithColumns(2, ui.Outlined(d.row), minus))
	return container.NewBorder(container.NewPadded(controls), nil, nil, nil, d.tables)
}

func (d *differencesTab) rowChosen(string) {
	chosen := d.row.SelectedIndex() - 1
	if chosen < 0 {
		d.choice.row = ""
		d.compare()
		return
	}

	rows := d.report.Rows()
	d.choice.row = rows[chosen].Key
	if minus := indexOfRow(d.report, d.choice.minus); minus < 0 || minus == chosen {
		d.choice.minus = rows[(chosen+1)%len(rows)].Key
	}
	d.compare()
}

// minusChosen swaps the two if the first is chosen again.
func (d *differencesTab) minusChosen(string) {
	chosen := d.report.Rows()[d.minus.SelectedIndex()].Key
	if chosen == d.choice.row {
		d.choice.row = d.choice.minus
	}
	d.choice.minus = chosen
	d.compare()
}

func (d *differencesTab) holmTicked(on bool) {
	d.choice.holm = on
	d.compare()
}

func (d *differencesTab) compare() {
	d.report.Compare(d.choice.in(d.report))
	d.show()
	fyne.Do(d.Refocus) // a control takes the focus after it reports a click
}

func (d *differencesTab) show() {
	chosen := d.report.Comparison.Rows
	d.row.Selected = usualPairs
	d.minus.Selected = ""
	if len(chosen) > 0 {
		d.row.Selected = chosen[0].Title()
		d.minus.Selected = chosen[1].Title()
	}
	ui.SetEnabled(len(chosen) > 0, d.minus)
	d.row.Refresh()
	d.minus.Refresh()

	var content fyne.CanvasObject = ui.Note("These rows have no item in common, so there is nothing to pair.")
	if tables := d.report.ForPeople().TablesOn(report.Differences); len(tables) > 0 {
		content = d.scrolled(tableColumn(d.Host, d.report.Set, tables))
	}
	d.tables.Objects = []fyne.CanvasObject{content}
	d.tables.Refresh()
}
