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
		e.Settings[i].Details = setting.without(g).Details // stored runs have these once, at the top
	}
	if len(g.Set) > 0 {
		e.Study = nil
	}
}

// OverrideServer gives every model the address, the server's name, the key's variable and the price that given has.
// A judge without an address of its own follows the models of its provider.
func (e *Experiment) OverrideServer(given workspace.Model) {
	overrideServer(e.Model, given)
	overrideJudges(e.Judge, e.Model, given)
	for _, setting := range e.Settings {
		overrideServer(setting.Model, given)
		overrideJudges(setting.Judge, setting.withFallback(e.Grid).Model, given)
	}
}

// overrideJudges leaves a judge at another provider alone. It has its own address, and its key must not go to the
// models'.
func overrideJudges(judges, models []workspace.Model, given workspace.Model) {
	for i, judge := range judges {
		atJudgesProvider := func(m workspace.Model) bool { return m.Provider() == judge.Provider() }
		if judge.BaseURL == "" && slices.ContainsFunc(models, atJudgesProvider) {
			judges[i].BaseURL = given.BaseURL
			judges[i].Server = given.Server
			judges[i].KeyEnv = cmp.Or(judge.KeyEnv, given.KeyEnv)
		}
	}
}

func overrideServer(models []workspace.Model, given workspace.Model) {
	for i, m := range models {
		if !answers.Respondent(m.Name).IsRemote() {
			continue
		}
		models[i].BaseURL = cmp.Or(given.BaseURL, m.BaseURL)
		models[i].Server = cmp.Or(given.Server, m.Server)
		models[i].KeyEnv = cmp.Or(given.KeyEnv, m.KeyEnv)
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
