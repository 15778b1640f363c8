package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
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
	// Set is the present name of the set, and formerName the one that was asked for, if that is another.
	Set, formerName string
	Receipts        []store.Receipt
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
	result := Imported{Set: set}
	if err := items.CheckSet(set); err != nil {
		return result, err
	}
	result.Failures = found.failures

	names, err := s.Catalogue()
	if err != nil {
		return result, err
	}
	if present := names.SetName(set); present != set {
		result.Set, result.formerName = present, set
	}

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
	read := func(batch []string) ([]store.Incoming, []error) { return figures.ReadAll(ctx, reader, batch) }
	err = result.addFigures(ctx, s, found.figures, read, progress)
	return result, err
}

// UnreadPictures returns the paths of the failures that can be annotated by hand.
func (r Imported) UnreadPictures() []string {
	var paths []string
	for _, failure := range r.Failures {
		if picture, ok := errors.AsType[figures.UnreadPicture](failure); ok {
			paths = append(paths, picture.Path)
		}
	}
	return paths
}

// AddByHand goes on with an import: each of its UnreadPictures becomes a figure to annotate by hand.
func (r *Imported) AddByHand(ctx context.Context, s *store.Store, progress guard.Progress) error {
	paths := r.UnreadPictures()
	r.Failures = slices.DeleteFunc(slices.Clone(r.Failures), func(failure error) bool {
		_, isPicture := errors.AsType[figures.UnreadPicture](failure)
		return isPicture
	})

	read := func(batch []string) ([]store.Incoming, []error) { return figures.ReadByHand(ctx, batch) }
	return r.addFigures(ctx, s, paths, read, progress)
}

func (r *Imported) addFigures(
	ctx context.Context, s *store.Store, paths []string, read func(batch []string) ([]store.Incoming, []error),
	progress guard.Progress,
) error {
	for done := 0; done < len(paths); {
		batch := firstBatch(paths[done:])
		incoming, failures := read(batch)
		if err := ctx.Err(); err != nil {
			return err
		}
		receipts, err := s.Import(r.Set, incoming, Author(), time.Now())
		if err != nil {
			return err
		}

		r.Receipts = append(r.Receipts, receipts...)
		r.Failures = append(r.Failures, failures...)
		done += len(batch)
		progress(done, len(paths))
	}
	return nil
}

// firstBatch returns the files for one transaction. They are all in memory until they have been kept.
func firstBatch(paths []string) []string {
	const mostFiles, enoughBytes = 128, 64 << 20
	paths = paths[:min(len(paths), mostFiles)]

	var size int64
	for i, path := range paths {
		if info, err := os.Stat(path); err == nil { // reading reports the error
			size += info.Size()
		}
		if size >= enoughBytes {
			return paths[:i+1]
		}
	}
	return paths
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
	if r.formerName != "" {
		const renamed = "%q is a former name of the set %q, so the files went there"
		remarks = append(remarks, fmt.Sprintf(renamed, r.formerName, r.Set))
	}
	for _, columns := range r.Questions.Columns {
		remarks = append(remarks, columns.String())
	}
	remarks = slices.Concat(remarks, r.Questions.Remarks,
		r.remarkOn(figures.SolvedNote, func(r store.Receipt) bool { return r.Solved }),
		r.remarkOn(byHandNote, func(r store.Receipt) bool { return r.ByHand && r.Effect == store.Added }),
		r.remarkOn(attachedNote, func(r store.Receipt) bool { return r.Attached }))

	for _, receipt := range r.Receipts {
		for _, note := range receipt.Notes {
			remarks = append(remarks, receipt.Name+": "+note)
		}
		if receipt.SameAs != "" {
			remarks = append(remarks, fmt.Sprintf("%s is the same figure as %s", receipt.Name, receipt.SameAs))
		}
		if receipt.Effect == store.Kept && !receipt.Attached {
			remarks = append(remarks, receipt.Name+": the file has changed, but the reviewed figure was kept")
		}
	}
	return remarks
}

const (
	byHandNote   = "nothing was read, so place the pieces by hand on the Annotate screen"
	attachedNote = "the file is now kept, and shown under the pieces; corrections and verdicts are as they were"
)

// remarkOn names the figures of which a note holds, in one line however many they are.
func (r Imported) remarkOn(note string, holds func(store.Receipt) bool) []string {
	const mostNamed = 5
	var names []string
	for _, receipt := range r.Receipts {
		if holds(receipt) {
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
	return []string{list + ": " + note}
}
