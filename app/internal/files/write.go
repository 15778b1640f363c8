// Package files writes files whole or not at all, under names that are safe everywhere, and reads tables and YAML.
package files

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write fills a temporary file and renames it to path, so a failure leaves what was there.
func Write(path string, fill func(io.Writer) error) error {
	err := fillAndRename(path, fill)
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // its path is the temporary one
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func fillAndRename(path string, fill func(io.Writer) error) error {
	temporary := filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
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
