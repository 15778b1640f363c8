package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"tangram-workbench/app/internal/files/huggingface"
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

// FindSources sorts out what some paths hold. A path with questions gives no figures, since its pictures belong to the
// questions.
func FindSources(paths []string, numbers questions.Numbers) Sources {
	found := Sources{questions: questions.Sources{Numbers: numbers}}
	for _, path := range paths {
		asked := questions.Find(path)
		if slices.ContainsFunc(asked.Tables, huggingface.IsOurs) {
			found.failures = append(found.failures, fmt.Errorf("%s %s", path, holdsExport))
			continue
		}
		if !asked.Empty() {
			found.questions.Add(asked)
			continue
		}

		drawings, failures := formats.Find(path)
		found.figures = append(found.figures, drawings...)
		found.failures = append(found.failures, failures...)
	}
	return found
}

const holdsExport = "holds items that Tangram Workbench exported for other tools, which cannot be imported again; " +
	`to bring in a model's answers to them, give Inspect's logs to "tangram predictions"`

// PicturesOutside lists the pictures that question files name outside their folders, before anything is imported.
func (found Sources) PicturesOutside(ctx context.Context) ([]string, error) {
	return questions.PicturesOutside(ctx, found.questions)
}

// OutsideWarning heads a list of such pictures.
const OutsideWarning = "These pictures are outside the folder of the question file that names them. " +
	"They will be sent to the provider of any model that you ask:"
