package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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

// copyTo writes a copy of the database, which gets its name only once it is whole.
func (s *Store) copyTo(path string) error {
	partial := partialName(path)
	defer os.Remove(partial)

	if _, err := s.db.Exec(`VACUUM INTO ?`, partial); err != nil {
		return fmt.Errorf("copying the workspace to %s: %w", path, explained(err))
	}
	if err := flush(partial); err != nil {
		return err
	}
	return os.Rename(partial, path)
}

// partialName returns the name under which a file is written until it is whole.
func partialName(path string) string { return path + "." + rand.Text()[:8] + ".partial" }

// flush returns once a file is on disk.
func flush(path string) error {
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

// olderCopy names the copy that is made before a workspace of this format is migrated.
func olderCopy(format int) string { return fmt.Sprintf("workspace-format-%d.db", format) }

// dropOlderCopies deletes the copies from before migrations, since a withdrawal must leave the participant in no file.
func (s *Store) dropOlderCopies() error {
	for format := range len(migrations) {
		err := os.Remove(filepath.Join(s.dir, olderCopy(format)))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
