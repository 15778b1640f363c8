package store

import (
	"database/sql"
	"encoding/json"
	"errors"

	"tangram-workbench/core/score"
)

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
	return data, explained(err)
}

// Spent adds up the replies that a run has paid for. Bill also has the calls that left no reply.
func (s *Store) Spent(run string) (calls, tokens int, cost float64, err error) {
	row := s.db.QueryRow(`SELECT count(*), coalesce(sum(tokens), 0), total(cost) FROM replies WHERE run = ?`, run)
	err = row.Scan(&calls, &tokens, &cost)
	return calls, tokens, cost, explained(err)
}

// LongestReply returns the most tokens of output in a reply among the steps of a condition's answers.
func (s *Store) LongestReply(condition string) (int, error) {
	return one[int](s.db, `SELECT coalesce(max(e.data ->> '$.reply.output_tokens'), 0)
		FROM answers a JOIN events e ON e.answer = a.id WHERE a.setting = ?`, condition)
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

func hasRun(q queryer, id string) (bool, error) {
	return one[bool](q, `SELECT EXISTS (SELECT 1 FROM runs WHERE id = ?)`, id)
}
