package store

import (
	"database/sql"
	"encoding/json"
	"iter"
	"slices"
	"time"

	"tangram-workbench/core/score"
)

// Run is an experiment that has been started. What its Data holds is the application's business.
type Run struct {
	ID   string
	At   time.Time
	Data json.RawMessage
	// Planned counts its answers, Done those with a result, and Failed those whose call failed.
	Planned, Done, Failed int
	// Title is the name that it was last given, or empty if it was never renamed. Tags are words parted by spaces.
	Title, Tags string
	// InTrash is set only in AllRuns.
	InTrash bool
}

// SaveRun stores a run with the conditions, by id, and the ids of the answers that it calls for.
// These replace an earlier plan, which may have had figures that have changed since. A run in the trash is restored.
func (s *Store) SaveRun(r Run, conditions map[string]json.RawMessage, answers []string) error {
	return s.write(func(tx *sql.Tx) error {
		if err := withMarker(tx, r.At, func(m *marker) error { return m.admitRun(r.ID) }); err != nil {
			return err
		}
		if err := dropPlan(tx, r.ID, answers); err != nil {
			return err
		}
		if err := saveConditions(tx, conditions); err != nil {
			return err
		}
		return saveRun(tx, r, answers)
	})
}

func saveRun(tx *sql.Tx, r Run, answers []string) error {
	_, err := tx.Exec(`INSERT INTO runs VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET at = ?2, data = ?3`,
		r.ID, r.At.UnixMilli(), string(r.Data))
	if err != nil {
		return err
	}
	if len(answers) == 0 {
		return nil
	}

	_, err = tx.Exec(`INSERT OR IGNORE INTO plans SELECT ?, value FROM json_each(?) ORDER BY value`,
		r.ID, asJSON(&answers))
	return err
}

// SaveConditions stores conditions by their ids.
func (s *Store) SaveConditions(conditions map[string]json.RawMessage) error {
	return s.write(func(tx *sql.Tx) error { return saveConditions(tx, conditions) })
}

func saveConditions(tx *sql.Tx, conditions map[string]json.RawMessage) error {
	for id, data := range conditions {
		if _, err := tx.Exec(`INSERT OR IGNORE INTO conditions VALUES (?, ?)`, id, string(data)); err != nil {
			return err
		}
	}
	return nil
}

// Conditions returns the stored conditions by their ids.
func (s *Store) Conditions() (map[string]json.RawMessage, error) {
	type condition struct{ id, data string }
	scan := func(rows *sql.Rows, c *condition) error { return rows.Scan(&c.id, &c.data) }

	conditions := map[string]json.RawMessage{}
	for c, err := range each(s.db, scan, `SELECT id, data FROM conditions`) {
		if err != nil {
			return nil, err
		}
		conditions[c.id] = json.RawMessage(c.data)
	}
	return conditions, nil
}

// Runs returns the runs that are not in the trash, the last started first.
func (s *Store) Runs() ([]Run, error) {
	runs, err := s.AllRuns()
	return slices.DeleteFunc(runs, func(r Run) bool { return r.InTrash }), err
}

// AllRuns is Runs with those in the trash.
func (s *Store) AllRuns() ([]Run, error) {
	c, err := s.Catalogue()
	if err != nil {
		return nil, err
	}

	scan := func(rows *sql.Rows, r *Run) error {
		err := rows.Scan(&r.ID, (*millis)(&r.At), asJSON(&r.Data), &r.Planned, &r.Done, &r.Failed)
		t := Thing{RunKind, r.ID}
		r.Title = c.Title(t)
		r.Tags = c.Tags(t)
		r.InTrash = c.InTrash(t)
		return err
	}
	return all(each(s.db, scan, `SELECT r.id, r.at, r.data, count(p.answer),
			count(a.id) FILTER (WHERE a.outcome != ?1),
			count(a.id) FILTER (WHERE a.outcome = ?1)
		FROM runs r
		LEFT JOIN plans p ON p.run = r.id
		LEFT JOIN answers a INDEXED BY answers_outcomes ON a.id = p.answer
		GROUP BY r.id ORDER BY r.at DESC`, score.Failed))
}

// Finished yields the ids of the answers that have a result under a condition.
func (s *Store) Finished(condition string) iter.Seq2[string, error] {
	return each(s.db, scanText, `SELECT id FROM answers WHERE setting = ? AND outcome != ?`, condition, score.Failed)
}
