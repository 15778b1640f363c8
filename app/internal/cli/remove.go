package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/core/store"
)

type removeCommand struct {
	*app
	dryRun, despiteStudies bool
}

type removalLine struct {
	Kind store.Kind `json:"kind"`
	Name string     `json:"name"`
	// IDs has several for runs that share the name.
	IDs     []string `json:"ids"`
	Removed bool     `json:"removed"`
	housekeeping.Removal
}

func newRemoveCommand(a *app) *cobra.Command {
	cmd := &removeCommand{app: a}
	c := &cobra.Command{
		Use:   "remove set|figure|run|answer NAME...",
		Short: "Put sets, figures, runs or free-play answers in the trash",
		Long:  "Puts things in the trash, and says what depends on them. It does not ask for confirmation.\n" + thingNames,
		Example: "  tangram remove set scans --dry-run\n" +
			"  tangram remove figure animals/swan animals/heron",
		Args: kindFirst(cobra.MinimumNArgs(2)),
		RunE: a.workWithKeeper(cmd.run),
	}
	c.Flags().BoolVar(&cmd.dryRun, "dry-run", false, "only say what depends on them")
	c.Flags().BoolVar(&cmd.despiteStudies, "force", false, "remove a run even if a study's report has its answers")
	return c
}

func (cmd *removeCommand) run(k housekeeping.Keeper, args []string) error {
	finder := k.NewFinder()
	for _, name := range args[1:] {
		line, fault := cmd.remove(k, finder, store.Kind(args[0]), name)
		if fault != nil {
			cmd.inputFailed(fault)
			continue
		}

		heading := "Put " + line.Subject + " in the trash."
		if cmd.dryRun {
			heading = "This would put " + line.Subject + " in the trash."
		}
		if err := printResult(cmd.app, line, heading+"\n  "+strings.Join(line.Describe(), "\n  ")); err != nil {
			return err
		}
	}
	return nil
}

func (cmd *removeCommand) remove(
	k housekeeping.Keeper, finder *housekeeping.Finder, kind store.Kind, name string,
) (removalLine, error) {
	things, err := finder.Find(kind, name)
	if err != nil {
		return removalLine{}, err
	}
	removal, err := k.PlanRemoval(things...)
	if err != nil {
		return removalLine{}, err
	}

	line := removalLine{Kind: kind, Name: name, Removed: !cmd.dryRun, Removal: removal}
	for _, t := range things {
		line.IDs = append(line.IDs, t.ID)
	}
	if cmd.dryRun {
		return line, nil
	}

	if len(removal.ChangesStudies) > 0 && !cmd.despiteStudies {
		return line, fmt.Errorf("the report of the study %s has rows from %s, and would lose them; "+
			"give --force if it should", strings.Join(removal.ChangesStudies, " and "), removal.Subject)
	}
	return line, k.Remove(things...)
}
