package results

import (
	"context"
	"fmt"
	"slices"

	"tangram-workbench/app/internal/dataset"
	"tangram-workbench/app/internal/experiment"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/record"
	"tangram-workbench/core/refine"
)

// MostForImages is the most items for which a report works out the baselines that read the image.
const MostForImages = 2000

// baselineRow returns the set's own row for a plain baseline, or else a new one that is not yet part of it.
func (s *Set) baselineRow(name string) *Respondent {
	for _, r := range s.Respondents {
		if r.Plain() && !r.Casual && r.Setting.Respondent == name {
			return r
		}
	}
	setting := record.Setting{Respondent: name, Options: refine.Options{Loops: 1}}
	return &Respondent{Key: setting.ID(), Kind: Baseline, Label: name, Setting: setting}
}

func (it *Item) answeredBy(r *Respondent) bool {
	return slices.ContainsFunc(it.Answers, func(a *Answer) bool { return a.By == r })
}

func answerByRule(ctx context.Context, rules *experiment.Baselines, by *Respondent, item *Item) (*Answer, error) {
	steps, err := rules.Answer(ctx, by.Setting, item.Item, 0)
	if err != nil {
		return nil, fmt.Errorf("%s on %s: %w", by.Label, item.ID, err)
	}
	a := &Answer{ID: by.Setting.Respondent, Item: item, By: by, Outcome: steps[0].Outcome, Pieces: steps[0].Pieces, Said: steps[0].Said}
	a.tally(steps)
	a.judge()
	return a, nil
}

// BaselinesOn works out the answers of the baselines that have none to an item. The set does not change.
func (s *Set) BaselinesOn(ctx context.Context, rules *experiment.Baselines, item *Item) (answers []*Answer, err error) {
	for _, name := range experiment.BaselineNames() {
		if by := s.baselineRow(name); experiment.Answers(name, item.Task) && !item.answeredBy(by) {
			a, err := answerByRule(ctx, rules, by, item)
			if err != nil {
				return nil, err
			}
			answers = append(answers, a)
		}
	}
	return answers, nil
}

// AddBaselines gives the baselines every item that was answered under a protocol, and reports whether those that read the image were among them.
// Their answers are not stored, since they can be had again at any time.
func (s *Set) AddBaselines(ctx context.Context, rules *experiment.Baselines, progress dataset.Progress) (withImages bool, err error) {
	items := slices.DeleteFunc(slices.Clone(s.Items), func(it *Item) bool {
		return !slices.ContainsFunc(it.Answers, func(a *Answer) bool { return !a.By.Casual })
	})
	pictured := slices.DeleteFunc(slices.Clone(items), func(it *Item) bool { return it.Quiz != nil })
	withImages = len(pictured) <= MostForImages
	var wanted []Answer
	for _, name := range experiment.BaselineNames() {
		by := s.baselineRow(name)
		for _, it := range items {
			if (withImages || experiment.Blind(name)) && experiment.Answers(name, it.Task) && !it.answeredBy(by) {
				by = s.respondent(*by)
				wanted = append(wanted, Answer{By: by, Item: it})
			}
		}
	}
	err = guard.Counted(ctx, len(wanted), progress, func(i int) error {
		a, err := answerByRule(ctx, rules, wanted[i].By, wanted[i].Item)
		if err == nil {
			wanted[i] = *a
		}
		return err
	})
	for i := 0; i < len(wanted) && err == nil; i++ {
		s.add(&wanted[i])
	}
	s.label()
	return withImages, err
}
