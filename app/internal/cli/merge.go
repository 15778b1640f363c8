package cli

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

func (a *app) mergeCommand() *cobra.Command {
	return &cobra.Command{
		Use: "merge WORKSPACE...", Short: "Add other workspaces' figures, answers and participants to this one", Args: cobra.MinimumNArgs(1),
		Example: "  tangram merge laptop-2 laptop-3",
		RunE: a.withWorkspace(func(c *cobra.Command, paths []string, s *store.Store) error {
			for _, path := range paths {
				merged, err := s.Merge(path, workspace.Author(), time.Now())
				switch {
				case err != nil:
					a.report(c, err)
					continue
				case a.json:
					err = json.NewEncoder(c.OutOrStdout()).Encode(merged)
				default:
					_, err = fmt.Fprintf(c.OutOrStdout(), "%s: %s\n", path, workspace.DescribeMerge(merged))
				}
				if err != nil {
					return err
				}
			}
			return nil
		}),
	}
}
