package experiment

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// maxCells bounds a grid's combinations, far above any table.
const maxCells = 10_000

// Validate reports the first setting that cannot be run.
func (e *Experiment) Validate() error {
	p := &e.places
	err := cmp.Or(
		p.Within(float64(e.Limit), 0, 1e7, "limit"), p.Within(float64(e.Repeats), 0, 1000, "repeats"),
		p.Within(float64(e.Retries), 0, 10, "retry_unreadable"), p.Within(*cmp.Or(e.TopP, new(0.0)), 0, 1, "top_p"),
		p.Within(float64(e.TopK), 0, 1000, "top_k"), p.Within(float64(e.MaxTokens), 0, 500_000, "max_tokens"),
		p.Within(e.Cap.Cost, 0, 1e6, "cap.cost"), p.Within(float64(e.Cap.Tokens), 0, 1e12, "cap.tokens"),
		e.oneOf(string(e.Metric), "metric", "iou", "raster_iou"), e.oneOf(e.Keep, "keep", "reward", "iou"), e.oneOf(e.Examples, "examples", "per-item", "fixed"),
		p.At("prompt", e.Prompt.Validate()), e.checkGrid(e.Grid, ""))
	if e.Judge.Name != "" {
		err = cmp.Or(err, p.At("judge", e.Judge.Validate()))
	}
	for i, g := range e.Settings {
		err = cmp.Or(err, e.checkGrid(g, fmt.Sprintf("settings.%d.", i)))
	}
	for _, provider := range slices.Sorted(maps.Keys(e.Providers)) {
		l, path := e.Providers[provider], "providers."+string(provider)
		err = cmp.Or(err, p.Require(provider.Label() != "", path, "use gemini, openrouter, openai, anthropic, ollama or compat"),
			p.Within(float64(l.Concurrency), 0, 256, path+".concurrency"), p.Within(l.PerMinute, 0, 1e7, path+".per_minute"),
			p.Within(float64(*cmp.Or(l.Retries, new(0))), 0, 100, path+".retries"), p.Within(l.Backoff, 0, 30, path+".backoff"), p.Within(l.Timeout, 0, 3600, path+".timeout"))
	}
	cells := 0.0
	for _, g := range e.grids() {
		product := 1.0
		for _, n := range []int{
			len(g.Model), len(g.Task), len(g.Set), len(g.Piece), len(g.Difficulty), len(g.Vary), len(g.Shots), len(g.Loops),
			len(g.Threshold), len(g.Lambda), len(g.Temperature), len(g.Search), len(g.Polish), len(g.Image),
		} {
			product *= float64(n)
		}
		cells += product
		err = cmp.Or(err, p.Require(len(g.Task) > 0, "task", "name at least one, such as single-pos"))
	}
	return cmp.Or(err, p.Require(cells <= maxCells, "settings", fmt.Sprintf("the grid has %.0f combinations, and the limit is %d", cells, maxCells)))
}

func (e *Experiment) oneOf(value, path string, allowed ...string) error {
	return e.places.Require(value == "" || slices.Contains(allowed, value), path, fmt.Sprintf("%.40q is none of %s", value, strings.Join(allowed, ", ")))
}

func checkEach[T any](a Axis[T], path string, check func(T, string) error) error {
	for i, value := range a {
		if err := check(value, fmt.Sprint(path, ".", i)); err != nil {
			return err
		}
	}
	return nil
}

func within[T int | float64](p *files.Places, least, most float64) func(T, string) error {
	return func(v T, path string) error { return p.Within(float64(v), least, most, path) }
}

func (e *Experiment) checkGrid(g Grid, at string) error {
	p, changes := &e.places, []string{"none"}
	for _, c := range task.Changes() {
		changes = append(changes, string(c))
	}
	return cmp.Or(
		checkEach(g.Model, at+"model", func(m workspace.Model, path string) error {
			if strings.HasPrefix(m.Name, string(model.Baseline)) {
				var names []string
				for _, b := range answers.AllBaselines() {
					names = append(names, string(b))
				}
				return e.oneOf(m.Name, path, names...)
			}
			return p.At(path, m.Validate())
		}),
		checkEach(g.Task, at+"task", func(t task.Task, path string) error {
			_, err := task.Parse(string(t))
			return p.At(path, err)
		}),
		checkEach(g.Piece, at+"piece", func(name, path string) error {
			if _, err := tangram.ParseKind(name); name != "any" {
				return p.At(path, err)
			}
			return nil
		}),
		checkEach(g.Set, at+"set", func(name, path string) error { return p.Require(name != "", path, "a set needs a name") }),
		checkEach(g.Difficulty, at+"difficulty", func(name, path string) error { return e.oneOf(name, path, "any", "easy", "medium", "hard") }),
		checkEach(g.Vary, at+"vary", func(name, path string) error { return e.oneOf(name, path, changes...) }),
		checkEach(g.Shots, at+"shots", within[int](p, 0, 99)), checkEach(g.Loops, at+"loops", within[int](p, 1, 100)),
		checkEach(g.Threshold, at+"threshold", within[float64](p, 0, 1)), checkEach(g.Lambda, at+"lambda", within[float64](p, 0, 100)),
		checkEach(g.Temperature, at+"temperature", func(t *float64, path string) error { return p.Within(*cmp.Or(t, new(0.0)), 0, 2, path) }),
	)
}
