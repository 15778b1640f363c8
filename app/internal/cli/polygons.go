package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/store"
)

type polygonsCommand struct {
	*app
	polygons questions.Polygons
}

type polygonsLine struct {
	Polygons int `json:"polygons"`
}

func newPolygonsCommand(a *app) *cobra.Command {
	cmd := &polygonsCommand{app: a}
	c := &cobra.Command{
		Use:   "polygons --count N --seed S (--out DIR | --set NAME)",
		Short: "Generate polygons to ask questions about",
		Example: "  tangram polygons --count 100 --seed 1 --out polygons\n" +
			"  tangram polygons --count 120 --balanced --set balanced",
		Args:    cobra.NoArgs,
		PreRunE: usageCheck(cmd.check),
		RunE:    work(cmd.run),
	}

	flags := c.Flags()
	flags.IntVar(&cmd.polygons.Count, "count", 100, "the number of polygons")
	flags.Uint64Var(&cmd.polygons.Seed, "seed", 0, "the same seed gives the same polygons")
	flags.BoolVar(&cmd.polygons.Balanced, "balanced", false, "make equally many with each number of sides from 3 to 8")
	flags.StringVar(&cmd.polygons.Dir, "out", "", "write each as PNG and JSON to this folder")
	flags.StringVar(&cmd.polygons.Set, "set", "", "add their questions to this set of the workspace")
	a.addForceFlag(c)
	return c
}

func (cmd *polygonsCommand) check() error {
	nowhereToGo := cmd.polygons.Dir == "" && cmd.polygons.Set == ""
	if nowhereToGo || cmd.polygons.Validate() != nil {
		return fmt.Errorf("give --out or --set, and --count from 1 to %d", questions.MaxPolygons)
	}
	if cmd.polygons.Set != "" {
		return checkSetFlag(cmd.polygons.Set)
	}
	return nil
}

func (cmd *polygonsCommand) run(ctx context.Context, _ []string) error {
	cmd.polygons.Force = cmd.force
	if cmd.polygons.Set == "" {
		return cmd.generate(ctx, nil)
	}
	return cmd.withWorkspace(func(s *store.Store) error { return cmd.generate(ctx, s) })
}

func (cmd *polygonsCommand) generate(ctx context.Context, s *store.Store) error {
	if err := cmd.polygons.Generate(ctx, s, cmd.progressBar("drawing")); err != nil {
		return err
	}

	count := cmd.polygons.Count
	words := fmt.Sprintf("Made %s, with six questions each.", plural.Count(count, "polygon"))
	return printResult(cmd.app, polygonsLine{Polygons: count}, words)
}
