package annotate

import (
	"fmt"
	"io"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items/secondpass"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/window/ui"
)

// agreementPanel says how well the annotators of a finished pass agree.
type agreementPanel struct {
	tab       *secondPass
	side      *fyne.Container
	measures  *fyne.Container
	agreement secondpass.Agreement
}

func newAgreementPanel(tab *secondPass) *agreementPanel {
	a := &agreementPanel{tab: tab, measures: container.NewVBox()}
	buttons := container.NewGridWithRows(1,
		tab.Button("Copy as text", theme.ContentCopyIcon(), a.copyText),
		tab.Button("Export…", theme.DocumentSaveIcon(), a.askExport),
	)
	a.side = container.NewBorder(nil, buttons, nil, nil, container.NewVScroll(a.measures))
	return a
}

func (a *agreementPanel) showAgreement() {
	agreement, err := a.tab.pass.Agreement()
	if a.tab.Failed(err) {
		return
	}
	a.agreement = agreement

	a.measures.Objects = []fyne.CanvasObject{
		measure("Same verdict", agreement.SameVerdict, "The share of %s that got the same verdict from both.",
			"No figure has two verdicts."),
		measure("Cohen's kappa", agreement.Kappa, "Agreement beyond chance on %s: 0 is chance, 1 is complete.",
			"It says nothing when one side gives every figure the same verdict."),
		measure("Piece IoU", agreement.PieceIoU, "How well the pieces coincide in the %s that both accepted.",
			"No figure was accepted by both."),
		measure("If corrected", agreement.CorrectedPieceIoU, "The same, for only the %s that someone corrected.",
			"Neither annotator corrected a figure that both accepted."),
		ui.Small(ui.Note("Brackets hold 95% intervals. Below, rows are the first annotator's verdicts, and columns " +
			a.tab.pass.Annotator + "'s.")),
		verdictTable(agreement.Verdicts),
	}
	a.measures.Refresh()
}

// measure shows an estimate over its meaning, which has a blank for the number of figures.
func measure(name string, e *secondpass.Estimate, meaning, ifNone string) fyne.CanvasObject {
	explanation := ifNone
	if e != nil {
		explanation = fmt.Sprintf(meaning, plural.Count(e.N, "figure"))
	}

	title := &widget.Label{Text: name, TextStyle: fyne.TextStyle{Bold: true}}
	line := container.NewBorder(nil, nil, title, widget.NewLabel(e.String()))
	return container.New(layout.NewCustomPaddedVBoxLayout(-3*theme.Padding()), line, ui.Small(ui.Note(explanation)))
}

func verdictTable(counts secondpass.Table) fyne.CanvasObject {
	cell := func(text string, bold bool) fyne.CanvasObject {
		return ui.Small(widget.NewLabelWithStyle(text, fyne.TextAlignCenter, fyne.TextStyle{Bold: bold}))
	}

	table := container.NewGridWithColumns(1+len(counts), cell("", false))
	for _, verdict := range secondpass.Verdicts {
		table.Add(cell(verdictWord(verdict), true))
	}
	for i, row := range counts {
		table.Add(cell(verdictWord(secondpass.Verdicts[i]), true))
		for _, count := range row {
			table.Add(cell(fmt.Sprint(count), false))
		}
	}
	return table
}

func conflictsInWords(a secondpass.Agreement) string {
	if a.Conflicts == 0 {
		return "No conflicts"
	}
	return fmt.Sprintf("%d of %s settled", a.Settled, plural.Count(a.Conflicts, "conflict"))
}

func (a *agreementPanel) copyText() {
	a.tab.Copy(a.tab.pass.Describe(a.agreement), "Copied the method and the results as a paragraph.")
}

func (a *agreementPanel) askExport() {
	lines, err := a.tab.pass.Lines()
	if a.tab.Failed(err) {
		return
	}

	intro := ui.Note("A table with a row for each figure of the sample: both verdicts, the piece IoU and the notes.")
	name := files.Stem(a.tab.pass.Set) + "-agreement.csv"
	a.tab.SaveFile("Export the agreement", name, intro, func(w io.Writer, _ string) error {
		if _, err := io.WriteString(w, files.ByteOrderMark); err != nil {
			return err
		}
		return secondpass.WriteCSV(w, lines)
	})
}
