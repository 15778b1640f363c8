package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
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
	"tangram-workbench/core/task"
	"tangram-workbench/widgets"
)

// gallery lists a set's items, filtered and sorted.
type gallery struct {
	*Screen
	content                                    fyne.CanvasObject
	search                                     *widget.Entry
	who, against, order, failure, tasks, piece *widget.Select
	filters                                    *fyne.Container
	list                                       *widget.List
	count                                      *widget.Label

	set  *results.Set
	only map[*results.Answer]bool
	whom []compare.Who
	rows []compare.Row
	at   int
}

const unread = "no answer read"

func newGallery(s *Screen) *gallery {
	g := &gallery{Screen: s, count: ui.Note("")}
	g.count.SizeName = theme.SizeNameCaptionText
	choice := func(options ...string) *widget.Select {
		return &widget.Select{Options: options, PlaceHolder: " ", Selected: options[0], OnChanged: func(string) {
			g.run()
			s.Refocus()
		}}
	}
	tasks, pieces, failures := []string{"Any task"}, []string{"Any piece"}, []string{"Any failure"}
	for _, t := range task.Every() {
		tasks = append(tasks, string(t))
	}
	for _, k := range tangram.Kinds() {
		pieces = append(pieces, k.Label())
	}
	for _, f := range score.EachFailure() {
		failures = append(failures, f.String())
	}
	g.order, g.failure, g.tasks, g.piece = choice("Worst first", "Best first", "By name", "Largest gap"), choice(append(failures, unread)...), choice(tasks...), choice(pieces...)
	g.who, g.against = choice(""), choice("")
	g.search = &widget.Entry{PlaceHolder: "Search: cat, two-all…", OnChanged: func(string) { g.run() }, OnSubmitted: func(string) { s.Refocus() }}
	g.list = widget.NewList(func() int { return len(g.rows) }, newRow, g.fill)
	g.list.OnSelected = func(i int) {
		g.at = i
		if s.open(g.set, g.rows[i].Item, g.leading(g.rows[i])); s.Window.Canvas().Focused() != g.search {
			fyne.Do(s.Refocus) // the list takes the focus after it reports a click
		}
	}
	g.filters = container.NewVBox(g.search, g.who, g.against, container.NewGridWithColumns(2, g.order, g.failure, g.tasks, g.piece))
	g.content = container.NewBorder(g.filters, container.NewBorder(nil, nil, nil, s.Button("Counts…", nil, g.showCounts), g.count), nil, nil, g.list)
	return g
}

// leading returns the answer that a row was listed for, if the user asked for something of it.
func (g *gallery) leading(r compare.Row) *results.Answer {
	if g.only != nil || g.who.SelectedIndex() > 0 || g.failure.SelectedIndex() > 0 {
		return r.Answer
	}
	return nil
}

func newRow() fyne.CanvasObject {
	lines := container.New(layout.NewCustomPaddedVBoxLayout(-14), &widget.Label{Truncation: fyne.TextTruncateEllipsis}, &widget.Label{Truncation: fyne.TextTruncateEllipsis, SizeName: theme.SizeNameCaptionText})
	return container.NewBorder(nil, nil, widgets.NewPicture(fyne.NewSquareSize(46)), nil, lines)
}

func (g *gallery) fill(i int, row fyne.CanvasObject) {
	r, parts := g.rows[i], row.(*fyne.Container).Objects
	lines, detail := parts[0].(*fyne.Container).Objects, "baselines only"
	if r.Answer != nil {
		if detail = score.Decimals(r.Value); g.order.SelectedIndex() == int(compare.Gap) {
			detail = fmt.Sprintf("%+.3f", r.Value)
		}
		detail += "  " + r.Answer.Remark()
	}
	lines[0].(*widget.Label).SetText(strings.TrimPrefix(r.Item.ID, r.Item.Figure.Set+"/"))
	lines[1].(*widget.Label).SetText(detail)
	parts[1].(*widgets.Picture).ShowCanvas(func(colours render.Palette) render.Scene {
		scene := colours.Target(tangram.Region(r.Item.Truth))
		if r.Answer != nil {
			scene = append(scene, render.Layer{Polygons: tangram.Region(r.Answer.Pieces).Intersect(geom.Region{tangram.Canvas().Polygon()}), Style: render.Style{Stroke: colours.Ghost(0, false).Stroke, Width: 1.2}})
		}
		return scene
	})
}

// showSet lists a set's items, or only those of some answers.
func (g *gallery) showSet(set *results.Set, only []*results.Answer) {
	if g.only = nil; only != nil {
		g.only = map[*results.Answer]bool{}
		for _, a := range only {
			g.only[a] = true
		}
		for _, filter := range []*widget.Select{g.order, g.failure, g.tasks, g.piece} {
			filter.Selected = filter.Options[0]
		}
		g.search.Text = ""
	}
	g.set, g.whom = set, []compare.Who{{}, {People: true}}
	names := []string{"Any respondent", "All the people"}
	for _, r := range set.Rows {
		g.whom, names = append(g.whom, compare.Who{Respondent: r}), append(names, r.Label)
	}
	g.who.Options, g.against.Options = names, nil
	for _, name := range names {
		g.against.Options = append(g.against.Options, "against "+name)
	}
	for i, choice := range []*widget.Select{g.who, g.against} {
		if !slices.Contains(choice.Options, choice.Selected) {
			choice.Selected = choice.Options[i]
		}
	}
	g.run()
}

func (g *gallery) query() compare.Query {
	q := compare.Query{
		Words: g.search.Text, Task: append([]task.Task{""}, task.Every()...)[g.tasks.SelectedIndex()], Piece: tangram.Kind(g.piece.SelectedIndex()), Unread: g.failure.Selected == unread,
		Who: g.whom[g.who.SelectedIndex()], Against: g.whom[g.against.SelectedIndex()], Order: compare.Order(g.order.SelectedIndex()), Only: g.only,
	}
	if i := g.failure.SelectedIndex(); i > 0 && !q.Unread {
		q.Failure = score.EachFailure()[i-1]
	}
	return q
}

// run stays on the open item if that is still listed.
func (g *gallery) run() {
	if g.set == nil {
		return
	}
	q := g.query()
	ui.SetVisible(g.against, q.Order == compare.Gap)
	ui.SetVisible(g.who, g.only == nil)
	g.content.Refresh()
	if g.rows = q.Run(g.set); len(g.rows) == 0 {
		g.count.SetText("Nothing matches. Loosen a filter.")
	} else {
		g.count.SetText(fmt.Sprintf("%d of %d items", len(g.rows), len(g.set.Items)))
	}
	g.list.UnselectAll()
	g.list.Refresh()
	g.list.ScrollToTop()
	if e := g.viewer.exhibit; e != nil && e.Set != g.set && g.only == nil {
		g.at = max(0, slices.IndexFunc(g.rows, func(r compare.Row) bool { return r.Item.Edition == e.Item.Edition }))
	} else {
		g.at = 0
	}
	g.step(0)
}

func (g *gallery) step(by int) {
	if n := len(g.rows); n > 0 {
		g.list.Select((g.at + by + n) % n)
	}
}

// showCounts has a row for each respondent and a column for each failure. A count filters the gallery.
func (g *gallery) showCounts() {
	if g.set == nil {
		return
	}
	var box *dialog.CustomDialog
	rows := [][]widgets.GridCell{{{Text: "Respondent"}, {Text: "Answers"}}}
	for _, f := range score.EachFailure() {
		first, rest, _ := strings.Cut(f.String(), " ")
		rows[0] = append(rows[0], widgets.GridCell{Text: first, Remark: rest})
	}
	for i, r := range g.set.Rows {
		answers, counts := compare.Count(r)
		row := []widgets.GridCell{{Text: r.Label}, {Text: strconv.Itoa(answers)}}
		for k, n := range counts {
			if row = append(row, widgets.GridCell{Text: strconv.Itoa(n)}); n > 0 {
				row[k+2].OnTapped = func() {
					box.Hide()
					g.only, g.who.Selected = nil, g.who.Options[min(i+2, len(g.who.Options)-1)]
					g.failure.SetSelectedIndex(k + 1)
				}
			}
		}
		rows = append(rows, row)
	}
	note := ui.Note("How many of each respondent's answers have each failure. An answer can have several. Click a count to list its items.")
	box = dialog.NewCustom("Named failures", "Close", container.NewBorder(note, nil, nil, nil, container.NewScroll(widgets.NewGrid(rows))), g.Window)
	g.Show(box, fyne.NewSize(1180, min(620, 230+26*float32(len(rows)))))
}
