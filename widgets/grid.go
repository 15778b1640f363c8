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

// Grid is a table as wide and high as its cells need, whose first row is its head. It makes no widget for a cell, so a report's thousands are quick.
type Grid struct {
	widget.BaseWidget
	rows [][]GridCell
	// rights and bottoms are where each column and row ends.
	rights, bottoms []float32
	over            *GridCell
}

const gridPad, gridLine, gridText, gridSmall = 7, 18, 13, 11

// NewGrid returns a table of rows of equal length.
func NewGrid(rows [][]GridCell) *Grid {
	g := &Grid{rows: rows, rights: make([]float32, len(rows[0]))}
	var y float32
	for r, row := range rows {
		lines := float32(1)
		for k, c := range row {
			width := textWidth(c.Text, gridText, r == 0) + textWidth(c.Detail, gridSmall, false)
			if g.rights[k] = max(g.rights[k], max(width, textWidth(c.Remark, gridSmall, r == 0))+2*gridPad); c.Remark != "" {
				lines = 1.8
			}
		}
		y += lines*gridLine + gridPad
		g.bottoms = append(g.bottoms, y)
	}
	for k := 1; k < len(g.rights); k++ {
		g.rights[k] += g.rights[k-1]
	}
	g.ExtendBaseWidget(g)
	return g
}

func textWidth(text string, size float32, bold bool) float32 {
	if text == "" {
		return 0
	}
	return fyne.MeasureText(text, size, fyne.TextStyle{Bold: bold}).Width + 4
}

func (g *Grid) cellAt(p fyne.Position) *GridCell {
	r, _ := slices.BinarySearch(g.bottoms, p.Y)
	k, _ := slices.BinarySearch(g.rights, p.X)
	if r == len(g.rows) || k == len(g.rights) || g.rows[r][k].OnTapped == nil {
		return nil
	}
	return &g.rows[r][k]
}

// Tapped implements fyne.Tappable.
func (g *Grid) Tapped(e *fyne.PointEvent) {
	if c := g.cellAt(e.Position); c != nil {
		c.OnTapped()
	}
}

// MouseIn implements desktop.Hoverable.
func (g *Grid) MouseIn(e *desktop.MouseEvent) { g.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (g *Grid) MouseMoved(e *desktop.MouseEvent) { g.over = g.cellAt(e.Position) }

// MouseOut implements desktop.Hoverable.
func (g *Grid) MouseOut() { g.over = nil }

// Cursor implements desktop.Cursorable.
func (g *Grid) Cursor() desktop.Cursor {
	if g.over != nil {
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
	put := func(text string, x, y, size float32, style fyne.TextStyle, colour fyne.ThemeColorName) {
		if t := (&canvas.Text{Text: text, TextSize: size, TextStyle: style, Color: theme.Color(colour)}); text != "" {
			t.Move(fyne.NewPos(x, y))
			t.Resize(fyne.NewSize(textWidth(text, size, style.Bold), gridLine))
			r.objects = append(r.objects, t)
		}
	}
	var top float32
	for i, row := range r.rows {
		var left float32
		for k, c := range row {
			ink, faint := theme.ColorNameForeground, theme.ColorNamePlaceHolder
			if c.OnTapped != nil {
				ink = theme.ColorNamePrimary
			} else if i == 0 {
				faint = ink
			}
			put(c.Text, left+gridPad, top+gridPad/2, gridText, fyne.TextStyle{Bold: i == 0, Italic: c.Italic}, ink)
			put(c.Detail, left+gridPad+textWidth(c.Text, gridText, i == 0), top+gridPad/2+1, gridSmall, fyne.TextStyle{}, faint)
			put(c.Remark, left+gridPad, top+gridPad/2+0.85*gridLine, gridSmall, fyne.TextStyle{Bold: i == 0}, faint)
			left = r.rights[k]
		}
		rule := canvas.NewRectangle(theme.Color(theme.ColorNameSeparator))
		rule.Move(fyne.NewPos(0, r.bottoms[i]))
		rule.Resize(fyne.NewSize(left, 1))
		r.objects, top = append(r.objects, rule), r.bottoms[i]
	}
	canvas.Refresh(r.Grid)
}
