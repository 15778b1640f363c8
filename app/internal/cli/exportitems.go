package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results/hub"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

type exportItemsCommand struct {
	*app
	options            hub.Options
	tasks              []string
	study, splits, out string
}

func newExportItemsCommand(a *app) *cobra.Command {
	cmd := &exportItemsCommand{app: a}
	c := &cobra.Command{
		Use:   "items --set NAME --task TASK --out DIR",
		Short: "Write items with their prompts as a Hugging Face data set, with adapters that score replies",
		Example: "  tangram export items --set builtin --task full --out items\n" +
			"  tangram export items --set fresh --task full,two-all --split train=0.8,test=0.2 --out items\n" +
			"  tangram export items --study tangram-baseline --frame pixels --out items",
		Args:    cobra.NoArgs,
		PreRunE: usageCheck(cmd.check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	o := &cmd.options
	flags := c.Flags()
	flags.StringVar(&o.Set, "set", "", "a set of figures or questions, or study:NAME for a study's items")
	flags.StringVar(&cmd.study, "study", "", "a study's items, by its name, its protocol's file or its pack")
	flags.StringSliceVar(&cmd.tasks, "task", nil,
		"one or more, such as full,two-all or choice (default: full, or all that a study or a set of questions has)")
	flags.StringVar(&cmd.splits, "split", "", `shares of the figures, such as train=0.8,test=0.2 (default "test=1")`)
	flags.Uint64Var(&o.Seed, "seed", 0, "the same seed gives the same splits")
	flags.BoolVar(&o.Demonstrations, "demonstrations", false, "add the solver's moves as calls of the agent's tools")
	flags.BoolVar(&o.IncludeFlagged, "include-flagged", false, "also export flagged figures that nobody has reviewed")
	flags.StringVar(&o.Licence, "licence", "", "the licence for the card, such as cc-by-4.0 (default: none is claimed)")
	flags.StringVar(&cmd.out, "out", "", "the folder to write; an earlier export there is replaced")
	cmd.declareTerms(flags)
	a.addForceFlag(c)
	flags.SetNormalizeFunc(eitherSpellingOfLicence)
	return c
}

func (cmd *exportItemsCommand) declareTerms(flags *pflag.FlagSet) {
	terms := &cmd.options.Terms
	flags.StringVar((*string)(&terms.Frame), "frame", string(task.CanvasFrame),
		"the prompts' coordinates: canvas, unit, pixels, permille or permille-yx")
	flags.StringVar((*string)(&terms.Form), "form", string(task.PoseForm), "how an answer writes a piece: pose or corners")
	flags.IntVar(&terms.ImageSize, "image-size", tangram.ImageSide, "the side of each image in pixels")
	flags.StringVar((*string)(&terms.Guides), "guides", string(task.NoGuides), "marks on the images: none, axes or grid")
	flags.StringVar((*string)(&terms.View), "view", string(task.OverlayView),
		"how a demonstration shows the board: overlay or apart")
}

// eitherSpellingOfLicence also takes the spelling that the Hub uses.
func eitherSpellingOfLicence(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	return pflag.NormalizedName(strings.Replace(name, "license", "licence", 1))
}

func (cmd *exportItemsCommand) check() error {
	o := &cmd.options
	if (o.Set == "") == (cmd.study == "") {
		return errors.New("give either --set or --study")
	}
	if cmd.out == "" {
		return errors.New("--out is needed")
	}

	splits, err := hub.ParseSplits(cmd.splits)
	if err != nil {
		return fmt.Errorf("--split: %w", err)
	}
	o.Splits = splits
	for _, name := range cmd.tasks {
		o.Tasks = append(o.Tasks, task.Task(name))
	}
	if cmd.study != "" {
		o.Set = study.Prefix + strings.TrimPrefix(cmd.study, study.Prefix)
	}
	return o.Validate()
}

func (cmd *exportItemsCommand) run(ctx context.Context, s *store.Store, _ []string) error {
	if err := cmd.takeStudyFromFile(s); err != nil {
		return err
	}
	plan, err := hub.Prepare(ctx, s, cmd.options)
	if err != nil {
		return err
	}
	summary, err := plan.Write(ctx, cmd.output(cmd.out), cmd.progressBar("exporting"))
	if err != nil {
		return err
	}

	for _, warning := range summary.Warnings {
		cmd.notef("Warning: %s", warning)
	}
	const words = "Exported %s.\nIn Python:       %s\nWith Inspect AI: %s"
	return printResult(cmd.app, summary,
		fmt.Sprintf(words, summary, summary.LoadLine(cmd.out), summary.InspectLine(cmd.out)))
}

// takeStudyFromFile reads --study as a protocol or a pack, unless a stored study has that name.
func (cmd *exportItemsCommand) takeStudyFromFile(s *store.Store) error {
	if _, notStored := study.Named(s, cmd.study); notStored != nil && isFile(cmd.study) {
		frozen, err := cmd.openStudyFile(s, cmd.study, study.Freeze)
		cmd.options.Set = ""
		cmd.options.Study = frozen
		return err
	}
	return nil
}
