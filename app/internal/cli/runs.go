package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/outside"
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
	Tags []string `json:"tags,omitempty"`
	// Setting is set in place of Run for an outside agent's episodes. Those that are not over count as Failed.
	Setting string `json:"setting,omitempty"`
}

func newRunsCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "runs [RUN]",
		Short: "List the workspace's runs, or print one's experiment with its prompts",
		Long: "Lists the workspace's runs, or prints one's experiment with its prompts.\n" +
			"A reply is counted for the run that paid for it, and not for those that reused it.\n" +
			"Episodes that outside agents have played over MCP come last. They are in no run, and in all results.",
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
	table := cmd.startTable("run\tname\tstarted\tanswers\tdone\tfailed\tpaid for\ttags")
	for _, r := range runs {
		spending, err := experiment.SpendingOf(s, r.ID)
		if err != nil {
			return err
		}
		line := storedRunLine{
			Run: r.ID, Name: r.Name, Started: r.At, Total: r.Planned, Done: r.Done, Failed: r.Failed,
			Spending: spending, Tags: strings.Fields(r.Tags),
		}
		if err := cmd.printRun(table, line); err != nil {
			return err
		}
	}

	if err := cmd.printEpisodes(table, s); err != nil {
		return err
	}
	return table.Flush()
}

func (cmd runsCommand) printEpisodes(table io.Writer, s *store.Store) error {
	played, err := outside.Played(s)
	if err != nil {
		return err
	}

	for _, e := range played {
		line := storedRunLine{
			Name: e.Agent.String(), Setting: e.Setting, Started: e.Begun,
			Total: e.Done + e.Failed, Done: e.Done, Failed: e.Failed,
		}
		if err := cmd.printRun(table, line); err != nil {
			return err
		}
	}
	return nil
}

func (cmd runsCommand) printExperiment(s *store.Store, name string) error {
	r, err := experiment.Find(s, name)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(cmd.stdout, r.Text)
	return err
}

func (cmd runsCommand) printRun(table io.Writer, r storedRunLine) error {
	if cmd.json {
		return printJSON(cmd.stdout, r)
	}

	started := r.Started.Local().Format("2006-01-02 15:04")
	paid := cmp.Or(r.InFull(), "nothing")
	_, err := fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%d\t%s\t%s\n",
		cmp.Or(r.Run, "over MCP"), r.Name, started, r.Total, r.Done, r.Failed, paid, strings.Join(r.Tags, " "))
	return err
}
