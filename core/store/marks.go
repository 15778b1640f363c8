package store

import (
	"database/sql"
	"iter"
	"time"
)

// housekeepingTables is part of the migration to format 3.
const housekeepingTables = `
-- What has been done to sets, figures, runs and answers, whose ids never change. Of a field's marks the latest stands.
-- A removal's mark outlives what it removed, so that a merge cannot undo it.
CREATE TABLE marks (
	kind  TEXT NOT NULL,
	id    TEXT NOT NULL,
	field TEXT NOT NULL,
	at    INTEGER NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (kind, id, field, at, value)
) WITHOUT ROWID;

-- The answers that a run got and no longer calls for, as after a correction. They go to the trash with it.
CREATE TABLE past_plans (run TEXT NOT NULL, answer TEXT NOT NULL, PRIMARY KEY (run, answer)) WITHOUT ROWID;
CREATE VIEW all_plans AS SELECT run, answer FROM plans UNION ALL SELECT run, answer FROM past_plans;
`

// stampOfMarks is renewed with any change to the marks.
const stampOfMarks = `coalesce((SELECT value FROM state WHERE key = 'marks'), '')`

// field is what a mark says of a thing.
type field string

const (
	nameField field = "name"
	// setField has the id of the set to which a figure was moved.
	setField   field = "set"
	tagsField  field = "tags"
	stateField field = "state"
	// filingField has no value. Its time is that of the last move before a run was begun.
	filingField field = "filing"
)

// keepsHistory is true of the fields whose earlier values still matter.
func (f field) keepsHistory() bool { return f == nameField || f == setField }

// The values of stateField.
const (
	inUse   = "in use"
	removed = "removed"
	// erasedWithSet keeps a set's erased member in the trash, should a merge bring it back after the set is restored.
	erasedWithSet = "erased with its set"
)

// dated is a value with its time in Unix milliseconds.
type dated struct {
	at    int64
	value string
}

// after reports whether d is the later. The values break a tie, so that a merge in either direction gives the same.
func (d dated) after(other dated) bool {
	return d.at > other.at || d.at == other.at && d.value > other.value
}

type mark struct {
	Thing
	field field
	dated
}

// marksIn yields each field's marks from the earliest to the one that stands.
func marksIn(q queryer) iter.Seq2[mark, error] {
	scan := func(rows *sql.Rows, m *mark) error {
		return rows.Scan((*string)(&m.Kind), &m.ID, (*string)(&m.field), &m.at, &m.value)
	}
	return each(q, scan, `SELECT kind, id, field, at, value FROM marks ORDER BY kind, id, field, at, value`)
}

// marker adds marks in a transaction. Its catalogue is as it was before them.
type marker struct {
	writer
	*Catalogue
	// now is later than any mark, even if another laptop's clock was ahead.
	now int64
	// changed is set if the catalogue must be read again.
	changed bool
}

// withMarker lets a change add marks as part of a transaction.
func withMarker(tx *sql.Tx, at time.Time, change func(*marker) error) error {
	c, err := readCatalogue(tx)
	if err != nil {
		return err
	}

	m := &marker{writer: newWriter(tx), Catalogue: c, now: max(at.UnixMilli(), c.latest+1)}
	if err := change(m); err != nil {
		return err
	}
	if !m.changed {
		return nil
	}
	return m.exec(`INSERT OR REPLACE INTO state VALUES ('marks', random())`)
}

// markEach changes some things in one transaction.
func (s *Store) markEach(things []Thing, at time.Time, change func(*marker, Thing) error) error {
	return s.write(func(tx *sql.Tx) error {
		return withMarker(tx, at, func(m *marker) error {
			for _, t := range things {
				if err := change(m, m.identified(t)); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// set gives a field a value from now on.
func (m *marker) set(t Thing, f field, value string) error {
	return m.add(mark{Thing: t, field: f, dated: dated{at: m.now, value: value}})
}

func (m *marker) add(added mark) error {
	m.changed = true
	if !added.field.keepsHistory() {
		err := m.exec(`DELETE FROM marks WHERE kind = ? AND id = ? AND field = ?`,
			string(added.Kind), added.ID, string(added.field))
		if err != nil {
			return err
		}
	}
	return m.exec(`INSERT OR IGNORE INTO marks VALUES (?, ?, ?, ?, ?)`,
		string(added.Kind), added.ID, string(added.field), added.at, added.value)
}

// forget deletes the marks of an erased thing, except the one that says it was removed.
func (m *marker) forget(t Thing) error {
	m.changed = true
	return m.exec(`DELETE FROM marks WHERE kind = ? AND id = ? AND field != ?`, string(t.Kind), t.ID, string(stateField))
}
