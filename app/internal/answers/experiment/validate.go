package experiment

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// maxCombinations bounds a grid, far above any table.
const maxCombinations = 10_000

// Validate reports the first setting that cannot be run.
func (e *Experiment) Validate() error {
	check := e.places.Checker()
	e.checkOptions(check)
	e.checkAxes(check, "")
	if e.Judge.Name != "" {
		check.NoError(e.Judge.Validate(), "judge")
	}
	for i, setting := range e.Settings {
		setting.checkAxes(check, fmt.Sprintf("settings.%d.", i))
	}

	for _, provider := range slices.Sorted(maps.Keys(e.Providers)) {
		path := "providers." + string(provider)
		check.Require(slices.Contains(model.Providers(), provider), path, "use "+workspace.ProviderList(""))
		e.Providers[provider].check(check, path)
	}

	e.checkSize(check)
	return check.Err()
}

func (e *Experiment) checkOptions(check *files.Checker) {
	check.IntWithin(e.Limit, 0, 10_000_000, "limit")
	check.IntWithin(e.Repeats, 0, 1000, "repeats")
	check.IntWithin(e.Retries, 0, 10, "retry_unreadable")
	if e.TopP != nil {
		check.Within(*e.TopP, 0, 1, "top_p")
	}
	check.IntWithin(e.TopK, 0, 1000, "top_k")
	check.IntWithin(e.MaxTokens, 0, 500_000, "max_tokens")
	check.Within(e.Cap.Cost, 0, 1e6, "cap.cost")
	check.Within(float64(e.Cap.Tokens), 0, 1e12, "cap.tokens")

	check.OneOf(string(e.Metric), "metric", "iou", "raster_iou")
	check.OneOf(e.Keep, "keep", "reward", "iou")
	check.OneOf(e.Examples, "examples", "per-item", "fixed")
	check.NoError(e.Prompt.Validate(), "prompt")
}

func (l Limits) check(check *files.Checker, path string) {
	check.IntWithin(l.Concurrency, 0, 256, path+".concurrency")
	check.Within(l.PerMinute, 0, 1e7, path+".per_minute")
	if l.Retries != nil {
		check.IntWithin(*l.Retries, 0, 100, path+".retries")
	}
	check.Within(l.Backoff, 0, 30, path+".backoff")
	check.Within(l.Timeout, 0, 3600, path+".timeout")
}

func (e *Experiment) checkSize(check *files.Checker) {
	var combinations float64
	for _, g := range e.grids() {
		check.Require(len(g.Task) > 0, "task", "name at least one, such as single-pos")
		combinations += g.combinations()
	}

	tooMany := fmt.Sprintf("the grid has %.0f combinations, and the limit is %d", combinations, maxCombinations)
	check.Require(combinations <= maxCombinations, "settings", tooMany)
}

// checkAxes takes the prefix of the grid's paths in the document.
func (g Grid) checkAxes(check *files.Checker, prefix string) {
	for path, m := range g.Model.withPaths(prefix + "model") {
		if strings.HasPrefix(m.Name, string(model.Baseline)) { // a misspelt one, too, is told the baselines
			check.OneOf(m.Name, path, texts(answers.AllBaselines())...)
		} else {
			check.NoError(m.Validate(), path)
		}
	}
	for path, feedback := range g.Feedback.withPaths(prefix + "feedback") {
		known := feedback == refine.IoUFeedback || feedback == refine.NoFeedback
		check.Require(known, path, fmt.Sprintf("use iou or none; there is no feedback %.40q", feedback))
	}
	g.checkItemAxes(check, prefix)
	g.checkNumberAxes(check, prefix)
}

func (g Grid) checkItemAxes(check *files.Checker, prefix string) {
	for path, t := range g.Task.withPaths(prefix + "task") {
		_, err := task.Parse(string(t))
		check.NoError(err, path)
	}
	for path, piece := range g.Piece.withPaths(prefix + "piece") {
		if piece != anyPiece {
			_, err := tangram.ParseKind(piece)
			check.NoError(err, path)
		}
	}
	for path, set := range g.Set.withPaths(prefix + "set") {
		check.Require(set != "", path, "a set needs a name")
	}

	difficulties := append([]string{anyDifficulty}, texts(solver.Difficulties())...)
	for path, difficulty := range g.Difficulty.withPaths(prefix + "difficulty") {
		check.OneOf(difficulty, path, difficulties...)
	}
	changes := append([]string{noVariation}, texts(task.Changes())...)
	for path, change := range g.Vary.withPaths(prefix + "vary") {
		check.OneOf(change, path, changes...)
	}
}

func (g Grid) checkNumberAxes(check *files.Checker, prefix string) {
	for path, shots := range g.Shots.withPaths(prefix + "shots") {
		check.IntWithin(shots, 0, 99, path)
	}
	for path, loops := range g.Loops.withPaths(prefix + "loops") {
		check.IntWithin(loops, 1, 100, path)
	}
	for path, threshold := range g.Threshold.withPaths(prefix + "threshold") {
		check.Within(threshold, 0, 1, path)
	}
	for path, lambda := range g.Lambda.withPaths(prefix + "lambda") {
		check.Within(lambda, 0, 100, path)
	}
	for path, temperature := range g.Temperature.withPaths(prefix + "temperature") {
		if temperature != nil {
			check.Within(*temperature, 0, 2, path)
		}
	}
}

// withPaths yields each value with its path in the document, such as "shots.2".
func (a Axis[T]) withPaths(axisPath string) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for i, value := range a {
			if !yield(fmt.Sprintf("%s.%d", axisPath, i), value) {
				return
			}
		}
	}
}

func texts[T ~string](values []T) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = string(value)
	}
	return all
}
