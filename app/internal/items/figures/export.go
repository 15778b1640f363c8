package figures

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

// Counts says how many of a set's figures are exported, and why the rest are left out.
type Counts struct {
	Figures        int `json:"figures"`
	Rejected       int `json:"left_out_rejected"`
	AwaitingReview int `json:"left_out_flagged"`
}

func (c Counts) String() string {
	return fmt.Sprintf("%d figures; left out: %d rejected, %d flagged and not yet reviewed", c.Figures, c.Rejected, c.AwaitingReview)
}

// Choose returns the entries that belong in an export.
func Choose(entries []store.Entry, includeFlagged bool) (chosen []store.Entry, c Counts) {
	for _, e := range entries {
		switch {
		case e.Status == store.Rejected:
			c.Rejected++
		case e.AwaitsReview() && !includeFlagged, e.Fingerprint == "": // the latter has no pieces yet
			c.AwaitingReview++
		default:
			chosen = append(chosen, e)
		}
	}
	c.Figures = len(chosen)
	return chosen, c
}

// Export writes a set as a data set. The same figures give the same bytes. The
// folder must be new, empty or an earlier export, whose files are replaced
// only once the new ones are complete.
func Export(ctx context.Context, s *store.Store, set, dir string, includeFlagged bool, progress guard.Progress) (Counts, error) {
	entries, err := s.Entries(set)
	if err != nil {
		return Counts{}, err
	}
	if len(entries) == 0 || set == "" {
		return Counts{}, fmt.Errorf("the workspace has no set %q", set)
	}
	chosen, counts := Choose(entries, includeFlagged)
	if len(chosen) == 0 {
		return counts, fmt.Errorf("there is nothing to export: %s", counts)
	}
	stale, err := earlierExport(dir)
	if err != nil {
		return counts, err
	}
	w := writer{dir: filepath.Join(dir, ".export-"+rand.Text())}
	defer os.RemoveAll(w.dir)
	for _, split := range splits {
		if err := os.MkdirAll(filepath.Join(w.dir, split.name), 0o750); err != nil {
			return counts, err
		}
	}
	figures, err := w.figures(ctx, s, chosen, progress)
	if err != nil {
		return counts, err
	}
	files, err := w.indexes(set, counts, figures)
	if err != nil {
		return counts, err
	}
	return counts, replace(dir, w.dir, stale, files)
}

func (w writer) figures(ctx context.Context, s *store.Store, chosen []store.Entry, progress guard.Progress) ([]exported, error) {
	figures, stems := make([]exported, len(chosen)), uniqueStems(chosen)
	return figures, guard.Counted(ctx, len(chosen), progress, func(i int) error {
		r, err := s.Current(chosen[i].Set, chosen[i].Name)
		if err == nil {
			figures[i], err = w.figure(r, stems[i])
		}
		return err
	})
}

// uniqueStems keeps stems apart, on file systems that ignore case too.
func uniqueStems(entries []store.Entry) []string {
	stems, taken := make([]string, len(entries)), map[string]bool{}
	for i, e := range entries {
		stems[i] = files.Stem(e.Name)
		for n := 2; taken[strings.ToLower(stems[i])]; n++ {
			stems[i] = fmt.Sprintf("%s~%d", files.Stem(e.Name), n)
		}
		taken[strings.ToLower(stems[i])] = true
	}
	return stems
}

// earlierExport returns the files of the export that is in dir, if any.
func earlierExport(dir string) ([]file, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name()[0] != '.' }) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	m, err := readManifest(dir)
	if err != nil || m.Format != formats.DatasetFormat {
		return nil, fmt.Errorf("%s holds other files; export to a new or empty folder", dir)
	}
	return m.Files, nil
}

func replace(dir, from string, stale, files []file) error {
	root, err := os.OpenRoot(dir) // an old manifest cannot point outside the folder
	if err != nil {
		return err
	}
	defer root.Close()
	for _, f := range stale {
		if err := root.Remove(f.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, split := range splits {
		if err := root.MkdirAll(split.name, 0o750); err != nil {
			return err
		}
	}
	for _, f := range append(files, file{Path: manifestName}) {
		if err := root.Rename(filepath.Join(filepath.Base(from), f.Path), f.Path); err != nil {
			return err
		}
	}
	return nil
}
