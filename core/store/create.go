package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// ensureDatabase makes the database if there is none. SQLite would take a file of no bytes for a new database, and
// delete its log, but such a file is what a failed copy or a full disk leaves.
func ensureDatabase(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if err := createDatabase(path); err != nil {
			return fmt.Errorf("%s: %w", path, explained(err))
		}
	case err == nil && info.Size() == 0:
		return fmt.Errorf("%s is empty (0 bytes): restore it from a backup, or delete it to start afresh", path)
	}
	return nil
}

// createDatabase names the file only once it has a first page, so that no other program finds it empty.
func createDatabase(path string) error {
	partial := partialName(path)
	defer os.Remove(partial)

	db, err := sql.Open("sqlite", dataSource(partial))
	if err != nil {
		return err
	}
	_, err = db.Exec(`PRAGMA user_version = 0`)
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}

	// Unlike a rename, a link spares a database that another program has made meanwhile. Some disks have no links.
	if err := os.Link(partial, path); err == nil {
		return nil
	}
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return os.Rename(partial, path)
}
