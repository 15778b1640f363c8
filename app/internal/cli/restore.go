package cli

import (
	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/core/store"
)

type restoreCommand struct{ *app }

func newRestoreCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "restore set|figure|run|answer NAME...",
		Short:   "Take sets, figures, runs or free-play answers out of the trash",
		Long:    "Takes things out of the trash, with all that went there with them.\n" + thingNames,
		Example: "  tangram restore set scans",
		Args:    kindFirst(cobra.MinimumNArgs(2)),
		RunE:    a.workWithKeeper(restoreCommand{a}.run),
	}
}

func (cmd restoreCommand) run(k housekeeping.Keeper, args []string) error {
	finder := k.NewFinder()
	things := cmd.findEach(args[1:], func(name string) ([]store.Thing, error) {
		return finder.FindInTrash(store.Kind(args[0]), name)
	})

	if err := k.Restore(things...); err != nil {
		return err
	}
	return cmd.printLabels(k, things, func(l housekeeping.Label) string { return "Restored " + l.String() + "." })
}
