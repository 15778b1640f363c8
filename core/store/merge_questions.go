package store

import (
	"database/sql"

	"tangram-workbench/core/task"
)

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

// renamedQuestion is one question as each workspace names it.
type renamedQuestion struct{ theirs, ours Question }

// questions takes those that we lack, each under a name that has stood for nothing else here.
func (m *merger) questions() error {
	stored, err := questionsOf(m.tx, "")
	if err != nil {
		return err
	}
	theirs, err := m.other.AllQuestions()
	if err != nil {
		return err
	}

	names := newQuestionNames(stored)

	// All are sorted before any is added, so that none loses its name to another of their own.
	var free, clashing []Question
	for _, q := range theirs {
		ours, held := names.byKey[q.key()]
		switch {
		case held:
			if err := m.sharedQuestion(ours, q); err != nil {
				return err
			}
		case names.isFree(q):
			free = append(free, q)
		default:
			clashing = append(clashing, q)
		}
	}

	for _, q := range free {
		if err := m.addQuestion(names, q); err != nil {
			return err
		}
	}
	for _, q := range clashing {
		ours := names.renamed(q)
		m.noteRenamed(q, ours)
		m.Renamed = append(m.Renamed, Renamed{From: q.Item().ID, To: ours.Item().ID})
		if err := m.addQuestion(names, ours); err != nil {
			return err
		}
	}
	return nil
}

func (m *merger) addQuestion(names *questionNames, q Question) error {
	q.Right = q.Imported // any correction comes with the rulings
	names.add(q)
	m.Questions++
	return m.exec(`INSERT INTO questions VALUES (?, ?, ?)`, q.Set, q.Name, asJSON(&q.Quiz))
}

func (m *merger) noteRenamed(theirs, ours Question) {
	if theirs.Name != ours.Name {
		m.renamedItems[theirs.Item().ID] = renamedQuestion{theirs: theirs, ours: ours}
		m.ourNames[theirs.fullName()] = ours.Name
	}
}

// sharedQuestion reports a conflict if the right answers differ, unless one side's is a correction of the other's.
func (m *merger) sharedQuestion(ours, theirs Question) error {
	m.noteRenamed(theirs, ours)
	if ours.Right == theirs.Right {
		return nil
	}

	weCorrected, err := hasRuledSince(m.tx, ours, m.other.db, theirs)
	if err != nil {
		return err
	}
	theyCorrected, err := hasRuledSince(m.other.db, theirs, m.tx, ours)
	if err != nil {
		return err
	}

	if weCorrected == theyCorrected {
		m.Conflicts = append(m.Conflicts, ours.Item().ID)
		m.QuestionConflicts = append(m.QuestionConflicts, ours.Item().ID)
	}
	return nil
}

// hasRuledSince reports whether a workspace has corrected a question in a ruling that another has not seen.
func hasRuledSince(db queryer, q Question, otherDB queryer, other Question) (bool, error) {
	latest := each(db, scanRuling, selectRulings+`WHERE set_name = ? AND name = ? ORDER BY at DESC, rowid DESC LIMIT 1`,
		q.Set, q.Name)
	rulings, err := all(latest)
	if err != nil || len(rulings) == 0 {
		return false, err
	}

	seen, err := one[bool](otherDB,
		`SELECT EXISTS (SELECT 1 FROM rulings WHERE set_name = ? AND name = ? AND at = ? AND author = ?)`,
		other.Set, other.Name, rulings[0].at, rulings[0].author)
	return !seen, err
}

type ruling struct {
	question       nameInSet
	at             int64
	author, answer string
	dropped        bool
}

const selectRulings = `SELECT set_name, name, at, author, answer, dropped FROM rulings `

func scanRuling(rows *sql.Rows, r *ruling) error {
	return rows.Scan(&r.question.set, &r.question.name, &r.at, &r.author, &r.answer, &r.dropped)
}

// rulings takes every ruling on a question, so that the latest of either workspace stands.
func (m *merger) rulings() error {
	return forEach(each(m.other.db, scanRuling, selectRulings), func(r ruling) error {
		if name, moved := m.ourNames[r.question]; moved {
			r.question.name = name
		}
		return m.exec(`INSERT OR IGNORE INTO rulings VALUES (?, ?, ?, ?, ?, ?)`,
			r.question.set, r.question.name, r.at, r.author, r.answer, r.dropped)
	})
}

// followQuestion returns one of their answers under our name for its question. A run's answer then has another id.
func (m *merger) followQuestion(a Answer) (Answer, error) {
	original, variation := task.Unvaried(a.Item)
	moved, isMoved := m.renamedItems[original]
	if !isMoved {
		return a, nil
	}

	theirItem, _ := variation.Of(moved.theirs.Item())
	ourItem, _ := variation.Of(moved.ours.Item())
	if !a.MayBeTo(theirItem) { // a new id would pass it off as an answer to this question
		return a, nil
	}

	a.Item = ourItem.ID
	a.Figure = ourItem.Figure.Name
	if !a.idNamesEdition() {
		return a, nil
	}

	theirID := a.ID
	a.ID = a.idFor(ourItem)
	return a, m.replaceID(theirID, a)
}

// replaceID gives an answer's new id to the plans that call for it, and to the copy that a merge by release 1 may
// have filed under the wrong question.
func (m *merger) replaceID(old string, a Answer) error {
	err := m.exec(`UPDATE OR REPLACE plans SET answer = ? WHERE run IN (SELECT id FROM runs) AND answer = ?`, a.ID, old)
	if err != nil {
		return err
	}

	// An answer and its events cannot change their id in one statement. The setting ends with the transaction.
	if _, err := m.tx.Exec(`PRAGMA defer_foreign_keys = ON`); err != nil {
		return err
	}
	err = m.exec(`UPDATE events SET answer = ?1 WHERE answer = ?2 AND NOT EXISTS (SELECT 1 FROM answers WHERE id = ?1)`,
		a.ID, old)
	if err != nil {
		return err
	}
	return m.exec(`UPDATE OR IGNORE answers SET id = ?, item = ?, name = ? WHERE id = ?`, a.ID, a.Item, a.Figure, old)
}
