package store

import (
	"database/sql"
	"encoding/json"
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
	_, err := tx.Exec(`INSERT OR IGNORE INTO studies VALUES (?, ?, ?)`,
		study.ID, study.At.UnixMilli(), string(study.Pack))
	return err
}

// Studies returns the studies, the oldest first.
func (s *Store) Studies() ([]Study, error) {
	scan := func(rows *sql.Rows, study *Study) error {
		return rows.Scan(&study.ID, (*millis)(&study.At), asJSON(&study.Pack))
	}
	return all(each(s.db, scan, `SELECT id, at, pack FROM studies ORDER BY at, id`))
}

// Participants returns a study's participants, by number.
func (s *Store) Participants(study string) ([]Participant, error) {
	scan := func(rows *sql.Rows, p *Participant) error {
		return rows.Scan(&p.ID, &p.Study, &p.Number, &p.Pilot, (*millis)(&p.At),
			&p.Ruling, &p.Reason, (*millis)(&p.RuledAt))
	}
	return all(each(s.db, scan, `SELECT id, study, number, pilot, at, ruling, reason, ruled_at
		FROM participants WHERE study = ? ORDER BY pilot, number, at, id`, study))
}

// SaveParticipant stores a participant and their events, numbered from first.
// Events that are there already stay, the later ruling stands, and nothing is
// stored of someone who has withdrawn.
func (s *Store) SaveParticipant(p Participant, first int, events ...json.RawMessage) error {
	return s.write(func(tx *sql.Tx) error { return saveParticipant(tx, p, first, events) })
}

func saveParticipant(tx *sql.Tx, p Participant, first int, events []json.RawMessage) error {
	withdrawn, err := one[bool](tx, `SELECT EXISTS (SELECT 1 FROM withdrawals WHERE participant = ?)`, p.ID)
	if err != nil {
		return err
	}
	if withdrawn {
		// An older format kept no study with a withdrawal, so this fills it in.
		return withdraw(tx, withdrawal{p.ID, p.Study, p.Pilot})
	}

	_, err = tx.Exec(`INSERT INTO participants VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
		ON CONFLICT DO UPDATE SET ruling = ?6, reason = ?7, ruled_at = ?8 WHERE ?8 > ruled_at`,
		p.ID, p.Study, p.Number, p.Pilot, p.At.UnixMilli(), p.Ruling, p.Reason, p.RuledAt.UnixMilli())
	if err != nil {
		return err
	}

	for i, event := range events {
		_, err := tx.Exec(`INSERT OR IGNORE INTO study_events VALUES (?, ?, ?)`, p.ID, first+i, string(event))
		if err != nil {
			return err
		}
	}
	return nil
}

// ParticipantEvents returns a participant's events, in order.
func (s *Store) ParticipantEvents(id string) ([]json.RawMessage, error) {
	scan := func(rows *sql.Rows, event *json.RawMessage) error { return rows.Scan(asJSON(event)) }
	return all(each(s.db, scan, `SELECT data FROM study_events WHERE participant = ? ORDER BY seq`, id))
}
