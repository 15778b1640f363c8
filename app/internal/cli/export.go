package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

func newExportCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use:   "export",
		Short: "Export the workspace's answers, a set as a data set, items for other tools, a run or a deck",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New(`export "answers", "dataset", "items", "run" or "deck"`)
		},
	}
	c.AddCommand(newExportAnswersCommand(a), newExportDatasetCommand(a), newExportItemsCommand(a))
	c.AddCommand(newExportRunCommand(a), newExportDeckCommand(a))
	return c
}

type exportAnswersCommand struct {
	*app
	format string
	dilate int
}

func newExportAnswersCommand(a *app) *cobra.Command {
	cmd := &exportAnswersCommand{app: a}
	c := &cobra.Command{
		Use:   "answers",
		Short: "Print every answer with its scores and raw replies",
		Example: "  tangram export answers > answers.jsonl\n" +
			"  tangram export answers --format csv > answers.csv",
		Args:    cobra.NoArgs,
		PreRunE: usageCheck(cmd.check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	c.Flags().StringVar(&cmd.format, "format", "json", "json (one object a line), csv, or codebook to explain the columns")
	addDilateFlag(c, &cmd.dilate)
	return c
}

func (cmd *exportAnswersCommand) check() error {
	if !slices.Contains([]string{"json", "jsonl", "csv", "codebook"}, cmd.format) {
		return errors.New("--format takes json or csv, or codebook")
	}
	return checkDilateFlag(cmd.dilate)
}

func (cmd *exportAnswersCommand) run(_ context.Context, s *store.Store, _ []string) error {
	if cmd.format == "codebook" {
		return results.WriteCodebook(cmd.stdout)
	}

	trash, err := s.Trash()
	if err != nil {
		return err
	}
	if len(trash) > 0 {
		cmd.notef(`What is in the trash is left out; "tangram trash" lists it.`)
	}

	if cmd.format == "csv" {
		return results.WriteCSV(cmd.stdout, s, cmd.dilate)
	}
	return results.WriteJSON(cmd.stdout, s, cmd.dilate)
}

type exportDatasetCommand struct {
	*app
	set, out       string
	includeFlagged bool
}

func newExportDatasetCommand(a *app) *cobra.Command {
	cmd := &exportDatasetCommand{app: a}
	c := &cobra.Command{
		Use:     "dataset --set NAME --out DIR",
		Short:   "Write a set's single, two and full splits as PNG and JSON",
		Example: "  tangram export dataset --set builtin --out benchmark",
		Args:    cobra.NoArgs,
		PreRunE: usageCheck(cmd.check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	flags := c.Flags()
	flags.StringVar(&cmd.set, "set", "", "the set to export")
	flags.StringVar(&cmd.out, "out", "", "the folder to write; an earlier export there is replaced")
	flags.BoolVar(&cmd.includeFlagged, "include-flagged", false, "also export flagged figures that nobody has reviewed")
	a.addForceFlag(c)
	return c
}

func (cmd *exportDatasetCommand) check() error {
	if cmd.set == "" || cmd.out == "" {
		return errors.New("--set and --out are needed")
	}
	return nil
}

func (cmd *exportDatasetCommand) run(ctx context.Context, s *store.Store, _ []string) error {
	out := cmd.output(cmd.out)
	counts, err := figures.Export(ctx, s, cmd.set, out, cmd.includeFlagged, cmd.progressBar("exporting"))
	if err != nil {
		return err
	}
	if warning := counts.Inexact.Warning(); warning != "" {
		cmd.notef("%s", warning)
	}
	return printResult(cmd.app, counts, fmt.Sprintf("Exported %s.", counts))
}

type exportRunCommand struct {
	*app
	out string
}

func newExportRunCommand(a *app) *cobra.Command {
	cmd := &exportRunCommand{app: a}
	c := &cobra.Command{
		Use:     "run RUN --out FILE",
		Short:   "Write a run with its replies as one file, which report and Compare open anywhere",
		Example: "  tangram export run table1 --out table1" + results.BundleExtension,
		Args:    cobra.ExactArgs(1),
		RunE:    a.workInWorkspace(cmd.run),
	}

	addRequiredFlag(c, &cmd.out, "out", "the file to write; an earlier export of the same run is replaced")
	a.addForceFlag(c)
	return c
}

func (cmd *exportRunCommand) run(ctx context.Context, s *store.Store, args []string) error {
	named, err := loadNamedResults(ctx, s, args[0])
	if err != nil {
		return err
	}
	bundle, err := named.set.Bundle(ctx, cmd.progressBar("working out the baselines"))
	if err != nil {
		return err
	}

	export := files.RunExport{Title: bundle.Title}
	for _, run := range bundle.Runs {
		export.Runs = append(export.Runs, files.ExportedRun{Name: run.Name, Experiment: run.Text})
	}
	return cmd.output(cmd.out).WriteRun(export, bundle.Write)
}
