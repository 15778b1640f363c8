package cli

import (
	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

func (a *app) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use: "backup DIR", Short: "Copy the workspace to a new folder, even while it is in use", Args: cobra.ExactArgs(1),
		Example: "  tangram backup before-the-study",
		RunE: a.withWorkspace(func(c *cobra.Command, args []string, s *store.Store) error {
			if err := workspace.Backup(s, args[0]); err != nil {
				return err
			}
			return tell(a, c, struct {
				Backup string `json:"backup"`
			}{args[0]}, "Copied the workspace. Open the copy with --workspace "+args[0])
		}),
	}
}
