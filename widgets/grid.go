package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// GridCell is a text with a fainter detail beside it and a remark below.
type GridCell struct {
	Text, Detail, Remark string
	Italic               bool
	// OnTapped, if it is set, makes the cell a link.
	OnTapped func()
}

// Grid is a table as wide and high as its cells need, whose first row is its head.
// It makes no widget for a cell, so a report's thousands are quick.
type Grid struct {
	widget.BaseWidget
	rows [][]GridCell
	// rights and bottoms are where each column and row ends.
	rights, bottoms []float32
	hovered         *GridCell // the link under the pointer
}

// Sizes in logical units.
const (
	gridPad   = 7
	gridLine  = 18
	gridText  = 13
	gridSmall = 11 // of a detail or a remark
)

// NewGrid returns a table of rows of equal length.
func NewGrid(rows [][]GridCell) *Grid {
	widths := make([]float32, len(rows[0]))
	heights := make([]float32, len(rows))
	for i, row := range rows {
		lines := float32(1)
		for k, c := range row {
			widths[k] = max(widths[k], c.width(i == 0))
			if c.Remark != "" {
				lines = 1.8
			}
		}
		heights[i] = lines*gridLine + gridPad
	}

	g := &Grid{rows: rows, rights: runningTotals(widths), bottoms: runningTotals(heights)}
	g.ExtendBaseWidget(g)
	return g
}

func runningTotals(lengths []float32) []float32 {
	totals := slices.Clone(lengths)
	for i := 1; i < len(totals); i++ {
		totals[i] += totals[i-1]
	}
	return totals
}

func (c GridCell) width(head bool) float32 {
	firstLine := textWidth(c.Text, gridText, head) + textWidth(c.Detail, gridSmall, false)
	return max(firstLine, textWidth(c.Remark, gridSmall, head)) + 2*gridPad
}

func textWidth(text string, size float32, bold bool) float32 {
	if text == "" {
		return 0
	}
	return fyne.MeasureText(text, size, fyne.TextStyle{Bold: bold}).Width + 4
}

func (g *Grid) linkAt(p fyne.Position) *GridCell {
	r, _ := slices.BinarySearch(g.bottoms, p.Y)
	k, _ := slices.BinarySearch(g.rights, p.X)
	if r == len(g.rows) || k == len(g.rights) || g.rows[r][k].OnTapped == nil {
		return nil
	}
	return &g.rows[r][k]
}

// Tapped implements fyne.Tappable.
func (g *Grid) Tapped(e *fyne.PointEvent) {
	if c := g.linkAt(e.Position); c != nil {
		c.OnTapped()
	}
}

// MouseIn implements desktop.Hoverable.
func (g *Grid) MouseIn(e *desktop.MouseEvent) { g.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (g *Grid) MouseMoved(e *desktop.MouseEvent) { g.hovered = g.linkAt(e.Position) }

// MouseOut implements desktop.Hoverable.
func (g *Grid) MouseOut() { g.hovered = nil }

// Cursor implements desktop.Cursorable.
func (g *Grid) Cursor() desktop.Cursor {
	if g.hovered != nil {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// CreateRenderer implements fyne.Widget.
func (g *Grid) CreateRenderer() fyne.WidgetRenderer {
	r := &gridRenderer{Grid: g}
	r.Refresh()
	return r
}

type gridRenderer struct {
	*Grid
	objects []fyne.CanvasObject
}

func (r *gridRenderer) Destroy()                     {}
func (r *gridRenderer) Layout(fyne.Size)             {}
func (r *gridRenderer) Objects() []fyne.CanvasObject { return r.objects }

func (r *gridRenderer) MinSize() fyne.Size {
	return fyne.NewSize(r.rights[len(r.rights)-1], r.bottoms[len(r.bottoms)-1]+gridPad)
}

func (r *gridRenderer) Refresh() {
	r.objects = nil
	var top float32
	for i, row := range r.rows {
		var left float32
		for k, c := range row {
			r.addCell(c, left+gridPad, top+gridPad/2, i == 0)
			left = r.rights[k]
		}
		top = r.bottoms[i]

		rule := canvas.NewRectangle(theme.Color(theme.ColorNameSeparator))
		place(rule, 0, top, left, 1)
		r.objects = append(r.objects, rule)
	}
	canvas.Refresh(r.Grid)
}

func (r *gridRenderer) addCell(c GridCell, x, y float32, head bool) {
	ink, faint := theme.ColorNameForeground, theme.ColorNamePlaceHolder
	if c.OnTapped != nil {
		ink = theme.ColorNamePrimary
	} else if head {
		faint = ink
	}

	r.addText(c.Text, x, y, gridText, fyne.TextStyle{Bold: head, Italic: c.Italic}, ink)
	r.addText(c.Detail, x+textWidth(c.Text, gridText, head), y+1, gridSmall, fyne.TextStyle{}, faint)
	r.addText(c.Remark, x, y+0.85*gridLine, gridSmall, fyne.TextStyle{Bold: head}, faint)
}

func (r *gridRenderer) addText(text string, x, y, size float32, style fyne.TextStyle, colour fyne.ThemeColorName) {
	if text == "" {
		return
	}
	t := &canvas.Text{Text: text, TextSize: size, TextStyle: style, Color: theme.Color(colour)}
	place(t, x, y, textWidth(text, size, style.Bold), gridLine)
	r.objects = append(r.objects, t)
}
