package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/model"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// runFlags are the flags of run. Each that is given overrides the experiment.
type runFlags struct {
	grid                    experiment.Grid
	models, tasks           []string
	temperatures            []float64
	model                   workspace.Model
	price                   []float64
	search, polish, noImage bool
	jitter, estimate        bool
	over                    experiment.Experiment
	limits                  experiment.Limits
	retries                 int
	judge, shardText        string
	shard                   experiment.Shard
}

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	c := &cobra.Command{
		Use: "run [EXPERIMENT.yaml | PRESET]", Short: "Evaluate models on tasks; the same command again resumes", Args: cobra.MaximumNArgs(1),
		Long: "Runs one condition, a grid from a YAML file, or a preset (" + strings.Join(experiment.Presets(), ", ") + ").\n" +
			"Flags override the file, and those of the grid take lists, such as --shots 0,15.",
		Example: "  tangram run --set builtin --task single-pos --model baseline:moments\n" +
			"  tangram run table1 --model openrouter:qwen/qwen2.5-vl-72b-instruct --max-cost 2\n  tangram run grid.yaml --shard 3/8",
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return experiment.Presets(), cobra.ShellCompDirectiveDefault
		},
		RunE: func(c *cobra.Command, args []string) error {
			e, err := readExperiment(args)
			if err != nil {
				return failure{err}
			}
			if err := f.apply(c, e, len(args) == 0); err != nil {
				return err
			}
			return a.withWorkspace(func(c *cobra.Command, _ []string, s *store.Store) error { return a.run(c, e, s, f) })(c, args)
		},
	}
	f.declare(c.Flags())
	return c
}

func (f *runFlags) declare(flags *pflag.FlagSet) {
	g := &f.grid
	flags.StringSliceVar(&f.models, "model", nil, "such as openai:NAME, compat:NAME or baseline:centre")
	flags.StringVar(&f.model.BaseURL, "base-url", "", "the models' address, such as http://localhost:8080/v1")
	flags.StringVar(&f.model.Server, "server", "", "a name that stands for the address, where that differs between shards or starts")
	flags.Float64SliceVar(&f.price, "price", nil, "US dollars for a million tokens, as INPUT,OUTPUT")
	flags.StringArrayVar((*[]string)(&g.Set), "set", nil, `a set, or study:NAME for a study's items (default "builtin")`)
	flags.StringSliceVar(&f.tasks, "task", nil, "such as single-pos, two-all, full, polygons or choice")
	flags.StringSliceVar((*[]string)(&g.Piece), "piece", nil, "only the items with a piece of this type")
	flags.StringSliceVar((*[]string)(&g.Difficulty), "difficulty", nil, "only easy, medium or hard figures")
	flags.StringSliceVar((*[]string)(&g.Vary), "vary", nil, "none, rotated, mirrored, rescaled, jittered or shuffled")
	flags.BoolVar(&f.jitter, "jitter", false, "the same as --vary jittered")
	flags.IntSliceVar((*[]int)(&g.Shots), "shots", nil, "solved examples (default 0)")
	flags.IntSliceVar((*[]int)(&g.Loops), "loops", nil, "the most rounds (default 1)")
	flags.Float64SliceVar((*[]float64)(&g.Threshold), "threshold", nil, "the IoU at which refinement stops (default 0.9)")
	flags.Float64SliceVar((*[]float64)(&g.Lambda), "lambda", nil, "the reward's weight on the position error (default 0.1)")
	flags.Float64SliceVar(&f.temperatures, "temperature", nil, "sent only if it is given")
	flags.BoolVar(&f.search, "local-search", false, "follow the rounds with the papers' search")
	flags.BoolVar(&f.polish, "polish", false, "finish by moving and turning the pieces onto the silhouette")
	flags.BoolVar(&f.noImage, "no-image", false, "withhold the image, as a control")
	flags.StringVar(&f.judge, "judge", "", "a model to read the multiple-choice replies that the rules cannot")
	flags.StringVar(&f.over.Name, "name", "", "the run's name")
	flags.IntVar(&f.over.Limit, "limit", 0, "a seeded sample of so many items, the same for every respondent")
	flags.Uint64Var(&f.over.Seed, "seed", 0, "fixes the sample, the examples and the variations")
	flags.IntVar(&f.over.Repeats, "repeats", 1, "how often each item is asked")
	flags.IntVar(&f.over.MaxTokens, "reply-tokens", 0, "the most tokens of one reply")
	flags.Float64Var(&f.over.Cap.Cost, "max-cost", 0, "stop once the run has cost so many US dollars")
	flags.IntVar(&f.over.Cap.Tokens, "max-tokens", 0, "stop once the run has used so many tokens")
	flags.IntVar(&f.limits.Concurrency, "concurrency", 0, "calls at once to each provider (default 4, and 1 for Ollama)")
	flags.Float64Var(&f.limits.PerMinute, "per-minute", 0, "the most calls a minute to each provider")
	flags.Float64Var(&f.limits.Timeout, "timeout", 0, "seconds to wait for a reply (default 120, or the workspace's setting)")
	flags.IntVar(&f.retries, "retries", 5, "how often a failed call is made again")
	flags.StringVar(&f.shardText, "shard", "", "do only part i/n of the items; merge the workspaces afterwards")
	flags.BoolVar(&f.estimate, "estimate", false, "print the calls and cost to expect, and ask no model")
}

func readExperiment(args []string) (*experiment.Experiment, error) {
	if len(args) == 0 {
		return &experiment.Experiment{}, nil
	}
	data, err := formats.ReadFile(args[0])
	text := formats.Text(data)
	if preset, ok := experiment.Preset(args[0]); ok && err != nil { // a folder of that name may hold its report
		text, err = preset, nil
	}
	if err != nil {
		return nil, err
	}
	e, err := experiment.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", args[0], err)
	}
	e.Name = cmp.Or(e.Name, formats.Stem(args[0]))
	return e, nil
}

func override[T any](c *cobra.Command, flag string, into *T, value T) {
	if c.Flags().Changed(flag) {
		*into = value
	}
}

func (f *runFlags) apply(c *cobra.Command, e *experiment.Experiment, alone bool) (err error) {
	switch {
	case alone && len(f.tasks) == 0:
		return errors.New("give --task, or an experiment")
	case len(f.price) != 0 && len(f.price) != 2:
		return errors.New("--price takes INPUT,OUTPUT")
	case len(f.price) == 2:
		f.model.Price = &model.Price{Input: f.price[0], Output: f.price[1]}
	}
	if f.shardText != "" {
		f.shard, err = experiment.ParseShard(f.shardText)
	}
	e.Override(f.axes(c))
	override(c, "judge", &e.Judge, workspace.Model{Name: f.judge})
	e.OverrideServer(f.model)
	override(c, "name", &e.Name, f.over.Name)
	override(c, "limit", &e.Limit, f.over.Limit)
	override(c, "seed", &e.Seed, f.over.Seed)
	override(c, "repeats", &e.Repeats, f.over.Repeats)
	override(c, "reply-tokens", &e.MaxTokens, f.over.MaxTokens)
	override(c, "max-cost", &e.Cap.Cost, f.over.Cap.Cost)
	override(c, "max-tokens", &e.Cap.Tokens, f.over.Cap.Tokens)
	override(c, "retries", &f.limits.Retries, &f.retries)
	e.OverrideLimits(f.limits)
	return cmp.Or(err, e.Validate())
}

func (f *runFlags) axes(c *cobra.Command) experiment.Grid {
	g := f.grid
	for _, name := range f.models {
		g.Model = append(g.Model, workspace.Model{Name: name})
	}
	for _, name := range f.tasks {
		g.Task = append(g.Task, task.Task(name))
	}
	for _, t := range f.temperatures {
		g.Temperature = append(g.Temperature, &t)
	}
	if f.jitter {
		g.Vary = append(g.Vary, string(task.Jittered))
	}
	override(c, "local-search", &g.Search, []bool{f.search})
	override(c, "polish", &g.Polish, []bool{f.polish})
	override(c, "no-image", &g.Image, []bool{!f.noImage})
	return g
}

type runLine struct {
	Run  string `json:"run"`
	Name string `json:"name"`
	experiment.Progress
}

func (a *app) run(c *cobra.Command, e *experiment.Experiment, s *store.Store, f runFlags) error {
	plan, err := e.Plan(s)
	if err != nil {
		return err
	}
	for _, note := range plan.Remarks() {
		c.PrintErrln(note)
	}
	if f.estimate {
		estimates, err := plan.Estimate(c.Context(), &workspace.Keys{}, f.shard)
		for _, estimate := range estimates {
			err = errors.Join(err, tell(a, c, estimate, estimate.String()))
		}
		return err
	}
	runner, err := plan.Prepare(c.Context(), &workspace.Keys{}, f.shard)
	if err != nil {
		return err
	}
	for _, estimate := range runner.Estimates() {
		c.PrintErrln(estimate)
	}
	stop := watch(c, runner)
	err = runner.Run(c.Context())
	stop()
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted; every reply so far is saved, and the same command goes on")
	}
	return errors.Join(a.conclude(c, runner), err)
}

func (a *app) conclude(c *cobra.Command, runner *experiment.Runner) error {
	p := runner.Progress()
	p.Left = 0
	for _, remark := range p.Remarks {
		c.PrintErrln("Note:", remark)
	}
	if p.Failed > 0 {
		a.report(c, fmt.Errorf("%d answers failed, and the same command tries them again; the last was %s", p.Failed, p.LastFailure))
	}
	return tell(a, c, runLine{runner.ID, runner.Name, p}, fmt.Sprintf("%s: %s. See them with: tangram report %s", runner.Name, p, runner.ID))
}

// watch shows a run's progress: as a bar on a terminal, and otherwise as a line every half minute, for a job's log.
func watch(c *cobra.Command, runner *experiment.Runner) (stop func()) {
	every, show := 30*time.Second, func(p experiment.Progress) { c.PrintErrln(p) }
	finish := func() {}
	if out, ok := terminal(c); ok {
		bar := progressbar.NewOptions(max(1, runner.Progress().Total), progressbar.OptionSetWriter(out), progressbar.OptionSetPredictTime(false), progressbar.OptionSetWidth(12))
		every, finish = 200*time.Millisecond, func() { _ = bar.Clear() }
		show = func(p experiment.Progress) {
			bar.Describe(p.String())
			_ = bar.Set(p.Done + p.Failed) // a bar that cannot be drawn stops nothing
		}
	}
	done := make(chan struct{})
	go func() {
		for ticks := time.Tick(every); ; {
			select {
			case <-done:
				return
			case <-ticks:
				show(runner.Progress())
			}
		}
	}()
	return func() {
		done <- struct{}{}
		finish()
	}
}
