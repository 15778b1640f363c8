package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestImportTellsOfNotesAndKeepsDoubts(t *testing.T) {
	const drawing = `<svg><use href="#gone"/><rect width="9" height="9" style="transform:rotateY(9deg)"/></svg>`
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.svg"), []byte(drawing), 0o600); err != nil {
		t.Fatal(err)
	}

	s := open(t)
	remarks := strings.Join(importFolder(t, s, dir, "set").Remarks(), "\n")
	if !strings.Contains(remarks, "a: solved from the outline") || !strings.Contains(remarks, `"#gone"`) {
		t.Errorf("the remarks are %q", remarks)
	}

	if err := s.Revise(must(s.Current("set", "a"))); err != nil {
		t.Fatal(err)
	}
	if flags := must(s.Entries("set"))[0].Flags; len(flags) != 1 || flags[0].Kind() != "drawing" {
		t.Errorf("after a revision the flags are %v", flags)
	}
}
