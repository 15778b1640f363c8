package runs

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
)

// fewRuns is the most for which the list has no search field.
const fewRuns = 4

// sourceList is the list of all that has results.
type sourceList struct {
	*ui.List
	screen  *Screen
	content *fyne.Container
	search  *widget.Entry
	noMatch *widget.Label
	// shown are the indices of the sources that the search leaves, one for each row.
	sources []source
	shown   []int
	// marked is the selected row, or -1. marking is set while the program, and not the user, selects.
	marked  int
	marking bool
}

func newSourceList(s *Screen) *sourceList {
	l := &sourceList{screen: s, marked: -1}
	newRow := func() fyne.CanvasObject { return s.NewMenuRow(newSourceRow()) }
	l.List = s.NewList(func() int { return len(l.shown) }, newRow, l.fillRow)
	l.OnSelected = func(i int) {
		if !l.marking {
			s.show(l.inRow(i).key)
			fyne.Do(s.Refocus) // the list takes the focus after it reports a click
		}
	}

	l.search = &widget.Entry{PlaceHolder: "Search names and tags"}
	l.search.OnChanged = func(string) { l.set(l.sources, s.openKey) }
	l.search.OnSubmitted = func(string) { s.Refocus() }
	l.noMatch = ui.Note("No name or tag has these words.")
	l.content = container.NewBorder(container.NewVBox(l.search, l.noMatch), nil, nil, nil, l.List)
	return l
}

func (l *sourceList) inRow(row int) source { return l.sources[l.shown[row]] }

// rowOf is -1 for a source that the search hides.
func (l *sourceList) rowOf(key string) int { return slices.Index(l.shown, l.indexOf(key)) }

// filter keeps the field for as long as it has words, so that they can be taken out.
func (l *sourceList) filter() {
	l.shown = nil
	var runs int
	for i, from := range l.sources {
		if from.run != nil {
			runs++
		}
		if from.matches(l.search.Text) {
			l.shown = append(l.shown, i)
		}
	}

	ui.SetVisible(l.search, runs > fewRuns || l.search.Text != "")
	ui.SetVisible(l.noMatch, len(l.shown) == 0)
	l.content.Refresh()
}

func (l *sourceList) indexOf(key string) int {
	return slices.IndexFunc(l.sources, func(s source) bool { return s.key == key })
}

// set shows other sources, and selects the open one without opening it. The list scrolls only if that has moved.
func (l *sourceList) set(sources []source, openKey string) {
	l.sources = sources
	l.filter()

	open := l.rowOf(openKey)
	if open == l.marked {
		return
	}
	l.marked, l.marking = open, true
	l.UnselectAll()
	if open >= 0 {
		l.Select(open)
	}
	l.marking = false
}

func (l *sourceList) showProgress(runID string, p experiment.Progress) {
	if i := l.indexOf(runID); i >= 0 {
		l.sources[i].setProgress(p)
	}
	if row := l.rowOf(runID); row >= 0 {
		l.RefreshItem(row)
	}
}

func (l *sourceList) fillRow(i int, o fyne.CanvasObject) {
	from, row := l.inRow(i), o.(*ui.MenuRow)
	row.Content.(*sourceRow).show(from)
	row.OnTapped = func() {
		l.screen.show(from.key)
		l.screen.Refocus()
	}
	row.Commands = func() []ui.Command { return l.commandsOf(from) }
}

func (l *sourceList) commandsOf(from source) []ui.Command {
	s := l.screen
	if from.run == nil {
		return nil
	}

	var commands []ui.Command
	switch {
	case from.underWay == here:
		commands = append(commands, ui.Command{Group: "run", Label: stopLabel(from.progress), Run: s.runBar.stop})
	case from.canResume():
		commands = append(commands, ui.Command{Group: "run", Label: "Resume…", Run: func() { s.resume(from) }})
	}
	useSettings := func() { s.editor.replaceDraft(from.run.Text) }
	commands = append(commands, ui.Command{Group: "run", Label: "Start from this run's settings", Run: useSettings})
	return append(commands, panels.RunCommands(s.Host, from.run.ID)...)
}

// sourceRow has a name with its tags, a line of detail, and under a run that is going on a thin bar.
type sourceRow struct {
	widget.BaseWidget
	name, tags, detail *widget.Label
	track, bar         *canvas.Rectangle
	content            *fyne.Container
	share              float32
}

func newSourceRow() *sourceRow {
	r := &sourceRow{name: ui.Heading(""), detail: ui.Small(ui.OneLine("")), tags: ui.Small(widget.NewLabel(""))}
	r.tags.Importance = widget.HighImportance
	r.track, r.bar = &canvas.Rectangle{}, &canvas.Rectangle{}

	words := twoLines(container.NewBorder(nil, nil, nil, container.NewCenter(r.tags), r.name), r.detail)
	r.content = container.NewStack(words, container.New(thinBar{r}, r.track, r.bar))
	r.ExtendBaseWidget(r)
	return r
}

func (r *sourceRow) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.content) }

func (r *sourceRow) show(from source) {
	const longestTags = 14 // the report's title has them all

	r.name.Text, r.detail.Text = from.describe()
	r.tags.Text = from.tags()
	if len([]rune(r.tags.Text)) > longestTags {
		r.tags.Text = fmt.Sprintf("%.*s…", longestTags-1, r.tags.Text)
	}
	r.tags.Hidden = r.tags.Text == ""

	r.track.Hidden, r.bar.Hidden = from.underWay == nowhere, from.underWay == nowhere
	r.track.FillColor = theme.Color(theme.ColorNamePressed)
	r.bar.FillColor = theme.Color(theme.ColorNamePrimary)
	if from.run != nil {
		r.share = float32(from.run.Done+from.run.Failed) / float32(max(from.run.Planned, 1))
	}
	r.content.Refresh()
}

// thinBar lays a track and its filled share along the foot of a row.
type thinBar struct{ row *sourceRow }

func (thinBar) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (b thinBar) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	const height = 3
	margin := theme.InnerPadding()
	width := size.Width - 2*margin

	corner := fyne.NewPos(margin, size.Height-height-1)
	b.row.track.Move(corner)
	b.row.track.Resize(fyne.NewSize(width, height))
	b.row.bar.Move(corner)
	b.row.bar.Resize(fyne.NewSize(width*min(b.row.share, 1), height))
}
