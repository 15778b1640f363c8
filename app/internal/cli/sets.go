package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/results/housekeeping"
)

type setsCommand struct{ *app }

func newSetsCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "sets",
		Short:   "List the workspace's sets, with their figures, questions and answers",
		Example: "  tangram sets --json",
		Args:    cobra.NoArgs,
		RunE:    a.workWithKeeper(setsCommand{a}.run),
	}
}

func (cmd setsCommand) run(k housekeeping.Keeper, _ []string) error {
	sets, err := k.Sets()
	if err != nil {
		return err
	}

	table := cmd.startTable("set\tfigures\tquestions\tanswers\ttags")
	for _, s := range sets {
		tags := strings.Join(s.Tags, " ")
		if err := printRow(table, s, "%s\t%d\t%d\t%d\t%s", s.Set, s.Figures, s.Questions, s.Answers, tags); err != nil {
			return err
		}
	}
	return table.Flush()
}
