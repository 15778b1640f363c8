package experiment

import (
	"cmp"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// options returns every combination of a grid's settings of the loop.
func (e *Experiment) options(g Grid) []refine.Options {
	all := []refine.Options{{
		Seed: e.Seed, SinglePass: e.SinglePass, Metric: e.Metric, KeepByIoU: e.Keep == "iou", Retries: e.Retries, FixedExamples: e.Examples == "fixed",
		TopP: e.TopP, TopK: e.TopK, MaxTokens: e.MaxTokens, Structured: *cmp.Or(e.Structured, new(true)), Template: e.Prompt.Whole(),
	}}
	all = cross(all, g.Shots, func(o *refine.Options, v int) { o.Shots = v })
	all = cross(all, g.Loops, func(o *refine.Options, v int) { o.Loops = v })
	all = cross(all, g.Threshold, func(o *refine.Options, v float64) { o.Threshold = v })
	all = cross(all, g.Lambda, func(o *refine.Options, v float64) { o.Lambda = v })
	all = cross(all, g.Temperature, func(o *refine.Options, v *float64) { o.Temperature = v })
	all = cross(all, g.Search, func(o *refine.Options, v bool) { o.Search = v })
	all = cross(all, g.Polish, func(o *refine.Options, v bool) { o.Polish = v })
	return cross(all, g.Image, func(o *refine.Options, v bool) { o.NoImage = !v })
}

func cross[T, V any](all []T, values Axis[V], set func(*T, V)) (crossed []T) {
	for _, one := range all {
		for _, v := range values {
			set(&one, v)
			crossed = append(crossed, one)
		}
	}
	return crossed
}

// condition returns how a model is asked on a task. Settings that can have no effect are
// zeroed, so that two grids that ask the same share their answers.
func (e *Experiment) condition(m workspace.Model, o refine.Options, t task.Task) answers.Setting {
	provider, _ := model.Split(m.Name)
	c := answers.Setting{Respondent: answers.Respondent(m.Name)}
	if provider == model.Baseline {
		o = refine.Options{Loops: 1, Threshold: o.Threshold, Search: o.Search, SinglePass: o.SinglePass, Polish: o.Polish, Metric: o.Metric, Seed: o.Seed}
	} else {
		c.Server, c.Upstream, c.Context = serverOf(m), m.Upstream, m.Context
		if t == task.Choice && e.Judge.Name != "" {
			c.Judge, c.JudgeAll = answers.Respondent(e.Judge.Name), e.JudgeAll
		}
	}
	if t.IsQuiz() {
		o.Shots, o.Loops, o.Search, o.Polish, o.Structured, o.Template = 0, 1, false, false, false, task.Template{}
	}
	if c.Options = effective(o); o.Shots == 0 && !c.Respondent.IsRandomBaseline() {
		c.Seed = 0
	}
	return c
}

// serverOf returns what tells two servers of one model name apart, or "" for the provider's own.
func serverOf(m workspace.Model) string {
	provider, _ := model.Split(m.Name)
	if m.BaseURL == "" && m.Server == "" && !strings.HasPrefix(provider.Address(), "https://api.") && (provider == model.OpenAI || provider == model.Anthropic) {
		return provider.Address() // the environment has moved it
	}
	return cmp.Or(m.Server, strings.TrimRight(m.BaseURL, "/"))
}

func effective(o refine.Options) refine.Options {
	if o.Shots == 0 {
		o.FixedExamples, o.Template.Example = false, ""
	}
	if o.Loops == 1 {
		o.Lambda, o.KeepByIoU, o.Template.Feedback, o.Template.Unreadable = 0, false, "", ""
	}
	if o.KeepByIoU {
		o.Lambda = 0
	}
	if o.Loops == 1 && !o.Search {
		o.Threshold = 0
	}
	if !o.Refines() || o.Metric == refine.Exact {
		o.Metric = ""
	}
	o.SinglePass = o.SinglePass && o.Search
	return o
}
