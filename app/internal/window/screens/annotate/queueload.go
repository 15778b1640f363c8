package annotate

import (
	"maps"
	"slices"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/store"
)

// readEntries returns every figure that can be reviewed. The built-in ones are not offered.
func (q *queue) readEntries() (all []store.Entry, ok bool) {
	all, err := q.screen.Store.Entries("")
	if q.screen.Failed(err) {
		return nil, false
	}
	return slices.DeleteFunc(all, func(e store.Entry) bool { return e.InSet == items.Builtin }), true
}

// take makes a set the one under review, or the first if there is no such set. The caller then fills the queue.
func (q *queue) take(all []store.Entry, set string) {
	sets := map[string]bool{}
	for _, e := range all {
		sets[e.InSet] = true
	}
	q.sets = slices.Sorted(maps.Keys(sets))

	switch {
	case sets[set]:
		q.inSet = set
	case len(sets) > 0:
		q.inSet = q.sets[0]
	default:
		q.inSet = ""
	}

	q.entries = slices.DeleteFunc(all, func(e store.Entry) bool { return e.InSet != q.inSet })
	q.byID = indexByID(q.entries)
	q.notes = nil
	q.filters.offerTags(tagsOf(q.entries))
}

// load shows a place, and widens the filter if that hides it.
func (q *queue) load(at place) {
	all, ok := q.readEntries()
	if !ok {
		return
	}

	set, id := locate(all, at)
	q.take(all, set)
	q.widenUntil(func(f filter) bool {
		if id != "" {
			return f.matches(*q.byID[id])
		}
		return slices.ContainsFunc(q.entries, f.matches)
	})
	q.rebuild(id)
}

// locate returns the set that holds a place now, and the id of its figure if it names one that exists.
func locate(all []store.Entry, at place) (set, id string) {
	i := slices.IndexFunc(all, func(e store.Entry) bool { return e.Name == at.Figure && e.Set == at.Set })
	if i < 0 {
		i = slices.IndexFunc(all, func(e store.Entry) bool { return e.Name == at.Figure && e.InSet == at.Set })
	}
	if i < 0 {
		return at.Set, ""
	}
	return all[i].InSet, all[i].ID()
}

// widenUntil falls back to the usual filter, and then to none, unless the filter is good enough.
func (q *queue) widenUntil(enough func(filter) bool) {
	for _, status := range []string{toReview, anyStatus} {
		if len(q.entries) == 0 || enough(q.readFilter()) {
			return
		}
		q.filters.reset(status, "")
	}
}

// reread takes in what has changed in the workspace. The figures that are still there keep their places, and a
// neighbour stands in for a current figure that has gone.
func (q *queue) reread() {
	all, ok := q.readEntries()
	if !ok {
		return
	}
	set, found := q.setNow(all)
	if !found {
		q.load(place{})
		return
	}

	before, wasCurrent := q.shown, q.current
	q.take(all, set)
	q.filter = q.readFilter()

	var kept []*store.Entry
	current := 0
	held := map[*store.Entry]bool{}
	for i, old := range before {
		if i == wasCurrent {
			current = len(kept)
		}
		if e := q.byID[old.ID()]; e != nil {
			kept = append(kept, e)
			held[e] = true
		}
	}

	added := slices.DeleteFunc(q.matching(), func(e *store.Entry) bool { return held[e] })
	shown := interleave(kept, added)
	if len(kept) > 0 {
		current = slices.Index(shown, kept[min(current, len(kept)-1)])
	}
	q.fill(shown, current)
}

// interleave puts sorted newcomers, such as figures back from the trash, among those that keep their order.
func interleave(kept, added []*store.Entry) []*store.Entry {
	var all []*store.Entry
	for _, e := range kept {
		for len(added) > 0 && worstFirst(added[0], e) < 0 {
			all = append(all, added[0])
			added = added[1:]
		}
		all = append(all, e)
	}
	return append(all, added...)
}

// setNow returns what the set under review is called now, if any of it is left.
func (q *queue) setNow(all []store.Entry) (set string, found bool) {
	catalogue, err := q.screen.Store.Catalogue()
	if q.screen.Failed(err) {
		return "", false
	}

	set = catalogue.SetName(q.inSet)
	return set, slices.ContainsFunc(all, func(e store.Entry) bool { return e.InSet == set })
}
