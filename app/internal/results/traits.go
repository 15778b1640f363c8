package results

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// trait is one part of a setting in a few words, or empty where the setting lacks it.
// A salient one is always in a row's label, and any other only where it tells rows apart.
type trait struct {
	text    string
	salient bool
}

func salient(text string) trait { return trait{text: text, salient: true} }

func minor(text string) trait { return trait{text: text} }

// inWords mends the plural that a row's Label must keep, since programs read it.
func (t trait) inWords() string {
	if t.text == "1 shots" {
		return "1 shot"
	}
	return t.text
}

// traits returns the same traits, in the same order, for every row.
func (r *Row) traits() []trait {
	s := r.Setting
	return slices.Concat(
		[]trait{r.splitTrait(), versionTrait(s)},
		r.methodTraits(), termsTraits(s.Plain()), r.minorTraits(), extrasTraits(s.Extras),
		// The seed is last, so that it never stands in for a difference that matters more.
		[]trait{minor(phrase.If(s.Seed != 0, fmt.Sprint("seed ", s.Seed)))},
	)
}

func (r *Row) methodTraits() []trait {
	s := r.Setting
	return []trait{
		salient(phrase.If(s.NoImage, "no image")),
		salient(phrase.If(s.Shots > 0, fmt.Sprint(s.Shots, " shots"))),
		salient(phrase.If(s.Loops > 1, fmt.Sprint(s.Loops, " loops"))),
		salient(feedbackInWords(s.Feedback)),
		salient(phrase.If(s.Samples > 1, fmt.Sprint(s.Samples, " samples"))),
		salient(phrase.If(s.Moves > 0, plural.Count(s.Moves, "move"))),
		salient(r.toolsInWords()),
		salient(phrase.If(s.Search, "search")),
		salient(phrase.If(s.Polish, "polish")),
		r.asSent("reasoning", salient(r.reasoningInWords())),
	}
}

func termsTraits(t task.Terms) []trait {
	return []trait{
		salient(phrase.If(t.Frame != "", "frame "+string(t.Frame))),
		salient(string(t.Form)),
		salient(phrase.If(t.ImageSize != 0, fmt.Sprint(t.ImageSize, " px"))),
		salient(string(t.Guides)),
		salient(string(t.View)),
	}
}

func (r *Row) minorTraits() []trait {
	s := r.Setting
	truthStopsRounds := s.Loops > 1 && s.Feedback != refine.PictureFeedback
	examples := cmp.Or(s.ExamplePool, s.ExampleSet)
	return []trait{
		minor(phrase.If(truthStopsRounds || s.Search, fmt.Sprint("τ ", s.Threshold))),
		r.asSent("temperature", minor(ifSet("temp.", s.Temperature))),
		minor(phrase.If(s.Loops > 1, keptRound(s.Options))),
		r.asSent("top_p", minor(ifSet("top_p", s.TopP))),
		r.asSent("top_k", minor(phrase.If(s.TopK > 0, fmt.Sprint("top_k ", s.TopK)))),
		minor(phrase.If(s.MaxTokens > 0, fmt.Sprint("at most ", s.MaxTokens, " tokens"))),
		minor(phrase.If(s.Retries > 0, fmt.Sprint(s.Retries, " retries if unreadable"))),
		minor(phrase.If(s.FixedExamples, "fixed examples")),
		minor(phrase.If(s.SinglePass, "single pass")),
		minor(phrase.If(s.Metric == refine.Raster, "steered by raster IoU")),
		r.asSent("structured", minor(phrase.If(s.Structured, "schema"))),
		minor(phrase.If(examples != "", "examples from "+examples)),
		minor(phrase.If(s.SamePiece, "examples of the same piece")),
		minor(cmp.Or(phrase.If(s.PromptName != "", "prompt "+s.PromptName), ownPrompt(s))),
		minor(phrase.If(s.Judge != "", "judge "+string(s.Judge)+phrase.If(s.JudgeAll, " on all"))),
		minor(phrase.If(s.JudgeExtras != model.Extras{}, byDigest("judge's settings", fmt.Sprint(s.JudgeExtras)))),
		minor(phrase.If(s.Upstream != "", "via "+s.Upstream)),
		minor(phrase.If(s.Context > 0, fmt.Sprint("context ", s.Context))),
		minor(phrase.If(s.Server != "", "at "+withServerNames(s.Server))),
	}
}

func extrasTraits(e model.Extras) []trait {
	return []trait{
		minor(byDigest("system prompt", e.System)),
		minor(phrase.If(e.ImageDetail != "", "image detail "+e.ImageDetail)),
		minor(byDigest("extra body", string(e.Body))),
		minor(byDigest("headers", string(e.Headers))),
		minor(phrase.If(e.API != "", e.API+" API")),
		minor(phrase.If(e.APIVersion != "", "API version "+e.APIVersion)),
		minor(phrase.If(e.MaxCompletionTokens, "max_completion_tokens")),
		minor(phrase.If(e.Tools != "", "never offered tools")),
	}
}

// byDigest names a text that is too long for a label.
func byDigest(name, text string) string {
	return phrase.If(text != "", name+" "+answers.Digest(text)[:4])
}

// asSent marks a setting that the service refused, so that no label claims what the model never got.
func (r *Row) asSent(key string, t trait) trait {
	if t.text == "" {
		return t
	}

	some, all := r.amongReplies(func(a *Answer) bool { return slices.Contains(a.Refused, key) })
	switch {
	case all:
		return salient(t.text + " not sent")
	case some:
		return salient(t.text + " not always sent")
	}
	return t
}

// amongReplies reports whether something holds of some, and of all, of the row's answers that got a reply.
func (r *Row) amongReplies(holds func(*Answer) bool) (some, all bool) {
	all = true
	for _, a := range r.answers {
		if a.Usage.Calls > 0 {
			some = some || holds(a)
			all = all && holds(a)
		}
	}
	return some, some && all
}

func (r *Row) toolsInWords() string {
	if r.Setting.Moves == 0 {
		return ""
	}
	some, all := r.amongReplies(func(a *Answer) bool { return a.InText })
	return phrase.If(some, "tools "+phrase.If(!all, "partly ")+"as JSON in text")
}

func (r *Row) reasoningInWords() string {
	asked := r.Setting.Reasoning
	if asked == "" || asked == model.DefaultReasoning {
		return ""
	}

	words := "reasoning " + string(asked)
	if _, err := strconv.Atoi(string(asked)); err == nil {
		words += " tokens"
	}

	for _, a := range r.answers {
		if a.sentReasoning != "" && a.sentReasoning != asked {
			return words + " as " + string(a.sentReasoning)
		}
	}
	return words
}

func feedbackInWords(f refine.Feedback) string {
	switch f {
	case refine.NoFeedback:
		return "no feedback"
	case refine.PictureFeedback:
		return "picture feedback"
	case refine.BothFeedback:
		return "picture and IoU feedback"
	}
	return ""
}

// splitTrait names the test split only beside another.
func (r *Row) splitTrait() trait {
	isNamed := r.Setting.Split != "" || r.isAmongSplits && r.Setting.IsFromLog()
	return salient(phrase.If(isNamed, "split "+cmp.Or(r.Setting.Split, answers.TestSplit)))
}

// versionTrait is salient from the second version of a name's predictions on.
func versionTrait(s answers.Setting) trait {
	text := phrase.If(s.Respondent.IsImported(), fmt.Sprint("version ", max(1, s.Version)))
	return trait{text: text, salient: s.Version > 1}
}

func ifSet(name string, v *float64) string {
	if v == nil {
		return ""
	}
	return fmt.Sprint(name, " ", *v)
}

func keptRound(o refine.Options) string {
	switch {
	case o.Feedback == refine.PictureFeedback:
		return "the last answer counts"
	case o.KeepByIoU:
		return "best by IoU"
	}
	return fmt.Sprint("best by reward, λ ", o.Lambda)
}

// ownPrompt is empty for the default wording, in whatever terms. A prompt of release 1 keeps the name that it had.
func ownPrompt(s answers.Setting) string {
	own := s.Template.Whole().In(s.Terms)
	usual := task.DefaultTemplate().In(s.Terms)
	if own == usual {
		return ""
	}

	parts := fmt.Sprintf("{%s %s %s %s %s}", own.Rules, own.Example, own.Task, own.Feedback, own.Unreadable) +
		phrase.If(own.Picture != usual.Picture, own.Picture) + phrase.If(own.Agent != usual.Agent, own.Agent)
	return byDigest("prompt", parts)
}
