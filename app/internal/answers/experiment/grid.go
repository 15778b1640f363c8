package experiment

import (
	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// Grid is the settings of which every combination is run. Each field has an entry in the table of axes.
type Grid struct {
	Model       Axis[workspace.Model] `yaml:"model,omitempty"`
	Task        Axis[task.Task]       `yaml:"task,omitempty,flow"`
	Set         Axis[string]          `yaml:"set,omitempty,flow"`
	Piece       Axis[string]          `yaml:"piece,omitempty,flow"`
	Difficulty  Axis[string]          `yaml:"difficulty,omitempty,flow"`
	Vary        Axis[string]          `yaml:"vary,omitempty,flow"`
	Shots       Axis[int]             `yaml:"shots,omitempty,flow"`
	Loops       Axis[int]             `yaml:"loops,omitempty,flow"`
	Feedback    Axis[refine.Feedback] `yaml:"feedback,omitempty,flow"`
	Threshold   Axis[float64]         `yaml:"threshold,omitempty,flow"`
	Lambda      Axis[float64]         `yaml:"lambda,omitempty,flow"`
	Temperature Axis[*float64]        `yaml:"temperature,omitempty,flow"`
	Search      Axis[bool]            `yaml:"search,omitempty,flow"`
	Polish      Axis[bool]            `yaml:"polish,omitempty,flow"`
	Image       Axis[bool]            `yaml:"image,omitempty,flow"`

	Frame      Axis[task.Frame]      `yaml:"frame,omitempty,flow"`
	Form       Axis[task.PieceForm]  `yaml:"form,omitempty,flow"`
	ImageSize  Axis[int]             `yaml:"image_size,omitempty,flow"`
	Guides     Axis[task.Guides]     `yaml:"guides,omitempty,flow"`
	Reasoning  Axis[model.Reasoning] `yaml:"reasoning,omitempty,flow"`
	Samples    Axis[int]             `yaml:"samples,omitempty,flow"`
	Moves      Axis[int]             `yaml:"moves,omitempty,flow"`
	View       Axis[task.View]       `yaml:"view,omitempty,flow"`
	Twin       Axis[study.Condition] `yaml:"twin,omitempty,flow"`
	ExampleSet Axis[string]          `yaml:"example_set,omitempty,flow"`
	SamePiece  Axis[bool]            `yaml:"same_piece,omitempty,flow"`

	Details `yaml:",inline"`
}

// Details are the axes that most experiments give one value. A stored run has them after its settings.
type Details struct {
	Seed    TerseAxis[uint64] `yaml:"seed,omitempty,flow"`
	Limit   TerseAxis[int]    `yaml:"limit,omitempty,flow"`
	Repeats TerseAxis[int]    `yaml:"repeats,omitempty,flow"`

	Metric TerseAxis[refine.Metric] `yaml:"metric,omitempty,flow"`
	// Keep is "reward" or "iou", and Examples is "per-item" or "fixed".
	Keep       TerseAxis[string]   `yaml:"keep,omitempty,flow"`
	Examples   TerseAxis[string]   `yaml:"examples,omitempty,flow"`
	Retries    TerseAxis[int]      `yaml:"retry_unreadable,omitempty,flow"`
	SinglePass TerseAxis[bool]     `yaml:"single_pass,omitempty,flow"`
	TopP       TerseAxis[*float64] `yaml:"top_p,omitempty,flow"`
	TopK       TerseAxis[int]      `yaml:"top_k,omitempty,flow"`
	MaxTokens  TerseAxis[int]      `yaml:"max_tokens,omitempty,flow"`
	Structured TerseAxis[bool]     `yaml:"structured,omitempty,flow"`
	Prompt     TerseAxis[Prompt]   `yaml:"prompt,omitempty"`
	// Judge reads the replies to multiple choice that the rules cannot, or with JudgeAll each that is no bare letter.
	Judge    TerseAxis[workspace.Model] `yaml:"judge,omitempty"`
	JudgeAll TerseAxis[bool]            `yaml:"judge_all,omitempty,flow"`
}

// Prompt is a template, with a name for its row if it has one. The name is no part of a setting's id.
type Prompt struct {
	Name          string `yaml:"name,omitempty"`
	task.Template `yaml:",inline"`
}

// Axis is a dimension of the grid. In YAML it is one value or a list.
type Axis[T any] []T

// UnmarshalYAML implements the older form of the interface, which keeps unknown keys an error.
func (a *Axis[T]) UnmarshalYAML(decode func(any) error) error {
	var list []yaml.Node
	if isList := decode(&list) == nil; isList {
		return decode((*[]T)(a))
	}

	*a = make(Axis[T], 1)
	return decode(&(*a)[0])
}

// TerseAxis is an Axis that is written without a list while it has one value.
type TerseAxis[T any] []T

// UnmarshalYAML reads it as an Axis.
func (a *TerseAxis[T]) UnmarshalYAML(decode func(any) error) error {
	return (*Axis[T])(a).UnmarshalYAML(decode)
}

// MarshalYAML keeps a lone null in its list, since a bare one would be read as no value at all.
func (a TerseAxis[T]) MarshalYAML() (any, error) {
	if len(a) != 1 {
		return []T(a), nil
	}
	if number, isOptional := any(a[0]).(*float64); isOptional && number == nil {
		return []T(a), nil
	}
	return a[0], nil
}

// cross returns a copy of each of the values for each point of an axis, which set writes into the copy.
func cross[T, V any](values []T, axis []V, set func(*T, V)) []T {
	var crossed []T
	for _, value := range values {
		for _, point := range axis {
			set(&value, point)
			crossed = append(crossed, value)
		}
	}
	return crossed
}

// withFallback returns g with the axes that it lacks taken from another grid.
func (g Grid) withFallback(other Grid) Grid {
	for _, a := range axes {
		if a.length(&g) == 0 {
			a.copy(&g, &other)
		}
	}
	return g
}

// without returns g less the axes that another grid has.
func (g Grid) without(other Grid) Grid {
	for _, a := range axes {
		if a.length(&other) > 0 {
			a.copy(&g, &Grid{})
		}
	}
	return g
}

// combinations counts them, in a type that a huge grid cannot overflow.
func (g Grid) combinations() float64 {
	product := 1.0
	for _, a := range axes {
		product *= float64(max(1, a.length(&g)))
	}
	return product
}

// points returns every combination, in the order of the table of axes.
func (g Grid) points() []point {
	all := []point{{}}
	for _, a := range axes {
		all = a.cross(all, &g)
	}
	return all
}

// grids returns the settings, or else the one grid, with the defaults filled in.
func (e *Experiment) grids() []Grid {
	shared := e.Grid
	if len(e.Study) > 0 {
		shared.Set = setsOfStudies(e.Study)
	}
	for _, a := range axes {
		a.fillDefault(&shared)
	}
	if len(e.Settings) == 0 {
		return []Grid{shared}
	}

	grids := make([]Grid, len(e.Settings))
	for i, setting := range e.Settings {
		grids[i] = setting.withFallback(shared)
	}
	return grids
}
