package runs

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
)

// summaryChartWidth fits the smallest window.
const summaryChartWidth = 660

// summaryCharts is slow, and safe off the UI thread.
func summaryCharts(r *report.Report) ([]image.Image, error) {
	var charts []image.Image
	for _, plot := range r.PlotsOn(report.Summary) {
		drawn, err := plotImage(plot)
		if err != nil {
			return nil, err
		}
		charts = append(charts, drawn)
	}
	return charts, nil
}

// newSummary has the lead table, its chart, and only then how to read them.
func newSummary(host *ui.Host, r *report.Report, charts []image.Image) *fyne.Container {
	column := container.NewVBox()
	tables := r.TablesOn(report.Summary)
	for _, table := range tables {
		column.Add(ui.Heading(table.Title))
		column.Add(newGrid(host, r.Set, table))
	}

	for _, drawn := range charts {
		size := drawn.Bounds().Size()
		chart := &canvas.Image{Image: drawn, FillMode: canvas.ImageFillContain}
		chart.SetMinSize(fyne.NewSize(summaryChartWidth, summaryChartWidth*float32(size.Y)/float32(size.X)))
		column.Add(container.NewPadded(container.NewHBox(chart)))
	}
	for _, table := range tables {
		column.Add(form.HelpLine(table.Explanation("★")))
	}
	return column
}
