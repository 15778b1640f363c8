package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

type segments = []widget.RichTextSegment

// typeset lays out a page in which everything wraps. Fyne's own tables and code scroll sideways, and hold the wheel
// while it is over them.
func typeset(page segments) fyne.CanvasObject {
	blocks := container.NewVBox()
	var prose segments
	endProse := func() {
		if len(prose) > 0 {
			blocks.Add(wrapping(prose...))
			prose = nil
		}
	}

	for _, segment := range page {
		switch segment := segment.(type) {
		case *widget.TableSegment:
			endProse()
			blocks.Add(typesetTable(segment))
		case *widget.CodeBlockSegment:
			endProse()
			code := wrapping(&widget.TextSegment{Text: segment.Text, Style: widget.RichTextStyleCodeBlock})
			blocks.Add(container.New(layout.NewCustomPaddedLayout(0, 0, 16, 0), code))
		default:
			prose = append(prose, segment)
		}
	}
	endProse()
	return blocks
}

func wrapping(text ...widget.RichTextSegment) *widget.RichText {
	block := widget.NewRichText(text...) // one that is not made so scrolls
	block.Wrapping = fyne.TextWrapWord
	return block
}

func typesetTable(table *widget.TableSegment) fyne.CanvasObject {
	for _, segment := range slices.Concat(table.Headers...) {
		if text, ok := segment.(*widget.TextSegment); ok {
			text.Style.TextStyle.Bold = true
		}
	}

	rows := append([][]segments{table.Headers}, table.Rows...)
	shares := sharesOf(rows)
	lines := container.New(layout.NewCustomPaddedVBoxLayout(0))
	for _, row := range rows {
		line := container.New(shares)
		for _, cell := range row {
			line.Add(wrapping(cell...))
		}
		lines.Add(line)
		lines.Add(widget.NewSeparator())
	}
	return lines
}

// columnShares lays out a row of a table. Each column has its share of the width.
type columnShares []float32

// sharesOf goes by each column's longest cell, within bounds that keep a long one from squeezing the rest.
func sharesOf(rows [][]segments) columnShares {
	const least, most = 6, 60 // letters

	var shares columnShares
	for _, row := range rows {
		for i, cell := range row {
			if i == len(shares) {
				shares = append(shares, least)
			}
			letters := least
			for _, segment := range cell {
				letters += len(segment.Textual())
			}
			shares[i] = max(shares[i], float32(min(letters, most)))
		}
	}
	return shares
}

func (shares columnShares) MinSize(cells []fyne.CanvasObject) (size fyne.Size) {
	for _, cell := range cells {
		size.Height = max(size.Height, cell.MinSize().Height)
	}
	return size
}

func (shares columnShares) Layout(cells []fyne.CanvasObject, size fyne.Size) {
	var total, left float32
	for _, share := range shares {
		total += share
	}

	for i, cell := range cells {
		width := size.Width * shares[i] / total
		cell.Move(fyne.NewPos(left, 0))
		cell.Resize(fyne.NewSize(width, size.Height))
		left += width
	}
}
