package runs

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/app/internal/window/ui"
)

const (
	plotsTab = "Plots"
	notesTab = "Notes"
)

// madeReport is a report with all that is slow to make of it.
type madeReport struct {
	*report.Report
	forPeople *report.Report
	charts    []image.Image
}

// reportView has the tabs of one source. It outlasts each report, so the reader keeps their place as a run grows.
type reportView struct {
	*ui.Host
	tabs  *container.AppTabs
	pairs *pairChoice

	// These are keyed by a tab's title. newContent has only the tabs whose content is still to be made.
	items      map[string]*container.TabItem
	scrolls    map[string]*page
	newContent map[string]func() fyne.CanvasObject
	// chosenTab and chosenPlot are titles, and empty until the user chooses.
	chosenTab, chosenPlot string
	arranging             bool
}

func newReportView(host *ui.Host, pairs *pairChoice) *reportView {
	v := &reportView{Host: host, pairs: pairs, tabs: container.NewAppTabs()}
	v.items = map[string]*container.TabItem{}
	v.scrolls = map[string]*page{}
	v.tabs.OnSelected = func(tab *container.TabItem) {
		if !v.arranging {
			v.chosenTab = tab.Text
			v.fill(tab)
		}
	}
	return v
}

// show has a tab for each topic with tables, one for the plots beyond the summary's, and one for the notes.
func (v *reportView) show(r madeReport) {
	var tabs []*container.TabItem
	v.newContent = map[string]func() fyne.CanvasObject{}
	add := func(title string, content func() fyne.CanvasObject) {
		if v.items[title] == nil {
			v.items[title] = container.NewTabItem(title, container.NewStack())
		}
		v.newContent[title] = content
		tabs = append(tabs, v.items[title])
	}

	for _, topic := range report.Topics() {
		if content := v.contentOn(topic, r); content != nil {
			add(string(topic), content)
		}
	}
	isInSummary := func(p report.Plot) bool { return p.Topic == report.Summary }
	if plots := slices.DeleteFunc(slices.Clone(r.forPeople.Plots), isInSummary); len(plots) > 0 {
		add(plotsTab, func() fyne.CanvasObject { return newPlots(v.Host, plots, &v.chosenPlot) })
	}
	add(notesTab, func() fyne.CanvasObject { return v.scrolled(notesTab, newNotes(v.Host, r.ForPeople())) })

	v.arrange(tabs)
	v.fill(v.tabs.Selected())
}

// contentOn is nil for a topic that has nothing.
func (v *reportView) contentOn(topic report.Topic, r madeReport) func() fyne.CanvasObject {
	scrolled := func(content *fyne.Container) fyne.CanvasObject { return v.scrolled(string(topic), content) }
	tables := r.forPeople.TablesOn(topic)

	switch {
	case topic == report.Differences && len(r.Rows()) > 1:
		return func() fyne.CanvasObject { return newDifferences(v.Host, r.Report, v.pairs, scrolled) }
	case len(tables) == 0:
		return nil
	case topic == report.Summary:
		return func() fyne.CanvasObject { return scrolled(newSummary(v.Host, r.forPeople, r.charts)) }
	}
	return func() fyne.CanvasObject { return scrolled(tableColumn(v.Host, r.Set, tables)) }
}

func (v *reportView) arrange(tabs []*container.TabItem) {
	if slices.Equal(tabs, v.tabs.Items) {
		return
	}

	v.arranging = true
	v.tabs.SetItems(tabs)
	v.tabs.SelectIndex(max(0, slices.Index(tabs, v.items[v.chosenTab])))
	v.arranging = false
}

func (v *reportView) fill(tab *container.TabItem) {
	newContent := v.newContent[tab.Text]
	if newContent == nil {
		return
	}
	if tab.Text != notesTab { // the method follows the choice of differences
		delete(v.newContent, tab.Text)
	}
	replaceKeepingSize(tab.Content.(*fyne.Container), newContent())
}

// scrolled puts the parts of a column in its tab's scroller, which stays where it was.
func (v *reportView) scrolled(title string, content *fyne.Container) fyne.CanvasObject {
	if v.scrolls[title] == nil {
		v.scrolls[title] = newPage()
	}
	v.scrolls[title].show(content.Objects)
	return v.scrolls[title].frame
}

// step goes round from the last tab to the first.
func (v *reportView) step(by int) {
	if n := len(v.tabs.Items); n > 0 {
		v.tabs.SelectIndex(ui.Cycle(v.tabs.SelectedIndex(), by, n))
	}
}

func (v *reportView) showNotes() { v.tabs.Select(v.items[notesTab]) }
