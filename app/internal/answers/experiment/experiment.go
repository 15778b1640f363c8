// Package experiment evaluates models: it reads a grid of conditions, plans
// its answers, and gets each one once, however often the run is interrupted.
//
// Parse gives an Experiment, whose Plan draws the items. A Plan's Prepare connects the models and gives a Runner.
package experiment

import (
	"errors"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// Experiment is a run as its YAML file describes it.
type Experiment struct {
	Name string `yaml:"name,omitempty"`
	// Assumes lists what had to be assumed. It is printed with the results.
	Assumes []string `yaml:"assumes,omitempty"`
	// Study stands for the set of that study's frozen items.
	Study TerseAxis[string] `yaml:"study,omitempty,flow"`
	Grid  `yaml:",inline"`
	// Settings, if there are any, are each a grid of their own, with what they leave out taken from above.
	Settings []Grid `yaml:"settings,omitempty"`

	Cap       Cap                       `yaml:"cap,omitempty"`
	Providers map[model.Provider]Limits `yaml:"providers,omitempty"`

	places files.Places
}

// Limits bound the calls to one provider.
type Limits struct {
	Concurrency int     `yaml:"concurrency,omitempty"`
	PerMinute   float64 `yaml:"per_minute,omitempty"`
	// Retries is how often a failed call is made again.
	Retries *int `yaml:"retries,omitempty"`
	// Backoff is the first pause before that, and Timeout the bound on a call, in seconds.
	Backoff float64 `yaml:"backoff,omitempty"`
	Timeout float64 `yaml:"timeout,omitempty"`
}

// Parse reads and checks an experiment. An error gives the line.
func Parse(text string) (*Experiment, error) {
	const longest = 1 << 20
	if len(text) > longest {
		return nil, errors.New("the experiment is larger than the limit of 1 MiB")
	}

	e := &Experiment{}
	if err := files.DecodeYAML(text, e); err != nil {
		return nil, err
	}
	e.places = files.PlacesIn(text)
	e.Study = slices.DeleteFunc(e.Study, func(name string) bool { return name == "" }) // an empty name is no study
	if err := e.Validate(); err != nil {
		return nil, err
	}
	return e, nil
}

// Warnings say where the experiment may not have been read as it was meant.
func (e *Experiment) Warnings() []string {
	warnings := e.places.Warnings()
	if slices.ContainsFunc(e.grids(), func(g Grid) bool { return len(g.Limit) > 1 || len(g.Repeats) > 1 }) {
		warnings = append(warnings, "A larger limit or number of repeats includes a smaller one, "+
			"so several values of either give one row, that of the largest.")
	}
	return warnings
}

// Text returns the experiment as YAML, with its prompts written out in full.
func (e Experiment) Text() string {
	if len(e.Seed) == 0 {
		e.Seed = TerseAxis[uint64]{0}
	}
	if slices.ContainsFunc(e.grids(), Grid.mayUsePrompt) {
		e.writeOutPrompts()
	}

	// Stored runs have the settings between the grid and its details, so the text is written in two parts.
	end := Experiment{Grid: Grid{Details: e.Details}, Cap: e.Cap, Providers: e.Providers}
	e.Details = Details{}
	e.Cap = Cap{}
	e.Providers = nil
	return e.keysAsYAML() + end.keysAsYAML()
}

// keysAsYAML is empty if there are none.
func (e Experiment) keysAsYAML() string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(e) // every field has a YAML form
	return strings.TrimPrefix(out.String(), "{}\n")
}

// writeOutPrompts changes no list that a copy of the experiment shares.
func (e *Experiment) writeOutPrompts() {
	if len(e.Prompt) == 0 {
		e.Prompt = TerseAxis[Prompt]{{}}
	}
	e.Prompt = wholePrompts(e.Prompt)

	e.Settings = slices.Clone(e.Settings)
	for i, setting := range e.Settings {
		e.Settings[i].Prompt = wholePrompts(setting.Prompt)
	}
}

func wholePrompts(prompts []Prompt) []Prompt {
	var whole []Prompt
	for _, prompt := range prompts {
		whole = append(whole, Prompt{Name: prompt.Name, Template: prompt.Whole()})
	}
	return whole
}

// Seeds returns the seeds of all its settings, in order and each once.
func (e *Experiment) Seeds() []uint64 {
	var seeds []uint64
	for _, g := range e.grids() {
		seeds = append(seeds, g.Seed...)
	}
	slices.Sort(seeds)
	return slices.Compact(seeds)
}

// metric is that of the run's report: the one that all its settings have, or else none, which is the exact IoU.
func (e *Experiment) metric() refine.Metric {
	var metrics []refine.Metric
	for _, g := range e.grids() {
		metrics = append(metrics, g.Metric...)
	}
	if len(slices.Compact(metrics)) > 1 {
		return ""
	}
	return metrics[0]
}

func (g Grid) mayUsePrompt() bool {
	return len(g.Task) == 0 || slices.ContainsFunc(g.Task, isPlacement)
}

// isPlacement is all that this package knows of the kinds of task. A placement is cut from a figure, worded by the
// experiment's prompt, and may have examples and be refined. A question is stored whole, and asked once as it stands.
func isPlacement(t task.Task) bool { return !t.IsQuiz() }

// Respondents returns the names of the models and baselines that it asks.
func (e *Experiment) Respondents() []string {
	var names []string
	for _, g := range e.grids() {
		for _, m := range g.Model {
			if !slices.Contains(names, m.Name) {
				names = append(names, m.Name)
			}
		}
	}
	return names
}
