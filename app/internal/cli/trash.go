package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/results/housekeeping"
)

type trashCommand struct {
	*app
	dryRun bool
}

type emptyingLine struct {
	Erased bool `json:"erased"`
	housekeeping.Emptying
}

func newTrashCommand(a *app) *cobra.Command {
	cmd := &trashCommand{app: a}
	c := &cobra.Command{
		Use:     "trash",
		Short:   "List what is in the trash, or empty it",
		Example: "  tangram trash\n  tangram trash empty --dry-run",
		Args:    cobra.NoArgs,
		RunE:    a.workWithKeeper(cmd.list),
	}

	empty := &cobra.Command{
		Use:   "empty",
		Short: "Erase what is in the trash for good, with its paid replies",
		Long: "Erases what is in the trash for good, with its paid replies. It does not ask for confirmation.\n" +
			"Figures and questions that a study or a remaining run needs stay in the trash.",
		Example: "  tangram trash empty --dry-run",
		Args:    cobra.NoArgs,
		RunE:    a.workWithKeeper(cmd.empty),
	}
	empty.Flags().BoolVar(&cmd.dryRun, "dry-run", false, "only say what would be erased")
	c.AddCommand(empty)
	return c
}

func (cmd *trashCommand) list(k housekeeping.Keeper, _ []string) error {
	trash, err := k.Trash()
	if err != nil {
		return err
	}
	if len(trash) == 0 {
		cmd.notef("The trash is empty.")
		return nil
	}

	table := cmd.startTable("kind\tname\tremoved\twith it\tid")
	for _, t := range trash {
		removed := localMinute(t.Removed)
		if err := printRow(table, t, "%s\t%s\t%s\t%s\t%s", t.Kind, t.Name, removed, t.Holds, t.ID); err != nil {
			return err
		}
	}
	return table.Flush()
}

func (cmd *trashCommand) empty(k housekeeping.Keeper, _ []string) error {
	empty, describe := k.Empty, housekeeping.Emptying.Report
	if cmd.dryRun {
		empty, describe = k.PlanEmptying, housekeeping.Emptying.Describe
	}

	emptying, err := empty()
	if err != nil {
		return err
	}
	line := emptyingLine{Erased: !cmd.dryRun, Emptying: emptying}
	return printResult(cmd.app, line, strings.Join(describe(emptying), "\n"))
}
