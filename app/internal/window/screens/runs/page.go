package runs

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

// page is a column whose texts wrap to the pane and stay put, while what is wider than the pane scrolls sideways.
// A scroller for each table would take the wheel from the page, and have its bar out of sight below a long table.
type page struct {
	*container.Scroll
	frame, column *fyne.Container
}

func newPage() *page {
	p := &page{}
	p.column = container.New(pageColumn{p})
	p.Scroll = container.NewScroll(p.column)
	p.OnScrolled = func(fyne.Position) { relayOut(p.column) }
	p.frame = container.New(pageFrame{p}, p.Scroll)
	return p
}

// show lays the parts out before they are measured, so that the page keeps its place.
func (p *page) show(parts []fyne.CanvasObject) {
	p.column.Objects = parts
	relayOut(p.column)
	p.Refresh()
}

// pageFrame lays the column out whenever the pane changes, though the column's own size may not.
type pageFrame struct{ page *page }

func (f pageFrame) MinSize([]fyne.CanvasObject) fyne.Size { return f.page.MinSize() }

func (f pageFrame) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	if size == f.page.Size() {
		return
	}
	f.page.Resize(size)
	relayOut(f.page.column)
	f.page.Base.Refresh()
}

type pageColumn struct{ page *page }

func (pageColumn) MinSize(parts []fyne.CanvasObject) fyne.Size {
	var size fyne.Size
	for _, part := range parts {
		if part.Visible() {
			least := part.MinSize()
			size.Width = max(size.Width, least.Width)
			size.Height += least.Height + theme.Padding()
		}
	}
	return size
}

func (c pageColumn) Layout(parts []fyne.CanvasObject, _ fyne.Size) {
	pane := c.page.Size().Width
	if pane == 0 {
		return // it has no place yet
	}

	var top float32
	for _, part := range parts {
		if !part.Visible() {
			continue
		}

		left, width := c.page.Offset.X, pane
		if own := part.MinSize().Width; own > pane {
			left, width = 0, own
		}
		part.Resize(fyne.NewSize(width, part.Size().Height)) // a text's height follows from its width
		part.Resize(fyne.NewSize(width, part.MinSize().Height))
		part.Move(fyne.NewPos(left, top))
		top += part.Size().Height + theme.Padding()
	}
}
