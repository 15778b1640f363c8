// Command tangram-workbench opens the Tangram Workbench window.
package main

import (
	"os"

	"fyne.io/fyne/v2/app"
	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/window"
	"tangram-workbench/assets"
)

func main() {
	var workspace string
	code := 0
	command := &cobra.Command{
		Use: "tangram-workbench [FILE...]", Short: "Open the Tangram Workbench window", Version: assets.Version,
		Example: "  tangram-workbench\n  tangram-workbench drawings --workspace lab\n  tangram-workbench talk.tangram",
		Run: func(_ *cobra.Command, files []string) {
			app.SetMetadata(window.Metadata())
			if window.Run(app.NewWithID(window.Metadata().ID), workspace, files) != nil {
				code = 1
			}
		},
	}
	cobra.MousetrapHelpText = "" // Windows users start this program by double-click
	command.Flags().StringVar(&workspace, "workspace", "", "the workspace's folder (default: $TANGRAM_WORKSPACE, or the user's data folder)")
	if command.Execute() != nil {
		code = 2
	}
	os.Exit(code)
}
