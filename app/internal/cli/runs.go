package cli

import (
	"cmp"
	"context"
	"fmt"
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
			"A reply's cost is listed under the run that paid for it, and not under those that reused it.\n" +
			"Episodes that outside agents have played over MCP come last. They belong to no run, but \"tangram report\"\n" +
			"includes them.",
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
		if err := printRun(table, line); err != nil {
			return err
		}
	}

	if err := printEpisodes(table, s); err != nil {
		return err
	}
	return table.Flush()
}

func printEpisodes(table listing, s *store.Store) error {
	played, err := outside.Played(s)
	if err != nil {
		return err
	}

	for _, e := range played {
		line := storedRunLine{
			Name: e.Agent.String(), Setting: e.Setting, Started: e.Begun,
			Total: e.Done + e.Failed, Done: e.Done, Failed: e.Failed,
		}
		if err := printRun(table, line); err != nil {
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

func printRun(table listing, r storedRunLine) error {
	return printRow(table, r, "%s\t%s\t%s\t%d\t%d\t%d\t%s\t%s",
		cmp.Or(r.Run, "over MCP"), r.Name, localMinute(r.Started), r.Total, r.Done, r.Failed,
		cmp.Or(r.InFull(), "nothing"), strings.Join(r.Tags, " "))
}
