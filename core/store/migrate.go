package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	codes "modernc.org/sqlite/lib"
)

const applicationID = 0x54414e47 // "TANG"

// migrate brings a new or older workspace to the current format. It first keeps a copy of an older one.
func (s *Store) migrate() error {
	format, err := formatOf(s.db)
	if err != nil {
		return err
	}

	isNew := format == 0
	isCurrent := format == len(migrations)
	if !isNew {
		if err := s.checkForDamage(); err != nil {
			return err
		}
	}
	if isCurrent && s.usesLog() {
		return nil
	}
	if !isNew && !isCurrent {
		if err := s.copyTo(filepath.Join(s.dir, olderCopy(format))); err != nil {
			return err
		}
	}

	if err := s.startLog(); err != nil {
		return err
	}
	return s.write(applyMigrations)
}

func applyMigrations(tx *sql.Tx) error {
	format, err := formatOf(tx) // another process may have got here first
	if err != nil {
		return err
	}

	stamp := fmt.Sprintf("PRAGMA user_version = %d; PRAGMA application_id = %d", len(migrations), applicationID)
	_, err = tx.Exec(strings.Join(migrations[format:], "") + stamp)
	return err
}

// formatOf returns the version of a workspace's format, or 0 for an empty database. It only reads, so a file that is
// refused is left as it was.
func formatOf(q queryer) (int, error) {
	var format, application, tables int
	err := q.QueryRow(`SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_user_version, pragma_application_id`).Scan(&format, &application, &tables)
	switch {
	case err != nil:
		return 0, explained(err)
	case application != applicationID && tables > 0:
		return 0, errors.New("this database is not a Tangram Workbench workspace")
	case format > len(migrations):
		return 0, fmt.Errorf("the workspace has format %d, from a newer Tangram Workbench; this one reads up to %d",
			format, len(migrations))
	}
	return format, nil
}

// checkForDamage runs before anything is written. A large workspace would take seconds, so its damage is told when it
// is met.
func (s *Store) checkForDamage() error {
	const largest = 16 << 20 // bytes
	info, err := os.Stat(filepath.Join(s.dir, fileName))
	if err != nil {
		return err
	}
	if info.Size() > largest {
		return nil
	}

	var verdict string
	if err := s.db.QueryRow(`PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return errors.New(damaged)
	}
	return nil
}

// usesLog is false for a backup, which SQLite writes without the write-ahead log that lets programs share a workspace.
func (s *Store) usesLog() bool {
	var mode string
	err := s.db.QueryRow(`PRAGMA journal_mode`).Scan(&mode)
	return err == nil && mode == "wal"
}

// startLog turns the write-ahead log on. That does not wait for a lock, as all else does, so it is tried repeatedly.
func (s *Store) startLog() error {
	deadline := time.Now().Add(lockWait)
	for {
		_, err := s.db.Exec(`PRAGMA journal_mode = WAL`)
		if resultCode(err) != codes.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}
