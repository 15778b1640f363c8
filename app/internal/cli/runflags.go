package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// overrideFlags are the flags of run that, if they are given, replace a part of the experiment.
type overrideFlags struct {
	declared *pflag.FlagSet

	// grid has the axes that a flag can fill as they are, and the fields below it have the others.
	grid                                 experiment.Grid
	models, tasks, feedback              []string
	temperatures                         []float64
	jitter, localSearch, polish, noImage bool

	server workspace.Model // without a name
	price  []float64

	name, judge                 string
	seed                        uint64
	limit, repeats, replyTokens int
	maxTokens                   int
	maxCost                     float64

	limits  experiment.Limits
	retries int
}

func (f *overrideFlags) declare(flags *pflag.FlagSet) {
	f.declared = flags

	flags.StringSliceVar(&f.models, "model", nil, modelUsage())
	flags.StringVar(&f.server.BaseURL, "base-url", "", "the models' address, such as http://localhost:8080/v1")
	flags.StringVar(&f.server.Server, "server", "",
		"a name that stands for the address, where that differs between shards or starts")
	flags.Float64SliceVar(&f.price, "price", nil, "US dollars for a million tokens, as INPUT,OUTPUT")

	grid := &f.grid
	flags.StringArrayVar((*[]string)(&grid.Set), "set", nil,
		`a set, or study:NAME for a study's items (default "builtin")`)
	flags.StringSliceVar(&f.tasks, "task", nil, "such as single-pos, two-all, full, polygons or choice")
	flags.StringSliceVar((*[]string)(&grid.Piece), "piece", nil, "only the items with a piece of this type")
	flags.StringSliceVar((*[]string)(&grid.Difficulty), "difficulty", nil, "only easy, medium or hard figures")
	flags.StringSliceVar((*[]string)(&grid.Vary), "vary", nil,
		"none, rotated, mirrored, rescaled, jittered, free, shuffled or again")
	flags.BoolVar(&f.jitter, "jitter", false, "the same as --vary jittered")

	flags.IntSliceVar((*[]int)(&grid.Shots), "shots", nil, "solved examples (default 0)")
	flags.IntSliceVar((*[]int)(&grid.Loops), "loops", nil, "the most rounds (default 1)")
	flags.StringSliceVar(&f.feedback, "feedback", nil,
		`what a model is told between rounds: iou, or none for fresh samples (default "iou")`)
	flags.Float64SliceVar((*[]float64)(&grid.Threshold), "threshold", nil,
		"the IoU at which refinement stops (default 0.9)")
	flags.Float64SliceVar((*[]float64)(&grid.Lambda), "lambda", nil,
		"the reward's weight on the position error (default 0.1)")
	flags.Float64SliceVar(&f.temperatures, "temperature", nil, "sent only if it is given")
	flags.BoolVar(&f.localSearch, "local-search", false, "follow the rounds with the papers' search")
	flags.BoolVar(&f.polish, "polish", false, "finish by moving and turning the pieces onto the silhouette")
	flags.BoolVar(&f.noImage, "no-image", false, "withhold the image, as a control")

	flags.StringVar(&f.judge, "judge", "", "a model to read the multiple-choice replies that the rules cannot")
	flags.StringVar(&f.name, "name", "", "the run's name")
	flags.IntVar(&f.limit, "limit", 0, "a seeded sample of so many items, the same for every respondent")
	flags.Uint64Var(&f.seed, "seed", 0, "fixes the sample, the examples and the variations")
	flags.IntVar(&f.repeats, "repeats", 1, "how often each item is asked")
	flags.IntVar(&f.replyTokens, "reply-tokens", 0, "the most tokens of one reply")
	flags.Float64Var(&f.maxCost, "max-cost", 0, "stop once the run has cost so many US dollars")
	flags.IntVar(&f.maxTokens, "max-tokens", 0, "stop once the run has used so many tokens")

	flags.IntVar(&f.limits.Concurrency, "concurrency", 0, concurrencyUsage())
	flags.Float64Var(&f.limits.PerMinute, "per-minute", 0, "the most calls a minute to each provider")
	flags.Float64Var(&f.limits.Timeout, "timeout", 0,
		"seconds to wait for a reply (default 120, or the workspace's setting)")
	flags.IntVar(&f.retries, "retries", 5, "how often a failed call is made again")
}

func modelUsage() string {
	return fmt.Sprintf("such as %s:NAME, %s:NAME or %s", model.OpenAI, model.Compat, model.Baselines()[0])
}

// concurrencyUsage names each provider whose default is not that of any compatible server.
func concurrencyUsage() string {
	usual := model.Compat.Concurrency()
	defaults := fmt.Sprint(usual)
	for _, provider := range model.Providers() {
		if provider.Concurrency() != usual {
			defaults += fmt.Sprintf(", and %d for %s", provider.Concurrency(), provider.Label())
		}
	}
	return fmt.Sprintf("calls at once to each provider (default %s)", defaults)
}

func (f *overrideFlags) applyTo(e *experiment.Experiment) error {
	server, err := f.givenServer()
	if err != nil {
		return err
	}

	e.Override(f.givenGrid())
	setIfGiven(f.declared, "judge", &e.Judge, workspace.Model{Name: f.judge})
	e.OverrideServer(server) // after the models and the judge, which it applies to

	setIfGiven(f.declared, "name", &e.Name, f.name)
	setIfGiven(f.declared, "limit", &e.Limit, f.limit)
	setIfGiven(f.declared, "seed", &e.Seed, f.seed)
	setIfGiven(f.declared, "repeats", &e.Repeats, f.repeats)
	setIfGiven(f.declared, "reply-tokens", &e.MaxTokens, f.replyTokens)
	setIfGiven(f.declared, "max-cost", &e.Cap.Cost, f.maxCost)
	setIfGiven(f.declared, "max-tokens", &e.Cap.Tokens, f.maxTokens)

	limits := f.limits
	setIfGiven(f.declared, "retries", &limits.Retries, &f.retries)
	e.OverrideLimits(limits)
	return nil
}

func (f *overrideFlags) givenServer() (workspace.Model, error) {
	server := f.server
	if len(f.price) == 0 {
		return server, nil
	}
	if len(f.price) != 2 {
		return workspace.Model{}, errors.New("--price takes INPUT,OUTPUT")
	}

	server.Price = &model.Price{Input: f.price[0], Output: f.price[1]}
	return server, nil
}

// givenGrid leaves empty each axis that no flag names.
func (f *overrideFlags) givenGrid() experiment.Grid {
	grid := f.grid
	for _, name := range f.models {
		grid.Model = append(grid.Model, workspace.Model{Name: name})
	}
	for _, name := range f.tasks {
		grid.Task = append(grid.Task, task.Task(name))
	}
	for _, name := range f.feedback {
		grid.Feedback = append(grid.Feedback, refine.Feedback(name))
	}
	for _, temperature := range f.temperatures {
		grid.Temperature = append(grid.Temperature, &temperature)
	}
	if f.jitter {
		grid.Vary = append(grid.Vary, string(task.Jittered))
	}

	setIfGiven(f.declared, "local-search", &grid.Search, experiment.Axis[bool]{f.localSearch})
	setIfGiven(f.declared, "polish", &grid.Polish, experiment.Axis[bool]{f.polish})
	setIfGiven(f.declared, "no-image", &grid.Image, experiment.Axis[bool]{!f.noImage})
	return grid
}

func setIfGiven[T any](flags *pflag.FlagSet, name string, field *T, value T) {
	if flags.Changed(name) {
		*field = value
	}
}
