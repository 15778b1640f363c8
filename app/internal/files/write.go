// Package files writes files whole or not at all, under names that are safe everywhere, and reads tables and YAML.
package files

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write fills a temporary file and renames it to path, so a failure leaves what was there.
// It is for the program's own files; a user's go through Output.
func Write(path string, fill func(io.Writer) error) error {
	dir, _ := filepath.Split(path)
	temporary := dir + temporaryPrefix(path) + rand.Text() + ".tmp"
	if err := fillAndRename(temporary, path, fill); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

func cannotWrite(path string, err error) error {
	// These errors name the temporary file, which would mean nothing to the user.
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// temporaryPrefix is short however long the file's name is.
func temporaryPrefix(path string) string {
	return fmt.Sprintf(".tangram-%08x-", crc32.ChecksumIEEE([]byte(filepath.Base(path))))
}

// removeTemporaries clears up after writes to the same path that were killed.
func removeTemporaries(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path)) // what cannot be cleared up stops nothing
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), temporaryPrefix(path)) && strings.HasSuffix(e.Name(), ".tmp") {
			_ = os.Remove(filepath.Join(filepath.Dir(path), e.Name()))
		}
	}
}

func fillAndRename(temporary, path string, fill func(io.Writer) error) error {
	f, err := os.Create(temporary)
	if err != nil {
		return err
	}
	defer os.Remove(temporary) // gone already, unless something failed
	defer f.Close()

	if err := fill(f); err != nil {
		return err
	}
	if err := f.Sync(); err != nil {
		return err
	}
	if err := f.Close(); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}
