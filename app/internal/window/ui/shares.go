package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Shares lays out a row of a table. Each column gets its share of the width, so the row never scrolls sideways.
type Shares []float32

// MinSize implements fyne.Layout.
func (Shares) MinSize(cells []fyne.CanvasObject) (size fyne.Size) {
	for _, cell := range cells {
		size.Height = max(size.Height, cell.MinSize().Height)
	}
	return size
}

// Layout implements fyne.Layout.
func (shares Shares) Layout(cells []fyne.CanvasObject, size fyne.Size) {
	var total, left float32
	for _, share := range shares {
		total += share
	}

	for i, cell := range cells {
		width := size.Width * shares[i] / total
		place(cell, left, width, size.Height)
		left += width
	}
}

// Row returns a row of one-line labels.
func (shares Shares) Row(texts ...string) *fyne.Container { return shares.labels(OneLine, texts) }

// Header returns a row of headings.
func (shares Shares) Header(titles ...string) *fyne.Container { return shares.labels(Heading, titles) }

func (shares Shares) labels(newLabel func(string) *widget.Label, texts []string) *fyne.Container {
	row := container.New(shares)
	for _, text := range texts {
		row.Add(newLabel(text))
	}
	return row
}
