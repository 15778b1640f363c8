package store

import (
	"database/sql"
)

// RunsWith returns the ids of the runs that call for an answer.
func (s *Store) RunsWith(answer string) ([]string, error) {
	return all(each(s.db, scanText, `SELECT id FROM runs
		WHERE EXISTS (SELECT 1 FROM plans WHERE run = runs.id AND answer = ?)`, answer))
}

// dropPlan makes way for a run's new plan, and remembers the stored answers that this lacks.
func dropPlan(tx *sql.Tx, run string, newPlan []string) error {
	_, err := tx.Exec(`INSERT OR IGNORE INTO past_plans SELECT run, answer FROM plans
		WHERE run = ? AND answer NOT IN (SELECT value FROM json_each(?) WHERE value IS NOT NULL)
		AND EXISTS (SELECT 1 FROM answers WHERE id = answer)`, run, asJSON(&newPlan))
	if err != nil {
		return err
	}

	_, err = tx.Exec(`DELETE FROM plans WHERE run = ?`, run)
	return err
}
