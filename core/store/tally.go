package store

import (
	"crypto/rand"
	"database/sql"
	"iter"
)

// Tally counts the people who came to a study and of whom nothing else is kept.
type Tally struct {
	Declined int `json:"declined"`
	// Withdrew leaves out those who withdrew before the workspace had format 3, whose study was not kept.
	Withdrew int `json:"withdrew"`
}

// decline has a random id, by which a merge knows whether it is counted already.
type decline struct {
	id, study string
	pilot     bool
}

// CountDeclined counts one person who declined to take part. The study need not be stored yet.
func (s *Store) CountDeclined(studyID string, pilot bool) error {
	return s.CountDeclinedOnce(rand.Text(), studyID, pilot)
}

// CountDeclinedOnce is CountDeclined for a caller who may repeat itself. The id must say nothing of the person.
func (s *Store) CountDeclinedOnce(id, studyID string, pilot bool) error {
	return s.write(func(tx *sql.Tx) error { return addDecline(tx, decline{id, studyID, pilot}) })
}

func addDecline(tx *sql.Tx, d decline) error {
	_, err := tx.Exec(`INSERT OR IGNORE INTO declines VALUES (?, ?, ?)`, d.id, d.study, d.pilot)
	return err
}

func declinesIn(q queryer) iter.Seq2[decline, error] {
	scan := func(rows *sql.Rows, d *decline) error { return rows.Scan(&d.id, &d.study, &d.pilot) }
	return each(q, scan, `SELECT id, study, pilot FROM declines`)
}

// Tally returns the counts of a study's pilots, or else of its other people.
func (s *Store) Tally(studyID string, pilot bool) (Tally, error) {
	var t Tally
	err := s.db.QueryRow(`SELECT
		(SELECT count(*) FROM declines WHERE study = ?1 AND pilot = ?2),
		(SELECT count(*) FROM withdrawals WHERE study = ?1 AND pilot = ?2)`, studyID, pilot).
		Scan(&t.Declined, &t.Withdrew)
	return t, explained(err)
}
