package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/core/store"
)

type renameCommand struct{ *app }

func newRenameCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "rename set|figure|run|answer NAME NEW",
		Short: "Give a set, figure, run or free-play answer another name",
		Long:  "Gives something another name. No id and no result changes.\n" + thingNames,
		Example: "  tangram rename set scans animals\n" +
			"  tangram rename figure animals/page4-232 swan",
		Args: kindFirst(cobra.ExactArgs(3)),
		RunE: a.workWithKeeper(renameCommand{a}.run),
	}
}

func (cmd renameCommand) run(k housekeeping.Keeper, args []string) error {
	things, err := k.NewFinder().Find(store.Kind(args[0]), args[1])
	if err != nil {
		return err
	}
	if err := k.Rename(args[2], things...); err != nil {
		return err
	}

	return cmd.printLabels(k, things, func(l housekeeping.Label) string {
		return fmt.Sprintf("The %s %q is now called %q.", l.Kind, args[1], l.FullName())
	})
}
