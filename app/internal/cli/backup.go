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
	return &cobra.Command{
		Use:     "backup DIR",
		Short:   "Copy the workspace to a new folder, even while it is in use",
		Example: "  tangram backup before-the-study",
		Args:    cobra.ExactArgs(1),
		RunE:    a.workInWorkspace(backupCommand{a}.run),
	}
}

func (cmd backupCommand) run(_ context.Context, s *store.Store, args []string) error {
	dir := args[0]
	if err := workspace.Backup(s, dir); err != nil {
		return err
	}
	return printResult(cmd.app, backupLine{Backup: dir}, "Copied the workspace. Open the copy with --workspace "+dir)
}
