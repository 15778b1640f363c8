// Package experiment evaluates models: it reads a grid of conditions, plans
// its answers, and gets each one once, however often the run is interrupted.
//
// Parse gives an Experiment, whose Plan draws the items. A Plan's Prepare connects the models and gives a Runner.
package experiment

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// Experiment is a run as its YAML file describes it.
type Experiment struct {
	Name string `yaml:"name,omitempty"`
	// Assumes lists what had to be assumed. It is printed with the results.
	Assumes []string `yaml:"assumes,omitempty"`
	Grid    `yaml:",inline"`
	// Settings, if there are any, are each a grid of their own, with what they leave out taken from above.
	Settings []Grid `yaml:"settings,omitempty"`

	Seed    uint64 `yaml:"seed"`
	Limit   int    `yaml:"limit,omitempty"`
	Repeats int    `yaml:"repeats,omitempty"`

	Metric refine.Metric `yaml:"metric,omitempty"`
	// Keep is "reward" or "iou", and Examples is "per-item" or "fixed".
	Keep       string        `yaml:"keep,omitempty"`
	Examples   string        `yaml:"examples,omitempty"`
	Retries    int           `yaml:"retry_unreadable,omitempty"`
	SinglePass bool          `yaml:"single_pass,omitempty"`
	TopP       *float64      `yaml:"top_p,omitempty"`
	TopK       int           `yaml:"top_k,omitempty"`
	MaxTokens  int           `yaml:"max_tokens,omitempty"`
	Structured *bool         `yaml:"structured,omitempty"`
	Prompt     task.Template `yaml:"prompt,omitempty"`
	// Judge reads the replies to multiple choice that the rules cannot, or with JudgeAll each that is no bare letter.
	Judge    workspace.Model `yaml:"judge,omitempty"`
	JudgeAll bool            `yaml:"judge_all,omitempty"`

	Cap       Cap                       `yaml:"cap,omitempty"`
	Providers map[model.Provider]Limits `yaml:"providers,omitempty"`

	places files.Places
}

// Cap stops a run once it has spent this much, over all its starts. A field that is zero sets no cap.
type Cap struct {
	// Cost is in US dollars.
	Cost   float64 `yaml:"cost,omitempty"`
	Tokens int     `yaml:"tokens,omitempty"`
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
	if len(text) > 1<<20 {
		return nil, errors.New("the experiment is larger than the limit of 1 MiB")
	}

	e := &Experiment{}
	if err := files.DecodeYAML(text, e); err != nil {
		return nil, err
	}
	e.places = files.PlacesIn(text)
	if err := e.Validate(); err != nil {
		return nil, err
	}
	return e, nil
}

// Warnings say where the experiment may not have been read as it was meant.
func (e *Experiment) Warnings() []string { return e.places.Warnings() }

// Text returns the experiment as YAML, with its prompts written out in full.
func (e Experiment) Text() string {
	if slices.ContainsFunc(e.grids(), Grid.mayUsePrompt) {
		e.Prompt = e.Prompt.Whole()
	}

	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(e) // every field has a YAML form
	return out.String()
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

// CapInWords says what stops the run.
func (e *Experiment) CapInWords() string {
	var caps []string
	if e.Cap.Cost > 0 {
		caps = append(caps, answers.Dollars(e.Cap.Cost))
	}
	if e.Cap.Tokens > 0 {
		caps = append(caps, fmt.Sprintf("%d tokens", e.Cap.Tokens))
	}

	if len(caps) == 0 {
		return "It has no cap. To set one, add a line such as  cap: {cost: 5}  or  cap: {tokens: 2000000}"
	}
	return "It stops at " + strings.Join(caps, " or ") + "."
}
