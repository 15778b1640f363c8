package experiment

import (
	"cmp"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

// Override replaces the axes that g has, in every setting.
func (e *Experiment) Override(g Grid) {
	e.Grid = g.withFallback(e.Grid)
	for i, setting := range e.Settings {
		e.Settings[i] = g.withFallback(setting)
	}
}

// OverrideServer gives every model the address, the server's name and the price that given has.
// A judge without an address of its own follows the models of its provider.
func (e *Experiment) OverrideServer(given workspace.Model) {
	overrideServer(e.Model, given)
	for _, setting := range e.Settings {
		overrideServer(setting.Model, given)
	}

	// A judge at another provider has its own address, and its key must not go to the models'.
	atJudgesProvider := func(m workspace.Model) bool { return m.Provider() == e.Judge.Provider() }
	if e.Judge.BaseURL == "" && slices.ContainsFunc(e.Model, atJudgesProvider) {
		e.Judge.BaseURL = given.BaseURL
		e.Judge.Server = given.Server
	}
}

func overrideServer(models []workspace.Model, given workspace.Model) {
	for i, m := range models {
		if !answers.Respondent(m.Name).IsRemote() {
			continue
		}
		models[i].BaseURL = cmp.Or(given.BaseURL, m.BaseURL)
		models[i].Server = cmp.Or(given.Server, m.Server)
		models[i].Price = cmp.Or(given.Price, m.Price)
	}
}

// OverrideLimits gives the provider of every model the limits that given has.
func (e *Experiment) OverrideLimits(given Limits) {
	if given == (Limits{}) {
		return
	}
	if e.Providers == nil {
		e.Providers = map[model.Provider]Limits{}
	}

	for _, name := range e.Respondents() {
		if r := answers.Respondent(name); r.IsRemote() {
			e.Providers[r.Provider()] = given.withFallback(e.Providers[r.Provider()])
		}
	}
}

func (l Limits) withFallback(other Limits) Limits {
	return Limits{
		Concurrency: cmp.Or(l.Concurrency, other.Concurrency),
		PerMinute:   cmp.Or(l.PerMinute, other.PerMinute),
		Retries:     cmp.Or(l.Retries, other.Retries),
		Backoff:     cmp.Or(l.Backoff, other.Backoff),
		Timeout:     cmp.Or(l.Timeout, other.Timeout),
	}
}
