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
	path := filepath.Join(t.TempDir(), "answers.csv")
	for _, c := range []struct {
		text    string
		failure error
	}{{"whole", nil}, {"ha", errors.New("disk full")}} {
		err := files.Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, c.text)
			return errors.Join(err, c.failure)
		})
		data, _ := os.ReadFile(path)
		if left, _ := os.ReadDir(filepath.Dir(path)); !errors.Is(err, c.failure) || string(data) != "whole" || len(left) != 1 {
			t.Errorf("after %q: %v, %q, %v", c.text, err, data, left)
		}
	}
}

func TestStemsAreSafeAndStayApart(t *testing.T) {
	seen := map[string]bool{}
	for _, text := range []string{"../x", "a/b", `a\b`, "a:b", "a_b", "CON", "nul.txt", ".", "", "-rf", "end.", strings.Repeat("猫", 200), strings.Repeat("猫", 201)} {
		stem := files.Stem(text)
		if seen[stem] || len(stem) > 220 || strings.ContainsAny(stem, `/\:`) || strings.IndexAny(stem, ".") == 0 || text != "a_b" && stem == text {
			t.Errorf("%q becomes %q", text, stem)
		}
		seen[stem] = true
	}
	if stem := files.Stem("七巧板#2"); stem != "七巧板#2" {
		t.Errorf("a harmless name becomes %q", stem)
	}
}
