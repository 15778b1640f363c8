package cli

import (
	"cmp"
	"encoding/json"
	"errors"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

func (a *app) generateCommand() *cobra.Command {
	var fresh figures.GenerateOptions
	var set, out string
	var puzzles bool
	c := &cobra.Command{
		Use: "generate --count N --seed S", Short: "Make fresh seven-piece figures, which no model has been trained on", Args: cobra.NoArgs,
		Long:    "Without --set or --out, it prints a line of JSON for each figure.",
		Example: "  tangram generate --count 200 --seed 1 --set fresh\n  tangram generate --count 20 --difficulty hard --out hard",
		PreRunE: func(*cobra.Command, []string) error {
			if puzzles && set+out == "" {
				return errors.New("--questions needs --set or --out")
			} else if set != "" {
				return cmp.Or(items.CheckSet(set), fresh.Validate())
			}
			return fresh.Validate()
		},
		RunE: working(func(c *cobra.Command, _ []string) error {
			if puzzles {
				return a.generatePuzzles(c, fresh, set, out)
			}
			return a.generateFigures(c, fresh, set, out)
		}),
	}
	c.Flags().BoolVar(&puzzles, "questions", false, `make multiple choice in place of figures: "which outline do these pieces make?"`)
	c.Flags().IntVar(&fresh.Count, "count", 100, "how many")
	c.Flags().Uint64Var(&fresh.Seed, "seed", 0, "the same seed gives the same figures")
	c.Flags().StringVar((*string)(&fresh.Difficulty), "difficulty", "", "easy, medium or hard (default: any)")
	c.Flags().StringVar(&set, "set", "", "add them to this set of the workspace")
	c.Flags().StringVar(&out, "out", "", "write each as JSON and PNG to this folder")
	return c
}

func (a *app) generateFigures(c *cobra.Command, fresh figures.GenerateOptions, set, out string) error {
	made, err := figures.Generate(c.Context(), fresh, progress(c, "generating"))
	if err == nil && set != "" {
		err = a.withWorkspace(func(_ *cobra.Command, _ []string, s *store.Store) error {
			return figures.AddGenerated(s, set, workspace.Author(), made)
		})(c, nil)
	}
	for i := 0; i < len(made) && err == nil; i++ {
		if out != "" {
			err = made[i].Save(out)
		}
		if a.json || set+out == "" {
			err = cmp.Or(err, json.NewEncoder(c.OutOrStdout()).Encode(made[i]))
		}
	}
	if err == nil && set+out != "" {
		c.PrintErrf("Made %d figures.\n", len(made))
	}
	return err
}

func (a *app) generatePuzzles(c *cobra.Command, fresh figures.GenerateOptions, set, out string) error {
	puzzles, err := questions.GenerateOutlines(c.Context(), fresh.Count, fresh.Seed, progress(c, "generating"))
	if err == nil && set != "" {
		err = a.withWorkspace(func(_ *cobra.Command, _ []string, s *store.Store) error {
			return questions.AddOutlines(s, set, puzzles)
		})(c, nil)
	}
	if err == nil && out != "" {
		err = questions.SaveOutlines(out, puzzles)
	}
	if err == nil {
		c.PrintErrf("Made %d questions.\n", len(puzzles))
	}
	return err
}
