package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/core/store"
)

const thingNames = "\nName a figure as SET/NAME, or by its name alone if only one set has it. Name a run, or an\n" +
	"answer from free play, by its name or the start of its id. A former name works too."

// workWithKeeper is work for a command that needs only a keeper.
func (a *app) workWithKeeper(run func(k housekeeping.Keeper, args []string) error) hook {
	return a.workInWorkspace(func(_ context.Context, s *store.Store, args []string) error {
		return run(housekeeping.In(s, time.Now()), args)
	})
}

// kindFirst checks that the arguments are so many, and start with a kind of thing.
func kindFirst(count cobra.PositionalArgs) cobra.PositionalArgs {
	return cobra.MatchAll(count, func(_ *cobra.Command, args []string) error {
		kinds := []store.Kind{store.SetKind, store.FigureKind, store.RunKind, store.AnswerKind}
		if !slices.Contains(kinds, store.Kind(args[0])) {
			return fmt.Errorf("say set, figure, run or answer before the name, and not %q", args[0])
		}
		return nil
	})
}

// findEach returns what some names stand for, each thing once. A name that fails is told, and the rest go on.
func (a *app) findEach(names []string, find func(name string) ([]store.Thing, error)) []store.Thing {
	var things []store.Thing
	seen := map[store.Thing]bool{}
	for _, name := range names {
		found, fault := find(name)
		if fault != nil {
			a.inputFailed(fault)
		}
		for _, t := range found {
			if !seen[t] {
				seen[t] = true
				things = append(things, t)
			}
		}
	}
	return things
}

// printLabels prints a line for each thing as it now is.
func (a *app) printLabels(k housekeeping.Keeper, things []store.Thing, words func(housekeeping.Label) string) error {
	labels, err := k.Labels(things...)
	if err != nil {
		return err
	}

	for _, l := range labels {
		if err := printResult(a, l, words(l)); err != nil {
			return err
		}
	}
	return nil
}
