package store

import (
	"database/sql"
	"iter"
	"time"
)

// Respondent is one who has answered, with the name and the colour that the user chose. Either may be empty.
type Respondent struct {
	ID, Name, Colour string
	// At is when they were chosen. A merge keeps the later choice.
	At time.Time
}

// Respondents returns all who have answered or been named, in the order in which they came.
func (s *Store) Respondents() ([]Respondent, error) { return all(respondentsIn(s.db)) }

func respondentsIn(q queryer) iter.Seq2[Respondent, error] {
	scan := func(rows *sql.Rows, r *Respondent) error {
		return rows.Scan(&r.ID, &r.Name, &r.Colour, (*millis)(&r.At))
	}
	return each(q, scan, `SELECT id, name, colour, at FROM respondents ORDER BY place`)
}

// AddRespondent gives a respondent its place before it has answered, unless it has one.
func (s *Store) AddRespondent(id string) error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT OR IGNORE INTO respondents (id) VALUES (?)`, id)
		return err
	})
}

// NameRespondent stores a choice. It is dated after the one that it replaces, even if another laptop's clock was ahead.
func (s *Store) NameRespondent(r Respondent) error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT INTO respondents (id, name, colour, at) VALUES (?, ?, ?, ?)
			ON CONFLICT (id) DO UPDATE SET name = excluded.name, colour = excluded.colour, at = max(excluded.at, at + 1)`,
			r.ID, r.Name, r.Colour, r.At.UnixMilli())
		return err
	})
}

// respondents takes their later choices. The texts break a tie, so that a merge in either direction gives the same.
func (m *merger) respondents() error {
	return forEach(respondentsIn(m.other.db), func(r Respondent) error {
		return m.exec(`INSERT INTO respondents (id, name, colour, at) VALUES (?, ?, ?, ?)
			ON CONFLICT (id) DO UPDATE SET name = excluded.name, colour = excluded.colour, at = excluded.at
			WHERE (excluded.at, excluded.name, excluded.colour) > (at, name, colour)`,
			r.ID, r.Name, r.Colour, r.At.UnixMilli())
	})
}
