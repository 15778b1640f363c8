package annotate

import (
	"image/color"
	"maps"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

const (
	leastCellWidth = 140
	cellHeight     = 172
	// mostCells is more than any display shows. thumbnailBatch are read before any of them is drawn.
	mostCells      = 1200
	thumbnailBatch = 12
)

// cell is a figure in the grid.
type cell struct {
	widget.BaseWidget
	grid  *grid
	place int // in the queue

	entry            store.Entry
	selected, cursor bool
	// drawn is the number of the revision in the picture, or 0 while that is blank.
	drawn int

	frame         *canvas.Rectangle
	picture       *fitPicture
	icon          *widget.Icon
	title, status *widget.Label

	modifiers fyne.KeyModifier // held when the button last went down
	tappedAt  time.Time
}

func newCell(g *grid) *cell {
	c := &cell{
		grid:    g,
		frame:   &canvas.Rectangle{CornerRadius: 5, StrokeWidth: 2},
		picture: newFitPicture(fyne.Size{}),
		icon:    widget.NewIcon(nil),
		title:   ui.OneLine(""),
		status:  ui.Small(ui.OneLine("")),
	}
	c.ExtendBaseWidget(c)
	return c
}

// CreateRenderer implements fyne.Widget.
func (c *cell) CreateRenderer() fyne.WidgetRenderer {
	const inset, closer = 5, -11 // labels bring more padding than two lines of a caption need
	caption := container.New(layout.NewCustomPaddedVBoxLayout(closer),
		container.NewBorder(nil, nil, nil, c.icon, c.title), c.status)
	picture := container.New(layout.NewCustomPaddedLayout(inset, -inset, inset, inset), c.picture)
	caption = container.New(layout.NewCustomPaddedLayout(0, 0, inset, 2*inset), caption)
	content := container.NewBorder(nil, caption, nil, nil, picture)
	return widget.NewSimpleRenderer(container.NewStack(c.frame, content))
}

// MinSize implements fyne.Widget.
func (c *cell) MinSize() fyne.Size { return fyne.NewSize(c.grid.cellWidth, cellHeight) }

// Refresh implements fyne.Widget. It takes the theme's colours anew.
func (c *cell) Refresh() {
	c.paintFrame()
	c.BaseWidget.Refresh()
}

func (c *cell) show(e store.Entry, selected, cursor bool) {
	if e.ID() != c.entry.ID() {
		c.drawn = 0
		c.picture.show(nil)
	}
	c.entry = e

	if c.title.Text != e.Title {
		c.title.SetText(e.Title)
	}
	if status := cellStatus(c.grid.Store, e); status != c.status.Text {
		c.status.SetText(status)
		c.icon.SetResource(statusIcon(e))
	}
	if selected != c.selected || cursor != c.cursor {
		c.selected = selected
		c.cursor = cursor
		c.paintFrame()
	}
}

// cellStatus gives the verdict, or else the flags, and then the worst fit and the tags.
func cellStatus(workspace *store.Store, e store.Entry) string {
	var parts []string
	switch {
	case e.Status == store.Accepted && e.Automatic:
		parts = append(parts, "Auto-accepted") // the usual words are too long for a cell
	case e.Status != store.Unreviewed:
		parts = append(parts, verdictWord(e.Status))
	case len(e.Flags) > 0:
		parts = append(parts, plural.Count(len(e.Flags), "flag"))
	}

	if fit := worstFitWords(workspace, e); fit != noFit {
		parts = append(parts, fit)
	}
	if e.Tags != "" {
		parts = append(parts, strings.Join(strings.Fields(e.Tags), ", "))
	}
	return strings.Join(parts, " · ")
}

func (c *cell) paintFrame() {
	c.frame.FillColor = color.Transparent
	c.frame.StrokeColor = color.Transparent
	if c.selected {
		c.frame.FillColor = theme.Color(theme.ColorNameSelection)
		c.frame.StrokeColor = theme.Color(theme.ColorNamePrimary)
	} else if c.cursor {
		c.frame.StrokeColor = theme.Color(theme.ColorNameDisabled)
	}
	c.frame.Refresh()
}

// MouseDown implements desktop.Mouseable. A tap does not say which keys are held.
func (c *cell) MouseDown(e *desktop.MouseEvent) { c.modifiers = e.Modifier }

// MouseUp implements desktop.Mouseable.
func (c *cell) MouseUp(*desktop.MouseEvent) {}

// Tapped implements fyne.Tappable. It tells a double click itself, as Fyne would hold every single one back.
func (c *cell) Tapped(*fyne.PointEvent) {
	asRange := c.modifiers&fyne.KeyModifierShift != 0
	keep := c.modifiers&fyne.KeyModifierShortcutDefault != 0
	again := c.cursor && time.Since(c.tappedAt) < fyne.CurrentApp().Driver().DoubleTapDelay()
	c.tappedAt = time.Now()

	if again && !asRange && !keep {
		c.grid.openCurrent()
		return
	}
	c.grid.pick(c.place, asRange, keep)
	c.grid.Refocus()
}

// TappedSecondary implements fyne.SecondaryTappable.
func (c *cell) TappedSecondary(e *fyne.PointEvent) {
	c.grid.ShowMenu(c.grid.contextCommands(c.place), e.AbsolutePosition)
}

// evenCells widens the grid's cells until their rows are full.
type evenCells struct{ *grid }

func (evenCells) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(leastCellWidth, cellHeight)
}

func (g evenCells) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	room := size.Width + theme.Padding()
	columns := max(1, int(room/(leastCellWidth+theme.Padding())))
	width := max(leastCellWidth, float32(int(room)/columns)-theme.Padding())
	if width == g.cellWidth {
		g.wrap.Resize(size)
		return
	}

	g.cellWidth = width
	g.wrap.Refresh() // takes the cells' new size
	g.wrap.Resize(size)
	g.wrap.Refresh() // places them, which a resize does only if the number of columns has changed
}

func (g *grid) fillCell(i int, o fyne.CanvasObject) {
	c := o.(*cell)
	if g.cells[c.place] == c {
		delete(g.cells, c.place)
	}
	if len(g.cells) > mostCells { // Fyne drops spare cells without a word
		maps.DeleteFunc(g.cells, func(place int, _ *cell) bool { return max(place-i, i-place) > mostCells/2 })
	}

	c.place = i
	g.cells[i] = c
	g.showCell(i, c)
	g.loadThumbnails()
}

// loadThumbnails reads what the cells lack, off the UI thread and a few at a time, so that a fast scroll leaves
// no backlog.
func (g *grid) loadThumbnails() {
	if g.loading || !g.onGrid {
		return
	}
	cells := g.staleCells()
	if len(cells) == 0 {
		return
	}

	entries := make([]store.Entry, len(cells))
	for i, c := range cells {
		entries[i] = c.entry
	}
	drawings := make([]*drawing, len(cells))
	read := func() error {
		for i, e := range entries {
			drawings[i] = readThumbnail(g.Store, e)
		}
		return nil
	}

	g.loading = true
	g.Go(read, func(error) {
		g.loading = false
		for i, c := range cells {
			if c.entry.ID() == entries[i].ID() {
				c.drawn = entries[i].Revision
				c.picture.show(drawings[i])
			}
		}
		g.loadThumbnails()
	})
}

// staleCells returns the next few whose pictures are missing or out of date.
func (g *grid) staleCells() []*cell {
	var stale []*cell
	for _, c := range g.cells {
		if c.drawn != c.entry.Revision {
			stale = append(stale, c)
		}
	}

	slices.SortFunc(stale, func(a, b *cell) int { return a.place - b.place })
	return stale[:min(len(stale), thumbnailBatch)]
}
