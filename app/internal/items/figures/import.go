// Package figures reads, generates, tightens and exports the figures of a set, and finds those with one silhouette.
package figures

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

// SolvedNote is said of a figure whose pieces the file does not show.
const SolvedNote = "solved from the outline, not read: other tilings may fit too"

// UnreadPicture is the error for a sound picture in which no tangram could be read. It can be annotated by hand.
type UnreadPicture struct {
	Path  string
	cause error
}

func (e UnreadPicture) Error() string { return e.cause.Error() }

func (e UnreadPicture) Unwrap() error { return e.cause }

// ReadAll reads files on every core. It returns their figures, and an error for each file that could not be read.
func ReadAll(ctx context.Context, reader formats.Reader, paths []string) ([]store.Incoming, []error) {
	return readEach(ctx, paths, func(path string) ([]store.Incoming, error) { return readFile(reader, path) })
}

// ReadByHand is ReadAll for pictures that are to be annotated by hand, whatever they show.
func ReadByHand(ctx context.Context, paths []string) ([]store.Incoming, []error) {
	return readEach(ctx, paths, readByHand)
}

func readByHand(path string) ([]store.Incoming, error) {
	figure, err := formats.ByHand(path)
	if err != nil {
		return nil, err
	}
	return fromFile([]formats.Figure{figure}, path)
}

func readEach(
	ctx context.Context, paths []string, readOne func(path string) ([]store.Incoming, error),
) ([]store.Incoming, []error) {
	figures := make([][]store.Incoming, len(paths))
	faults := make([]error, len(paths))

	// Each file keeps its own error or panic, and the caller sees a cancellation in ctx.
	_ = guard.Parallel(ctx, len(paths), func(i int) error {
		faults[i] = guard.Do(func() error {
			read, err := readOne(paths[i])
			figures[i] = read
			return err
		})
		return nil
	})
	return slices.Concat(figures...), slices.DeleteFunc(faults, func(err error) bool { return err == nil })
}

func readFile(reader formats.Reader, path string) ([]store.Incoming, error) {
	figures, err := reader.Read(path)
	if err == nil {
		return fromFile(figures, path)
	}

	if _, unsound := formats.ByHand(path); unsound != nil {
		return nil, err
	}
	return nil, UnreadPicture{Path: path, cause: err}
}

func fromFile(figures []formats.Figure, path string) ([]store.Incoming, error) {
	origin, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	return Incoming(figures, origin), nil
}

// Incoming returns figures that were read as the store takes them.
func Incoming(figures []formats.Figure, origin string) []store.Incoming {
	all := make([]store.Incoming, len(figures))
	for i, f := range figures {
		all[i] = store.Incoming{
			Name: cmp.Or(f.Exported, f.Name), Origin: origin, Tags: f.Tags, Notes: f.Notes,
			Original: f.Original, Figure: f.Figure,
		}
	}
	return all
}
