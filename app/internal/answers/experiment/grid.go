package experiment

import (
	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// The values of the axes piece, difficulty and vary that leave the items as they are.
const (
	anyPiece      = "any"
	anyDifficulty = "any"
	noVariation   = "none"
)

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

func (a Axis[T]) withFallback(fallback Axis[T]) Axis[T] {
	if len(a) == 0 {
		return fallback
	}
	return a
}

// cross returns a copy of each of the values for each point of an axis, which set writes into the copy.
func cross[T, V any](values []T, axis Axis[V], set func(*T, V)) []T {
	var crossed []T
	for _, value := range values {
		for _, point := range axis {
			set(&value, point)
			crossed = append(crossed, value)
		}
	}
	return crossed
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
	Feedback    Axis[refine.Feedback] `yaml:"feedback,omitempty,flow"`
	Threshold   Axis[float64]         `yaml:"threshold,omitempty,flow"`
	Lambda      Axis[float64]         `yaml:"lambda,omitempty,flow"`
	Temperature Axis[*float64]        `yaml:"temperature,omitempty,flow"`
	Search      Axis[bool]            `yaml:"search,omitempty,flow"`
	Polish      Axis[bool]            `yaml:"polish,omitempty,flow"`
	Image       Axis[bool]            `yaml:"image,omitempty,flow"`
}

// defaultGrid has every axis but the task. Runs' ids follow from it, so a new baseline does not join its models.
func defaultGrid() Grid {
	baselines := Axis[workspace.Model]{{Name: "baseline:centre"}, {Name: "baseline:random"}, {Name: "baseline:constant"}}

	return Grid{
		Model:       baselines,
		Set:         Axis[string]{items.Builtin},
		Piece:       Axis[string]{anyPiece},
		Difficulty:  Axis[string]{anyDifficulty},
		Vary:        Axis[string]{noVariation},
		Shots:       Axis[int]{0},
		Loops:       Axis[int]{1},
		Feedback:    Axis[refine.Feedback]{refine.IoUFeedback},
		Threshold:   Axis[float64]{0.9},
		Lambda:      Axis[float64]{0.1},
		Temperature: Axis[*float64]{nil},
		Search:      Axis[bool]{false},
		Polish:      Axis[bool]{false},
		Image:       Axis[bool]{true},
	}
}

// withFallback returns g with the axes that it lacks taken from another grid.
func (g Grid) withFallback(other Grid) Grid {
	return Grid{
		Model:       g.Model.withFallback(other.Model),
		Task:        g.Task.withFallback(other.Task),
		Set:         g.Set.withFallback(other.Set),
		Piece:       g.Piece.withFallback(other.Piece),
		Difficulty:  g.Difficulty.withFallback(other.Difficulty),
		Vary:        g.Vary.withFallback(other.Vary),
		Shots:       g.Shots.withFallback(other.Shots),
		Loops:       g.Loops.withFallback(other.Loops),
		Feedback:    g.Feedback.withFallback(other.Feedback),
		Threshold:   g.Threshold.withFallback(other.Threshold),
		Lambda:      g.Lambda.withFallback(other.Lambda),
		Temperature: g.Temperature.withFallback(other.Temperature),
		Search:      g.Search.withFallback(other.Search),
		Polish:      g.Polish.withFallback(other.Polish),
		Image:       g.Image.withFallback(other.Image),
	}
}

// combinations counts them, in a type that a huge grid cannot overflow.
func (g Grid) combinations() float64 {
	lengths := []int{
		len(g.Model), len(g.Task), len(g.Set), len(g.Piece), len(g.Difficulty), len(g.Vary), len(g.Shots),
		len(g.Loops), len(g.Feedback), len(g.Threshold), len(g.Lambda), len(g.Temperature), len(g.Search),
		len(g.Polish), len(g.Image),
	}

	product := 1.0
	for _, n := range lengths {
		product *= float64(n)
	}
	return product
}

// grids returns the settings, or else the one grid, with the defaults filled in.
func (e *Experiment) grids() []Grid {
	shared := e.withFallback(defaultGrid())
	if len(e.Settings) == 0 {
		return []Grid{shared}
	}

	grids := make([]Grid, len(e.Settings))
	for i, setting := range e.Settings {
		grids[i] = setting.withFallback(shared)
	}
	return grids
}
