package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

// loadResults reads all the workspace's results, or those of the one argument: a bundle's file, "sample", or a run.
func loadResults(ctx context.Context, s *store.Store, args []string) (*results.Set, []results.Slide, error) {
	var run *experiment.Run
	if len(args) > 0 {
		found, err := experiment.Find(s, args[0])
		if info, statErr := os.Stat(args[0]); err != nil && statErr == nil && !info.IsDir() {
			return results.OpenBundle(ctx, args[0])
		} else if err != nil && args[0] == "sample" {
			set, err := results.Sample(ctx)
			return set, nil, err
		} else if err != nil {
			return nil, nil, err
		}
		run = &found
	}
	set, err := results.Load(ctx, s, run)
	return set, nil, err
}

func (a *app) reportCommand() *cobra.Command {
	var out, format, metric string
	var items bool
	c := &cobra.Command{
		Use: "report [RUN | FILE | sample]", Short: "Print tables with 95% intervals, of all results or of one run", Args: cobra.MaximumNArgs(1),
		Example: "  tangram report\n  tangram report table1 --out table1 --items\n  tangram report sample --format markdown",
		PreRunE: func(*cobra.Command, []string) error {
			switch {
			case !slices.Contains(report.Formats(), format):
				return errors.New("--format takes " + strings.Join(report.Formats(), ", "))
			case !slices.Contains([]refine.Metric{"", refine.Exact, refine.Raster}, refine.Metric(metric)):
				return errors.New("--metric takes iou or raster_iou")
			case items && out == "":
				return errors.New("--items needs --out")
			case a.json:
				format = "json"
			}
			return nil
		},
		RunE: a.withWorkspace(func(c *cobra.Command, args []string, s *store.Store) error {
			r, err := buildReport(c, s, args, refine.Metric(metric))
			if err != nil {
				return err
			}
			if out == "" {
				return r.Write(c.OutOrStdout(), format)
			}
			if err = r.Save(out); err == nil && items {
				err = r.Set.SaveItems(c.Context(), out, progress(c, "writing the items"))
			}
			if err == nil {
				c.PrintErrf("Wrote report.html, .md, .csv and .tex in %s.\n", out)
			}
			return err
		}),
	}
	c.Flags().StringVar(&out, "out", "", "write every format, and the plots, to this folder")
	c.Flags().BoolVar(&items, "items", false, "with --out, also write each prediction with its images, and iou-summary.csv")
	c.Flags().StringVar(&format, "format", "text", strings.Join(report.Formats(), ", "))
	c.Flags().StringVar(&metric, "metric", "", "iou or raster_iou (default: the runs' own)")
	return c
}

func buildReport(c *cobra.Command, s *store.Store, args []string, metric refine.Metric) (*report.Report, error) {
	set, slides, err := loadResults(c.Context(), s, args)
	if err != nil {
		return nil, err
	}
	if len(slides) > 0 {
		return nil, fmt.Errorf("%s is a deck, whose answers were picked by hand, so their means would mislead", args[0])
	}
	r, err := report.Build(c.Context(), set, answers.NewBaselines(s), metric, progress(c, "working out the baselines"))
	if err == nil && r.Empty() {
		c.PrintErrln(`There are no results yet. Try "tangram run table1", or "tangram report sample".`)
	}
	return r, err
}
