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

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

// ExportCounts says how many of a set's figures are exported, and why the rest are left out.
type ExportCounts struct {
	Figures        int `json:"figures"`
	Rejected       int `json:"left_out_rejected"`
	AwaitingReview int `json:"left_out_flagged"`
}

func (c ExportCounts) String() string {
	return fmt.Sprintf("%d figures; left out: %d rejected, %d flagged and not yet reviewed",
		c.Figures, c.Rejected, c.AwaitingReview)
}

// Exportable returns the entries that belong in an export.
func Exportable(entries []store.Entry, includeFlagged bool) ([]store.Entry, ExportCounts) {
	var chosen []store.Entry
	var counts ExportCounts
	for _, e := range entries {
		hasNoPieces := e.Fingerprint == ""
		switch {
		case e.Status == store.Rejected:
			counts.Rejected++
		case hasNoPieces, e.AwaitsReview() && !includeFlagged:
			counts.AwaitingReview++
		default:
			chosen = append(chosen, e)
		}
	}
	counts.Figures = len(chosen)
	return chosen, counts
}

// Export writes a set as a data set. The same figures give the same bytes. The
// folder must be new, empty or an earlier export, whose files are replaced
// only once the new ones are complete.
func Export(
	ctx context.Context, s *store.Store, set, dir string, includeFlagged bool, progress guard.Progress,
) (ExportCounts, error) {
	entries, err := s.Entries(set)
	if err != nil {
		return ExportCounts{}, err
	}
	if len(entries) == 0 || set == "" { // the store reads "" as every set
		return ExportCounts{}, fmt.Errorf("the workspace has no set %q", set)
	}
	chosen, counts := Exportable(entries, includeFlagged)
	if len(chosen) == 0 {
		return counts, fmt.Errorf("there is nothing to export: %s", counts)
	}
	stale, err := earlierExport(dir)
	if err != nil {
		return counts, err
	}

	staging := filepath.Join(dir, ".export-"+rand.Text())
	defer os.RemoveAll(staging)
	figures, err := writeFigures(ctx, s, staging, chosen, progress)
	if err != nil {
		return counts, err
	}
	written, err := writeIndexes(staging, set, counts, figures)
	if err != nil {
		return counts, err
	}
	return counts, replaceExport(dir, staging, stale, written)
}

// earlierExport returns the files of the export that is in dir, if any.
func earlierExport(dir string) ([]listedFile, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	visible := func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }
	if !slices.ContainsFunc(entries, visible) {
		return nil, nil
	}

	m, err := readManifest(dir)
	if err != nil || m.Format != formats.DatasetFormat {
		return nil, fmt.Errorf("%s holds other files; export to a new or empty folder", dir)
	}
	return m.Files, nil
}

// replaceExport removes the stale files from dir, and moves the written ones up from staging, the manifest last.
func replaceExport(dir, staging string, stale, written []listedFile) error {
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

	moveUp := func(path string) error { return root.Rename(filepath.Join(filepath.Base(staging), path), path) }
	for _, f := range written {
		if err := moveUp(f.Path); err != nil {
			return err
		}
	}
	return moveUp(manifestName)
}
