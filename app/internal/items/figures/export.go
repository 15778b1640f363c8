package figures

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

// ExportCounts says how many of a set's figures are exported, and why the rest are left out.
type ExportCounts struct {
	Figures        int `json:"figures"`
	Rejected       int `json:"left_out_rejected"`
	AwaitingReview int `json:"left_out_flagged"`
	// Clipped counts the exported figures that reach beyond the canvas, and so are cut off in their images.
	Clipped int `json:"clipped,omitempty"`
	// firstClipped is the name of one of them.
	firstClipped string
	// Inexact is filled in by Export. It is no part of the manifest.
	Inexact Inexact `json:"-"`
}

func (c ExportCounts) String() string {
	counts := fmt.Sprintf("%s; left out: %d rejected, %d flagged or unsure",
		plural.Count(c.Figures, "figure"), c.Rejected, c.AwaitingReview)
	if c.Clipped == 0 {
		return counts
	}

	return counts + ". Warning: " + ClippedWarning(c.Clipped, c.firstClipped)
}

// ClippedWarning says that some figures, of which it names the first, are cut off, and what mends that.
func ClippedWarning(count int, first string) string {
	const remedy = "Centre and scale, on the Annotate screen, mends that"
	if count == 1 {
		return fmt.Sprintf("%s reaches beyond the canvas and is cut off in its images. %s", first, remedy)
	}
	return fmt.Sprintf("%s and %d more reach beyond the canvas and are cut off in their images. %s",
		first, count-1, remedy)
}

func (c *ExportCounts) countClipped(name string) {
	if c.Clipped == 0 {
		c.firstClipped = name
	}
	c.Clipped++
}

// countFaults goes by the pieces. A figure has one flag about its size, so another fault may have hidden its clipping.
func (c *ExportCounts) countFaults(figures []writtenFigure) {
	c.Clipped = 0
	for _, f := range figures {
		if f.entry.Clipped {
			c.countClipped(f.entry.Name)
		}
		if IsInexact(f.pieces) {
			c.Inexact.Add(f.entry.Name)
		}
	}
}

// Exportable returns the entries that belong in an export. It knows of clipping only by their flags.
func Exportable(entries []store.Entry, includeFlagged bool) ([]store.Entry, ExportCounts) {
	var chosen []store.Entry
	var counts ExportCounts
	for _, e := range entries {
		hasNoPieces := e.Fingerprint == ""
		mayGoUnreviewed := includeFlagged && !e.ByHand()
		switch {
		case e.Status == store.Rejected:
			counts.Rejected++
		case hasNoPieces, e.AwaitsReview() && !mayGoUnreviewed:
			counts.AwaitingReview++
		default:
			chosen = append(chosen, e)
		}
	}

	for _, e := range chosen {
		if slices.ContainsFunc(e.Flags, saysOffCanvas) {
			counts.countClipped(e.Title)
		}
	}
	counts.Figures = len(chosen)
	return chosen, counts
}

func saysOffCanvas(flag fit.Flag) bool { return strings.HasSuffix(string(flag), "beyond the canvas") }

// EntriesOf returns a set's figures, or an error if it has none.
func EntriesOf(s *store.Store, set string) ([]store.Entry, error) {
	entries, err := s.Entries(set)
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 || set == "" { // the store reads "" as every set
		return nil, fmt.Errorf("the workspace has no set %q with figures", set)
	}
	return entries, nil
}

// Export writes a set as a data set. The same figures give the same bytes.
func Export(
	ctx context.Context, s *store.Store, set string, out files.Output, includeFlagged bool, progress guard.Progress,
) (ExportCounts, error) {
	entries, err := EntriesOf(s, set)
	if err != nil {
		return ExportCounts{}, err
	}
	chosen, counts := Exportable(entries, includeFlagged)
	if len(chosen) == 0 {
		return counts, fmt.Errorf("there is nothing to export: %s", counts)
	}

	err = out.WriteFolder(earlierExport(out.Path), func(folder *files.Folder) error {
		figures, err := writeFigures(ctx, s, folder, chosen, progress)
		if err != nil {
			return err
		}
		counts.countFaults(figures)

		tables, err := writeTables(ctx, folder, figures)
		if err != nil {
			return err
		}
		m := manifest{Format: formats.DatasetFormat, Set: set, ExportCounts: counts, Files: tables}
		return writeIndexes(folder, m, figures)
	})
	return counts, err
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
