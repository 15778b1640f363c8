package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

func TestABackupAdoptsNobodysSettings(t *testing.T) {
	s := must(store.Open(t.TempDir()))
	defer s.Close()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "settings.yaml"), []byte("theirs"), 0o600); err != nil {
		t.Fatal(err)
	}

	for _, force := range []bool{false, true} {
		err := workspace.Backup(s, files.Output{Path: dir, Force: force})
		if err == nil || !strings.Contains(err.Error(), "settings.yaml") || len(must(os.ReadDir(dir))) != 1 {
			t.Errorf("with force %v: got %v", force, err)
		}
	}
}
