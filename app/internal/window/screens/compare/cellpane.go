package compare

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/widgets"
)

// cellPane scrolls through any number of thumbnails. A stage draws those in sight, under an empty scroller that is
// as large as all of them.
type cellPane struct {
	content  *fyne.Container
	onTapped func(compare.Cell)
	// onDrawn is told which cells have come into sight.
	onDrawn func([]compare.Cell)

	stage  *widgets.Stage
	scroll *container.Scroll
	extent *canvas.Rectangle

	cells    compare.Cells
	lattice  compare.Lattice
	page     compare.CellPage
	selected int // or -1
	panePlace
	// detour, unless it is nil, is a place that was left only to keep the selection in sight at another width.
	detour    *panePlace
	restoring bool
}

// panePlace is how far a pane is scrolled. It outlives a change of width, which changes what an offset means.
type panePlace struct {
	// anchor is an entry of the first row in sight, and past how much of that row is scrolled away, from 0 to 1.
	anchor int
	past   float64
}

func newCellPane(
	host *ui.Host, onTapped func(compare.Cell), onDrawn func([]compare.Cell), menuOf func(compare.Cell) []ui.Command,
) *cellPane {
	p := &cellPane{onTapped: onTapped, onDrawn: onDrawn, cells: compare.Gallery{}, selected: -1}
	p.lattice = p.cells.Lattice(0)
	p.stage = widgets.NewStage()
	p.stage.Lay = p.draw
	p.stage.OnTapped = p.tapped
	p.extent = &canvas.Rectangle{}
	p.scroll = container.NewScroll(p.extent)
	p.scroll.OnScrolled = p.scrolled

	menu := newMenuLayer(host, p.stage, func(at geom.Point) []ui.Command {
		if cell, found := p.page.CellAt(at); found {
			return menuOf(cell)
		}
		return nil
	})
	p.content = container.New(p, container.NewClip(p.stage), menu, p.scroll)
	return p
}

// MinSize implements fyne.Layout.
func (p *cellPane) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(220, 100) }

// Layout implements fyne.Layout.
func (p *cellPane) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	p.restoring = true
	for _, o := range objects {
		o.Resize(size)
	}
	p.restore()
}

// restore scrolls to the anchor, in the lattice that the cells have now.
func (p *cellPane) restore() {
	p.restoring = true
	p.lattice = p.cells.Lattice(float64(p.scroll.Size().Width))
	whole := p.lattice.Size()
	p.extent.SetMinSize(fyne.NewSize(float32(whole.X), float32(whole.Y)))
	p.extent.Resize(p.extent.MinSize().Max(p.scroll.Size()))
	p.scroll.Offset.Y = float32(p.lattice.OffsetOf(p.anchor) + p.past*p.lattice.Pitch)
	p.scroll.Refresh()
	p.restoring = false
	p.stage.Refresh()
}

func (p *cellPane) scrolled(offset fyne.Position) {
	if p.restoring {
		return
	}
	p.detour = nil
	p.anchor = p.lattice.FirstAt(float64(offset.Y))
	p.past = (float64(offset.Y) - p.lattice.OffsetOf(p.anchor)) / p.lattice.Pitch
	p.stage.Refresh()
}

// show keeps the place that the pane was scrolled to.
func (p *cellPane) show(cells compare.Cells) {
	p.cells = cells
	p.restore()
}

// showFromTop forgets that place.
func (p *cellPane) showFromTop(cells compare.Cells) {
	p.panePlace = panePlace{}
	p.detour = nil
	p.scroll.Offset.X = 0
	p.show(cells)
}

// revealForNow is reveal, except that comeBack undoes it unless the pane has been scrolled since.
func (p *cellPane) revealForNow() {
	left := p.panePlace
	p.reveal()
	p.detour = &left
}

func (p *cellPane) comeBack() {
	if p.detour != nil {
		p.panePlace = *p.detour
		p.detour = nil
	}
}

// reveal scrolls no further than is needed to bring the selected entry into sight.
func (p *cellPane) reveal() {
	top := p.lattice.OffsetOf(max(0, p.selected))
	room := float64(p.scroll.Size().Height) - p.lattice.Head
	offset := float64(p.scroll.Offset.Y)
	wanted := min(max(offset, top+p.lattice.Pitch-room), top)
	if wanted != offset {
		p.scrolled(fyne.NewPos(0, float32(wanted)))
	}
	p.restore()
}

func (p *cellPane) draw(_ geom.Point, colours render.Palette) render.Page {
	colours.Ground = themeColour(theme.ColorNameBackground)
	size, offset := p.scroll.Size(), p.scroll.Offset
	p.page = p.cells.Draw(compare.CellView{
		Offset:   geom.Pt(float64(offset.X), float64(offset.Y)),
		Size:     geom.Pt(float64(size.Width), float64(size.Height)),
		Palette:  colours,
		Selected: p.selected,
		Accent:   themeColour(theme.ColorNamePrimary),
	})
	p.onDrawn(p.page.Cells)
	return p.page.Page
}

func (p *cellPane) tapped(at geom.Point) {
	if cell, found := p.page.CellAt(at); found {
		p.onTapped(cell)
	}
}

func themeColour(name fyne.ThemeColorName) color.NRGBA {
	return color.NRGBAModel.Convert(theme.Color(name)).(color.NRGBA)
}
