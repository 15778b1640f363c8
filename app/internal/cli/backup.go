package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

type backupCommand struct{ *app }

type backupLine struct {
	Backup string `json:"backup"`
}

func newBackupCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use:     "backup DIR",
		Short:   "Copy the workspace to a new folder, even while it is in use",
		Example: "  tangram backup before-the-study",
		Args:    cobra.ExactArgs(1),
		RunE:    work(backupCommand{a}.run),
	}

	a.addForceFlag(c)
	return c
}

func (cmd backupCommand) run(_ context.Context, args []string) error {
	if err := workspace.CheckExists(cmd.workspaceDir); err != nil {
		return err
	}

	dir := args[0]
	backUp := func(s *store.Store) error { return workspace.Backup(s, cmd.output(dir)) }
	if err := cmd.withWorkspace(backUp); err != nil {
		return err
	}
	return printResult(cmd.app, backupLine{Backup: dir}, "Copied the workspace. Open the copy with --workspace "+dir)
}
