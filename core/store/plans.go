package store

// RunsWith returns the ids of the runs that call for an answer.
func (s *Store) RunsWith(answer string) ([]string, error) {
	return all(each(s.db, scanText, `SELECT id FROM runs
		WHERE EXISTS (SELECT 1 FROM plans WHERE run = runs.id AND answer = ?)`, answer))
}
