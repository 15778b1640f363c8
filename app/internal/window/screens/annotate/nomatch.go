package annotate

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

// noMatchPage stands in for an empty queue. It says why that is empty, and offers the way on.
type noMatchPage struct {
	queue   *queue
	content *fyne.Container

	finished, filtered, unmatched *fyne.Container
}

func newNoMatchPage(s *Screen) *noMatchPage {
	q := s.queue
	p := &noMatchPage{queue: q}
	p.finished = newMessagePage("Nothing is left to review", "Every figure in this set is accepted or rejected.",
		ui.Primary(s.Button("Export data set…", theme.DocumentSaveIcon(), s.askExport)),
		s.Button("Show all figures", nil, q.showAll),
	)
	p.filtered = newMessagePage("The filters hide what you look for", "This set has figures that match the search.",
		s.Button("Clear the filters", nil, q.showAll),
	)
	p.unmatched = newMessagePage("No figure matches", "Change the search or the filters, or choose another set.",
		s.Button("Show all figures", nil, q.showAll),
	)

	p.content = container.NewStack(p.finished, p.filtered, p.unmatched)
	p.content.Hide()
	return p
}

func (p *noMatchPage) show(visible bool) {
	ui.SetVisible(p.content, visible)
	if !visible {
		return
	}

	q := p.queue
	open := func(e store.Entry) bool { return e.Status != store.Accepted && e.Status != store.Rejected }
	reason := p.unmatched
	switch {
	case q.searchFindsAny():
		reason = p.filtered
	case len(q.filter.search) == 0 && q.filter.status == toReview && !slices.ContainsFunc(q.entries, open):
		reason = p.finished
	}

	for _, page := range p.content.Objects {
		ui.SetVisible(page, page == reason)
	}
	p.content.Refresh()
}

// searchFindsAny reports whether something was typed that a figure of the set matches, whatever the other filters say.
func (q *queue) searchFindsAny() bool {
	return len(q.filter.search) > 0 && slices.ContainsFunc(q.entries, q.filter.matchesSearch)
}

// showAll clears the filters, and the search too unless it finds something.
func (q *queue) showAll() {
	search := ""
	if q.searchFindsAny() {
		search = q.filters.search.Text
	}

	q.filters.reset(anyStatus, search)
	q.refilter()
	q.screen.Refocus()
}
