package experiment

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/task"
)

// maxCombinations bounds a grid, far above any table.
const maxCombinations = 10_000

// Validate reports the first setting that cannot be run.
func (e *Experiment) Validate() error {
	check := e.places.Checker()
	check.Within(e.Cap.amount().Cost, 0, 1e6, "cap.cost")
	check.Within(float64(e.Cap.amount().Tokens), 0, 1e12, "cap.tokens")
	check.Require(len(e.Study) == 0 || len(e.Set) == 0, "study", "give a study or a set, and not both")
	e.checkAxes(check, "")
	for i, setting := range e.Settings {
		setting.checkAxes(check, fmt.Sprintf("settings.%d.", i))
	}

	for _, provider := range slices.Sorted(maps.Keys(e.Providers)) {
		path := "providers." + string(provider)
		check.Require(slices.Contains(model.Providers(), provider), path, "use "+workspace.ProviderList(""))
		e.Providers[provider].check(check, path)
	}

	e.checkSize(check)
	if err := check.Err(); err != nil {
		return err
	}
	return e.checkCombinations()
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
		hasItsStudy := g.isOfStudies() || e.awaitsStudy()
		check.Require(hasItsStudy || !g.hasTwins(), "twin", "a twin is that of a study's condition, so name a study")
		check.Require(hasItsStudy || len(g.Task) > 0, "task", "name at least one, such as single-pos")
		combinations += g.combinations()
	}

	tooMany := fmt.Sprintf("the grid has %.0f combinations, and the limit is %d", combinations, maxCombinations)
	check.Require(combinations <= maxCombinations, "settings", tooMany)
}

// checkAxes takes the prefix of the grid's paths in the document.
func (g Grid) checkAxes(check *files.Checker, prefix string) {
	for _, a := range axes {
		a.check(check, &g, prefix)
	}

	named := map[string]bool{}
	for i, prompt := range g.Prompt {
		path := fmt.Sprintf("%sprompt.%d.name", prefix, i)
		check.Require(prompt.Name == "" || !named[prompt.Name], path, "two prompts have this name")
		named[prompt.Name] = true
	}
}

// checkCombinations finds values that are each right, but cannot go together.
func (e *Experiment) checkCombinations() error {
	for i, g := range e.grids() {
		if !g.mayUsePrompt() {
			continue
		}
		g.Task = Axis[task.Task]{task.Full}
		g.Model = g.Model[:1]

		for _, p := range g.points() {
			if err := p.Validate(); err != nil {
				return e.faultOf(err, i, p)
			}
		}
	}
	return nil
}

// faultOf places an error of a point's options, which starts with a key, in the grid that the point is from.
func (e *Experiment) faultOf(err error, gridIndex int, p point) error {
	key, problem, _ := strings.Cut(err.Error(), " ")
	key = strings.TrimSuffix(key, ":")

	path := key
	written := e.Grid
	if len(e.Settings) > 0 && e.Settings[gridIndex].has(key) {
		path = fmt.Sprintf("settings.%d.%s", gridIndex, key)
		written = e.Settings[gridIndex]
	}

	isItsPrompt := func(prompt Prompt) bool { return prompt.Whole() == p.Template }
	i := slices.IndexFunc(written.Prompt, isItsPrompt)
	if key == "prompt" && i >= 0 {
		path += fmt.Sprint(".", i)
	}
	return e.places.Fault(path, problem)
}

func (g Grid) has(key string) bool {
	return slices.ContainsFunc(axes, func(a axis) bool { return a.key == key && a.length(&g) > 0 })
}
