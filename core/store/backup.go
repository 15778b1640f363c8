package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// Backup writes a whole, consistent copy of the workspace to a new folder, while other programs may use it.
func (s *Store) Backup(dir string) error {
	path := filepath.Join(dir, fileName)
	if _, err := os.Stat(path); err == nil {
		return fmt.Errorf("%s is a workspace already; name a new folder", dir)
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	return s.copyTo(path)
}

// copyTo gives the copy its name only once it is whole.
func (s *Store) copyTo(path string) error {
	partial := path + "." + rand.Text()[:8] + ".partial"
	defer os.Remove(partial)
	if _, err := s.db.Exec(`VACUUM INTO ?`, partial); err != nil {
		return fmt.Errorf("copying the workspace to %s: %w", path, explained(err))
	}
	f, err := os.OpenFile(partial, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(partial, path)
}

// olderCopy names the copy that is made before a workspace of this format is migrated.
func olderCopy(format int) string { return fmt.Sprintf("workspace-format-%d.db", format) }

// dropOlderCopies is for a withdrawal, which must leave the participant in no file of the workspace.
func (s *Store) dropOlderCopies() error {
	for format := range migrations {
		if err := os.Remove(filepath.Join(s.dir, olderCopy(format))); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

const damaged = "the workspace is damaged; open a backup, or rescue a copy of it with sqlite3's .recover"

// explained puts the failures that a user can mend into plain words.
func explained(err error) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	cause, ok := map[int]string{
		codes.SQLITE_FULL:     "the disk is full",
		codes.SQLITE_IOERR:    "the disk cannot be read or written, and may be full",
		codes.SQLITE_READONLY: "the workspace is read-only; copy its folder to where you may write",
		codes.SQLITE_CANTOPEN: "the workspace cannot be opened for writing; if it is read-only, copy its folder to where you may write",
		codes.SQLITE_CORRUPT:  damaged,
		codes.SQLITE_NOTADB:   "the file is damaged or is no workspace; open a backup",
		codes.SQLITE_BUSY:     "another program has held the workspace for too long; try again",
	}[failure.Code()&0xff]
	if !ok || strings.Contains(err.Error(), cause) {
		return err
	}
	return fmt.Errorf("%s (%w)", cause, err)
}
