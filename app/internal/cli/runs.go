package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/core/store"
)

type storedRunLine struct {
	Run     string    `json:"run"`
	Name    string    `json:"name"`
	Started time.Time `json:"started"`
	Total   int       `json:"total"`
	Done    int       `json:"done"`
	Failed  int       `json:"failed"`
}

func (a *app) runsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "runs [RUN]", Short: "List the workspace's runs, or print one's experiment with its prompts", Args: cobra.MaximumNArgs(1),
		Example: "  tangram runs\n  tangram runs table1 > again.yaml",
		RunE: a.withWorkspace(func(c *cobra.Command, args []string, s *store.Store) error {
			if len(args) == 1 {
				run, err := experiment.Find(s, args[0])
				fmt.Fprint(c.OutOrStdout(), run.Text)
				return err
			}
			runs, err := experiment.Runs(s)
			table := tabwriter.NewWriter(c.OutOrStdout(), 0, 0, 2, ' ', 0)
			if !a.json {
				fmt.Fprintln(table, "run\tname\tstarted\tanswers\tdone\tfailed")
			}
			for _, r := range runs {
				if a.json {
					err = cmp.Or(err, json.NewEncoder(c.OutOrStdout()).Encode(storedRunLine{r.ID, r.Name, r.At, r.Planned, r.Done, r.Failed}))
				} else {
					fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%d\n", r.ID, r.Name, r.At.Local().Format("2006-01-02 15:04"), r.Planned, r.Done, r.Failed)
				}
			}
			return cmp.Or(err, table.Flush())
		}),
	}
}

func presetCommand() *cobra.Command {
	names := append(experiment.Presets(), "prompt")
	return &cobra.Command{
		Use: "preset " + strings.Join(names, "|"), Short: "Print a ready experiment, or the default prompt, to edit", ValidArgs: names,
		Example: "  tangram preset table3 > mine.yaml\n  tangram preset prompt", Args: cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE: working(func(c *cobra.Command, args []string) error {
			text, _ := experiment.Preset(args[0])
			_, err := fmt.Fprint(c.OutOrStdout(), cmp.Or(text, experiment.DefaultPrompt()))
			return err
		}),
	}
}

func (a *app) rescoreCommand() *cobra.Command {
	return &cobra.Command{
		Use: "rescore", Short: "Read and judge every stored reply again, offline", Args: cobra.NoArgs, Example: "  tangram rescore",
		RunE: a.withWorkspace(func(c *cobra.Command, _ []string, s *store.Store) error {
			done, err := experiment.Rescore(c.Context(), s)
			if err != nil {
				return err
			}
			return tell(a, c, done, done.String())
		}),
	}
}
