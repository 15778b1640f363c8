package annotate

import (
	"cmp"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

// queue is the figures of a set that match the filter, the worst fit first. A figure keeps its place while the
// user works, even once it no longer matches, until the queue is filtered again.
type queue struct {
	screen *Screen
	sets   []string // all that can be reviewed
	inSet  string

	entries []store.Entry           // of the set
	byID    map[string]*store.Entry // into entries
	shown   []*store.Entry          // into entries
	current int                     // in shown, or -1
	// filter is the one that made the queue, and notes is nil until a search needs them.
	filter filter
	notes  map[string]string

	filters  *filterBar
	list     *ui.List
	rows     *fyne.Container // the list under its heading
	progress *ui.ProgressBar
	reviewed *widget.Label
	count    *widget.Label
	hideDone *widget.Button
}

func newQueue(s *Screen) *queue {
	q := &queue{screen: s, current: -1}
	q.filters = newFilterBar(s.Host, q.refilter)
	return q
}

// set returns the name of the set under review, or "".
func (q *queue) set() string { return q.inSet }

func indexByID(entries []store.Entry) map[string]*store.Entry {
	byID := make(map[string]*store.Entry, len(entries))
	for i, e := range entries {
		byID[e.ID()] = &entries[i]
	}
	return byID
}

// readFilter returns the filter that the controls stand for.
func (q *queue) readFilter() filter {
	b := q.filters
	f := filter{status: b.status.Selected, flag: b.flag.Selected, tag: b.tag.Selected}
	f.search = panels.ParseQuery(b.search.Text)
	if f.status == inAudit {
		f.audited = q.screen.recallAudit(q.entries)
	}

	if b.search.Text != "" && q.notes == nil && q.screen.EnsureSaved() {
		notes, err := q.screen.Store.Notes()
		q.screen.Failed(err)
		q.notes = notes
	}
	f.notes = q.notes
	return f
}

func (q *queue) matching() []*store.Entry {
	var matching []*store.Entry
	for i, e := range q.entries {
		if q.filter.matches(e) {
			matching = append(matching, &q.entries[i])
		}
	}
	slices.SortStableFunc(matching, worstFirst)
	return matching
}

// worstFirst orders by the worst piece's fit to four decimals, and then puts the figure with more flags first.
func worstFirst(a, b *store.Entry) int {
	return cmp.Or(
		cmp.Compare(math.Round(a.WorstFit*1e4), math.Round(b.WorstFit*1e4)),
		cmp.Compare(len(b.Flags), len(a.Flags)),
	)
}

// refilter makes the queue anew, and stays at the current figure if that is still in it.
func (q *queue) refilter() {
	id := ""
	if q.current >= 0 {
		id = q.shown[q.current].ID()
	}
	q.rebuild(id)
}

// rebuild makes the queue anew, and opens the figure with this id if it is in it, or else the first.
func (q *queue) rebuild(id string) {
	q.filter = q.readFilter()
	shown := q.matching()
	q.fill(shown, max(0, slices.Index(shown, q.byID[id])))
}

func (q *queue) fill(shown []*store.Entry, current int) {
	q.shown = shown
	q.current = -1
	q.list.UnselectAll()
	q.list.Refresh()
	q.screen.grid.queueChanged()
	q.showProgress()
	q.open(min(current, len(shown)-1))
}

// open makes a figure the current one, or none for -1. It stays where it was if the figure cannot be shown.
func (q *queue) open(i int) {
	switch {
	case q.screen.onGrid:
		q.screen.grid.arriveAt(i)
	case i < 0:
		q.screen.closeFigure()
	case q.screen.open(*q.shown[i]):
		q.current = i
	}

	if q.current >= 0 && !q.screen.onGrid {
		q.list.Select(q.current)
	}
}

// step opens the figure so many places on, and reports whether it did.
func (q *queue) step(by int) bool {
	i := q.current + by
	if i < 0 || i >= len(q.shown) {
		return false
	}
	q.open(i)
	return q.current == i
}

// showChanges brings the entries up to date. Many are read back, which is quicker than measuring each again,
// so those must have been saved.
func (q *queue) showChanges(changes []change) {
	if len(changes) > fewFigures {
		q.reread()
		return
	}

	for _, c := range changes {
		q.update(c.after)
	}
	if q.screen.onGrid {
		q.screen.grid.showCells()
	} else {
		q.list.Refresh()
	}
	q.showProgress()
}

func (q *queue) update(r store.Revision) {
	e := q.byID[idOf(r)]
	if e == nil {
		return
	}

	*e = e.After(r)
	if q.notes != nil {
		q.notes[e.ID()] = r.Note
	}
}

// reveal goes to the figures of some changes, wherever they are. The grid selects them all.
func (q *queue) reveal(changes []change) {
	if len(changes) == 0 {
		return
	}
	ids := map[string]bool{}
	for _, c := range changes {
		ids[idOf(c.after)] = true
	}

	if len(q.placesOf(ids)) < len(ids) {
		q.bringIn(changes[0].after, ids)
	}
	places := q.placesOf(ids)

	switch {
	case len(places) == 0:
	case q.screen.onGrid:
		q.screen.grid.selectPlaces(places)
	case slices.Contains(places, q.current):
		q.open(q.current)
	default:
		q.open(places[0])
	}
}

// bringIn goes to a figure's set, under a filter that hides none of some figures there.
func (q *queue) bringIn(figure store.Revision, ids map[string]bool) {
	q.load(place{figure.Set, figure.Name})
	q.widenUntil(func(f filter) bool {
		return !slices.ContainsFunc(q.entries, func(e store.Entry) bool { return ids[e.ID()] && !f.matches(e) })
	})
	q.refilter()
	q.screen.header.show()
}

// placesOf returns where in the queue some figures are.
func (q *queue) placesOf(ids map[string]bool) []int {
	var places []int
	for i, e := range q.shown {
		if ids[e.ID()] {
			places = append(places, i)
		}
	}
	return places
}
