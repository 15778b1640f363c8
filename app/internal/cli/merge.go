package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

type mergeCommand struct{ *app }

func newMergeCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "merge WORKSPACE...",
		Short:   "Add other workspaces' figures, answers and participants to this one",
		Example: "  tangram merge laptop-2 laptop-3",
		Args:    cobra.MinimumNArgs(1),
		RunE:    a.workInWorkspace(mergeCommand{a}.run),
	}
}

func (cmd mergeCommand) run(_ context.Context, s *store.Store, paths []string) error {
	for _, path := range paths {
		merged, fault := s.Merge(path, workspace.Author(), time.Now())
		if fault != nil {
			cmd.inputFailed(fault)
			continue
		}
		if err := printResult(cmd.app, merged, path+": "+workspace.DescribeMerge(merged)); err != nil {
			return err
		}
	}
	return nil
}
