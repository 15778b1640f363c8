package store

import "database/sql"

// DB lets tests put the store's own connections into trouble.
func (s *Store) DB() *sql.DB { return s.db }
