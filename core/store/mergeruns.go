package store

import (
	"cmp"
	"database/sql"
	"errors"
)

// runs takes the runs that we lack, and every condition and paid reply.
func (m *merger) runs() error {
	conditions, err := m.other.Conditions()
	runs, runsErr := m.other.Runs()
	if err = errors.Join(err, runsErr, saveConditions(m.tx, conditions)); err != nil {
		return err
	}
	for _, r := range runs {
		var known bool
		if err := m.tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM runs WHERE id = ?)`, r.ID).Scan(&known); err != nil {
			return err
		} else if known {
			continue
		}
		plan, err := all(each(m.other.db, scanText, `SELECT answer FROM plans WHERE run = ?`, r.ID))
		if err = errors.Join(err, saveRun(m.tx, r, plan)); err != nil {
			return err
		}
	}
	return copyRows(m, `SELECT key, run, tokens, cost, data FROM replies`,
		func(rows *sql.Rows, r *Reply) error {
			return rows.Scan(&r.Key, &r.Run, &r.Tokens, &r.Cost, asJSON(&r.Data))
		}, m.reply)
}

// questions takes those that we lack, with their pictures, and every ruling.
func (m *merger) questions() error {
	type picture struct {
		id   string
		data []byte
	}
	return cmp.Or(
		copyRows(m, `SELECT id, data FROM pictures`,
			func(rows *sql.Rows, p *picture) error { return rows.Scan(&p.id, &p.data) },
			func(p picture) error { return m.exec(`INSERT OR IGNORE INTO pictures VALUES (?, ?)`, p.id, p.data) }),
		copyRows(m, `SELECT set_name, name, data FROM questions ORDER BY rowid`,
			func(rows *sql.Rows, r *[3]string) error { return rows.Scan(&r[0], &r[1], &r[2]) },
			func(r [3]string) error {
				return m.exec(`INSERT OR IGNORE INTO questions VALUES (?, ?, ?)`, r[0], r[1], r[2])
			}),
		copyRows(m, `SELECT set_name, name, at, author, answer, dropped FROM rulings`,
			func(rows *sql.Rows, r *[6]string) error { return rows.Scan(&r[0], &r[1], &r[2], &r[3], &r[4], &r[5]) },
			func(r [6]string) error {
				return m.exec(`INSERT OR IGNORE INTO rulings VALUES (?, ?, ?, ?, ?, ?)`, r[0], r[1], r[2], r[3], r[4], r[5])
			}),
	)
}

func copyRows[T any](m *merger, query string, scan func(*sql.Rows, *T) error, insert func(T) error) error {
	for row, err := range each(m.other.db, scan, query) {
		if err == nil {
			err = insert(row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
