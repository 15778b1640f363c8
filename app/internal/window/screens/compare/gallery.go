package compare

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

// gallery lists a set's items, filtered and sorted.
type gallery struct {
	*ui.Host
	screen  *Screen
	content fyne.CanvasObject
	filters *filters
	list    *ui.List
	status  *widget.Label

	set      *results.Set // nil until a source has been read
	entries  []compare.Entry
	selected int
}

func newGallery(s *Screen) *gallery {
	g := &gallery{Host: s.Host, screen: s, status: ui.Note("")}
	g.status.SizeName = theme.SizeNameCaptionText
	g.filters = newFilters(g.runQuery, g.Refocus)
	g.list = g.NewList(func() int { return len(g.entries) }, newEntryRow, g.fillRow)
	g.list.OnSelected = g.entrySelected

	foot := container.NewBorder(nil, nil, nil, g.Button("Counts…", nil, g.showFailureCounts), g.status)
	g.content = container.NewBorder(g.filters.content, foot, nil, nil, g.list)
	return g
}

func newEntryRow() fyne.CanvasObject {
	name := &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	detail := &widget.Label{Truncation: fyne.TextTruncateEllipsis, SizeName: theme.SizeNameCaptionText}
	lines := container.New(layout.NewCustomPaddedVBoxLayout(-14), name, detail)
	return container.NewBorder(nil, nil, widgets.NewPicture(fyne.NewSquareSize(46)), nil, lines)
}

func (g *gallery) fillRow(i int, row fyne.CanvasObject) {
	parts := row.(*fyne.Container).Objects // a border's centre comes first
	lines := parts[0].(*fyne.Container).Objects
	name, detail := lines[0].(*widget.Label), lines[1].(*widget.Label)
	picture := parts[1].(*widgets.Picture)

	entry := g.entries[i]
	name.SetText(strings.TrimPrefix(entry.Item.ID, entry.Item.Figure.Set+"/"))
	detail.SetText(entryDetail(entry, g.filters.order.value()))
	picture.ShowCanvas(func(colours render.Palette) render.Scene { return thumbnail(entry, colours) })
}

func entryDetail(entry compare.Entry, order compare.Order) string {
	if entry.Answer == nil && slices.ContainsFunc(entry.Item.Answers, (*results.Answer).IsHelped) {
		return "helped answers only"
	}
	if entry.Answer == nil {
		return "baselines only"
	}

	value := score.Decimals(entry.Value)
	if order == compare.LargestGap {
		value = fmt.Sprintf("%+.3f", entry.Value)
	}
	return value + "  " + entry.Answer.Remark()
}

// thumbnail is the silhouette with the outline of the entry's answer, as far as that is on the canvas.
func thumbnail(entry compare.Entry, colours render.Palette) render.Scene {
	scene := colours.Target(tangram.Region(entry.Item.Truth))
	if entry.Answer == nil {
		return scene
	}

	onCanvas := tangram.Region(entry.Answer.Pieces).Intersect(geom.Region{tangram.Canvas().Polygon()})
	pen := render.Style{Stroke: colours.Ghost(0, false).Stroke, Width: 1.2}
	return append(scene, render.Layer{Polygons: onCanvas, Style: pen})
}

func (g *gallery) entrySelected(i int) {
	g.selected = i
	entry := g.entries[i]
	var listedFor *results.Answer
	if g.filters.singleOutAnswers() {
		listedFor = entry.Answer
	}
	g.screen.openItem(g.set, entry.Item, listedFor)

	if g.Window.Canvas().Focused() != g.filters.search {
		fyne.Do(g.Refocus) // the list takes the focus after it reports a click
	}
}

// showSet lists a set's items, or only those of some answers unless that is nil.
func (g *gallery) showSet(set *results.Set, only []*results.Answer) {
	g.set = set
	g.filters.offerRows(set.Rows)
	g.filters.limitTo(only)
	g.runQuery()
}

func (g *gallery) runQuery() {
	if g.set == nil {
		return
	}
	g.filters.hideUnused()
	g.content.Refresh()

	g.entries = g.filters.query().Run(g.set)
	if len(g.entries) == 0 {
		g.status.SetText("Nothing matches. Loosen a filter.")
	} else {
		g.status.SetText(fmt.Sprintf("%d of %d items", len(g.entries), len(g.set.Items)))
	}

	g.list.UnselectAll()
	g.list.Refresh()
	g.list.ScrollToTop()
	g.selected = g.entryToOpen()
	g.step(0)
}

// entryToOpen is the first, unless the set has been replaced by one that lists the open item too.
func (g *gallery) entryToOpen() int {
	open := g.screen.viewer.comparison
	if open == nil || open.Set == g.set || g.filters.only != nil {
		return 0
	}
	isOpen := func(entry compare.Entry) bool { return entry.Item.Edition == open.Item.Edition }
	return max(0, slices.IndexFunc(g.entries, isOpen))
}

// step goes round from the last entry to the first.
func (g *gallery) step(by int) {
	if n := len(g.entries); n > 0 {
		g.list.Select((g.selected + by + n) % n)
	}
}
