package store

import "database/sql"

// DB lets tests put the store's own connections into trouble.
func (s *Store) DB() *sql.DB { return s.db }

// NoteScrubbed is the last step of Scrub, before which a test may let someone withdraw.
func (s *Store) NoteScrubbed(withdrawals int) error { return s.noteScrubbed(withdrawals) }
