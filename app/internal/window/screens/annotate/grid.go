package annotate

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

const gridHint = "Select with a click, Shift, Ctrl or Ctrl+A. A accepts, R rejects, U marks as unsure. " +
	"A double click or Enter opens a figure."

// grid shows the queue as thumbnails, of which many can be judged at once. Its cursor is the queue's current figure.
type grid struct {
	*Screen
	content, bar *fyne.Container
	selection    selection

	wrap      *widget.GridWrap
	cellWidth float32
	noMatch   *noMatchPage
	selected  *widget.Label
	buttons   []fyne.Disableable // those that need a selection

	cells   map[int]*cell // by their places in the queue
	loading bool
}

func newGrid(s *Screen) *grid {
	g := &grid{Screen: s, cells: map[int]*cell{}, selected: ui.Heading(""), noMatch: newNoMatchPage(s)}
	g.cellWidth = leastCellWidth
	g.wrap = widget.NewGridWrap(g.length, func() fyne.CanvasObject { return newCell(g) }, g.fillCell)
	g.content = container.NewStack(container.New(evenCells{g}, g.wrap), g.noMatch.content)
	g.content.Hide()

	accept, reject, unsure := newVerdictButtons(s.Host, s.judge)
	more := s.MenuButton("More", nil, s.chosenCommands)
	g.buttons = []fyne.Disableable{accept, reject, unsure, more}
	g.bar = container.NewVBox(ui.Toolbar(
		s.Button("Undo", theme.ContentUndoIcon(), s.undo),
		s.Button("Redo", theme.ContentRedoIcon(), s.redo),
		s.Button("Select all", theme.CheckButtonCheckedIcon(), g.selectAll),
		ui.Stretch(150, g.selected),
		more, reject, unsure, accept,
	))
	g.bar.Hide()
	return g
}

// length is 0 behind the board, so that no thumbnail is drawn for nothing.
func (g *grid) length() int {
	if !g.onGrid {
		return 0
	}
	return len(g.queue.shown)
}

func (g *grid) commands() []ui.Command {
	columns := g.wrap.ColumnCount
	page := func() int { return columns() * max(1, int(g.wrap.Size().Height/cellHeight)) }
	one := func() int { return 1 }

	return slices.Concat(
		ui.HistoryCommands(g.undo, g.redo),
		ui.InGroup("Edit", "select",
			ui.Command{Label: "Select all", Key: fyne.KeyA, Ctrl: true, Run: g.selectAll},
			ui.Command{Label: "Select none", Key: fyne.KeyEscape, Run: g.selectNone},
		),
		ui.InGroup("Figure", "queue", ui.Command{Label: "Open on the board", Key: fyne.KeyReturn, Run: g.openCurrent}),
		g.moveCommands(fyne.KeyLeft, fyne.KeyRight, one),
		g.moveCommands(fyne.KeyUp, fyne.KeyDown, columns),
		g.moveCommands(fyne.KeyPageUp, fyne.KeyPageDown, page),
		g.moveCommands(fyne.KeyHome, fyne.KeyEnd, g.length),
		[]ui.Command{{Label: "Select or deselect this figure", Key: fyne.KeySpace, Run: g.toggleCurrent}},
	)
}

// moveCommands returns the keys that go back and forward by a number of places.
func (g *grid) moveCommands(back, forward fyne.KeyName, places func() int) []ui.Command {
	towards := func(key fyne.KeyName, sign int) []ui.Command {
		target := func() int { return min(max(g.queue.current+sign*places(), 0), g.length()-1) }
		pick := func() { g.pick(target(), ui.ShiftHeld(), false) }
		return []ui.Command{
			{Label: "Go to another figure; with Shift, select up to it", Key: key, Run: pick},
			{Label: "Go to another figure and keep the selection", Key: key, Ctrl: true, Run: func() { g.moveTo(target()) }},
		}
	}
	return slices.Concat(towards(back, -1), towards(forward, 1))
}

func (g *grid) openCurrent() { g.switchView(false) }

func (g *grid) toggleCurrent() { g.pick(g.queue.current, false, true) }

func (g *grid) selectAll() {
	g.selection.add(g.queue.shown...)
	g.showCells()
}

func (g *grid) selectNone() {
	g.selection.clear()
	g.showCells()
}

// pick is selection.pick for a place that may be -1.
func (g *grid) pick(i int, asRange, keep bool) {
	if i >= 0 {
		g.selection.pick(g.queue.shown, i, asRange, keep)
	}
	g.moveTo(i)
}

// selectPlaces selects some figures, and goes to the first.
func (g *grid) selectPlaces(places []int) {
	g.selection.clear()
	for _, i := range places {
		g.selection.add(g.queue.shown[i])
	}
	g.selection.anchor = places[0]
	g.moveTo(places[0])
}

// arriveAt puts the cursor on a figure, after the queue or the view has changed. It selects nothing unasked.
func (g *grid) arriveAt(i int) {
	g.selection.anchor = max(0, i)
	g.noMatch.show(i < 0)
	g.wrap.Refresh()
	g.moveTo(i)
	g.Hint(gridHint)
}

func (g *grid) moveTo(i int) {
	g.queue.current = i
	if i >= 0 && !g.inView(i) {
		g.wrap.ScrollTo(i)
	}
	g.showCells()
}

// inView spares a scroll, which redraws every cell.
func (g *grid) inView(i int) bool {
	top := float32(i/g.wrap.ColumnCount())*(cellHeight+theme.Padding()) - g.wrap.GetScrollOffset()
	return top >= 0 && top+cellHeight <= g.wrap.Size().Height
}

// queueChanged forgets the cells' places, which now stand for other figures.
func (g *grid) queueChanged() {
	g.selection.keepOnly(g.queue.shown)
	clear(g.cells)
}

// showCells brings the cells and the bar up to date. Each cell touches only what has changed.
func (g *grid) showCells() {
	for i, c := range g.cells {
		g.showCell(i, c)
	}
	g.loadThumbnails()

	count := g.selection.count()
	ui.SetEnabled(count > 0, g.buttons...)
	if count == 0 {
		g.selected.SetText("No figure selected")
	} else {
		g.selected.SetText(plural.Count(count, "figure") + " selected")
	}
}

func (g *grid) showCell(i int, c *cell) {
	e := g.queue.shown[i]
	c.show(*e, g.selection.has(e), i == g.queue.current)
}

func (g *grid) contextCommands(i int) []ui.Command {
	if g.selection.has(g.queue.shown[i]) {
		g.moveTo(i)
	} else {
		g.pick(i, false, false)
	}

	open := ui.Command{Group: "open", Label: "Open on the board", Key: fyne.KeyReturn, Run: g.openCurrent}
	return append([]ui.Command{open}, g.Screen.contextCommands()...)
}

// judge gives the selected figures a verdict, as one step to undo. Each keeps its note.
func (g *grid) judge(verdict store.Status) {
	selected := g.chosen()
	if len(selected) == 0 || !g.EnsureSaved() {
		return
	}

	var revisions []store.Revision
	empty := 0
	author := workspace.Author()
	read := func(ctx context.Context, progress guard.Progress) error {
		return eachFigure(ctx, g.Store, selected, progress, func(r store.Revision) {
			switch {
			case verdict == store.Accepted && len(r.Pieces) == 0:
				empty++
			case r.Status != verdict || r.Automatic:
				r.Status = verdict
				revisions = append(revisions, byPerson(r, string(verdict), author))
			}
		})
	}
	save := func(err error) {
		if !g.Failed(err) {
			g.saveVerdicts(revisions, empty)
		}
	}

	if len(selected) <= fewFigures {
		save(read(g.Context, func(_, _ int) {}))
		return
	}
	g.Work("Reading the figures", read, save)
}

func (g *grid) saveVerdicts(revisions []store.Revision, empty int) {
	leftOut := ""
	if empty > 0 {
		leftOut = fmt.Sprintf(" %s without pieces cannot be accepted.", plural.Count(empty, "figure"))
	}
	if len(revisions) == 0 {
		g.moveOn()
		g.Hint("No verdict has changed." + leftOut)
		return
	}

	g.saveStep(revisions, func(made step) {
		g.queue.showChanges(made.changes)
		g.moveOn()
		count := plural.Count(len(made.changes), "figure")
		g.Hint(fmt.Sprintf("%s: %s.%s%s", actionWords(revisions[0].Action), count, undoHint, leftOut))
	})
}

// moveOn selects the next figure after a verdict on one, as the board does, and none after a verdict on several.
func (g *grid) moveOn() {
	places := g.queue.placesOf(g.selection.ids)
	if len(places) == 1 && places[0]+1 < g.length() {
		g.pick(places[0]+1, false, false)
		return
	}
	g.selectNone()
}
