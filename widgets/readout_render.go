package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

const (
	smallText      = 11
	titleHeight    = 20
	headlineHeight = 30
	lineHeight     = 15 // of small text
	rowHeight      = 19
	nameWidth      = 116 // with the number and the icon
	columnWidth    = 45
)

// CreateRenderer implements fyne.Widget.
func (r *Readout) CreateRenderer() fyne.WidgetRenderer {
	renderer := readoutRenderer{r}
	renderer.Refresh()
	return renderer
}

type readoutRenderer struct{ *Readout }

func (r readoutRenderer) Destroy() {}

func (r readoutRenderer) MinSize() fyne.Size {
	height := r.UnfoldedHeight()
	if r.isFolded {
		height = r.tableTop() + theme.InnerPadding() // the link's margin
	}
	return fyne.NewSize(nameWidth+(columns-1)*columnWidth, height)
}

// heightOf gives an empty line no room.
func heightOf(text string, height float32) float32 {
	if text == "" {
		return 0
	}
	return height
}

func (r readoutRenderer) headlineTop() float32 { return heightOf(r.fullTitle, titleHeight) }

func (r readoutRenderer) tableTop() float32 {
	smallLines := heightOf(r.explanation.Text, lineHeight+2) + heightOf(r.span.Text, lineHeight)
	return r.headlineTop() + headlineHeight + smallLines
}

func (r readoutRenderer) table() []readoutRow { return append([]readoutRow{r.header}, r.rows...) }

func (r readoutRenderer) Objects() []fyne.CanvasObject {
	objects := []fyne.CanvasObject{r.title, r.headline, r.detail, r.explanation, r.fold}
	if r.isFolded {
		return objects
	}

	objects = append(objects, r.span, r.spanRule, r.note)
	for _, row := range r.table() {
		objects = append(objects, row.highlight, row.number, row.icon)
		for _, cell := range row.cells {
			objects = append(objects, cell)
		}
	}
	return objects
}

func (r readoutRenderer) Layout(size fyne.Size) {
	const inset = 4
	width := size.Width - 2*inset
	columnLeft := func(k int) float32 {
		left := size.Width - inset - float32(columns-k)*columnWidth
		if k == 1 {
			return left - 8 // the next column has the longest heading
		}
		return left
	}

	setText(r.title, withoutMiddle(r.fullTitle, func(text string) bool {
		return fyne.MeasureText(text, r.title.TextSize, r.title.TextStyle).Width <= width
	}))
	place(r.title, inset, 2, width, titleHeight)

	y := r.headlineTop()
	place(r.headline, inset, y, width/2, headlineHeight)
	place(r.detail, size.Width/2, y+4, width/2, headlineHeight)
	place(r.explanation, inset, y+headlineHeight, width, lineHeight)

	y = r.tableTop()
	margin, link := theme.InnerPadding(), r.fold.MinSize()
	place(r.fold, inset-margin, y-lineHeight-margin, link.Width, link.Height)
	place(r.span, columnLeft(2), y-lineHeight, 3*columnWidth, lineHeight)
	place(r.spanRule, columnLeft(2), y, 3*columnWidth, heightOf(r.span.Text, 1))
	for _, row := range r.table() {
		place(row.highlight, 0, y, size.Width, rowHeight)
		place(row.number, 0, y, 13, rowHeight)
		place(row.icon, 17, y+1.5, 16, 16)
		place(row.cells[0], 37, y, nameWidth-37, rowHeight)
		for k := 1; k < columns; k++ {
			place(row.cells[k], columnLeft(k), y, columnWidth, rowHeight)
		}
		y += rowHeight
	}
	place(r.note, inset, y, width, lineHeight)
}

// withoutMiddle shortens a text until it fits. The names of models differ most at their ends.
func withoutMiddle(text string, fits func(string) bool) string {
	letters := []rune(text)
	for kept := len(letters) / 2; kept > 0 && !fits(text); kept-- {
		text = string(letters[:kept-1]) + "…" + string(letters[len(letters)-kept:])
	}
	return text
}

func (r readoutRenderer) Refresh() {
	if r.isFolded {
		r.fold.SetText("Show each piece's errors")
	} else {
		r.fold.SetText("Hide the table")
	}

	r.Layout(r.Size())
	for _, o := range r.Objects() {
		if text, ok := o.(*canvas.Text); ok {
			text.Color = theme.Color(theme.ColorNameForeground)
		}
	}

	faint := append([]*canvas.Text{r.explanation, r.span, r.note}, r.header.cells[:]...)
	for _, row := range r.rows {
		row.highlight.FillColor = theme.Color(theme.ColorNameSelection)
		faint = append(faint, row.number)
	}
	for _, text := range faint {
		text.Color = theme.Color(theme.ColorNamePlaceHolder)
	}
	r.spanRule.FillColor = theme.Color(theme.ColorNameSeparator)

	for _, o := range r.Objects() {
		o.Refresh()
	}
}
