package compare

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
)

// galleryView is what the gallery's cells are.
type galleryView int

const (
	itemsView galleryView = iota
	typicalView
	sheetView
)

// gallery shows a set's answers as thumbnails, filtered and sorted, beside the open item or on the whole screen.
type gallery struct {
	*ui.Host
	screen  *Screen
	content fyne.CanvasObject
	choices *fyne.Container // of the source and the view
	view    *ui.DropDown[galleryView]
	filters *filters
	pane    *cellPane
	status  *widget.Label

	browseButton, countsButton, deckButton, columnsButton, exportButton *widget.Button

	set     *results.Set // nil until a source has been read
	entries []compare.Entry
	sheet   compare.ContactSheet
	// columnKeys are those of the rows that the user chose for the contact sheet, if any.
	columnKeys []string
	// isBrowsing is set while the gallery has the whole screen.
	isBrowsing bool
}

func newGallery(s *Screen) *gallery {
	g := &gallery{Host: s.Host, screen: s, status: ui.Small(ui.Note(""))}
	g.view = ui.NewDropDown[galleryView](g.viewChosen)
	g.view.Add("Items", itemsView)
	g.view.Add("Typical failures", typicalView)
	g.view.Add("Contact sheet", sheetView)
	g.filters = newFilters(g.runQuery, g.Refocus)
	g.pane = newCellPane(g.Host, g.cellTapped, g.noteRevealed, g.cellCommands)

	g.browseButton = g.Button("Browse", theme.GridIcon(), g.toggleBrowsing)
	g.countsButton = g.Button("Counts…", nil, g.showFailureCounts)
	g.deckButton = g.Button("Make a deck…", nil, g.makeDeck)
	g.columnsButton = g.Button("Columns…", nil, g.chooseColumns)
	g.exportButton = g.Button("Export sheet…", nil, g.exportSheet)
	buttons := container.NewHBox(g.columnsButton, g.exportButton, g.deckButton, g.countsButton)

	views := container.NewBorder(nil, nil, nil, g.browseButton, ui.Outlined(g.view))
	g.choices = container.NewVBox(ui.Outlined(s.sources.choice), views)
	head := container.NewVBox(g.choices, g.filters.content)
	foot := container.NewBorder(nil, nil, nil, container.NewCenter(buttons), g.status)
	g.content = container.NewBorder(head, foot, nil, nil, g.pane.content)
	g.arrange()
	return g
}

// arrange shows the controls that the view needs, and lays them out for the gallery's width.
func (g *gallery) arrange() {
	view := g.view.Value()
	ui.SetVisible(g.deckButton, view == typicalView)
	ui.SetVisible(g.columnsButton, view == sheetView && g.isBrowsing)
	ui.SetVisible(g.exportButton, view == sheetView)
	ui.SetVisible(g.countsButton, view == itemsView || g.isBrowsing)
	g.filters.arrange(view != typicalView, g.isBrowsing)
	g.choices.Layout = layout.NewVBoxLayout()
	if g.isBrowsing {
		g.choices.Layout = layout.NewGridLayoutWithRows(1)
	}
	g.content.Refresh()
}

func (g *gallery) viewChosen() {
	g.runQuery()
	switch g.view.Value() {
	case typicalView:
		g.Hint(compare.TypicalRule + " Each respondent's commonest failure comes first.")
	case sheetView:
		g.browse(true)
		g.Hint("Click a cell to open it. The items that the most respondents answered come first.")
	}
	g.Refocus()
}

func (g *gallery) toggleBrowsing() { g.browse(!g.isBrowsing) }

// browse gives the gallery the whole screen, or only its side.
func (g *gallery) browse(on bool) {
	if on == g.isBrowsing || g.screen.viewer.challenge != nil {
		return
	}

	g.isBrowsing = on
	g.browseButton.Text, g.browseButton.Icon = "Browse", theme.GridIcon()
	if on {
		g.browseButton.Text, g.browseButton.Icon = "Back to the item", theme.NavigateBackIcon()
		g.pane.comeBack()
		g.screen.viewer.pause()
		g.screen.sideTabs.SelectIndex(galleryTab)
	}
	g.arrange()
	g.screen.columns.FillWithLeft(on)
}

// showSet lists a set's items, or only those of some answers unless that is nil.
// If the set is the one on show, or a later reading of it, the gallery stays where it is.
func (g *gallery) showSet(set *results.Set, only []*results.Answer) {
	isSameSource := g.set != nil && g.set.Title == set.Title && only == nil && g.filters.only == nil
	g.set = set
	if len(set.Items) == 0 {
		g.screen.viewer.clear()
	}
	g.filters.offerRows(set.Rows)
	g.filters.limitTo(only)
	if only != nil {
		g.view.Set(itemsView)
	}
	if !isSameSource {
		g.runQuery()
		return
	}

	first, selected := g.entryAt(g.pane.anchor), g.entryAt(g.pane.selected)
	cells := g.findCells()
	g.pane.anchor = max(0, g.indexOf(first))
	g.pane.selected = g.indexOf(selected)
	g.pane.show(cells)

	if open := g.screen.viewer.comparison; open == nil || open.Set != set {
		if open != nil && len(g.entries) == 0 { // it may show an answer that has been removed
			g.screen.viewer.clear()
		}
		g.openEntry(max(0, g.pane.selected))
	}
}

func (g *gallery) entryAt(i int) compare.Entry {
	if i < 0 || i >= len(g.entries) {
		return compare.Entry{}
	}
	return g.entries[i]
}

// indexOf finds an entry of an earlier query, or returns -1.
func (g *gallery) indexOf(old compare.Entry) int {
	if old.Item == nil {
		return -1
	}
	return slices.IndexFunc(g.entries, func(entry compare.Entry) bool {
		if entry.Typical != nil && old.Typical != nil {
			return entry.Answer.By.Key == old.Answer.By.Key && entry.Typical.Failure == old.Typical.Failure
		}
		return entry.Item.Edition == old.Item.Edition
	})
}

// runQuery lists the entries from the top, and opens the first.
func (g *gallery) runQuery() {
	if g.set == nil {
		return
	}
	cells := g.findCells()
	g.pane.selected = min(0, len(g.entries)-1)
	g.pane.showFromTop(cells)
	g.arrange()
	g.openEntry(0)
}

// findCells sets the entries, and says how many there are.
func (g *gallery) findCells() compare.Cells {
	query := g.filters.query()
	if g.view.Value() == typicalView {
		g.entries = query.TypicalFailures(g.set)
		g.sayFound(plural.Count(len(g.entries), "typical failure"))
		return compare.Gallery{Entries: g.entries}
	}

	var cells compare.Cells
	if g.view.Value() == sheetView {
		g.sheet = query.ContactSheet(g.set, g.columns(query))
		g.entries = g.sheet.Entries
		cells = g.sheet
	} else {
		g.entries = query.Run(g.set)
		cells = compare.Gallery{Entries: g.entries, Gaps: query.Order == compare.LargestGap}
	}
	g.sayFound(fmt.Sprintf("%d of %s", len(g.entries), plural.Count(len(g.set.Items), "item")))
	return cells
}

func (g *gallery) sayFound(count string) {
	switch {
	case len(g.set.Items) == 0:
		count = "No answers yet. Solve a puzzle, ask a model or start a run."
	case len(g.entries) == 0:
		count = "Nothing matches. Loosen a filter."
	}
	g.status.SetText(count)
	ui.SetEnabled(len(g.entries) > 0, g.deckButton, g.exportButton)
}

// step goes round from the last entry to the first.
func (g *gallery) step(by int) {
	if n := len(g.entries); n > 0 {
		g.openEntry(ui.Cycle(g.pane.selected, by, n))
		g.pane.reveal()
	}
}

// openEntry does nothing if there is no such entry.
func (g *gallery) openEntry(i int) {
	entry := g.entryAt(i)
	if entry.Item == nil {
		return
	}
	if g.view.Value() == sheetView {
		entry.Answer = nil
	}
	g.open(compare.Cell{Entry: i, Answer: entry.Answer})
}

func (g *gallery) open(cell compare.Cell) {
	g.pane.selected = cell.Entry
	g.pane.stage.Refresh()
	g.screen.openItem(g.set, g.entries[cell.Entry].Item, cell.Answer)
}

func (g *gallery) cellTapped(cell compare.Cell) {
	g.open(cell)
	if g.isBrowsing {
		g.browse(false)
		g.pane.revealForNow()
	}
	g.Refocus()
}

// noteRevealed takes a right answer's thumbnail to give the truth away, as its panel does.
func (g *gallery) noteRevealed(cells []compare.Cell) {
	viewer := g.screen.viewer
	for _, cell := range cells {
		if a := cell.Answer; a != nil && a.Solved {
			viewer.revealed[a.Item.ID] = true
			viewer.seen.Note(a.Item.Item, results.AidSawAnswer)
		}
	}
}
