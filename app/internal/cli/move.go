package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/core/store"
)

type moveCommand struct {
	*app
	to string
}

func newMoveCommand(a *app) *cobra.Command {
	cmd := &moveCommand{app: a}
	c := &cobra.Command{
		Use:   "move [figure] FIGURE... --to SET",
		Short: "Move figures into another set, which may be new",
		Long: "Moves figures, with their answers, into another set. Runs and studies that exist keep their items.\n" +
			"A figure is SET/NAME, or a name that only one set has.",
		Example: "  tangram move scans/swan scans/heron --to birds",
		Args:    cobra.MinimumNArgs(1),
		RunE:    a.workWithKeeper(cmd.run),
	}
	addRequiredFlag(c, &cmd.to, "to", "the set to move them into")
	return c
}

func (cmd *moveCommand) run(k housekeeping.Keeper, names []string) error {
	if len(names) > 1 && names[0] == string(store.FigureKind) { // as the other commands have it
		names = names[1:]
	}
	finder := k.NewFinder()
	figures := cmd.findEach(names, func(name string) ([]store.Thing, error) {
		return finder.Find(store.FigureKind, name)
	})
	if len(figures) == 0 {
		return nil
	}

	if err := k.Move(cmd.to, figures...); err != nil {
		return err
	}
	return cmd.printLabels(k, figures, func(l housekeeping.Label) string {
		return fmt.Sprintf("The figure %q is now in the set %q.", l.Name, l.Set)
	})
}
