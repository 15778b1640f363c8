package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// Study is a frozen study. What its pack holds is the application's business.
type Study struct {
	ID   string
	At   time.Time
	Pack json.RawMessage
}

// Participant is a person who has consented to a study.
type Participant struct {
	ID, Study string
	Number    int
	Pilot     bool
	At        time.Time
	// Ruling is the experimenter's word on inclusion, with its Reason and time; empty leaves it to the protocol.
	Ruling, Reason string
	RuledAt        time.Time
}

// AddStudy stores a study, unless it is there already.
func (s *Store) AddStudy(study Study) error {
	return s.write(func(tx *sql.Tx) error { return addStudy(tx, study) })
}

func addStudy(tx *sql.Tx, study Study) error {
	_, err := tx.Exec(`INSERT OR IGNORE INTO studies VALUES (?, ?, ?)`, study.ID, study.At.UnixMilli(), string(study.Pack))
	return err
}

// Studies returns the studies, the oldest first.
func (s *Store) Studies() ([]Study, error) {
	return all(each(s.db, func(rows *sql.Rows, study *Study) error {
		return rows.Scan(&study.ID, (*millis)(&study.At), asJSON(&study.Pack))
	}, `SELECT id, at, pack FROM studies ORDER BY at, id`))
}

// Participants returns a study's participants, by number.
func (s *Store) Participants(study string) ([]Participant, error) {
	return all(each(s.db, func(rows *sql.Rows, p *Participant) error {
		return rows.Scan(&p.ID, &p.Study, &p.Number, &p.Pilot, (*millis)(&p.At), &p.Ruling, &p.Reason, (*millis)(&p.RuledAt))
	}, `SELECT id, study, number, pilot, at, ruling, reason, ruled_at FROM participants WHERE study = ? ORDER BY pilot, number, at, id`, study))
}

// SaveParticipant stores a participant and their events, numbered from first.
// Events that are there already stay, the later ruling stands, and nothing is
// stored of someone who has withdrawn.
func (s *Store) SaveParticipant(p Participant, first int, events ...json.RawMessage) error {
	return s.write(func(tx *sql.Tx) error { return saveParticipant(tx, p, first, events) })
}

func saveParticipant(tx *sql.Tx, p Participant, first int, events []json.RawMessage) error {
	var withdrawn bool
	if err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM withdrawals WHERE participant = ?)`, p.ID).Scan(&withdrawn); err != nil || withdrawn {
		return err
	}
	_, err := tx.Exec(`INSERT INTO participants VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
		ON CONFLICT DO UPDATE SET ruling = ?6, reason = ?7, ruled_at = ?8 WHERE ?8 > ruled_at`,
		p.ID, p.Study, p.Number, p.Pilot, p.At.UnixMilli(), p.Ruling, p.Reason, p.RuledAt.UnixMilli())
	for i := 0; i < len(events) && err == nil; i++ {
		_, err = tx.Exec(`INSERT OR IGNORE INTO study_events VALUES (?, ?, ?)`, p.ID, first+i, string(events[i]))
	}
	return err
}

// ParticipantEvents returns a participant's events, in order.
func (s *Store) ParticipantEvents(id string) ([]json.RawMessage, error) {
	return all(each(s.db, func(rows *sql.Rows, e *json.RawMessage) error { return rows.Scan(asJSON(e)) },
		`SELECT data FROM study_events WHERE participant = ? ORDER BY seq`, id))
}

// Withdraw erases a participant from the workspace's files, and leaves only
// the id, so that no merge brings them back. It can be repeated.
func (s *Store) Withdraw(id string) error {
	err := s.write(func(tx *sql.Tx) error {
		var known bool
		if err := tx.QueryRow(`SELECT ?1 IN (SELECT id FROM participants UNION SELECT participant FROM withdrawals)`, id).Scan(&known); err != nil {
			return err
		} else if !known {
			return fmt.Errorf("that participant is %w", errNotFound)
		}
		return withdraw(tx, id)
	})
	if err != nil {
		return err
	}
	return s.scrub()
}

func withdraw(tx *sql.Tx, id string) error {
	_, err := tx.Exec(`DELETE FROM participants WHERE id = ?1; INSERT OR IGNORE INTO withdrawals VALUES (?1)`, id)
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
	var busy, pages, moved int
	if err := s.db.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &pages, &moved); err != nil || busy == 0 {
		return err
	}
	return errors.New("the rows are deleted, but another program is reading the workspace, so traces may remain; close it and withdraw again")
}
