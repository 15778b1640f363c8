package store

import (
	"database/sql"
	"errors"
	"fmt"
	"iter"
)

// Withdraw erases a participant from the workspace's files, and leaves only the id and the study, so that they are
// counted and no merge brings them back. It can be repeated.
func (s *Store) Withdraw(id string) error {
	err := s.write(func(tx *sql.Tx) error {
		known, err := one[bool](tx,
			`SELECT ?1 IN (SELECT id FROM participants UNION SELECT participant FROM withdrawals)`, id)
		if err != nil {
			return err
		}
		if !known {
			return fmt.Errorf("that participant is %w", errNotFound)
		}
		return withdraw(tx, withdrawal{participant: id})
	})
	if err != nil {
		return err
	}
	return s.scrub()
}

// WithdrawNow is the quick half of Withdraw, for while others are writing. Scrub must follow when it is quiet.
func (s *Store) WithdrawNow(id string) error {
	return s.write(func(tx *sql.Tx) error {
		if _, err := tx.Exec(`INSERT OR REPLACE INTO state VALUES (?, 'true')`, scrubDueKey); err != nil {
			return err
		}
		return withdraw(tx, withdrawal{participant: id})
	})
}

const scrubDueKey = "scrub_due"

// Scrub clears the workspace's files of what WithdrawNow has deleted, if there is anything.
func (s *Store) Scrub() error {
	isDue, err := State[bool](s, scrubDueKey)
	if err != nil || !isDue {
		return err
	}

	withdrawals, err := one[int](s.db, countWithdrawals)
	if err != nil {
		return err
	}
	if err := s.scrub(); err != nil {
		return err
	}
	return s.noteScrubbed(withdrawals)
}

const countWithdrawals = `SELECT count(*) FROM withdrawals`

// noteScrubbed takes how many had withdrawn when a scrub began. If more have by now, another scrub stays due.
func (s *Store) noteScrubbed(withdrawals int) error {
	_, err := s.db.Exec(`UPDATE state SET value = 'false' WHERE key = ? AND ? = (`+countWithdrawals+`)`,
		scrubDueKey, withdrawals)
	return explained(err)
}

// withdrawal is all that remains of someone who withdrew. The study is empty if it is not known.
type withdrawal struct {
	participant, study string
	pilot              bool
}

func withdrawalsIn(q queryer) iter.Seq2[withdrawal, error] {
	scan := func(rows *sql.Rows, w *withdrawal) error { return rows.Scan(&w.participant, &w.study, &w.pilot) }
	return each(q, scan, `SELECT participant, study, pilot FROM withdrawals`)
}

// CountWithdrawn returns how many of the participants with these ids have withdrawn.
func (s *Store) CountWithdrawn(ids []string) (int, error) {
	return countWithdrawn(s.db, ids)
}

func countWithdrawn(q queryer, ids []string) (int, error) {
	return one[int](q, `SELECT count(*) FROM withdrawals WHERE participant IN (SELECT value FROM json_each(?))`,
		asJSON(&ids))
}

func withdraw(tx *sql.Tx, w withdrawal) error {
	err := tx.QueryRow(`DELETE FROM participants WHERE id = ? RETURNING study, pilot`, w.participant).
		Scan(&w.study, &w.pilot)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}

	_, err = tx.Exec(`INSERT INTO withdrawals (participant, study, pilot) VALUES (?1, ?2, ?3)
		ON CONFLICT DO UPDATE SET study = ?2, pilot = ?3 WHERE study = ''`, w.participant, w.study, w.pilot)
	return err
}

// scrub rewrites the database and empties its log, either of which may hold old copies of deleted rows.
func (s *Store) scrub() error {
	if err := s.dropOlderCopies(); err != nil {
		return err
	}
	if _, err := s.db.Exec(`VACUUM`); err != nil {
		return fmt.Errorf("the rows are deleted, but traces may remain in the file; withdraw again: %w", err)
	}

	var blocked bool
	var pages, moved int
	if err := s.db.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &pages, &moved); err != nil {
		return err
	}
	if blocked {
		return errTracesRemain
	}
	return nil
}
