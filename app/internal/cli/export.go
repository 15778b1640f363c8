package cli

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

func (a *app) exportCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "export", Short: "Export the workspace's answers, a set as a data set, or a run", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.New(`export "answers", "dataset" or "run"`) },
	}
	c.AddCommand(a.exportAnswersCommand(), a.exportDatasetCommand(), a.exportRunCommand())
	return c
}

func (a *app) exportAnswersCommand() *cobra.Command {
	var format string
	var dilate int
	c := &cobra.Command{
		Use: "answers", Short: "Print every answer with its scores and raw replies", Args: cobra.NoArgs,
		Example: "  tangram export answers > answers.jsonl\n  tangram export answers --format csv > answers.csv",
		PreRunE: func(*cobra.Command, []string) error {
			if format != "json" && format != "jsonl" && format != "csv" {
				return errors.New("--format takes json or csv")
			}
			return checkDilate(dilate)
		},
		RunE: a.withWorkspace(func(c *cobra.Command, _ []string, s *store.Store) error {
			if format == "csv" {
				return results.WriteCSV(c.OutOrStdout(), s, dilate)
			}
			return results.WriteJSON(c.OutOrStdout(), s, dilate)
		}),
	}
	c.Flags().StringVar(&format, "format", "json", "json (one object a line) or csv")
	dilateFlag(c, &dilate)
	return c
}

func (a *app) exportDatasetCommand() *cobra.Command {
	var set, out string
	var includeFlagged bool
	c := &cobra.Command{
		Use: "dataset --set NAME --out DIR", Short: "Write a set's single, two and full splits as PNG and JSON", Args: cobra.NoArgs,
		Example: "  tangram export dataset --set builtin --out benchmark",
		PreRunE: func(*cobra.Command, []string) error {
			if set == "" || out == "" {
				return errors.New("--set and --out are needed")
			}
			return nil
		},
		RunE: a.withWorkspace(func(c *cobra.Command, _ []string, s *store.Store) error {
			counts, err := figures.Export(c.Context(), s, set, out, includeFlagged, progress(c, "exporting"))
			if err != nil {
				return err
			}
			if a.json {
				return json.NewEncoder(c.OutOrStdout()).Encode(counts)
			}
			_, err = fmt.Fprintf(c.OutOrStdout(), "Exported %s.\n", counts)
			return err
		}),
	}
	c.Flags().StringVar(&set, "set", "", "the set to export")
	c.Flags().StringVar(&out, "out", "", "a new or empty folder, or an earlier export to replace")
	c.Flags().BoolVar(&includeFlagged, "include-flagged", false, "also export flagged figures that nobody has reviewed")
	return c
}

func (a *app) exportRunCommand() *cobra.Command {
	var out string
	c := &cobra.Command{
		Use: "run RUN --out FILE", Short: "Write a run with its replies as one file, which report and Compare open anywhere", Args: cobra.ExactArgs(1),
		Example: "  tangram export run table1 --out table1" + results.BundleExtension,
		RunE: a.withWorkspace(func(c *cobra.Command, args []string, s *store.Store) error {
			set, _, err := loadResults(c.Context(), s, args)
			if err != nil {
				return err
			}
			bundle, err := set.Bundle()
			if err != nil {
				return err
			}
			return files.Write(out, bundle.Write)
		}),
	}
	requiredFlag(c, &out, "out", "the file to write")
	return c
}
