package widgets

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

const (
	columns    = 5 // the piece's name and four numbers
	iouInWords = "IoU = shared area ÷ combined area. 1 is perfect."
)

// Readout is a headline figure over a table with a row for each piece. It
// changes with every mouse event, so it touches only the cells that differ.
type Readout struct {
	widget.BaseWidget
	fullTitle string
	// title is as much of fullTitle as fits, and span heads the last three columns together.
	title, span       *canvas.Text
	headline, detail  *canvas.Text
	explanation, note *canvas.Text
	spanRule          *canvas.Rectangle
	header            readoutRow
	rows              []readoutRow
	// fold is hidden unless the table can be folded.
	fold     *widget.Hyperlink
	isFolded bool
}

type readoutRow struct {
	kind      tangram.Kind
	highlight *canvas.Rectangle
	number    *canvas.Text
	icon      *Picture
	cells     [columns]*canvas.Text
}

// NewReadout returns an empty readout.
func NewReadout() *Readout {
	r := &Readout{
		title:       &canvas.Text{TextSize: 13, TextStyle: fyne.TextStyle{Bold: true}},
		span:        &canvas.Text{TextSize: smallText, Alignment: fyne.TextAlignCenter},
		headline:    &canvas.Text{TextSize: 22, TextStyle: fyne.TextStyle{Bold: true}},
		detail:      &canvas.Text{TextSize: 12, Alignment: fyne.TextAlignTrailing},
		explanation: &canvas.Text{TextSize: smallText, Text: iouInWords},
		note:        &canvas.Text{TextSize: smallText},
		spanRule:    &canvas.Rectangle{},
		header:      newReadoutRow("", smallText),
		fold:        &widget.Hyperlink{SizeName: theme.SizeNameCaptionText},
	}
	r.fold.Hide()
	r.ExtendBaseWidget(r)
	return r
}

func newReadoutRow(number string, textSize float32) readoutRow {
	row := readoutRow{
		highlight: &canvas.Rectangle{CornerRadius: 3},
		number:    &canvas.Text{Text: number, TextSize: smallText, Alignment: fyne.TextAlignTrailing},
		icon:      NewPicture(fyne.NewSquareSize(16)),
	}
	row.highlight.Hidden = true
	for i := range row.cells {
		row.cells[i] = &canvas.Text{TextSize: textSize, Alignment: fyne.TextAlignTrailing}
	}
	row.cells[0].Alignment = fyne.TextAlignLeading
	return row
}

// SetTitle says whose pieces these are. A title that is too long loses its middle, and "" removes it.
func (r *Readout) SetTitle(text string) {
	if r.fullTitle != text {
		r.fullTitle = text
		r.Refresh()
	}
}

// SetNote puts a line of small text below the table, such as what its errors are measured against. "" removes it.
func (r *Readout) SetNote(text string) { r.setLine(r.note, text) }

// OfferFolding puts a link above a score's table, by which the user asks to fold or unfold it.
func (r *Readout) OfferFolding(onAsked func(folded bool)) {
	r.fold.OnTapped = func() { onAsked(!r.isFolded) }
	r.fold.Show()
	r.Refresh()
}

// SetFolded leaves only the lines above the table, or brings the table back.
func (r *Readout) SetFolded(folded bool) {
	if r.isFolded != folded {
		r.isFolded = folded
		r.Refresh()
	}
}

// UnfoldedHeight is the least height with the table, whether or not it is folded now.
func (r *Readout) UnfoldedHeight() float32 {
	return readoutRenderer{r}.tableTop() + rowHeight*float32(len(r.rows)+1) + heightOf(r.note.Text, lineHeight)
}

// setLine changes a line that takes no room while it is empty.
func (r *Readout) setLine(line *canvas.Text, text string) {
	if line.Text != text {
		line.Text = text
		r.Refresh()
	}
}

// ShowScore shows a score with a row for each piece of the truth, and highlights the one that is paired with
// the answer's piece of the given index.
func (r *Readout) ShowScore(s score.Score, selected int) {
	r.startScore(s, len(s.Pieces))

	var highlighted []int
	for i, p := range s.Pieces {
		r.setErrors(i, p)
		if p.Paired == selected && selected >= 0 {
			highlighted = append(highlighted, i)
		}
	}
	r.Highlight(highlighted)
}

// ShowBoard shows the score of a board's placed pieces, with a row for each of its slots, so that a piece keeps
// its row wherever it goes. The row of one in the tray has the given words in place of numbers.
func (r *Readout) ShowBoard(s score.Score, board edit.Board, inTray string) {
	r.startScore(s, len(board))

	placed := 0
	for i, slot := range board {
		if slot.InTray {
			r.setRow(i, slot.Kind, "", "", "", inTray)
			continue
		}

		scored := score.Piece{Kind: slot.Kind}
		if k := slices.IndexFunc(s.Pieces, func(p score.Piece) bool { return p.Paired == placed }); k >= 0 {
			scored = s.Pieces[k]
		}
		r.setErrors(i, scored)
		placed++
	}
}

func (r *Readout) startScore(s score.Score, rows int) {
	detail := "overlap " + orDash("%.1f%%", s.Overlap, 100)
	if s.Solved {
		detail = "Solved · " + detail
	}
	r.setHeadline("IoU "+score.Decimals(s.IoU), detail)
	r.setLine(r.explanation, iouInWords)
	r.setLine(r.span, "error in")
	r.setTable(rows, "piece", "IoU", "position", "angle", "size")
}

func (r *Readout) setErrors(row int, p score.Piece) {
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
	r.setRow(row, p.Kind, score.Decimals(p.IoU), pos, angle, size)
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
	headline, explanation := "No source", ""
	if report.Measured {
		headline, explanation = "IoU "+score.Decimals(report.IoU), iouInWords
	} else if f.Source.ByHand {
		headline = "By hand"
	}
	r.setHeadline(headline, fmt.Sprintf("overlap %.2f%%", 100*report.Overlap))
	r.setLine(r.explanation, explanation)
	r.setLine(r.span, "")
	r.setTable(len(f.Pieces), "piece", "fit", "", "angle", "size")

	for i, p := range f.Pieces {
		value, verdict := "–", ""
		if report.Measured {
			value, verdict = score.Decimals(report.Fits[i]), fitInWords(report.Fits[i], report.Low[i])
		}
		r.setRow(i, p.Kind, value, verdict, fmt.Sprintf("%.1f°", p.Angle), fmt.Sprintf("%.3f", p.Size))
	}
	r.Highlight([]int{selected})
}

// fitInWords says "check" or "poor" only of a piece that the report wants looked at.
func fitInWords(value float64, needsALook bool) string {
	const leastFair = 0.9

	switch {
	case value >= fit.GoodFit:
		return "good"
	case !needsALook:
		return "close"
	case value >= leastFair:
		return "check"
	}
	return "poor"
}

// Highlight marks these rows and no others.
func (r *Readout) Highlight(rows []int) {
	for i, row := range r.rows {
		if hidden := !slices.Contains(rows, i); hidden != row.highlight.Hidden {
			row.highlight.Hidden = hidden
			canvas.Refresh(r)
		}
	}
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
			r.rows = append(r.rows, newReadoutRow(strconv.Itoa(len(r.rows)+1), 12))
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

func setText(t *canvas.Text, text string) {
	if t.Text != text {
		t.Text = text
		t.Refresh()
	}
}
