// Package corpus gives tests their data: JSON Lines files, and the outside
// figures that may not be kept in the repository.
package corpus

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// Path returns a path in the data folder of TANGRAM_CORPUS, and skips the test if that is not set.
func Path(t testing.TB, parts ...string) string {
	t.Helper()
	root := os.Getenv("TANGRAM_CORPUS")
	if root == "" {
		t.Skip("TANGRAM_CORPUS is not set")
	}
	return filepath.Join(root, "data", filepath.Join(parts...))
}

// Lines decodes each line of a JSON Lines file.
func Lines[T any](t testing.TB, path string) []T {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}

	var rows []T
	for line := range bytes.Lines(data) {
		var row T
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatalf("%s:%d: %v", path, len(rows)+1, err)
		}
		rows = append(rows, row)
	}
	return rows
}
