package store

import (
	"database/sql"
	"encoding/json"
	"errors"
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

// Reply is a model's reply as it is kept, so that its request is paid for once.
type Reply struct {
	// Key is a digest of the whole request, and Run is the run that paid.
	Key, Run string
	Tokens   int
	Cost     float64
	Data     json.RawMessage
	// Settles is the id of the reservation that ends when the reply is stored, if there is one.
	Settles string
}

// Reply returns the data that is kept under a key, or nil.
func (s *Store) Reply(key string) (json.RawMessage, error) {
	var data json.RawMessage
	err := s.db.QueryRow(`SELECT data FROM replies WHERE key = ?`, key).Scan(asJSON(&data))
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return data, err
}

// Spent adds up the replies that a run has paid for.
func (s *Store) Spent(run string) (calls, tokens int, cost float64, err error) {
	row := s.db.QueryRow(`SELECT count(*), coalesce(sum(tokens), 0), total(cost) FROM replies WHERE run = ?`, run)
	err = row.Scan(&calls, &tokens, &cost)
	return calls, tokens, cost, err
}

// LongestReply returns the most tokens of output in a reply among the steps of a condition's answers.
func (s *Store) LongestReply(condition string) (int, error) {
	longest, err := one[int](s.db, `SELECT coalesce(max(e.data ->> '$.reply.output_tokens'), 0)
		FROM answers a JOIN events e ON e.answer = a.id WHERE a.setting = ?`, condition)
	return longest, explained(err)
}

// Whole is a finished answer together with every event that led to it. Commit stores it in place of any earlier state,
// whereas SaveAnswer adds events to those that an answer has.
type Whole struct {
	Answer
	Events []Event
}

// Commit stores replies and finished answers, all or none. An answer replaces
// the one with its id, events and all, except that a failure never replaces a result.
func (s *Store) Commit(replies []Reply, answers []Whole) error {
	return s.write(func(tx *sql.Tx) error {
		w := newWriter(tx)
		for _, r := range replies {
			if err := w.saveReply(r); err != nil {
				return err
			}
		}
		for _, a := range answers {
			if err := w.replaceAnswer(a); err != nil {
				return err
			}
		}
		return nil
	})
}

func (w writer) saveReply(r Reply) error {
	if r.Settles != "" {
		if err := w.exec(`DELETE FROM charges WHERE id = ?`, r.Settles); err != nil {
			return err
		}
	}
	return w.exec(`INSERT OR IGNORE INTO replies VALUES (?, ?, ?, ?, ?)`,
		r.Key, r.Run, r.Tokens, r.Cost, string(r.Data))
}

func (w writer) replaceAnswer(a Whole) error {
	stored, err := w.storedOutcome(a.ID)
	if err != nil {
		return err
	}

	hasResult := stored != "" && stored != score.Failed
	if hasResult && a.Outcome == score.Failed {
		return nil
	}

	if stored != "" {
		if err := w.exec(`DELETE FROM events WHERE answer = ?`, a.ID); err != nil {
			return err
		}
	}
	return w.saveAnswer(a.Answer, a.Events)
}

// storedOutcome returns the outcome of the answer with an id, or "" if there is none.
func (w writer) storedOutcome(id string) (score.Outcome, error) {
	statement, err := w.prepare(`SELECT coalesce(max(outcome), '') FROM answers WHERE id = ?`)
	if err != nil {
		return "", err
	}

	var outcome score.Outcome
	err = statement.QueryRow(id).Scan(&outcome)
	return outcome, err
}
