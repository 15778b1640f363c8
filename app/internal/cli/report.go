package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

type reportCommand struct {
	*app
	out, format string
	metric      refine.Metric
	saveItems   bool
	compared    []string
	holm        bool
}

func newReportCommand(a *app) *cobra.Command {
	cmd := &reportCommand{app: a}
	c := &cobra.Command{
		Use:   "report [RUN | study:NAME | FILE | sample]",
		Short: "Print tables with 95% intervals, of all results or of a run or study",
		Example: "  tangram report\n" +
			"  tangram report table1 --out table1 --items\n" +
			"  tangram report table1 --compare gemini --compare qwen --holm\n" +
			"  tangram report sample --format markdown",
		Args:    cobra.MaximumNArgs(1),
		PreRunE: usageCheck(cmd.check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	flags := c.Flags()
	flags.StringVar(&cmd.out, "out", "", "write every format, and the plots, to this folder")
	flags.BoolVar(&cmd.saveItems, "items", false,
		"with --out, also write each prediction with its images, and iou-summary.csv")
	flags.StringVar(&cmd.format, "format", "text", "what to print: "+strings.Join(report.Formats(), ", "))
	flags.StringVar((*string)(&cmd.metric), "metric", "", "iou or raster_iou (default: a named run's own, or else iou)")
	flags.StringArrayVar(&cmd.compared, "compare", nil,
		"a respondent, by any part of its name; give two or more, to get the paired differences between them")
	flags.BoolVar(&cmd.holm, "holm", false, "give each paired difference its p-value, with Holm's correction")
	a.addForceFlag(c)
	return c
}

func (cmd *reportCommand) check() error {
	switch {
	case !slices.Contains(report.Formats(), cmd.format):
		return errors.New("--format takes " + strings.Join(report.Formats(), ", "))
	case !slices.Contains([]refine.Metric{"", refine.Exact, refine.Raster}, cmd.metric):
		return errors.New("--metric takes iou or raster_iou")
	case cmd.saveItems && cmd.out == "":
		return errors.New("--items needs --out")
	case len(cmd.compared) == 1:
		return errors.New("give --compare twice or more, once for each row")
	}
	return nil
}

func (cmd *reportCommand) run(ctx context.Context, s *store.Store, args []string) error {
	set, err := cmd.load(ctx, s, args)
	if err != nil {
		return err
	}
	progress := cmd.progressBar("working out the baselines")
	built, err := report.Build(ctx, set, cmd.metric, progress)
	if err != nil {
		return err
	}
	if built.Empty() {
		cmd.notef("%s", whyEmpty(args))
	}

	rows, err := built.RowsNamed(cmd.compared)
	if err != nil {
		return err
	}
	built.Compare(report.Comparison{Rows: rows, Holm: cmd.holm})

	switch {
	case cmd.out != "":
		return cmd.save(ctx, built)
	case cmd.json:
		return built.Write(cmd.stdout, "json")
	}
	return built.Write(cmd.stdout, cmd.format)
}

func whyEmpty(args []string) string {
	if len(args) > 0 && strings.HasPrefix(args[0], study.Prefix) {
		return `No participant of this study counts yet. Pilots enter no report; "tangram study export --pilots" has them.`
	}
	return `There are no results yet. Try "tangram run table1", or "tangram report sample".`
}

func (cmd *reportCommand) load(ctx context.Context, s *store.Store, args []string) (*results.Set, error) {
	if len(args) == 0 {
		return results.Load(ctx, s, nil)
	}

	named, err := loadNamedResults(ctx, s, args[0])
	if err != nil {
		return nil, err
	}
	if err := results.CheckNotDeck(args[0], named.slides); err != nil {
		return nil, err
	}
	return named.set, nil
}

func (cmd *reportCommand) save(ctx context.Context, built *report.Report) error {
	if err := built.Save(ctx, cmd.output(cmd.out), cmd.saveItems, cmd.progressBar("writing the items")); err != nil {
		return err
	}

	cmd.notef("Wrote report.html, .md, .csv and .tex in %s.", cmd.out)
	return nil
}
