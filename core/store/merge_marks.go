package store

import "slices"

// withMarks takes their names, tags, moves, removals and restores, and then merges the rest. Nothing is left behind
// because it was removed: what either workspace has removed comes into the trash.
func (m *merger) withMarks(mergeRest func() error) error {
	return withMarker(m.tx, m.at, func(ours *marker) error {
		before, err := ours.trash(m.tx)
		if err != nil {
			return err
		}
		if err := ours.takeMarks(m.other); err != nil {
			return err
		}
		if err := ours.keepRemoved(); err != nil {
			return err
		}
		if err := mergeRest(); err != nil {
			return err
		}

		ours.changed = ours.changed || m.Figures+m.Questions > 0 // a new set may want a renamed one's name
		return m.noteChanges(ours, before)
	})
}

func (m *marker) takeMarks(other *Store) error {
	return forEach(marksIn(other.db), func(theirs mark) error {
		if !m.lacks(theirs) {
			return nil
		}
		if theirs.field == filingField { // our run keeps the sets as it met them
			isOurs, err := hasRun(m.tx, theirs.ID)
			if err != nil || isOurs {
				return err
			}
		}
		return m.add(theirs)
	})
}

// lacks reports whether a mark is new here, and not overruled.
func (c *Catalogue) lacks(m mark) bool {
	r := c.records[m.Thing]
	switch m.field {
	case nameField:
		return !slices.Contains(r.names, m.dated)
	case setField:
		return !slices.Contains(r.moves, m.dated)
	case tagsField:
		return m.after(r.tags)
	case stateField:
		return m.after(r.state)
	}
	return m.after(r.filing)
}

// noteChanges lists what has come into the trash or left it, and counts what has another name, set or tags.
func (m *merger) noteChanges(ours *marker, before []Trashed) error {
	now, err := readCatalogue(m.tx)
	if err != nil {
		return err
	}
	after, err := now.trash(m.tx)
	if err != nil {
		return err
	}

	m.Removed = now.thingsOnlyIn(after, before)
	m.Restored = slices.DeleteFunc(now.thingsOnlyIn(before, after), now.InTrash)
	for t, r := range now.records {
		was := ours.records[t]
		isSame := lastOf(r.names).value == lastOf(was.names).value &&
			lastOf(r.moves).value == lastOf(was.moves).value && r.tags.value == was.tags.value
		if !isSame {
			m.Relabelled++
		}
	}
	return nil
}

// keepRemoved keeps in the trash the figures of a set that we removed, even if the other workspace has moved them to
// another set.
func (m *marker) keepRemoved() error {
	had, err := membersIn(m.tx)
	if err != nil {
		return err
	}
	now, err := readCatalogue(m.tx)
	if err != nil {
		return err
	}

	for _, member := range had {
		t := member.Thing
		removal, wasRemoved := m.removalOf(t)
		isRestored := now.records[t].state.at > removal.at || !now.InTrash(removal.of)
		if !wasRemoved || isRestored || now.InTrash(t) {
			continue
		}
		if err := m.add(mark{Thing: t, field: stateField, dated: dated{at: removal.at, value: removed}}); err != nil {
			return err
		}
	}
	return nil
}

// thingsOnlyIn returns the things of one list that the other lacks. A set has its present name for its id.
func (c *Catalogue) thingsOnlyIn(list, other []Trashed) []Thing {
	isOther := map[Thing]bool{}
	for _, t := range other {
		isOther[t.Thing] = true
	}

	var things []Thing
	for _, t := range list {
		if isOther[t.Thing] {
			continue
		}
		if t.Kind == SetKind {
			t.ID = c.SetName(t.ID)
		}
		things = append(things, t.Thing)
	}
	return things
}
