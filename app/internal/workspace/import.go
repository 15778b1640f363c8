package workspace

import (
	"context"
	"fmt"
	"slices"
	"strings"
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

// Import is FindSources and their Import in one step.
func Import(
	ctx context.Context, s *store.Store, reader formats.Reader, paths []string, set string, progress guard.Progress,
) (Imported, error) {
	return FindSources(paths, "").Import(ctx, s, reader, set, progress)
}

// Import reads the files into a set. A bad file is reported and stops
// nothing. An error is the workspace's or a cancellation; what is in the receipts is then saved.
func (found Sources) Import(
	ctx context.Context, s *store.Store, reader formats.Reader, set string, progress guard.Progress,
) (Imported, error) {
	const batchSize = 128 // files to a transaction
	result := Imported{Set: set}
	if err := items.CheckSet(set); err != nil {
		return result, err
	}
	result.Failures = found.failures

	if !found.questions.Empty() {
		imported, err := questions.Import(ctx, s, found.questions, set)
		result.Questions = imported
		result.Failures = append(result.Failures, imported.Faults...)
		if err != nil {
			return result, err
		}
	}

	// A table and its pictures may have been named one by one.
	found.figures = slices.DeleteFunc(slices.Clone(found.figures), result.Questions.Took)
	done := 0
	for batch := range slices.Chunk(found.figures, batchSize) {
		read, failures := figures.ReadAll(ctx, reader, batch)
		if err := ctx.Err(); err != nil {
			return result, err
		}
		receipts, err := s.Import(set, read, Author(), time.Now())
		if err != nil {
			return result, err
		}

		result.Receipts = append(result.Receipts, receipts...)
		result.Failures = append(result.Failures, failures...)
		done += len(batch)
		progress(done, len(found.figures))
	}
	return result, nil
}

// Sources are the files to import.
type Sources struct {
	figures   []string
	questions questions.Sources
	failures  []error
}

// FindSources takes a path with questions for them alone: its pictures are theirs, and no figures.
func FindSources(paths []string, numbers questions.Numbers) Sources {
	found := Sources{questions: questions.Sources{Numbers: numbers}}
	for _, path := range paths {
		if asked := questions.Find(path); !asked.Empty() {
			found.questions.Add(asked)
			continue
		}

		drawings, failures := formats.Find(path)
		found.figures = append(found.figures, drawings...)
		found.failures = append(found.failures, failures...)
	}
	return found
}

// PicturesOutside lists the pictures that question files name outside their folders, before anything is imported.
func (found Sources) PicturesOutside(ctx context.Context) ([]string, error) {
	return questions.PicturesOutside(ctx, found.questions)
}

// OutsideWarning heads a list of such pictures.
const OutsideWarning = "These pictures are outside the folder of the question file that names them. " +
	"They will be sent to the provider of any model that you ask:"

// Summary counts the import in one line.
func (r Imported) Summary() string {
	q := r.Questions
	if len(r.Receipts) == 0 && q.Added+q.Known+len(q.Faults) > 0 {
		return fmt.Sprintf("Set %s: %d questions added, %d already there, %d unreadable.",
			r.Set, q.Added, q.Known, questions.CountFaults(r.Failures))
	}

	effects := map[store.Effect]int{}
	flagged := 0
	for _, receipt := range r.Receipts {
		effects[receipt.Effect]++
		if len(receipt.Flags) > 0 && (receipt.Effect == store.Added || receipt.Effect == store.Updated) {
			flagged++
		}
	}

	added := effects[store.Added] + q.Added
	known := effects[store.Unchanged] + effects[store.Kept] + q.Known
	return fmt.Sprintf("Set %s: %d added, %d updated, %d already there, %d flagged for review, %d unreadable.",
		r.Set, added, effects[store.Updated], known, flagged, questions.CountFaults(r.Failures))
}

// Remarks points out the columns of tables, solved figures, the readers' notes, twins,
// and changed files whose figures were left alone.
func (r Imported) Remarks() []string {
	var remarks []string
	for _, columns := range r.Questions.Columns {
		remarks = append(remarks, columns.String())
	}
	remarks = slices.Concat(remarks, r.Questions.Remarks, r.solvedRemarks())

	for _, receipt := range r.Receipts {
		for _, note := range receipt.Notes {
			remarks = append(remarks, receipt.Name+": "+note)
		}
		if receipt.SameAs != "" {
			remarks = append(remarks, fmt.Sprintf("%s is the same figure as %s", receipt.Name, receipt.SameAs))
		}
		if receipt.Effect == store.Kept {
			remarks = append(remarks, receipt.Name+": the file has changed, but the reviewed figure was kept")
		}
	}
	return remarks
}

// solvedRemarks names the figures that were solved, in one line however many they are.
func (r Imported) solvedRemarks() []string {
	const mostNamed = 5
	var names []string
	for _, receipt := range r.Receipts {
		if receipt.Solved {
			names = append(names, receipt.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}

	list := strings.Join(names[:min(len(names), mostNamed)], ", ")
	if len(names) > mostNamed {
		list += fmt.Sprintf(" and %d more", len(names)-mostNamed)
	}
	return []string{list + ": " + figures.SolvedNote}
}
