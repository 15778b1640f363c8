package studies

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
)

// weightedRow lays out a row of a table. Each column has its weight's share of the width.
type weightedRow []float32

// Layout implements fyne.Layout.
func (weights weightedRow) Layout(cells []fyne.CanvasObject, size fyne.Size) {
	var total, left float32
	for _, weight := range weights {
		total += weight
	}

	for i, cell := range cells {
		width := size.Width * weights[i] / total
		cell.Move(fyne.NewPos(left, 0))
		cell.Resize(fyne.NewSize(width, size.Height))
		left += width
	}
}

// MinSize implements fyne.Layout.
func (weightedRow) MinSize(cells []fyne.CanvasObject) fyne.Size {
	var size fyne.Size
	for _, cell := range cells {
		size.Width += cell.MinSize().Width
		size.Height = max(size.Height, cell.MinSize().Height)
	}
	return size
}

// arrange lays a row out again after the weights have changed, and hides the columns that have none.
func (weights weightedRow) arrange(row *fyne.Container) {
	for i, cell := range row.Objects {
		ui.SetVisible(cell, weights[i] > 0)
	}
	weights.Layout(row.Objects, row.Size())
}

func (weights weightedRow) texts(texts ...string) *fyne.Container {
	return weights.styled(fyne.TextStyle{}, texts)
}

func (weights weightedRow) header(texts ...string) *fyne.Container {
	return weights.styled(fyne.TextStyle{Bold: true}, texts)
}

func (weights weightedRow) styled(style fyne.TextStyle, texts []string) *fyne.Container {
	row := container.New(weights)
	for _, text := range texts {
		row.Add(&widget.Label{Text: text, Truncation: fyne.TextTruncateEllipsis, TextStyle: style})
	}
	return row
}
