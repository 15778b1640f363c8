// Package experiment evaluates models: it reads a grid of conditions, plans
// its answers, and gets each one once, however often the run is interrupted.
package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/assets"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// Axis is a dimension of the grid. In YAML it is one value or a list.
type Axis[T any] []T

// UnmarshalYAML implements the older form of the interface, which keeps unknown keys an error.
func (a *Axis[T]) UnmarshalYAML(decode func(any) error) error {
	var list []yaml.Node
	if decode(&list) == nil {
		return decode((*[]T)(a))
	}
	*a = make(Axis[T], 1)
	return decode(&(*a)[0])
}

// Grid is the settings of which every combination is run.
type Grid struct {
	Model       Axis[workspace.Model] `yaml:"model,omitempty"`
	Task        Axis[task.Task]       `yaml:"task,omitempty,flow"`
	Set         Axis[string]          `yaml:"set,omitempty,flow"`
	Piece       Axis[string]          `yaml:"piece,omitempty,flow"`
	Difficulty  Axis[string]          `yaml:"difficulty,omitempty,flow"`
	Vary        Axis[string]          `yaml:"vary,omitempty,flow"`
	Shots       Axis[int]             `yaml:"shots,omitempty,flow"`
	Loops       Axis[int]             `yaml:"loops,omitempty,flow"`
	Threshold   Axis[float64]         `yaml:"threshold,omitempty,flow"`
	Lambda      Axis[float64]         `yaml:"lambda,omitempty,flow"`
	Temperature Axis[*float64]        `yaml:"temperature,omitempty,flow"`
	Search      Axis[bool]            `yaml:"search,omitempty,flow"`
	Polish      Axis[bool]            `yaml:"polish,omitempty,flow"`
	Image       Axis[bool]            `yaml:"image,omitempty,flow"`
}

func or[T any](a Axis[T], fallback ...T) Axis[T] {
	if len(a) > 0 {
		return a
	}
	return fallback
}

// over returns g with the axes that it lacks taken from base.
func (g Grid) over(base Grid) Grid {
	return Grid{
		or(g.Model, base.Model...), or(g.Task, base.Task...), or(g.Set, base.Set...), or(g.Piece, base.Piece...),
		or(g.Difficulty, base.Difficulty...), or(g.Vary, base.Vary...), or(g.Shots, base.Shots...), or(g.Loops, base.Loops...),
		or(g.Threshold, base.Threshold...), or(g.Lambda, base.Lambda...), or(g.Temperature, base.Temperature...),
		or(g.Search, base.Search...), or(g.Polish, base.Polish...), or(g.Image, base.Image...),
	}
}

var defaults = Grid{
	Model: Axis[workspace.Model]{{Name: "baseline:centre"}, {Name: "baseline:random"}, {Name: "baseline:constant"}},
	Set:   Axis[string]{items.Builtin}, Piece: Axis[string]{"any"}, Difficulty: Axis[string]{"any"}, Vary: Axis[string]{"none"},
	Shots: Axis[int]{0}, Loops: Axis[int]{1}, Threshold: Axis[float64]{0.9}, Lambda: Axis[float64]{0.1}, Temperature: Axis[*float64]{nil},
	Search: Axis[bool]{false}, Polish: Axis[bool]{false}, Image: Axis[bool]{true},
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
	// Judge reads the replies to multiple choice that the rules cannot, or with JudgeAll each that is not a bare letter.
	Judge    workspace.Model `yaml:"judge,omitempty"`
	JudgeAll bool            `yaml:"judge_all,omitempty"`

	// Cap stops the run once it has spent this much, over all its starts.
	Cap struct {
		Cost   float64 `yaml:"cost,omitempty"`
		Tokens int     `yaml:"tokens,omitempty"`
	} `yaml:"cap,omitempty"`
	Providers map[model.Provider]Limits `yaml:"providers,omitempty"`

	places files.Places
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
	return e, e.Validate()
}

// Text returns the experiment as YAML, with its prompts written out in full.
func (e Experiment) Text() string {
	if slices.ContainsFunc(e.grids(), func(g Grid) bool {
		return len(g.Task) == 0 || slices.ContainsFunc(g.Task, func(t task.Task) bool { return !t.IsQuiz() })
	}) {
		e.Prompt = e.Prompt.Whole()
	}
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(e) // every field has a YAML form
	return out.String()
}

// Override replaces the axes that g has, in every setting.
func (e *Experiment) Override(g Grid) {
	e.Grid = g.over(e.Grid)
	for i, s := range e.Settings {
		e.Settings[i] = g.over(s)
	}
}

// Reach gives every model, and the judge, the address, the server's name and the price that m has.
func (e *Experiment) Reach(m workspace.Model) {
	reach := func(own *workspace.Model) {
		if provider, _ := model.Split(own.Name); provider.Label() != "" {
			own.BaseURL, own.Server, own.Price = cmp.Or(m.BaseURL, own.BaseURL), cmp.Or(m.Server, own.Server), cmp.Or(m.Price, own.Price)
		}
	}
	for _, g := range append([]Grid{e.Grid}, e.Settings...) {
		for i := range g.Model {
			reach(&g.Model[i])
		}
	}
	// A judge at another provider has its own address, and its key must not go to the models'.
	judge, _ := model.Split(e.Judge.Name)
	if e.Judge.BaseURL == "" && slices.ContainsFunc(e.Model, func(own workspace.Model) bool { return strings.HasPrefix(own.Name, string(judge)+":") }) {
		e.Judge.BaseURL, e.Judge.Server = m.BaseURL, m.Server
	}
}

// Bound gives every provider the limits that l has.
func (e *Experiment) Bound(l Limits) {
	if e.Providers == nil {
		e.Providers = map[model.Provider]Limits{}
	}
	for _, g := range e.grids() {
		for _, m := range g.Model {
			if p, _ := model.Split(m.Name); p.Label() != "" && l != (Limits{}) {
				own := e.Providers[p]
				e.Providers[p] = Limits{cmp.Or(l.Concurrency, own.Concurrency), cmp.Or(l.PerMinute, own.PerMinute), cmp.Or(l.Retries, own.Retries), own.Backoff, cmp.Or(l.Timeout, own.Timeout)}
			}
		}
	}
}

// grids returns the settings, or else the one grid, with the defaults filled in.
func (e *Experiment) grids() []Grid {
	grids := slices.Clone(or(e.Settings, Grid{}))
	for i, g := range grids {
		grids[i] = g.over(e.Grid).over(defaults)
	}
	return grids
}

// Presets returns the names of the experiments that come with the program.
func Presets() []string {
	names, _ := fs.Glob(assets.Experiments, "presets/experiments/*.yaml") // the pattern is constant
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".yaml")
	}
	return names
}

// Preset returns a preset's text.
func Preset(name string) (string, bool) {
	data, err := assets.Experiments.ReadFile("presets/experiments/" + name + ".yaml")
	return string(data), err == nil
}

// DefaultPrompt returns the default template as the YAML of an experiment's prompt.
func DefaultPrompt() string {
	text := Experiment{}.Text()
	return text[strings.Index(text, "prompt:"):]
}

// Respondents returns the names of the models and baselines that it asks.
func (e *Experiment) Respondents() (names []string) {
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
		caps = append(caps, fmt.Sprint(e.Cap.Tokens, " tokens"))
	}
	if caps == nil {
		return "It has no cap. To set one, add a line such as  cap: {cost: 5}  or  cap: {tokens: 2000000}"
	}
	return "It stops at " + strings.Join(caps, " or ") + "."
}
