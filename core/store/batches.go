package store

import (
	"database/sql"
	"iter"
)

// Batch is up to 1,024 answers that were stored one after the other. What is worked out from them can be kept for as
// long as their Stamp stays.
type Batch struct {
	Number int
	// Stamp changes with any of the answers or their events, and with any question, ruling or existing condition,
	// whichever program changes them. It does not follow figures, so it does not cover Answer.Outdated.
	Stamp string
}

// stampOfBatch is the SQL for the stamp of the batch with a number. It includes the ids of the first and the last
// answer, since rebuilding a database may renumber its rows.
const stampOfBatch = `concat_ws(' ',
	(SELECT stamp FROM stamps WHERE batch = -1),
	(SELECT stamp FROM stamps WHERE batch = number),
	(SELECT id FROM answers WHERE rowid >= number * 1024 ORDER BY rowid LIMIT 1),
	(SELECT id FROM answers WHERE rowid < (number + 1) * 1024 ORDER BY rowid DESC LIMIT 1))`

// Batches returns the batches that hold all the answers, the oldest first.
func (s *Store) Batches() ([]Batch, error) {
	scan := func(rows *sql.Rows, b *Batch) error { return rows.Scan(&b.Number, &b.Stamp) }
	return all(each(s.db, scan, `WITH RECURSIVE numbers (number) AS (
			SELECT 0 WHERE EXISTS (SELECT 1 FROM answers)
			UNION ALL
			SELECT number + 1 FROM numbers WHERE number < (SELECT max(rowid) FROM answers) / 1024)
		SELECT number, `+stampOfBatch+` FROM numbers ORDER BY number`))
}

// IsUnchanged reports whether a batch still has its stamp.
func (s *Store) IsUnchanged(b Batch) (bool, error) {
	return one[bool](s.db, `SELECT ? = `+stampOfBatch+` FROM (SELECT ? AS number)`, b.Stamp, b.Number)
}

// TrailsIn is Trails for one batch, as it is now.
func (s *Store) TrailsIn(b Batch) iter.Seq2[Trail, error] {
	return each(s.db, scanTrail, selectTrails+`
		WHERE a.rowid >= ?1 * 1024 AND a.rowid < (?1 + 1) * 1024 ORDER BY a.rowid`, b.Number)
}

// IsOutdated reports whether the answers to a revision of a figure are Outdated.
func (s *Store) IsOutdated(set, figure string, revision int) (bool, error) {
	return one[bool](s.db, `SELECT `+isOutdated+`
		FROM (SELECT ? AS set_name, ? AS name, ? AS revision, '' AS truth) a`, set, figure, revision)
}
