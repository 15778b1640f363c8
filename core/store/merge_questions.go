package store

import "database/sql"

// pictures takes those that we lack.
func (m *merger) pictures() error {
	type picture struct {
		id   string
		data []byte
	}
	scan := func(rows *sql.Rows, p *picture) error { return rows.Scan(&p.id, &p.data) }

	pictures := each(m.other.db, scan, `SELECT id, data FROM pictures`)
	return forEach(pictures, func(p picture) error { return m.savePicture(p.id, p.data) })
}

// questions takes those that we lack, as they are stored.
func (m *merger) questions() error {
	type question struct{ set, name, data string }
	scan := func(rows *sql.Rows, q *question) error { return rows.Scan(&q.set, &q.name, &q.data) }

	questions := each(m.other.db, scan, `SELECT set_name, name, data FROM questions ORDER BY rowid`)
	return forEach(questions, func(q question) error {
		return m.exec(`INSERT OR IGNORE INTO questions VALUES (?, ?, ?)`, q.set, q.name, q.data)
	})
}

// rulings takes every ruling on a question, so that the latest of either workspace stands.
func (m *merger) rulings() error {
	type ruling struct {
		set, name      string
		at             int64
		author, answer string
		dropped        bool
	}
	scan := func(rows *sql.Rows, r *ruling) error {
		return rows.Scan(&r.set, &r.name, &r.at, &r.author, &r.answer, &r.dropped)
	}

	rulings := each(m.other.db, scan, `SELECT set_name, name, at, author, answer, dropped FROM rulings`)
	return forEach(rulings, func(r ruling) error {
		return m.exec(`INSERT OR IGNORE INTO rulings VALUES (?, ?, ?, ?, ?, ?)`,
			r.set, r.name, r.at, r.author, r.answer, r.dropped)
	})
}
