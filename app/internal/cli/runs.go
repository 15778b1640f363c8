package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/core/store"
)

type runsCommand struct{ *app }

type storedRunLine struct {
	Run     string    `json:"run"`
	Name    string    `json:"name"`
	Started time.Time `json:"started"`
	Total   int       `json:"total"`
	Done    int       `json:"done"`
	Failed  int       `json:"failed"`
	experiment.Spending
}

func newRunsCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "runs [RUN]",
		Short: "List the workspace's runs, or print one's experiment with its prompts",
		Long: "Lists the workspace's runs, or prints one's experiment with its prompts.\n" +
			"A reply is counted for the run that paid for it, and not for those that reused it.",
		Example: "  tangram runs\n" +
			"  tangram runs table1 > again.yaml",
		Args: cobra.MaximumNArgs(1),
		RunE: a.workInWorkspace(runsCommand{a}.run),
	}
}

func (cmd runsCommand) run(_ context.Context, s *store.Store, args []string) error {
	if len(args) == 1 {
		return cmd.printExperiment(s, args[0])
	}

	runs, err := experiment.Runs(s)
	if err != nil {
		return err
	}
	table := cmd.startTable("run\tname\tstarted\tanswers\tdone\tfailed\tpaid for")
	for _, r := range runs {
		spending, err := experiment.SpendingOf(s, r.ID)
		if err != nil {
			return err
		}
		if err := cmd.printRun(table, r, spending); err != nil {
			return err
		}
	}
	return table.Flush()
}

func (cmd runsCommand) printExperiment(s *store.Store, name string) error {
	r, err := experiment.Find(s, name)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(cmd.stdout, r.Text)
	return err
}

func (cmd runsCommand) printRun(table io.Writer, r experiment.Run, spending experiment.Spending) error {
	if cmd.json {
		line := storedRunLine{Run: r.ID, Name: r.Name, Started: r.At, Total: r.Planned, Done: r.Done, Failed: r.Failed}
		line.Spending = spending
		return printJSON(cmd.stdout, line)
	}

	started := r.At.Local().Format("2006-01-02 15:04")
	paid := cmp.Or(spending.InFull(), "nothing")
	_, err := fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%d\t%s\n",
		r.ID, r.Name, started, r.Planned, r.Done, r.Failed, paid)
	return err
}
