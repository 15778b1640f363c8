package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/core/store"
)

func (a *app) polygonsCommand() *cobra.Command {
	var p questions.Polygons
	generate := func(c *cobra.Command, _ []string, s *store.Store) error {
		if err := p.Generate(c.Context(), s, progress(c, "drawing")); err != nil {
			return err
		}
		return tell(a, c, struct {
			Polygons int `json:"polygons"`
		}{p.Count}, fmt.Sprintf("Made %d polygons, with six questions each.", p.Count))
	}
	c := &cobra.Command{
		Use: "polygons --count N --seed S (--out DIR | --set NAME)", Short: "Generate polygons to ask questions about", Args: cobra.NoArgs,
		Example: "  tangram polygons --count 100 --seed 1 --out polygons\n  tangram polygons --count 120 --balanced --set balanced",
		RunE: func(c *cobra.Command, args []string) error {
			switch {
			case p.Count < 1 || p.Count > questions.MaxPolygons || p.Dir == "" && p.Set == "":
				return fmt.Errorf("give --out or --set, and --count from 1 to %d", questions.MaxPolygons)
			case p.Set == "":
				return working(func(c *cobra.Command, args []string) error { return generate(c, args, nil) })(c, args)
			}
			if err := items.CheckSet(p.Set); err != nil {
				return fmt.Errorf("--set: %w", err)
			}
			return a.withWorkspace(generate)(c, args)
		},
	}
	c.Flags().IntVar(&p.Count, "count", 100, "how many")
	c.Flags().Uint64Var(&p.Seed, "seed", 0, "the same seed gives the same polygons")
	c.Flags().BoolVar(&p.Balanced, "balanced", false, "equally many with 3 to 8 sides")
	c.Flags().StringVar(&p.Dir, "out", "", "write each as PNG and JSON to this folder")
	c.Flags().StringVar(&p.Set, "set", "", "add their questions to this set of the workspace")
	return c
}
