package figures

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"tangram-workbench/app/internal/files"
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

// Export writes a set as a data set. The same figures give the same bytes.
func Export(
	ctx context.Context, s *store.Store, set string, out files.Output, includeFlagged bool, progress guard.Progress,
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

	return counts, out.WriteFolder(earlierExport(out.Path), func(folder *files.Folder) error {
		figures, err := writeFigures(ctx, s, folder, chosen, progress)
		if err != nil {
			return err
		}
		return writeIndexes(folder, set, counts, figures)
	})
}

// earlierExport knows the files of the export that is in dir, if any, by its manifest.
// The folder gets no list of ours, since scripts expect the manifest to name every other file.
func earlierExport(dir string) files.Earlier {
	m, err := readManifest(dir)
	if err != nil || m.Format != formats.DatasetFormat {
		return files.Earlier{}
	}

	digests := map[string]string{}
	for _, f := range m.Files {
		digests[f.Path] = f.SHA256
	}
	isOurs := func(name, path string) bool {
		if name == manifestName {
			return m.isUneditedAt(path)
		}
		return digests[name] == files.SHA256(path)
	}
	return files.Earlier{IsOurs: isOurs, Stale: slices.Collect(maps.Keys(digests))}
}
