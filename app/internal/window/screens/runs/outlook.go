package runs

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
)

// outlook is all that someone should know before a run starts.
type outlook struct {
	experiment.Forecast
	runID, name, cap string
	// notes say what the sets leave out.
	notes []string
}

func newOutlook(e *experiment.Experiment, plan *experiment.Plan, forecast experiment.Forecast) outlook {
	return outlook{Forecast: forecast, runID: plan.ID, name: e.Name, cap: e.CapInWords(), notes: plan.Notes}
}

func (o outlook) equals(other outlook) bool { return reflect.DeepEqual(o, other) }

// table gives each respondent two lines, its name and its numbers, so as to fit a narrow column.
func (o outlook) table(names results.Names) fyne.CanvasObject {
	column := container.NewVBox(numbersRow(true, "Items", "Stored", "Calls", "Cost"), widget.NewSeparator())
	for _, row := range o.Rows {
		look := names.Of(answers.Respondent(row.Model))
		name := container.NewBorder(nil, nil, panels.NewSwatch(look.Colour.NRGBA()).Content, nil, ui.OneLine(look.Name))
		column.Add(twoLines(name, numbersRow(false, strconv.Itoa(row.Items), storedOf(row), callsOf(row), costOf(row))))
	}

	total := o.Total()
	if len(o.Rows) > 1 {
		column.Add(widget.NewSeparator())
		column.Add(numbersRow(true, "In all", storedOf(total), callsOf(total), o.totalCost()))
	}
	column.Add(widget.NewSeparator())
	column.Add(form.HelpLine(strings.Join(o.finePrint(names), "\n\n")))
	return column
}

func numbersRow(bold bool, cells ...string) fyne.CanvasObject {
	row := container.New(numberColumns{})
	for _, text := range cells {
		row.Add(ui.Small(&widget.Label{Text: text, Alignment: fyne.TextAlignTrailing, TextStyle: fyne.TextStyle{Bold: bold}}))
	}
	return row
}

// numberColumns gives the four numbers fixed shares of the width, so that no long number widens the pane.
type numberColumns struct{}

func (numberColumns) MinSize(cells []fyne.CanvasObject) fyne.Size {
	var height float32
	for _, cell := range cells {
		height = max(height, cell.MinSize().Height)
	}
	return fyne.NewSize(0, height)
}

func (numberColumns) Layout(cells []fyne.CanvasObject, size fyne.Size) {
	rightEdges := []float32{0.18, 0.45, 0.71, 0.99}
	for i, cell := range cells {
		cell.Resize(cell.MinSize())
		cell.Move(fyne.NewPos(rightEdges[i]*size.Width-cell.Size().Width, 0))
	}
}

// joined puts two numbers on two lines if they are too long for a column.
func joined(first, word, second string) string {
	const longest = 12
	if len(first)+len(word)+len(second)+2 > longest {
		return first + "\n" + word + " " + second
	}
	return first + " " + word + " " + second
}

func rangeOf(least, most string) string {
	if least == most {
		return least
	}
	return joined(least, "to", most)
}

func storedOf(row experiment.ForecastRow) string {
	return joined(strconv.Itoa(row.Stored), "of", strconv.Itoa(row.Stored+row.Answers))
}

func callsOf(row experiment.ForecastRow) string {
	return rangeOf(strconv.Itoa(row.Calls), strconv.Itoa(row.MostCalls))
}

func costOf(row experiment.ForecastRow) string {
	switch {
	case row.LacksPrice():
		return "no price"
	case row.Calls == 0 || *row.MostCost == 0:
		return "nothing"
	}
	return rangeOf(answers.Dollars(*row.Cost), answers.Dollars(*row.MostCost))
}

// totalCost never passes a part of the cost off as the whole.
func (o outlook) totalCost() string {
	total := o.Total()
	if total.LacksPrice() || !slices.ContainsFunc(o.Rows, experiment.ForecastRow.LacksPrice) {
		return costOf(total)
	}
	return costOf(total) + "\n+ unpriced"
}

func (o outlook) finePrint(names results.Names) []string {
	total := o.Total()
	lines := []string{"Stored counts the answers that the workspace has already. They are not asked again."}
	if total.Answers == 0 {
		lines = []string{"Every answer is stored already, so Run asks nothing and shows the results."}
	}

	if total.Calls > 0 {
		lines = append(lines, o.lackingPrices(names)...)
		lines = append(lines, fmt.Sprintf("About %s tokens, thinking included. That is a guess, and neither end of a range "+
			"is a bound. Not counted: %s.", total.TokensInWords(), strings.Join(total.LeavesOut, "; ")), o.cap)
	}
	if paid := o.Paid.InFull(); paid != "" {
		lines = append(lines, "So far it has paid for "+paid)
	}
	return append(lines, o.notes...)
}

func (o outlook) lackingPrices(names results.Names) []string {
	var unpriced []string
	for _, row := range o.Rows {
		if row.LacksPrice() {
			unpriced = append(unpriced, names.Of(answers.Respondent(row.Model)).Name)
		}
	}
	if len(unpriced) == 0 {
		return nil
	}

	text := "The cost leaves out " + strings.Join(unpriced, ", ") + ". Give a price in Model settings."
	if slices.ContainsFunc(o.Rows, experiment.ForecastRow.MayListPrice) {
		text += " Run asks OpenRouter for its prices, and shows them before it starts."
	}
	return []string{text}
}
