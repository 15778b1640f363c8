package cli

import (
	"context"
	"os"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

// source is the results that an argument names. Only a deck has slides.
type source struct {
	set    *results.Set
	slides []results.Slide
}

func loadAllResults(ctx context.Context, s *store.Store) (source, error) {
	set, err := results.Load(ctx, s, nil)
	return source{set: set}, err
}

// loadNamedResults takes a name for a run's, or else for a bundle's file, or else for the built-in "sample".
func loadNamedResults(ctx context.Context, s *store.Store, name string) (source, error) {
	run, noSuchRun := experiment.Find(s, name)
	switch {
	case noSuchRun == nil:
		set, err := results.Load(ctx, s, &run)
		return source{set: set}, err
	case isFile(name):
		set, slides, err := results.OpenBundle(ctx, name)
		return source{set: set, slides: slides}, err
	case name == "sample":
		set, err := results.Sample(ctx)
		return source{set: set}, err
	}
	return source{}, noSuchRun
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
