package annotate

import (
	"maps"

	"tangram-workbench/core/store"
)

// selection is some figures of the queue. It goes by ids, so it outlasts a change of the queue's order.
type selection struct {
	ids map[string]bool
	// anchor is the place from which a range runs.
	anchor int
}

func (s *selection) count() int { return len(s.ids) }

func (s *selection) has(e *store.Entry) bool { return s.ids[e.ID()] }

func (s *selection) clear() { s.ids = nil }

func (s *selection) add(entries ...*store.Entry) {
	if s.ids == nil {
		s.ids = map[string]bool{}
	}
	for _, e := range entries {
		s.ids[e.ID()] = true
	}
}

// pick selects as a click does in a file manager. A range runs from the anchor, and with keep the rest of the
// selection stays, so that a single figure is toggled.
func (s *selection) pick(shown []*store.Entry, i int, asRange, keep bool) {
	if !keep {
		s.clear()
	}
	if asRange {
		from := min(s.anchor, len(shown)-1)
		s.add(shown[min(from, i) : max(from, i)+1]...)
		return
	}

	s.anchor = i
	if s.has(shown[i]) {
		delete(s.ids, shown[i].ID())
	} else {
		s.add(shown[i])
	}
}

// keepOnly drops what is not shown, so that no verdict falls on a figure that the filter hides.
func (s *selection) keepOnly(shown []*store.Entry) {
	if s.count() == 0 {
		return
	}

	var all selection
	all.add(shown...)
	maps.DeleteFunc(s.ids, func(id string, _ bool) bool { return !all.ids[id] })
}

// entries returns the selected figures in the queue's order.
func (s *selection) entries(shown []*store.Entry) []store.Entry {
	var selected []store.Entry
	for _, e := range shown {
		if s.has(e) {
			selected = append(selected, *e)
		}
	}
	return selected
}
