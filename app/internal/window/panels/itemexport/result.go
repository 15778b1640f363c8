package itemexport

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"tangram-workbench/app/internal/results/hub"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
)

// showResult says what was written, and what to do with it.
func showResult(host *ui.Host, dir string, summary hub.Summary) {
	content := container.NewVBox(ui.BoldNote(form.AsSentence(summary.BySplit())))
	if len(summary.Warnings) > 0 {
		content.Add(ui.Warning(strings.Join(summary.Warnings, " ")))
	}

	content.Objects = append(content.Objects,
		ui.Note("To load the data set in Python:"),
		ui.CodeBlock("import datasets\ndata = "+summary.LoadLine(dir)),
		ui.Note("To test a model with Inspect AI, in a terminal:"),
		ui.CodeBlock(summary.InspectLine(dir)),
		ui.Note("Drop Inspect's log (.eval) on this window to see the answers on Compare and Runs. "+
			"The folder's README.md shows how to train with TRL or verl."),
	)
	host.ShowContent("Exported", content, fyne.NewSize(760, 0))
}
