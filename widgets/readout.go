package widgets

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

const (
	rowHeight      = 20
	headlineHeight = 34
	noteHeight     = 16
	columnWidth    = 45
	columns        = 5 // the piece's name and four numbers
)

// Readout is a headline figure over a table with a row for each piece. It
// changes with every mouse event, so it touches only the cells that differ.
type Readout struct {
	widget.BaseWidget
	headline, detail *canvas.Text
	note             *canvas.Text
	header           readoutRow
	rows             []readoutRow
	highlight        *canvas.Rectangle
}

type readoutRow struct {
	kind  tangram.Kind
	icon  *Picture
	cells [columns]*canvas.Text
}

// NewReadout returns an empty readout.
func NewReadout() *Readout {
	r := &Readout{
		headline:  &canvas.Text{TextSize: 22, TextStyle: fyne.TextStyle{Bold: true}},
		detail:    &canvas.Text{TextSize: 12, Alignment: fyne.TextAlignTrailing},
		note:      &canvas.Text{TextSize: 11},
		header:    newReadoutRow(),
		highlight: &canvas.Rectangle{CornerRadius: 3},
	}
	r.highlight.Hide()
	r.ExtendBaseWidget(r)
	return r
}

func newReadoutRow() readoutRow {
	row := readoutRow{icon: NewPicture(fyne.NewSquareSize(16))}
	for i := range row.cells {
		row.cells[i] = &canvas.Text{TextSize: 12, Alignment: fyne.TextAlignTrailing}
	}
	row.cells[0].Alignment = fyne.TextAlignLeading
	return row
}

// ShowScore shows a score, and highlights the row of the answer's piece with the given index.
func (r *Readout) ShowScore(s score.Score, selected int) {
	detail := "overlap " + orDash("%.1f%%", s.Overlap, 100)
	if s.Solved {
		detail = "Solved · " + detail
	}
	r.setHeadline("IoU "+score.Decimals(s.IoU), detail)
	r.setTable(len(s.Pieces), "piece", "IoU", "pos", "angle", "size")

	highlighted := -1
	for i, p := range s.Pieces {
		pos := orDash("%.2f", p.PosError, 1)
		size := orDash("%.0f%%", p.SizeError, 100)
		if len(pos) > len("99.99") { // an answer in another frame would run into the next column
			pos = ">99"
		}
		if len(size) > len("9999%") {
			size = ">999%"
		}

		angle := orDash("%.1f°", p.AngleError, 1)
		if p.FlipError != nil && *p.FlipError {
			angle = "flipped"
		}
		r.setRow(i, p.Kind, score.Decimals(p.IoU), pos, angle, size)

		if p.Paired == selected && selected >= 0 {
			highlighted = i
		}
	}
	r.highlightRow(highlighted)
}

// SetNote puts a line of small text below the table, such as what its errors are measured against. "" removes it.
func (r *Readout) SetNote(text string) {
	if r.note.Text != text {
		r.note.Text = text
		r.Refresh()
	}
}

// orDash formats a value times a scale, or gives a dash if there is none.
func orDash(format string, v *float64, scale float64) string {
	if v == nil {
		return "–"
	}
	return fmt.Sprintf(format, *v*scale)
}

// ShowFit shows how well each piece fits its source, and highlights the selected one.
func (r *Readout) ShowFit(f fit.Figure, report fit.Report, selected int) {
	headline := "IoU " + score.Decimals(report.IoU)
	if len(f.Source.Shapes) == 0 && len(f.Source.Silhouette) == 0 {
		headline = "No source"
	}
	r.setHeadline(headline, fmt.Sprintf("overlap %.2f%%", 100*report.Overlap))
	r.setTable(len(f.Pieces), "piece", "fit", "", "angle", "size")

	for i, p := range f.Pieces {
		verdict := ""
		if report.Fits[i] < fit.GoodFit {
			verdict = "poor"
		}
		angle := fmt.Sprintf("%.1f°", p.Angle)
		size := fmt.Sprintf("%.3f", p.Size)
		r.setRow(i, p.Kind, score.Decimals(report.Fits[i]), verdict, angle, size)
	}
	r.highlightRow(selected)
}

func (r *Readout) setHeadline(headline, detail string) {
	setText(r.headline, headline)
	setText(r.detail, detail)
}

func (r *Readout) setTable(rows int, header ...string) {
	for i, text := range header {
		setText(r.header.cells[i], text)
	}

	if rows != len(r.rows) {
		for len(r.rows) < rows {
			r.rows = append(r.rows, newReadoutRow())
		}
		r.rows = r.rows[:rows]
		r.Refresh()
	}
}

func (r *Readout) setRow(i int, kind tangram.Kind, cells ...string) {
	row := &r.rows[i]
	if row.kind != kind {
		row.kind = kind
		row.icon.showKind(kind)
		setText(row.cells[0], strings.TrimSuffix(kind.Label(), " triangle"))
	}
	for k, text := range cells {
		setText(row.cells[k+1], text)
	}
}

// highlightRow highlights none for -1.
func (r *Readout) highlightRow(row int) {
	r.highlight.Hidden = row < 0
	r.highlight.Move(fyne.NewPos(0, headlineHeight+rowHeight*float32(row+1)))
}

func setText(t *canvas.Text, text string) {
	if t.Text != text {
		t.Text = text
		t.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (r *Readout) CreateRenderer() fyne.WidgetRenderer {
	renderer := readoutRenderer{r}
	renderer.Refresh()
	return renderer
}

type readoutRenderer struct{ *Readout }

func (r readoutRenderer) Destroy() {}

func (r readoutRenderer) MinSize() fyne.Size {
	height := r.tableBottom()
	if r.note.Text != "" {
		height += noteHeight
	}
	return fyne.NewSize(108+(columns-1)*columnWidth, height)
}

func (r readoutRenderer) tableBottom() float32 {
	return headlineHeight + rowHeight*float32(len(r.rows)+1)
}

func (r readoutRenderer) table() []readoutRow { return append([]readoutRow{r.header}, r.rows...) }

func (r readoutRenderer) Objects() []fyne.CanvasObject {
	objects := []fyne.CanvasObject{r.highlight, r.headline, r.detail, r.note}
	for _, row := range r.table() {
		objects = append(objects, row.icon)
		for _, cell := range row.cells {
			objects = append(objects, cell)
		}
	}
	return objects
}

func (r readoutRenderer) Layout(size fyne.Size) {
	place(r.headline, 4, 0, size.Width/2, headlineHeight)
	place(r.detail, size.Width/2, 4, size.Width/2-6, headlineHeight)
	place(r.note, 4, r.tableBottom(), size.Width-8, noteHeight)
	r.highlight.Resize(fyne.NewSize(size.Width, rowHeight))

	for i, row := range r.table() {
		y := headlineHeight + rowHeight*float32(i)
		place(row.icon, 4, y+2, 16, 16)
		place(row.cells[0], 24, y, 84, rowHeight)
		for k := 1; k < columns; k++ {
			place(row.cells[k], size.Width-6-float32(columns-k)*columnWidth, y, columnWidth, rowHeight)
		}
	}
}

func (r readoutRenderer) Refresh() {
	r.Layout(r.Size())
	r.highlight.FillColor = theme.Color(theme.ColorNameSelection)
	for _, o := range r.Objects() {
		if text, ok := o.(*canvas.Text); ok {
			text.Color = theme.Color(theme.ColorNameForeground)
		}
		o.Refresh()
	}
	r.note.Color = theme.Color(theme.ColorNamePlaceHolder)
	for _, cell := range r.header.cells {
		cell.Color = theme.Color(theme.ColorNamePlaceHolder)
	}
}
