package figures_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items/figures"
)

func TestAnEditedManifestIsKept(t *testing.T) {
	s := storeWithSet(t)
	for name, c := range map[string]struct {
		old, edit string
		isLate    bool
	}{
		"a field":              {old: `"set":`, edit: `"licence": "CC0", "set":`},
		"a value, a day later": {old: `"set": "set"`, edit: `"set": "mine"`, isLate: true},
	} {
		out := files.Output{Path: t.TempDir()}
		path := filepath.Join(out.Path, "manifest.json")
		_, err := figures.Export(t.Context(), s, "set", out, false, guard.NoProgress)
		check(t, err)

		edited := strings.Replace(files.Text(path), c.old, c.edit, 1)
		check(t, os.WriteFile(path, []byte(edited), 0o600))
		if c.isLate {
			check(t, os.Chtimes(path, time.Time{}, time.Now().Add(24*time.Hour)))
		}

		_, err = figures.Export(t.Context(), s, "set", out, false, guard.NoProgress)
		if _, isConflict := errors.AsType[*files.Conflict](err); !isConflict || files.Text(path) != edited {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAnUneditedManifestNeedsNoDigest(t *testing.T) {
	s := storeWithSet(t)
	out := files.Output{Path: t.TempDir()}
	_, err := figures.Export(t.Context(), s, "set", out, false, guard.NoProgress)
	check(t, err)

	// An export of another set would have left this.
	path := filepath.Join(out.Path, "manifest.json")
	check(t, os.WriteFile(path, []byte(strings.Replace(files.Text(path), `: "set"`, `: "old"`, 1)), 0o600))
	check(t, os.Chtimes(filepath.Join(out.Path, "coco.json"), time.Time{}, time.Now()))

	_, err = figures.Export(t.Context(), s, "set", out, false, guard.NoProgress)
	check(t, err)
}
