package store

import (
	"database/sql"
	"fmt"
	"slices"
	"time"
)

// Rename gives things a name. A set keeps its former names too, so no other set can be given one of them.
func (s *Store) Rename(name string, at time.Time, things ...Thing) error {
	return s.markEach(things, at, func(m *marker, t Thing) error {
		if t.Kind == SetKind {
			if err := m.checkSetName(t.ID, name); err != nil {
				return err
			}
		}
		return m.set(t, nameField, name)
	})
}

func (m *marker) checkSetName(id, name string) error {
	if err := CheckSet(name); err != nil {
		return err
	}
	owner, err := m.ownerOf(m.tx, name)
	if err != nil {
		return err
	}

	switch {
	case owner == "" || owner == id:
		return nil
	case m.SetName(owner) != name:
		return fmt.Errorf("%q is a former name of the set %q, and still stands for it; choose another name",
			name, m.SetName(owner))
	case m.InTrash(Thing{SetKind, owner}):
		return fmt.Errorf("a set called %q is in the trash; empty the trash, or choose another name", name)
	}
	return fmt.Errorf("%q stands for another set, or for one whose figures were all moved; choose another name", name)
}

// Tag gives each thing its tags, which are words parted by spaces, in place of those that it had.
func (s *Store) Tag(tags map[Thing]string, at time.Time) error {
	return s.write(func(tx *sql.Tx) error {
		return withMarker(tx, at, func(m *marker) error {
			for t, words := range tags {
				if err := m.set(m.identified(t), tagsField, words); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// Move puts figures into a set, which may be a new one.
func (s *Store) Move(set string, at time.Time, figures ...Thing) error {
	if err := CheckSet(set); err != nil {
		return err
	}

	return s.markEach(figures, at, func(m *marker, t Thing) error {
		if t.Kind != FigureKind {
			return fmt.Errorf("only figures can be moved, and %q is a %s", t.ID, t.Kind)
		}
		if m.Holder(t) == m.SetID(set) {
			return nil
		}
		return m.set(t, setField, m.SetID(set))
	})
}

// Remove puts things in the trash, all or none. It refuses a run that is going on.
func (s *Store) Remove(at time.Time, things ...Thing) error {
	return s.markEach(things, at, func(m *marker, t Thing) error {
		if t.Kind == RunKind && s.IsRunning(t.ID) {
			return fmt.Errorf("the run %s is going on; stop it first", t.ID)
		}
		return m.set(t, stateField, removed)
	})
}

// Restore takes things out of the trash. A figure that was removed before its set stays there when the set is restored.
func (s *Store) Restore(at time.Time, things ...Thing) error {
	return s.markEach(things, at, func(m *marker, t Thing) error {
		if t.Kind == SetKind {
			if err := m.restoreErasedMembers(t); err != nil {
				return err
			}
		}
		return m.admit(t)
	})
}

// restoreErasedMembers restores the members that were erased with a set, and that a merge has since brought back.
func (m *marker) restoreErasedMembers(set Thing) error {
	members, err := membersIn(m.tx)
	if err != nil {
		return err
	}

	for _, member := range members {
		if m.records[member.Thing].state.value != erasedWithSet || m.Holder(member.Thing) != set.ID {
			continue
		}
		if err := m.set(member.Thing, stateField, inUse); err != nil {
			return err
		}
	}
	return nil
}

// setID returns the id of the set that has or had a name, under which its figures and questions are stored.
func setID(tx *sql.Tx, name string) (string, error) {
	c, err := readCatalogue(tx)
	if err != nil {
		return "", err
	}
	return c.SetID(name), nil
}

// admitFigures takes the figures of an import out of the trash, and leaves the rest of their set there. It notes in
// the receipts which ones were.
func admitFigures(tx *sql.Tx, set string, receipts []Receipt, at time.Time) error {
	return withMarker(tx, at, func(m *marker) error {
		for i := range receipts {
			if err := m.admitFigure(set, &receipts[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

func (m *marker) admitFigure(set string, r *Receipt) error {
	if m.InTrash(Thing{FigureKind, r.SameAs}) {
		r.SameAs = ""
	}

	t := Entry{Set: set, Name: r.Name}.Thing()
	// A mark dates the newcomer, so that a renamed or moved figure with its name keeps that name.
	mayHaveNamesake := r.Effect == Added && m.refiled
	if !m.InTrash(t) && !mayHaveNamesake {
		return nil
	}

	if r.Effect != Added {
		r.Notes = append(slices.Clip(r.Notes), "it was in the trash, and is restored")
	}
	if m.Holder(t) != set {
		if err := m.set(t, setField, set); err != nil {
			return err
		}
	}
	return m.set(t, stateField, inUse)
}

// admit takes a thing out of the trash, if it is there.
func (m *marker) admit(t Thing) error {
	if !m.InTrash(t) {
		return nil
	}
	return m.set(t, stateField, inUse)
}

// admitRun takes a run that is about to be saved out of the trash. For a new run it notes the time of the last move, so
// that the run keeps seeing the sets as they are now.
func (m *marker) admitRun(id string) error {
	t := Thing{RunKind, id}
	if err := m.admit(t); err != nil {
		return err
	}

	isKnown, err := hasRun(m.tx, id)
	if err != nil || isKnown || m.lastMove == 0 {
		return err
	}
	return m.add(mark{Thing: t, field: filingField, dated: dated{at: m.lastMove}})
}
