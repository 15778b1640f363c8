package files_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tangram-workbench/app/internal/files"
)

func TestAFailedWriteLeavesWhatWasThere(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "answers.csv")
	err := files.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, "whole")
		return err
	})
	if err != nil {
		t.Fatal(err)
	}

	diskFull := errors.New("disk full")
	err = files.Write(path, func(w io.Writer) error {
		_, _ = io.WriteString(w, "ha")
		return diskFull
	})

	if !errors.Is(err, diskFull) {
		t.Errorf("got %v", err)
	}
	if data, _ := os.ReadFile(path); string(data) != "whole" {
		t.Errorf("the file holds %q", data)
	}
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestAWriteErrorNamesThePathThatWasAskedFor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent", "answers.csv")

	err := files.Write(path, func(io.Writer) error { return nil })

	if err == nil || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("got %v", err)
	}
}
