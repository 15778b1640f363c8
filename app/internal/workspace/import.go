package workspace

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

// Imported reports on an import.
type Imported struct {
	Set      string
	Receipts []store.Receipt
	// Failures has an error for each file that could not be read.
	Failures  []error
	Questions questions.Imported
}

// Import reads files and folders into a set. A bad file is reported and stops
// nothing. An error is the workspace's or a cancellation; what is in the receipts is then saved.
func Import(ctx context.Context, s *store.Store, reader formats.Reader, paths []string, set string, progress guard.Progress) (Imported, error) {
	const batch = 128 // files to a transaction
	result := Imported{Set: set}
	if err := items.CheckSet(set); err != nil {
		return result, err
	}
	var files []string
	var asked questions.Sources
	for _, path := range paths {
		// A path with questions is taken for them alone: its pictures are theirs, and no figures.
		if sources := questions.Find(path); sources.Any() {
			asked = questions.Sources{Tables: append(asked.Tables, sources.Tables...), Labels: append(asked.Labels, sources.Labels...), Polygons: append(asked.Polygons, sources.Polygons...)}
			continue
		}
		found, errs := formats.Find(path)
		files, result.Failures = append(files, found...), append(result.Failures, errs...)
	}
	if asked.Any() {
		var err error
		result.Questions, err = questions.Import(ctx, s, asked, set)
		if result.Failures = append(result.Failures, result.Questions.Faults...); err != nil {
			return result, err
		}
	}
	done := 0
	for chunk := range slices.Chunk(files, batch) {
		read, failures := figures.ReadAll(ctx, reader, chunk)
		if err := ctx.Err(); err != nil {
			return result, err
		}
		receipts, err := s.Import(set, read, Author(), time.Now())
		if err != nil {
			return result, err
		}
		result.Receipts, result.Failures = append(result.Receipts, receipts...), append(result.Failures, failures...)
		done += len(chunk)
		progress(done, len(files))
	}
	return result, nil
}

// Summary counts the import in one line.
func (r Imported) Summary() string {
	if q := r.Questions; len(r.Receipts) == 0 && q.Added+q.Known+len(q.Faults) > 0 {
		return fmt.Sprintf("Set %s: %d questions added, %d already there, %d unreadable.", r.Set, q.Added, q.Known, len(r.Failures))
	}
	counts, flagged := map[store.Effect]int{}, 0
	for _, receipt := range r.Receipts {
		counts[receipt.Effect]++
		if len(receipt.Flags) > 0 && (receipt.Effect == store.Added || receipt.Effect == store.Updated) {
			flagged++
		}
	}
	return fmt.Sprintf("Set %s: %d added, %d updated, %d already there, %d flagged for review, %d unreadable.",
		r.Set, counts[store.Added]+r.Questions.Added, counts[store.Updated], r.Questions.Known+counts[store.Unchanged]+counts[store.Kept], flagged, len(r.Failures))
}

// Remarks points out twins, and changed files whose figures were left alone.
func (r Imported) Remarks() []string {
	remarks := slices.Clone(r.Questions.Remarks)
	for _, receipt := range r.Receipts {
		if receipt.SameAs != "" {
			remarks = append(remarks, fmt.Sprintf("%s is the same figure as %s", receipt.Name, receipt.SameAs))
		}
		if receipt.Effect == store.Kept {
			remarks = append(remarks, fmt.Sprintf("%s: the file has changed, but the reviewed figure was kept", receipt.Name))
		}
	}
	return remarks
}
