package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

type runCommand struct {
	*app
	overrides    overrideFlags
	shardText    string
	onlyEstimate bool

	// prepare sets these from the argument and the flags.
	experiment *experiment.Experiment
	shard      experiment.Shard
}

type runLine struct {
	Run  string `json:"run"`
	Name string `json:"name"`
	experiment.Progress
}

func newRunCommand(a *app) *cobra.Command {
	cmd := &runCommand{app: a}
	c := &cobra.Command{
		Use:   "run [EXPERIMENT.yaml | PRESET]",
		Short: "Evaluate models on tasks; the same command again resumes",
		Long: "Runs one condition, a grid from a YAML file, " +
			"or a preset (" + strings.Join(experiment.Presets(), ", ") + ").\n" +
			"Flags override the file, and those of the grid take lists, such as --shots 0,15.",
		Example: "  tangram run --set builtin --task single-pos --model baseline:moments\n" +
			"  tangram run table1 --model openrouter:qwen/qwen2.5-vl-72b-instruct --max-cost 2\n" +
			"  tangram run grid.yaml --shard 3/8",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(experiment.Presets(), cobra.ShellCompDirectiveDefault),
		PreRunE:           cmd.prepare,
		RunE:              a.workInWorkspace(cmd.run),
	}

	cmd.overrides.declare(c.Flags())
	c.Flags().StringVar(&cmd.shardText, "shard", "", "do only part i/n of the items; merge the workspaces afterwards")
	c.Flags().BoolVar(&cmd.onlyEstimate, "estimate", false, "print the calls and cost to expect, and ask no model")
	return c
}

// prepare reads the experiment and applies the flags. A fault in the file is a failed input, and no wrong usage.
func (cmd *runCommand) prepare(_ *cobra.Command, args []string) error {
	e := &experiment.Experiment{}
	if len(args) == 1 {
		read, err := readExperiment(args[0])
		if err != nil {
			return workError{err}
		}
		e = read
		for _, warning := range e.Warnings() {
			cmd.notef("%s: %s", args[0], warning)
		}
	} else if !cmd.overrides.namesItems() {
		return errors.New("give --task, or an experiment")
	}

	if err := cmd.overrides.applyTo(e); err != nil {
		return err
	}
	if cmd.shardText != "" {
		shard, err := experiment.ParseShard(cmd.shardText)
		if err != nil {
			return err
		}
		cmd.shard = shard
	}

	cmd.experiment = e
	return e.Validate()
}

func readExperiment(fileOrPreset string) (*experiment.Experiment, error) {
	text, err := experimentText(fileOrPreset)
	if err != nil {
		return nil, err
	}
	e, err := experiment.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", fileOrPreset, err)
	}

	e.Name = cmp.Or(e.Name, formats.Stem(fileOrPreset))
	return e, nil
}

// experimentText turns to the presets after any fault, since a folder with a preset's name may hold its report.
func experimentText(fileOrPreset string) (string, error) {
	data, err := formats.ReadFile(fileOrPreset)
	if err == nil {
		return formats.Text(data), nil
	}
	if preset, found := experiment.Preset(fileOrPreset); found {
		return preset, nil
	}
	return "", err
}

func (cmd *runCommand) run(ctx context.Context, s *store.Store, _ []string) error {
	plan, err := cmd.experiment.PlanFor(s, cmd.shard)
	if err != nil {
		return err
	}
	for _, remark := range plan.Remarks() {
		cmd.notef("%s", remark)
	}

	if cmd.onlyEstimate {
		return cmd.printEstimates(ctx, plan)
	}
	return cmd.carryOut(ctx, plan)
}

func (cmd *runCommand) printEstimates(ctx context.Context, plan *experiment.Plan) error {
	estimates, err := plan.Estimate(ctx, &workspace.Keys{}, cmd.shard)
	if err != nil {
		return err
	}

	for _, estimate := range estimates {
		if err := printResult(cmd.app, estimate, estimate.String()); err != nil {
			return err
		}
	}
	return nil
}

func (cmd *runCommand) carryOut(ctx context.Context, plan *experiment.Plan) error {
	runner, err := plan.Prepare(ctx, &workspace.Keys{}, cmd.shard)
	if err != nil {
		return err
	}
	for _, estimate := range runner.Estimates() {
		cmd.notef("%s", estimate)
	}

	stopShowing := cmd.showProgress(runner)
	runErr := runner.Run(ctx)
	stopShowing()
	if errors.Is(runErr, context.Canceled) {
		runErr = errors.New("interrupted; every reply so far is saved, and the same command goes on")
	}

	// A run that was stopped has a summary too.
	return errors.Join(cmd.printSummary(runner), runErr)
}

func (cmd *runCommand) printSummary(runner *experiment.Runner) error {
	progress := runner.Progress()
	progress.Left = 0
	for _, remark := range progress.Remarks {
		cmd.notef("Note: %s", remark)
	}
	if progress.Failed > 0 {
		cmd.inputFailed(fmt.Errorf("%d answers failed, and the same command tries them again; the last was %s",
			progress.Failed, progress.LastFailure))
	}

	words := fmt.Sprintf("%s: %s See them with: tangram report %s", runner.Name, progress.InFull(), runner.ID)
	return printResult(cmd.app, runLine{Run: runner.ID, Name: runner.Name, Progress: progress}, words)
}
