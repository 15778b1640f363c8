package manage

import (
	"slices"

	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/core/store"
)

// selection is the rows that a search leaves, and those of them that are chosen. A row that is out of sight is never
// chosen, so no command reaches it.
type selection struct {
	shown  []row
	chosen map[store.Thing]bool
	// anchor is the thing from which Shift chooses a range.
	anchor store.Thing
}

// show takes the rows that match a search.
func (s *selection) show(all []row, search string) {
	query := panels.ParseQuery(search)
	stillChosen := map[store.Thing]bool{}
	s.shown = nil
	for _, r := range all {
		if !query.Matches(r.cells...) {
			continue
		}
		s.shown = append(s.shown, r)
		if s.chosen[r.thing] {
			stillChosen[r.thing] = true
		}
	}
	s.chosen = stillChosen
}

func (s *selection) has(i int) bool { return s.chosen[s.shown[i].thing] }

// things returns the chosen ones, in the list's order.
func (s *selection) things() []store.Thing {
	var things []store.Thing
	for i, r := range s.shown {
		if s.has(i) {
			things = append(things, r.thing)
		}
	}
	return things
}

// anchorIndex returns -1 if the anchor is not in the list.
func (s *selection) anchorIndex() int {
	return slices.IndexFunc(s.shown, func(r row) bool { return r.thing == s.anchor })
}

func (s *selection) only(i int) {
	clear(s.chosen)
	s.toggle(i)
}

func (s *selection) toggle(i int) {
	s.anchor = s.shown[i].thing
	if s.has(i) {
		delete(s.chosen, s.anchor)
	} else {
		s.chosen[s.anchor] = true
	}
}

func (s *selection) extendTo(i int) {
	from := s.anchorIndex()
	if from < 0 {
		s.only(i)
		return
	}

	clear(s.chosen)
	for _, r := range s.shown[min(from, i) : max(from, i)+1] {
		s.chosen[r.thing] = true
	}
}

func (s *selection) all(on bool) {
	clear(s.chosen)
	if !on {
		return
	}
	for _, r := range s.shown {
		s.chosen[r.thing] = true
	}
}
