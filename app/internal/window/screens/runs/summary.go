package runs

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/app/internal/window/ui"
)

// summaryChartWidth fits the smallest window.
const summaryChartWidth = 680

// newSummary has the lead table, and its chart below.
func newSummary(host *ui.Host, r *report.Report) fyne.CanvasObject {
	column := tableColumn(host, r.Set, r.TablesOn(report.Summary))
	for _, plot := range r.PlotsOn(report.Summary) {
		drawn, err := plotImage(plot)
		if host.Failed(err) {
			break
		}

		size := drawn.Bounds().Size()
		chart := &canvas.Image{Image: drawn, FillMode: canvas.ImageFillContain}
		chart.SetMinSize(fyne.NewSize(summaryChartWidth, summaryChartWidth*float32(size.Y)/float32(size.X)))
		column.Add(container.NewPadded(container.NewHBox(chart)))
	}
	return container.NewScroll(column)
}
