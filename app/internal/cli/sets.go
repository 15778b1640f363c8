package cli

import (
	"fmt"
	"io"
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
		RunE:    a.keepHouse(setsCommand{a}.run),
	}
}

func (cmd setsCommand) run(k housekeeping.Keeper, _ []string) error {
	sets, err := k.Sets()
	if err != nil {
		return err
	}

	table := cmd.startTable("set\tfigures\tquestions\tanswers\ttags")
	for _, set := range sets {
		if err := cmd.print(table, set); err != nil {
			return err
		}
	}
	return table.Flush()
}

func (cmd setsCommand) print(table io.Writer, s housekeeping.SetSummary) error {
	if cmd.json {
		return printJSON(cmd.stdout, s)
	}
	_, err := fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%s\n",
		s.Set, s.Figures, s.Questions, s.Answers, strings.Join(s.Tags, " "))
	return err
}
