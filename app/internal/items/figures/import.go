// Package figures reads, generates and exports the figures of a set.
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

// ReadAll reads files on every core. It returns their figures, and an error for each file that could not be read.
func ReadAll(ctx context.Context, reader formats.Reader, files []string) ([]store.Incoming, []error) {
	figures, errs := make([][]store.Incoming, len(files)), make([]error, len(files))
	_ = guard.Parallel(ctx, len(files), func(i int) error { // each file keeps its own error, and the caller sees a cancellation
		errs[i] = guard.Do(func() (err error) {
			figures[i], err = readOne(reader, files[i])
			return err
		})
		return nil
	})
	return slices.Concat(figures...), slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

func readOne(reader formats.Reader, path string) ([]store.Incoming, error) {
	figures, err := reader.Read(path)
	if err != nil {
		return nil, err
	}
	origin, err := filepath.Abs(path)
	return Incoming(figures, origin), err
}

// Incoming returns figures that were read as the store takes them.
func Incoming(figures []formats.Figure, origin string) []store.Incoming {
	all := make([]store.Incoming, len(figures))
	for i, f := range figures {
		all[i] = store.Incoming{Name: cmp.Or(f.Exported, f.Name), Origin: origin, Tags: f.Tags, Figure: f.Figure}
	}
	return all
}
