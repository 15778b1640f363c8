package window

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
)

type segments = []widget.RichTextSegment

func parseMarkdown(markdown string) segments {
	return widget.NewRichTextFromMarkdown(markdown).Segments
}

// flatten puts what is in each list and table in its place.
func flatten(text segments) segments {
	var all segments
	for _, segment := range text {
		switch segment := segment.(type) {
		case *widget.TableSegment:
			all = append(all, slices.Concat(segment.Headers...)...)
			all = append(all, slices.Concat(slices.Concat(segment.Rows...)...)...)
		case *widget.ListSegment:
			all = append(all, flatten(segment.Items)...)
		case *widget.ParagraphSegment:
			all = append(all, flatten(segment.Texts)...)
		default:
			all = append(all, segment)
		}
	}
	return all
}

// typeset lays out a page in which everything wraps. Fyne's own tables and code scroll sideways and hold the wheel
// while it is over them, its lists have no hanging indent, and it reads pictures from the disk or the network.
func typeset(text segments) *fyne.Container {
	blocks := container.New(layout.NewCustomPaddedVBoxLayout(0))
	var paragraph segments
	endParagraph := func() {
		if len(paragraph) > 0 {
			blocks.Add(typesetParagraph(paragraph))
			paragraph = nil
		}
	}

	for _, segment := range text {
		if segment.Inline() {
			paragraph = append(paragraph, segment)
			continue
		}

		endParagraph()
		switch segment := segment.(type) {
		case *widget.TableSegment:
			blocks.Add(setApart(typesetTable(segment)))
		case *widget.CodeBlockSegment:
			blocks.Add(setApart(ui.CodeBlock(segment.Text)))
		case *widget.ImageSegment:
			blocks.Add(setApart(manualPicture(segment.Source.Name())))
		case *widget.ListSegment:
			blocks.Add(typesetList(segment))
		case *widget.SeparatorSegment:
			blocks.Add(widget.NewSeparator())
		}
	}
	endParagraph()
	return blocks
}

// setApart lines a block up with the text of the paragraphs around it, which is padded.
func setApart(block fyne.CanvasObject) fyne.CanvasObject {
	padding := theme.InnerPadding()
	return container.New(layout.NewCustomPaddedLayout(padding/2, padding, padding, padding), block)
}

func wrapping(text ...widget.RichTextSegment) *widget.RichText {
	block := widget.NewRichText(text...) // a RichText that is made as a struct literal scrolls
	block.Wrapping = fyne.TextWrapWord
	return block
}

func typesetParagraph(text segments) fyne.CanvasObject {
	const aboveHeading = 10

	first, isText := text[0].(*widget.TextSegment)
	if isText && first.Style.SizeName == theme.SizeNameSubHeadingText {
		return container.New(layout.NewCustomPaddedLayout(aboveHeading, 0, 0, 0), wrapping(text...))
	}
	return wrapping(text...)
}

func typesetList(list *widget.ListSegment) fyne.CanvasObject {
	const markWidth, closer = 32, -4

	rows := container.New(layout.NewCustomPaddedVBoxLayout(closer))
	number := list.StartNumber()
	for _, item := range list.Items {
		mark := &widget.Label{Alignment: fyne.TextAlignTrailing, TextStyle: fyne.TextStyle{Bold: true}}
		body := segments{item} // a list within the list, which has no mark of its own
		if paragraph, isItem := item.(*widget.ParagraphSegment); isItem {
			body = paragraph.Texts
			mark.Text = "•"
			if list.Ordered {
				mark.Text = fmt.Sprintf("%d.", number)
			}
			number++
		}

		margin := container.New(layout.NewCustomPaddedLayout(0, 0, 0, -theme.InnerPadding()), ui.AtLeast(markWidth, mark))
		rows.Add(container.NewBorder(nil, nil, margin, nil, typeset(body)))
	}
	return rows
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

// sharesOf goes by each column's longest cell, within bounds that keep a long one from squeezing the rest.
func sharesOf(rows [][]segments) ui.Shares {
	const least, most = 6, 60 // letters

	var shares ui.Shares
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
