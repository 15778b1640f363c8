package store

import (
	"database/sql"

	"tangram-workbench/core/score"
)

// runs takes the runs that we lack, and every condition and paid reply.
func (m *merger) runs() error {
	conditions, err := m.other.Conditions()
	if err != nil {
		return err
	}
	if err := saveConditions(m.tx, conditions); err != nil {
		return err
	}

	runs, err := m.other.AllRuns()
	if err != nil {
		return err
	}
	for _, r := range runs {
		if err := m.run(r); err != nil {
			return err
		}
	}

	scan := func(rows *sql.Rows, r *Reply) error {
		return rows.Scan(&r.Key, &r.Run, &r.Tokens, &r.Cost, asJSON(&r.Data))
	}
	return forEach(each(m.other.db, scan, `SELECT key, run, tokens, cost, data FROM replies`), m.saveReply)
}

func (m *merger) run(r Run) error {
	known, err := hasRun(m.tx, r.ID)
	if err != nil {
		return err
	}
	if !known {
		plan, err := all(each(m.other.db, scanText, `SELECT answer FROM plans WHERE run = ?`, r.ID))
		if err != nil {
			return err
		}
		if err := saveRun(m.tx, r, plan); err != nil {
			return err
		}
	}

	// Their answers that our plan lacks must go to the trash with the run too.
	got, err := all(each(m.other.db, scanText,
		`SELECT id FROM answers WHERE id IN (SELECT answer FROM all_plans WHERE run = ?)`, r.ID))
	if err != nil || len(got) == 0 {
		return err
	}
	return m.exec(`INSERT OR IGNORE INTO past_plans SELECT ?1, value FROM json_each(?2)
		WHERE NOT EXISTS (SELECT 1 FROM plans WHERE run = ?1 AND answer = value)`, r.ID, asJSON(&got))
}

// answers takes those that we lack, and those that have gone further there.
func (m *merger) answers() error { return forEach(m.other.Answers(), m.answer) }

func (m *merger) answer(stored Answer) error {
	theirs, err := m.followQuestion(stored)
	if err != nil {
		return err
	}
	ours, err := m.storedOutcome(theirs.ID)
	if err != nil {
		return err
	}

	weLackIt := ours == ""
	fromRun := theirs.Setting != ""
	if fromRun && !weLackIt && !mendsFailure(ours, theirs.Outcome) {
		return nil // where both have run one condition, our result stands
	}

	events, err := m.other.Events(stored.ID)
	if err != nil {
		return err
	}
	theirs.Revision = m.ourRevision(theirs)
	if !fromRun && !weLackIt {
		return m.extend(theirs, events, ours)
	}

	m.Answers++
	return m.replaceAnswer(Whole{theirs, events})
}

// mendsFailure reports whether they have a result where our call failed.
func mendsFailure(ours, theirs score.Outcome) bool {
	return ours == score.Failed && theirs != score.Failed
}

// ourRevision returns our number for the revision that one of their answers was given. A question has no revisions,
// though a figure may share its name.
func (m *merger) ourRevision(a Answer) int {
	numbers := m.ourNumbers[figureKey{a.Set, a.Figure}]
	if a.Task.IsQuiz() || a.Revision < 1 || a.Revision > len(numbers) {
		return a.Revision
	}
	return numbers[a.Revision-1]
}

// extend adds the events of an answer that both have, if theirs has gone further.
func (m *merger) extend(theirs Answer, events []Event, ours score.Outcome) error {
	have, err := one[int](m.tx, `SELECT count(*) FROM events WHERE answer = ?`, theirs.ID)
	if err != nil {
		return err
	}

	further := len(events) > have || len(events) == have && mendsFailure(ours, theirs.Outcome)
	if !further {
		return nil
	}

	m.Answers++
	return m.saveAnswer(theirs, events[have:])
}
