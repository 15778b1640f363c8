package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

type generateCommand struct {
	*app
	options   figures.GenerateOptions
	set, out  string
	exclude   []string
	questions bool
}

func newGenerateCommand(a *app) *cobra.Command {
	cmd := &generateCommand{app: a}
	c := &cobra.Command{
		Use:   "generate --count N --seed S",
		Short: "Make fresh seven-piece figures, which no model has been trained on",
		Long:  "Without --set or --out, it prints a line of JSON for each figure.",
		Example: "  tangram generate --count 200 --seed 1 --set fresh\n" +
			"  tangram generate --count 50 --seed 2 --set held-out --exclude fresh --exclude builtin\n" +
			"  tangram generate --count 20 --difficulty hard --out hard",
		Args:    cobra.NoArgs,
		PreRunE: usageCheck(cmd.check),
		RunE:    work(cmd.run),
	}

	flags := c.Flags()
	flags.BoolVar(&cmd.questions, "questions", false,
		`make multiple choice in place of figures: "which outline do these pieces make?"`)
	flags.IntVar(&cmd.options.Count, "count", 100, "how many")
	flags.Uint64Var(&cmd.options.Seed, "seed", 0, "the same seed gives the same figures")
	flags.StringVar((*string)(&cmd.options.Difficulty), "difficulty", "", "easy, medium or hard (default: any)")
	flags.StringArrayVar(&cmd.exclude, "exclude", nil,
		"skip any silhouette that this set has, even turned or mirrored; may be given again")
	flags.StringVar(&cmd.set, "set", "", "add them to this set of the workspace")
	flags.StringVar(&cmd.out, "out", "", "write each as JSON and PNG to this folder")
	a.addForceFlag(c)
	return c
}

func (cmd *generateCommand) hasDestination() bool { return cmd.set != "" || cmd.out != "" }

func (cmd *generateCommand) check() error {
	if cmd.questions && !cmd.hasDestination() {
		return errors.New("--questions needs --set or --out")
	}
	if cmd.questions && len(cmd.exclude) > 0 {
		return errors.New("--exclude is for figures, not for --questions")
	}
	if cmd.set != "" {
		if err := items.CheckSet(cmd.set); err != nil {
			return err
		}
	}
	return cmd.options.Validate()
}

func (cmd *generateCommand) run(ctx context.Context, _ []string) error {
	if cmd.questions {
		return cmd.generateQuestions(ctx)
	}
	return cmd.generateFigures(ctx)
}

func (cmd *generateCommand) generateFigures(ctx context.Context) error {
	if err := cmd.readExcluded(ctx); err != nil {
		return err
	}
	made, err := figures.Generate(ctx, cmd.options, cmd.progressBar("generating"))
	if err != nil {
		return err
	}

	if cmd.out != "" {
		if err := figures.SaveGenerated(ctx, cmd.output(cmd.out), made); err != nil {
			return err
		}
	}
	if cmd.set != "" {
		add := func(s *store.Store) error { return figures.AddGenerated(s, cmd.set, workspace.Author(), made) }
		if err := cmd.withWorkspace(add); err != nil {
			return err
		}
	}
	for _, figure := range made {
		if err := cmd.printFigure(figure); err != nil {
			return err
		}
	}

	if cmd.hasDestination() {
		cmd.notef("Made %s.", plural.Count(len(made), "figure"))
	}
	return nil
}

// readExcluded opens the workspace only if it must.
func (cmd *generateCommand) readExcluded(ctx context.Context) error {
	if len(cmd.exclude) == 0 {
		return nil
	}

	return cmd.withWorkspace(func(s *store.Store) (err error) {
		cmd.options.Exclude, err = figures.SilhouettesOfSets(ctx, s, cmd.exclude)
		return err
	})
}

func (cmd *generateCommand) printFigure(figure figures.Generated) error {
	if cmd.json || !cmd.hasDestination() {
		return printJSON(cmd.stdout, figure)
	}
	return nil
}

func (cmd *generateCommand) generateQuestions(ctx context.Context) error {
	made, err := questions.GenerateOutlines(ctx, cmd.options.Count, cmd.options.Seed, cmd.progressBar("generating"))
	if err != nil {
		return err
	}

	if cmd.out != "" {
		if err := questions.SaveOutlines(cmd.output(cmd.out), made); err != nil {
			return err
		}
	}
	if cmd.set != "" {
		add := func(s *store.Store) error { return questions.AddOutlines(s, cmd.set, made) }
		if err := cmd.withWorkspace(add); err != nil {
			return err
		}
	}

	cmd.notef("Made %s.", plural.Count(len(made), "question"))
	return nil
}
