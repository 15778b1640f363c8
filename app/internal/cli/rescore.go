package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/core/store"
)

type rescoreCommand struct{ *app }

func newRescoreCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "rescore",
		Short:   "Read and judge every stored reply again, offline, and say what changed",
		Example: "  tangram rescore",
		Args:    cobra.NoArgs,
		RunE:    a.workInWorkspace(rescoreCommand{a}.run),
	}
}

func (cmd rescoreCommand) run(ctx context.Context, s *store.Store, _ []string) error {
	rescored, err := experiment.Rescore(ctx, s)
	if err != nil {
		return err
	}
	return printResult(cmd.app, rescored, rescored.Report())
}
