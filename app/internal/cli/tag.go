package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/core/store"
)

type tagCommand struct {
	*app
	drop []string
}

func newTagCommand(a *app) *cobra.Command {
	cmd := &tagCommand{app: a}
	c := &cobra.Command{
		Use:   "tag set|figure|run|answer NAME [TAG...]",
		Short: "Add, drop or list the tags of a set, figure, run or free-play answer",
		Long:  "Adds tags, which are single words, and prints all that the thing then has.\n" + thingNames,
		Example: "  tangram tag figure animals/swan bird hard\n" +
			"  tangram tag run table1 final --drop draft",
		Args: kindFirst(cobra.MinimumNArgs(2)),
		RunE: a.workWithKeeper(cmd.run),
	}
	c.Flags().StringSliceVar(&cmd.drop, "drop", nil, "a tag to take off")
	return c
}

func (cmd *tagCommand) run(k housekeeping.Keeper, args []string) error {
	things, err := k.NewFinder().Find(store.Kind(args[0]), args[1])
	if err != nil {
		return err
	}
	if err := k.Tag(args[2:], cmd.drop, things...); err != nil {
		return err
	}

	return cmd.printLabels(k, things, func(l housekeeping.Label) string {
		if len(l.Tags) == 0 {
			return phrase.Capitalised(l.String()) + " has no tags."
		}
		return phrase.Capitalised(l.String()) + " is tagged: " + strings.Join(l.Tags, " ")
	})
}
