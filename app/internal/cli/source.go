package cli

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

// source is the results that an argument names. Only a deck has slides.
type source struct {
	set    *results.Set
	slides []results.Slide
}

func addFromFlag(c *cobra.Command, from *string) {
	c.Flags().StringVar(from, "from", "",
		`take the answers from a run, study:NAME, a `+results.BundleExtension+` file or "sample" (default: the workspace)`)
}

// loadToDraw returns the results that --from names. Without it they are the workspace's, in every edition.
func loadToDraw(ctx context.Context, s *store.Store, from string) (*results.Set, error) {
	if from == "" {
		return results.LoadEveryEdition(ctx, s)
	}
	named, err := loadNamedResults(ctx, s, from)
	return named.set, err
}

// loadNamedResults takes a name for that of runs, or else of a study, a bundle's file or the built-in "sample".
func loadNamedResults(ctx context.Context, s *store.Store, name string) (source, error) {
	runs, noSuchRun := experiment.Named(s, name)
	switch {
	case noSuchRun == nil:
		set, err := results.LoadRuns(ctx, s, runs)
		return source{set: set}, err
	case strings.HasPrefix(name, study.Prefix):
		return loadStudyResults(ctx, s, strings.TrimPrefix(name, study.Prefix))
	case isFile(name):
		set, slides, err := results.OpenBundleIn(ctx, s, name)
		return source{set: set, slides: slides}, err
	case name == "sample":
		set, err := results.SampleIn(ctx, s)
		return source{set: set}, err
	}
	return source{}, noSuchRun
}

func loadStudyResults(ctx context.Context, s *store.Store, name string) (source, error) {
	frozen, err := study.Find(s, name)
	if err != nil {
		return source{}, err
	}
	set, err := results.LoadStudy(ctx, s, frozen)
	return source{set: set}, err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
