package cli

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// overrideFlags are the flags of run that, if they are given, replace a part of the experiment.
type overrideFlags struct {
	declared *pflag.FlagSet

	// grid has the axes that a flag can fill as they are, and the fields below it have the others.
	grid                                    experiment.Grid
	models, tasks, feedback                 []string
	frames, forms, guides, views, reasoning []string
	twins                                   []string
	samePiece                               []bool
	temperatures                            []float64
	jitter, localSearch, polish, noImage    bool

	server workspace.Model // without a name
	price  []float64

	name, study, judge     string
	seed                   uint64
	limit, repeats         int
	replyTokens, maxTokens int
	maxCost                float64

	limits  experiment.Limits
	retries int
}

func (f *overrideFlags) declare(flags *pflag.FlagSet) {
	f.declared = flags

	flags.StringSliceVar(&f.models, "model", nil, modelUsage())
	flags.StringVar(&f.server.BaseURL, "base-url", "", "the models' address, such as http://localhost:8080/v1")
	flags.StringVar(&f.server.KeyEnv, "key-env", "", "the environment variable that holds the models' key")
	flags.StringVar(&f.server.Server, "server", "",
		"a name to store in place of the address, if that changes between shards or restarts")
	flags.Float64SliceVar(&f.price, "price", nil, "US dollars for a million tokens, as INPUT,OUTPUT")

	grid := &f.grid
	flags.StringArrayVar((*[]string)(&grid.Set), "set", nil,
		`a set, or study:NAME for a study's items (default "builtin")`)
	flags.StringVar(&f.study, "study", "", "the same as --set study:NAME")
	flags.StringSliceVar(&f.tasks, "task", nil, "the tasks, such as single-pos, two-all, full, polygons or choice")
	flags.StringSliceVar((*[]string)(&grid.Piece), "piece", nil, "ask only the items with a piece of this type")
	flags.StringSliceVar((*[]string)(&grid.Difficulty), "difficulty", nil, "only easy, medium or hard figures")
	flags.StringSliceVar((*[]string)(&grid.Vary), "vary", nil,
		"how to change the items: none, rotated, mirrored, rescaled, jittered, free, shuffled or again")
	flags.BoolVar(&f.jitter, "jitter", false, "the same as --vary jittered")

	flags.IntSliceVar((*[]int)(&grid.Shots), "shots", nil, "the number of solved examples in the prompt (default 0)")
	flags.IntSliceVar((*[]int)(&grid.Loops), "loops", nil, "the most rounds of answer and feedback (default 1)")
	flags.StringSliceVar(&f.feedback, "feedback", nil,
		`what a model gets between rounds: iou, picture, both, or none for fresh samples (default "iou")`)
	flags.Float64SliceVar((*[]float64)(&grid.Threshold), "threshold", nil,
		"the IoU at which refinement stops (default 0.9)")
	flags.Float64SliceVar((*[]float64)(&grid.Lambda), "lambda", nil,
		"the reward's weight on the position error (default 0.1)")
	flags.Float64SliceVar(&f.temperatures, "temperature", nil, "the sampling temperature (default: the provider's own)")
	flags.BoolVar(&f.localSearch, "local-search", false, "after the rounds, improve the positions by a local search")
	flags.BoolVar(&f.polish, "polish", false, "finish by moving and turning the pieces onto the silhouette")
	flags.BoolVar(&f.noImage, "no-image", false, "withhold the image, as a control")

	f.declareTerms(flags)

	flags.StringVar(&f.judge, "judge", "", "a model to read the multiple-choice replies that the rules cannot")
	flags.StringVar(&f.name, "name", "", "the run's name")
	flags.IntVar(&f.limit, "limit", 0, "ask only this many items, the same seeded sample for every respondent")
	flags.Uint64Var(&f.seed, "seed", 0, "the seed of the sample, the examples and the variations")
	flags.IntVar(&f.repeats, "repeats", 1, "how often each item is asked")
	flags.IntVar(&f.replyTokens, "reply-tokens", 0, "the most tokens of one reply")
	flags.Float64Var(&f.maxCost, "max-cost", 0, "stop once the run has cost this many US dollars; 0 spends nothing")
	flags.IntVar(&f.maxTokens, "max-tokens", 0, "stop once the run has used this many tokens; 0 makes no call")

	flags.IntVar(&f.limits.Concurrency, "concurrency", 0, concurrencyUsage())
	flags.Float64Var(&f.limits.PerMinute, "per-minute", 0, "the most calls a minute to each provider")
	flags.Float64Var(&f.limits.Timeout, "timeout", 0,
		"seconds to wait for a reply (default 600, or the workspace's setting)")
	flags.IntVar(&f.retries, "retries", experiment.DefaultRetries, "how often a failed call is made again")

	flags.VisitAll(hideEmptyDefault)
}

// hideEmptyDefault is for the types of list whose help would otherwise end in "(default [])".
func hideEmptyDefault(flag *pflag.Flag) {
	if kind := flag.Value.Type(); kind == "float64Slice" || kind == "boolSlice" {
		flag.DefValue = ""
	}
}

// declareTerms declares the flags that say how a model is shown an item, and how it may answer.
func (f *overrideFlags) declareTerms(flags *pflag.FlagSet) {
	grid := &f.grid
	flags.StringSliceVar(&f.frames, "frame", nil,
		`a model's coordinates: canvas, unit, pixels, permille or permille-yx (default "canvas")`)
	flags.StringSliceVar(&f.forms, "form", nil, `how an answer writes a piece: pose or corners (default "pose")`)
	flags.IntSliceVar((*[]int)(&grid.ImageSize), "image-size", nil, "the side of each image in pixels (default 512)")
	flags.StringSliceVar(&f.guides, "guides", nil, `marks on the images: none, axes or grid (default "none")`)

	flags.StringSliceVar(&f.reasoning, "reasoning", nil,
		"how much a model may think: default, off, low, medium, high or a number of tokens")
	flags.IntSliceVar((*[]int)(&grid.Samples), "samples", nil,
		"draw this many replies, and keep the one that agrees most with the others (default 1)")
	flags.IntSliceVar((*[]int)(&grid.Moves), "moves", nil,
		"let the model move the pieces with tools, in at most this many calls")
	flags.StringSliceVar(&f.views, "view", nil, `how a model is shown its pieces: overlay or apart (default "overlay")`)
	flags.StringSliceVar(&f.twins, "twin", nil,
		"ask as a study's people were asked: numeric, feedback, apart, overlay, or each of its conditions")

	flags.StringArrayVar((*[]string)(&grid.ExampleSet), "example-set", nil, "take the examples from this set")
	flags.BoolSliceVar(&f.samePiece, "same-piece", nil, "take only examples with the item's types of piece")
	flags.Lookup("same-piece").NoOptDefVal = "true"
}

func modelUsage() string {
	return fmt.Sprintf("the models, such as %s:NAME, %s:NAME or %s", model.OpenAI, model.Compat, model.Baselines()[0])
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

// namesItems is true of a study too, which has its own tasks.
func (f *overrideFlags) namesItems() bool {
	isStudy := func(set string) bool { return strings.HasPrefix(set, study.Prefix) }
	return len(f.tasks)+len(f.twins) > 0 || slices.ContainsFunc(f.givenGrid().Set, isStudy)
}

func (f *overrideFlags) applyTo(e *experiment.Experiment) error {
	server, err := f.givenServer()
	if err != nil {
		return err
	}

	e.Override(f.givenGrid())
	e.OverrideServer(server) // after the models and the judge, which it applies to

	setIfGiven(f.declared, "name", &e.Name, f.name)
	setIfGiven(f.declared, "max-cost", &e.Cap.Cost, &f.maxCost)
	setIfGiven(f.declared, "max-tokens", &e.Cap.Tokens, &f.maxTokens)

	limits := f.limits
	setIfGiven(f.declared, "retries", &limits.Retries, &f.retries)
	e.OverrideLimits(limits)
	return nil
}

func (f *overrideFlags) givenServer() (workspace.Model, error) {
	server := f.server
	if address, err := url.Parse(server.BaseURL); err == nil && strings.HasSuffix(address.Host, ":") {
		return workspace.Model{}, errors.New("--base-url has no port after its colon; " +
			"write one, as in http://localhost:8080/v1, or leave the colon out")
	}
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
	if f.study != "" {
		grid.Set = append(grid.Set, study.Prefix+strings.TrimPrefix(f.study, study.Prefix))
	}
	for _, temperature := range f.temperatures {
		grid.Temperature = append(grid.Temperature, &temperature)
	}
	if f.jitter {
		grid.Vary = append(grid.Vary, string(task.Jittered))
	}

	grid.Task = axisOf[task.Task](f.tasks)
	grid.Feedback = axisOf[refine.Feedback](f.feedback)
	grid.Frame = axisOf[task.Frame](f.frames)
	grid.Form = axisOf[task.PieceForm](f.forms)
	grid.Guides = axisOf[task.Guides](f.guides)
	grid.View = axisOf[task.View](f.views)
	grid.Reasoning = axisOf[model.Reasoning](f.reasoning)
	grid.Twin = axisOf[study.Condition](f.twins)
	grid.SamePiece = f.samePiece

	setIfGiven(f.declared, "judge", &grid.Judge, []workspace.Model{{Name: f.judge}})
	setIfGiven(f.declared, "seed", &grid.Seed, []uint64{f.seed})
	setIfGiven(f.declared, "reply-tokens", &grid.MaxTokens, []int{f.replyTokens})
	setIfGiven(f.declared, "limit", &grid.Limit, []int{f.limit})
	setIfGiven(f.declared, "repeats", &grid.Repeats, []int{f.repeats})
	setIfGiven(f.declared, "local-search", &grid.Search, experiment.Axis[bool]{f.localSearch})
	setIfGiven(f.declared, "polish", &grid.Polish, experiment.Axis[bool]{f.polish})
	setIfGiven(f.declared, "no-image", &grid.Image, experiment.Axis[bool]{!f.noImage})
	return grid
}

func axisOf[Name ~string](texts []string) experiment.Axis[Name] {
	var axis experiment.Axis[Name]
	for _, text := range texts {
		axis = append(axis, Name(text))
	}
	return axis
}

func setIfGiven[T any](flags *pflag.FlagSet, name string, field *T, value T) {
	if flags.Changed(name) {
		*field = value
	}
}
