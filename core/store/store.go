// Package store keeps a workspace in SQLite: figures with all their revisions,
// and answers with all their events. A call that writes returns only once the
// data is on disk, and several processes may share one workspace.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	fileName = "workspace.db"
	lockWait = 15 * time.Second
)

// Store is an open workspace. It is safe for concurrent use.
type Store struct {
	db  *sql.DB
	dir string

	catalogue *catalogueCache
	// movesUntil is the time of the last move that counts, in Unix milliseconds.
	movesUntil int64
}

// Open opens the workspace in a folder, creating both if need be.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, fmt.Errorf("cannot make the workspace: %w", err)
	}

	s, err := connect(dir)
	if err != nil {
		return nil, err
	}
	if err := ensureDatabase(filepath.Join(s.dir, fileName)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	if err := s.migrate(); err != nil {
		err = fmt.Errorf("%s: %w", filepath.Join(s.dir, fileName), explained(err))
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// connect returns a store for a folder without touching any file, since SQLite opens its connections on first use.
func connect(dir string) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}

	db, err := sql.Open("sqlite", dataSource(filepath.Join(dir, fileName)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	db.SetMaxIdleConns(16) // opening a connection costs more than most queries
	return &Store{db: db, dir: dir, catalogue: &catalogueCache{}, movesUntil: math.MaxInt64}, nil
}

// dataSource returns the URL of a database at an absolute path, with the settings of every connection.
func dataSource(path string) string {
	settings := []string{
		"_txlock=immediate", // a transaction waits for the lock at its start, and not halfway
		fmt.Sprintf("_pragma=busy_timeout(%d)", lockWait.Milliseconds()),
		"_pragma=synchronous(FULL)",
		"_pragma=foreign_keys(1)",
		"_pragma=secure_delete(1)",
		"_pragma=cache_size(-8000)", // KiB
	}
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), // a path on Windows starts with its drive
		RawQuery: strings.Join(settings, "&"),
	}
	return address.String()
}

// Dir returns the workspace's folder.
func (s *Store) Dir() string { return s.dir }

// Close closes the workspace.
func (s *Store) Close() error { return s.db.Close() }

// Version returns a text that changes whenever the results may have, whichever program changed them.
func (s *Store) Version() (string, error) {
	return one[string](s.db, `SELECT concat_ws(' ',
		(SELECT max(id) FROM events),
		(SELECT max(rowid) FROM answers),
		(SELECT max(rowid) FROM revisions),
		(SELECT count(*) FROM study_events),
		(SELECT count(*) || total(ruled_at) FROM participants),
		(SELECT count(*) FROM declines),
		(SELECT count(*) FROM withdrawals WHERE study != ''),
		(SELECT count(*) FROM poolings),
		(SELECT total(at) FROM respondents),
		(SELECT count(*) || total(at) FROM rulings),
		(SELECT count(*) || total(length(data)) FROM questions),
		(SELECT total(at) FROM runs),
		`+stampOfMarks+`,
		(SELECT value FROM state WHERE key = 'rescored'))`)
}

// State returns what SetState stored under the key, or the zero value.
func State[T any](s *Store, key string) (T, error) {
	var value T
	err := s.db.QueryRow(`SELECT value FROM state WHERE key = ?`, key).Scan(asJSON(&value))
	if errors.Is(err, sql.ErrNoRows) {
		return value, nil
	}
	return value, explained(err)
}

// SetState stores a small value that is no result, such as the item that is open.
func SetState[T any](s *Store, key string, value T) error {
	_, err := s.db.Exec(`INSERT OR REPLACE INTO state VALUES (?, ?)`, key, asJSON(&value))
	return explained(err)
}
