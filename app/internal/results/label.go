package results

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// trait is one part of a setting in a few words, or empty where the setting lacks it.
// A salient one is always in a row's label, and any other only where it tells rows apart.
type trait struct {
	text    string
	salient bool
}

// traitsOf returns the same traits, in the same order, for every setting.
func traitsOf(s answers.Setting) []trait {
	salient := []string{
		when(s.NoImage, "no image"),
		when(s.Shots > 0, fmt.Sprint(s.Shots, " shots")),
		when(s.Loops > 1, fmt.Sprint(s.Loops, " loops")),
		when(s.Feedback == refine.NoFeedback, "no feedback"),
		when(s.Search, "search"),
		when(s.Polish, "polish"),
	}
	minor := []string{
		when(s.Loops > 1 || s.Search, fmt.Sprint("τ ", s.Threshold)),
		whenSet("temp.", s.Temperature),
		when(s.Loops > 1, keptRound(s.Options)),
		whenSet("top_p", s.TopP),
		when(s.TopK > 0, fmt.Sprint("top_k ", s.TopK)),
		when(s.MaxTokens > 0, fmt.Sprint("at most ", s.MaxTokens, " tokens")),
		when(s.Retries > 0, fmt.Sprint(s.Retries, " retries if unreadable")),
		when(s.FixedExamples, "fixed examples"),
		when(s.SinglePass, "single pass"),
		when(s.Metric == refine.Raster, "steered by raster IoU"),
		when(s.Structured, "schema"),
		when(s.ExamplePool != "", "examples from "+s.ExamplePool),
		ownPrompt(s.Template),
		when(s.Judge != "", "judge "+string(s.Judge)+when(s.JudgeAll, " on all")),
		when(s.Upstream != "", "via "+s.Upstream),
		when(s.Context > 0, fmt.Sprint("context ", s.Context)),
		when(s.Server != "", "at "+s.Server),
		// The seed is last, so that it never stands in for a difference that matters more.
		when(s.Seed != 0, fmt.Sprint("seed ", s.Seed)),
	}

	traits := []trait{versionTrait(s)}
	for _, text := range salient {
		traits = append(traits, trait{text: text, salient: true})
	}
	for _, text := range minor {
		traits = append(traits, trait{text: text})
	}
	return traits
}

// versionTrait is salient from the second version of a name's predictions on.
func versionTrait(s answers.Setting) trait {
	text := when(s.Respondent.IsImported(), fmt.Sprint("version ", max(1, s.Version)))
	return trait{text: text, salient: s.Version > 1}
}

func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

func whenSet(name string, v *float64) string {
	if v == nil {
		return ""
	}
	return fmt.Sprint(name, " ", *v)
}

func keptRound(o refine.Options) string {
	if o.KeepByIoU {
		return "best by IoU"
	}
	return fmt.Sprint("best by reward, λ ", o.Lambda)
}

func ownPrompt(t task.Template) string {
	filled := t.Whole()
	if filled == task.DefaultTemplate() {
		return ""
	}
	return "prompt " + answers.Digest(fmt.Sprint(filled))[:4]
}

// Describe returns all of a row's settings in words.
func (r *Row) Describe() string {
	if g := r.Group; g != nil {
		return fmt.Sprintf("%s, %s; %s", g.Study, g.Setting(), g.Headcount())
	}
	if r.Setting.Respondent.IsImported() {
		version := versionTrait(r.Setting)
		return "predictions made elsewhere" + when(version.salient, ", "+version.text)
	}

	texts := []string{
		when(r.Role == answers.RoleBaseline, "a fixed rule, not a model"),
		when(r.Role == answers.RoleModel && r.Setting.Shots == 0, "zero-shot"),
		when(r.FreePlay, "free play, under no protocol"),
	}
	for _, t := range traitsOf(r.Setting) {
		texts = append(texts, t.text)
	}
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), ", ")
}

// namesakes identifies the rows that could be taken for each other.
type namesakes struct {
	respondent answers.Respondent
	freePlay   bool
	// Kinds of task are in different tables, and their settings always differ.
	kind Kind
}

func (r *Row) namesakes() namesakes {
	n := namesakes{respondent: r.Setting.Respondent, freePlay: r.FreePlay}
	if len(r.answers) > 0 {
		n.kind = r.answers[0].Item.Kind()
	}
	return n
}

// labelRows names the rows that have no label yet, and sorts them all: people, models, baselines.
func (s *Set) labelRows() {
	traits := map[namesakes][][]trait{}
	for _, r := range s.Rows {
		traits[r.namesakes()] = append(traits[r.namesakes()], traitsOf(r.Setting))
	}

	taken := map[namesakes][]string{}
	for _, r := range s.Rows {
		group := r.namesakes()
		if r.Label == "" {
			r.Label = r.labelAmong(traits[group])
		}
		if slices.Contains(taken[group], r.Label) && !strings.Contains(r.Label, " #") {
			r.Label += " #" + answers.Digest(r.Key)[:4]
		}
		taken[group] = append(taken[group], r.Label)
	}

	slices.SortStableFunc(s.Rows, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(a.Role, b.Role), cmp.Compare(a.baselineRank(), b.baselineRank()))
	})
}

// baselineRank puts the plain baselines in their usual order, and refined ones after them.
func (r *Row) baselineRank() int {
	all := answers.AllBaselines()
	if !r.IsPlainBaseline() {
		return len(all)
	}
	return slices.Index(all, r.Setting.Respondent)
}

func (r *Row) labelAmong(namesakes [][]trait) string {
	if g := r.Group; g != nil {
		return fmt.Sprintf("People (%s, %s%s)", g.Study, g.Condition, g.modeSuffix())
	}

	var texts []string
	own := traitsOf(r.Setting)
	for i, t := range own {
		// A trait is needed only against the rows that the traits before it do not tell apart.
		tellsApart := func(other []trait) bool { return slices.Equal(other[:i], own[:i]) && other[i] != t }
		if t.text != "" && (t.salient || slices.ContainsFunc(namesakes, tellsApart)) {
			texts = append(texts, t.text)
		}
	}
	if r.FreePlay {
		texts = append(texts, "free play")
	}

	if len(texts) == 0 {
		return string(r.Setting.Respondent)
	}
	return fmt.Sprintf("%s (%s)", r.Setting.Respondent, strings.Join(texts, ", "))
}
