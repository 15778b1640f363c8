package answers

import (
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// effective returns the options with their whole wording, and with zero in all that has its default or no effect.
func effective(o refine.Options, r Respondent, t task.Task) refine.Options {
	o.Template = o.Template.Whole()
	switch {
	case r.IsBaseline():
		o = forBaseline(o)
	case o.Moves > 0 && !t.IsQuiz():
		o = forAgent(o)
	}
	if t.IsQuiz() {
		o = forQuestion(o)
	}

	if o.Shots == 0 && !r.IsRandomBaseline() {
		o.Seed = 0 // a run gives it back to a model that samples
	}
	o = withoutDefaults(o)
	o = withoutUnusedRefinement(o)
	o = withoutUnusedWording(o)
	o.Template = o.Template.In(o.Terms)
	return o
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

// forAgent drops what only a written answer has. An agent's tools take poses.
func forAgent(o refine.Options) refine.Options {
	o.Loops = 1
	o.Samples = 0
	o.Retries = 0
	o.Structured = false
	o.Form = ""
	o.Template.Task = ""
	return o
}

// forQuestion drops what only a placement has: examples, refinement, a board, a schema and the prompt's terms.
func forQuestion(o refine.Options) refine.Options {
	o.Shots = 0
	o.Loops = 1
	o.Moves = 0
	o.Search = false
	o.Polish = false
	o.Structured = false
	o.Template = task.Template{}
	o.Terms = task.Terms{}
	return o
}

func withoutDefaults(o refine.Options) refine.Options {
	o.Terms = o.Plain()
	if o.Reasoning == model.DefaultReasoning {
		o.Reasoning = ""
	}
	if o.Samples == 1 {
		o.Samples = 0
	}
	if o.Loops == 1 || o.Feedback == refine.IoUFeedback {
		o.Feedback = ""
	}
	if o.Metric == refine.Exact {
		o.Metric = ""
	}
	return o
}

func withoutUnusedRefinement(o refine.Options) refine.Options {
	truthPicksRound := o.Loops > 1 && o.Feedback != refine.PictureFeedback
	if !truthPicksRound {
		o.KeepByIoU = false
	}
	if !truthPicksRound || o.KeepByIoU {
		o.Lambda = 0
	}
	if !truthPicksRound && !o.Search {
		o.Threshold = 0
	}

	if !o.Search {
		o.SinglePass = false
	}
	if !o.Refines() {
		o.Metric = ""
	}
	return o
}

func withoutUnusedWording(o refine.Options) refine.Options {
	if o.Shots == 0 {
		o.FixedExamples = false
		o.ExampleSet = ""
		o.SamePiece = false
		o.Template.Example = ""
	}

	if o.Loops == 1 || o.Feedback == refine.NoFeedback {
		o.Template.Feedback = ""
		o.Template.Unreadable = ""
	}
	if o.Feedback == refine.PictureFeedback {
		o.Template.Feedback = ""
	}
	if !o.Feedback.HasPicture() {
		o.Template.Picture = ""
	}

	if o.Moves == 0 {
		o.Template.Agent = ""
	}
	if o.Moves == 0 && !o.Feedback.HasPicture() {
		o.View = ""
	}
	return o
}
