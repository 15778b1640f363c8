package results

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/experiment"
	"tangram-workbench/app/internal/record"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// trait is a setting in a few words. One that is salient is always named, and any other only where it tells respondents apart.
type trait struct {
	text    string
	salient bool
}

func traits(s record.Setting) []trait {
	when := func(holds bool, text string) string {
		if holds {
			return text
		}
		return ""
	}
	optional := func(name string, v *float64) string {
		return when(v != nil, fmt.Sprint(name, " ", *cmp.Or(v, new(0.0))))
	}
	own, usual := s.Template.Whole(), task.DefaultTemplate()
	return []trait{
		{when(s.NoImage, "no image"), true}, {when(s.Shots > 0, fmt.Sprint(s.Shots, " shots")), true}, {when(s.Loops > 1, fmt.Sprint(s.Loops, " loops")), true},
		{when(s.Search, "search"), true}, {when(s.Polish, "polish"), true},
		{when(s.Loops > 1 || s.Search, fmt.Sprint("τ ", s.Threshold)), false}, {optional("temp.", s.Temperature), false},
		{when(s.Loops > 1, when(s.KeepByIoU, "best by IoU")+when(!s.KeepByIoU, fmt.Sprint("best by reward, λ ", s.Lambda))), false},
		{optional("top_p", s.TopP), false}, {when(s.TopK > 0, fmt.Sprint("top_k ", s.TopK)), false}, {when(s.MaxTokens > 0, fmt.Sprint("at most ", s.MaxTokens, " tokens")), false},
		{when(s.Retries > 0, fmt.Sprint(s.Retries, " retries if unreadable")), false}, {when(s.FixedExamples, "fixed examples"), false}, {when(s.SinglePass, "single pass"), false},
		{when(s.Metric == refine.Raster, "steered by raster IoU"), false}, {when(s.Structured, "schema"), false}, {when(s.Seed != 0, fmt.Sprint("seed ", s.Seed)), false},
		{when(own != usual, "prompt "+record.Digest(fmt.Sprint(own))[:4]), false},
		{when(s.Judge != "", "judge "+s.Judge+when(s.JudgeAll, " on all")), false},
		{when(s.Upstream != "", "via "+s.Upstream), false}, {when(s.Context > 0, fmt.Sprint("context ", s.Context)), false}, {when(s.Server != "", "at "+s.Server), false},
	}
}

// Headcount says how many of the participants count, and how many do not.
func (p *Panel) Headcount() string {
	return fmt.Sprintf("participants: %d counted, %d excluded", p.Counted, p.Excluded)
}

// Describe returns all of a respondent's settings in words.
func (r *Respondent) Describe() string {
	if p := r.Panel; p != nil {
		return fmt.Sprintf("%s, %s condition; %s", p.Study, p.Condition, p.Headcount())
	}
	var texts []string
	if r.Casual {
		texts = append(texts, "free play, under no protocol")
	}
	for _, t := range traits(r.Setting) {
		if t.text != "" {
			texts = append(texts, t.text)
		}
	}
	switch provider, _ := model.Split(r.Setting.Respondent); {
	case provider == record.Imported:
		return "predictions made elsewhere"
	case r.Kind == Baseline:
		texts = slices.Insert(texts, 0, "a fixed rule, not a model")
	case r.Kind == Model && r.Setting.Shots == 0:
		texts = slices.Insert(texts, 0, "zero-shot")
	}
	return strings.Join(texts, ", ")
}

// label names the respondents, and sorts them: people, models, baselines.
func (s *Set) label() {
	namesakes := map[string][][]trait{}
	// Pieces and questions are in different tables, and their settings always differ.
	family := func(r *Respondent) string {
		return fmt.Sprint(r.Setting.Respondent, r.Casual, len(r.answers) > 0 && r.answers[0].Item.Quiz != nil)
	}
	for _, r := range s.Respondents {
		namesakes[family(r)] = append(namesakes[family(r)], traits(r.Setting))
	}
	taken := map[string]bool{}
	for _, r := range s.Respondents {
		if r.Label == "" {
			r.Label = r.labelAmong(namesakes[family(r)])
		}
		if taken[family(r)+r.Label] && !strings.Contains(r.Label, " #") {
			r.Label += " #" + record.Digest(r.Key)[:4]
		}
		taken[family(r)+r.Label] = true
	}
	rank := func(r *Respondent) int {
		if r.Plain() {
			return slices.Index(experiment.BaselineNames(), r.Setting.Respondent) - 10
		}
		return 0
	}
	slices.SortStableFunc(s.Respondents, func(a, b *Respondent) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(rank(a), rank(b))) })
}

func (r *Respondent) labelAmong(namesakes [][]trait) string {
	if p := r.Panel; p != nil {
		return fmt.Sprintf("People (%s, %s)", p.Study, p.Condition)
	}
	var texts []string
	own := traits(r.Setting)
	for i, t := range own {
		// A trait is needed only against those that the traits before it do not tell apart.
		rivals := slices.ContainsFunc(namesakes, func(other []trait) bool { return slices.Equal(other[:i], own[:i]) && other[i] != t })
		if t.text != "" && (t.salient || rivals) {
			texts = append(texts, t.text)
		}
	}
	if r.Casual {
		texts = append(texts, "free play")
	}
	if len(texts) == 0 {
		return r.Setting.Respondent
	}
	return r.Setting.Respondent + " (" + strings.Join(texts, ", ") + ")"
}
