package store

import (
	"database/sql"
	"iter"
	"time"
)

// Pooling is a choice to treat versions of a study as one, or to stop doing so. None is ever changed or deleted.
type Pooling struct {
	// Studies are ids. If Pooled is set their pools become one, and if not each of them leaves its pool.
	Studies []string  `json:"studies"`
	Pooled  bool      `json:"pooled"`
	Author  string    `json:"author"`
	At      time.Time `json:"at"`
	Reason  string    `json:"reason"`
	// LabAndWeb makes it a choice about the lab and the web participants of the pool that has just these Studies.
	LabAndWeb bool `json:"lab_and_web,omitempty"`
}

// AddPooling stores a choice. It is dated after all that are stored, even if another laptop's clock was ahead.
func (s *Store) AddPooling(p Pooling) error {
	return s.write(func(tx *sql.Tx) error {
		earliest, err := one[int64](tx, `SELECT coalesce(max(at) + 1, 0) FROM poolings`)
		if err != nil {
			return err
		}

		p.At = time.UnixMilli(max(p.At.UnixMilli(), earliest))
		return addPooling(tx, p)
	})
}

func addPooling(tx *sql.Tx, p Pooling) error {
	_, err := tx.Exec(`INSERT OR IGNORE INTO poolings VALUES (?, ?, ?, ?, ?, ?)`,
		p.At.UnixMilli(), p.Author, asJSON(&p.Studies), p.Pooled, p.Reason, p.LabAndWeb)
	return err
}

// Poolings returns the choices in the order in which they apply, which is the same in every workspace that has them.
func (s *Store) Poolings() ([]Pooling, error) { return all(poolingsIn(s.db)) }

func poolingsIn(q queryer) iter.Seq2[Pooling, error] {
	scan := func(rows *sql.Rows, p *Pooling) error {
		return rows.Scan((*millis)(&p.At), &p.Author, asJSON(&p.Studies), &p.Pooled, &p.Reason, &p.LabAndWeb)
	}
	return each(q, scan, `SELECT at, author, studies, pooled, reason, lab_and_web FROM poolings
		ORDER BY at, author, studies, pooled, lab_and_web`)
}
