package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

type mergeCommand struct {
	*app
	eraseWithdrawn bool
}

func newMergeCommand(a *app) *cobra.Command {
	cmd := &mergeCommand{app: a}
	c := &cobra.Command{
		Use:     "merge WORKSPACE...",
		Short:   "Add other workspaces' figures, answers and participants to this one",
		Example: "  tangram merge laptop-2 laptop-3",
		Args:    cobra.MinimumNArgs(1),
		RunE:    a.workInWorkspace(cmd.run),
	}

	c.Flags().BoolVar(&cmd.eraseWithdrawn, "erase-withdrawn", false,
		"permanently erase participants who have withdrawn from the other workspaces too")
	return c
}

// merged is one workspace that has been merged.
type merged struct {
	path string
	results.Merge
}

// run merges every workspace before it reports on any, since a later one may bring a withdrawal.
func (cmd *mergeCommand) run(_ context.Context, s *store.Store, paths []string) error {
	var all []merged
	for _, path := range paths {
		m, fault := results.MergeWorkspace(s, path, time.Now())
		if fault != nil {
			cmd.inputFailed(fault)
			continue
		}
		all = append(all, merged{path, m})
	}

	for _, m := range all {
		if fault := cmd.followUp(s, &m); fault != nil {
			cmd.inputFailed(fault)
		}

		text := m.path + ": " + m.Describe()
		if m.WithdrawnThere > 0 && !cmd.eraseWithdrawn {
			text += " To erase it there, merge again with --erase-withdrawn."
		}
		if err := printResult(cmd.app, m.Merge, text); err != nil {
			return err
		}
	}
	return nil
}

func (cmd *mergeCommand) followUp(s *store.Store, m *merged) error {
	if err := m.CountWithdrawn(s); err != nil || !cmd.eraseWithdrawn {
		return err
	}
	return m.EraseThere(s, m.path)
}
