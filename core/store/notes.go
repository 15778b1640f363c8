package store

import "database/sql"

// Notes returns the notes of the figures that have one, by their ids.
func (s *Store) Notes() (map[string]string, error) {
	scan := func(rows *sql.Rows, r *Revision) error { return rows.Scan(&r.Set, &r.Name, &r.Note) }
	const query = `SELECT r.set_name, r.name, r.note FROM revisions r
		JOIN figures f ON (f.set_name, f.name, f.revision) = (r.set_name, r.name, r.number) WHERE r.note != ''`

	notes := map[string]string{}
	err := forEach(each(s.db, scan, query), func(r Revision) error {
		notes[r.Truth().ID()] = r.Note
		return nil
	})
	return notes, err
}

// After returns the entry as it will be once a revision of its figure is stored.
func (e Entry) After(r Revision) Entry {
	report := r.Check()
	e.Revision = r.Number
	e.Status = r.Status
	e.Automatic = r.Automatic
	e.WorstFit = report.Worst()
	e.Flags = report.Flags
	e.Fingerprint = fingerprint(r.Pieces)
	return e
}
