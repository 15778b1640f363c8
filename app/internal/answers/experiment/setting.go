package experiment

import (
	"cmp"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// options returns every combination of a grid's settings of the loop.
func (e *Experiment) options(g Grid) []refine.Options {
	all := []refine.Options{{
		Seed:          e.Seed,
		SinglePass:    e.SinglePass,
		Metric:        e.Metric,
		KeepByIoU:     e.Keep == "iou",
		Retries:       e.Retries,
		FixedExamples: e.Examples == "fixed",
		TopP:          e.TopP,
		TopK:          e.TopK,
		MaxTokens:     e.MaxTokens,
		Structured:    e.Structured == nil || *e.Structured,
		Template:      e.Prompt.Whole(),
	}}

	all = cross(all, g.Shots, func(o *refine.Options, v int) { o.Shots = v })
	all = cross(all, g.Loops, func(o *refine.Options, v int) { o.Loops = v })
	all = cross(all, g.Feedback, func(o *refine.Options, v refine.Feedback) { o.Feedback = v })
	all = cross(all, g.Threshold, func(o *refine.Options, v float64) { o.Threshold = v })
	all = cross(all, g.Lambda, func(o *refine.Options, v float64) { o.Lambda = v })
	all = cross(all, g.Temperature, func(o *refine.Options, v *float64) { o.Temperature = v })
	all = cross(all, g.Search, func(o *refine.Options, v bool) { o.Search = v })
	all = cross(all, g.Polish, func(o *refine.Options, v bool) { o.Polish = v })
	return cross(all, g.Image, func(o *refine.Options, v bool) { o.NoImage = !v })
}

// setting returns how a model is asked on a task. Options that can have no effect are
// zeroed, so that two grids that ask the same share their answers.
func (e *Experiment) setting(m workspace.Model, o refine.Options, t task.Task) answers.Setting {
	s := answers.Setting{Respondent: answers.Respondent(m.Name)}
	if s.Respondent.IsBaseline() {
		o = forBaseline(o)
	} else {
		s.Server = serverOf(m)
		s.Upstream = m.Upstream
		s.Context = m.Context
		if t == task.Choice && e.Judge.Name != "" {
			s.Judge = answers.Respondent(e.Judge.Name)
			s.JudgeAll = e.JudgeAll
		}
	}

	if !isPlacement(t) {
		o = forQuestion(o)
	}
	if o.Shots == 0 && !s.Respondent.IsRandomBaseline() {
		o.Seed = 0 // completeSettings gives it back to a model that samples
	}
	s.Options = withoutUnused(o)
	return s
}

// serverOf returns what tells two servers of one model name apart, or "" for the provider's own.
func serverOf(m workspace.Model) string {
	if m.BaseURL == "" && m.Server == "" && m.Provider().Moved() {
		return m.Provider().Address()
	}
	return cmp.Or(m.Server, strings.TrimRight(m.BaseURL, "/"))
}

// forBaseline keeps what applies to a respondent that reads no prompt: the seed, and the steps after its one answer.
func forBaseline(o refine.Options) refine.Options {
	return refine.Options{
		Loops:      1,
		Threshold:  o.Threshold,
		Search:     o.Search,
		SinglePass: o.SinglePass,
		Polish:     o.Polish,
		Metric:     o.Metric,
		Seed:       o.Seed,
	}
}

// forQuestion drops what only a placement has: examples, refinement, a schema and the prompt's template.
func forQuestion(o refine.Options) refine.Options {
	o.Shots = 0
	o.Loops = 1
	o.Search = false
	o.Polish = false
	o.Structured = false
	o.Template = task.Template{}
	return o
}

// withoutUnused zeroes the options that the others leave without effect.
func withoutUnused(o refine.Options) refine.Options {
	if o.Shots == 0 {
		o.FixedExamples = false
		o.Template.Example = ""
	}

	if o.Loops == 1 {
		o.Lambda = 0
		o.KeepByIoU = false
	}
	if o.Loops == 1 || o.Feedback == refine.IoUFeedback {
		o.Feedback = ""
	}
	if o.Loops == 1 || o.Feedback == refine.NoFeedback {
		o.Template.Feedback = ""
		o.Template.Unreadable = ""
	}
	if o.KeepByIoU {
		o.Lambda = 0
	}

	if o.Loops == 1 && !o.Search {
		o.Threshold = 0
	}
	if !o.Search {
		o.SinglePass = false
	}
	if !o.Refines() || o.Metric == refine.Exact {
		o.Metric = ""
	}
	return o
}
