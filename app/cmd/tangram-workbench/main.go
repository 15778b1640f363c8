// Command tangram-workbench opens the Tangram Workbench window.
package main

import (
	"os"

	"fyne.io/fyne/v2/app"
	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/window"
	"tangram-workbench/assets"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

const examples = `  tangram-workbench
  tangram-workbench drawings --workspace lab
  tangram-workbench talk.tangram`

func main() {
	cobra.MousetrapHelpText = "" // Windows users start this program by double-click

	var workspace string
	command := &cobra.Command{
		Use:     "tangram-workbench [FILE...]",
		Short:   "Open the Tangram Workbench window",
		Version: assets.Version,
		Example: examples,
		Run:     func(_ *cobra.Command, files []string) { openWindow(workspace, files) },
	}
	command.Flags().StringVar(&workspace, "workspace", "",
		"the workspace's folder (default: $TANGRAM_WORKSPACE, or the user's data folder)")

	if err := command.Execute(); err != nil {
		os.Exit(exitUsage)
	}
}

func openWindow(workspace string, files []string) {
	metadata := window.Metadata()
	app.SetMetadata(metadata)

	if err := window.Run(app.NewWithID(metadata.ID), workspace, files); err != nil {
		os.Exit(exitFailure)
	}
}
