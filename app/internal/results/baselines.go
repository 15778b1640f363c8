package results

import (
	"context"
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/guard"
)

// MostForImages is the most items for which a report works out the baselines that read the image.
const MostForImages = 2000

// baselineRow returns the set's own row for a plain baseline, or else a new one that is not yet part of it.
func (s *Set) baselineRow(baseline answers.Respondent) *Row {
	for _, r := range s.Rows {
		if r.IsBaseline(baseline) && !r.FreePlay {
			return r
		}
	}

	setting := answers.SingleReply(baseline)
	row := settingRow(setting, setting.ID())
	row.Label = string(baseline)
	return row
}

// lacks reports whether a baseline could answer the item, and has not.
func (it *Item) lacks(baseline *Row) bool {
	answered := slices.ContainsFunc(it.Answers, func(a *Answer) bool { return a.By == baseline })
	return !answered && baseline.Setting.Respondent.CanAnswer(it.Task)
}

// answerByRule works out a baseline's answer. Its id is the baseline's name, which is how a slide asks for it again.
func answerByRule(ctx context.Context, rules *answers.Baselines, by *Row, item *Item) (*Answer, error) {
	steps, err := rules.Answer(ctx, by.Setting, item.Item, 0)
	if err != nil {
		return nil, fmt.Errorf("%s on %s: %w", by.Label, item.ID, err)
	}

	a := &Answer{
		ID:      string(by.Setting.Respondent),
		Item:    item,
		By:      by,
		Outcome: steps[0].Outcome,
		Pieces:  steps[0].Pieces,
		Said:    steps[0].Said,
		detail:  &Detail{},
	}
	a.takeSteps(steps)
	a.judge()
	return a, nil
}

// BaselinesOn works out the answers of the baselines that have none to an item. The set does not change.
func (s *Set) BaselinesOn(ctx context.Context, rules *answers.Baselines, item *Item) ([]*Answer, error) {
	var worked []*Answer
	for _, baseline := range answers.AllBaselines() {
		row := s.baselineRow(baseline)
		if !item.lacks(row) {
			continue
		}
		a, err := answerByRule(ctx, rules, row, item)
		if err != nil {
			return nil, err
		}
		worked = append(worked, a)
	}
	return worked, nil
}

// AddBaselines gives the baselines every item that was answered under a protocol, and reports whether those that
// read the image were among them. Their answers are not stored, since they can be had again at any time.
// After an error the set is as it was.
func (s *Set) AddBaselines(
	ctx context.Context, rules *answers.Baselines, progress guard.Progress,
) (withImages bool, err error) {
	asked, onBoard := s.itemsUnderProtocol()
	withImages = onBoard <= MostForImages

	type gap struct {
		row  *Row
		item *Item
	}
	var gaps []gap
	for _, baseline := range answers.AllBaselines() {
		if !withImages && !baseline.IgnoresImage() {
			continue
		}
		row := s.baselineRow(baseline)
		for _, it := range asked {
			if it.lacks(row) {
				gaps = append(gaps, gap{row, it})
			}
		}
	}

	worked := make([]*Answer, len(gaps))
	err = guard.Counted(ctx, len(gaps), progress, func(i int) (err error) {
		worked[i], err = answerByRule(ctx, rules, gaps[i].row, gaps[i].item)
		return err
	})
	if err != nil {
		return false, err
	}

	for _, a := range worked {
		s.add(a)
	}
	s.labelRows()
	return withImages, nil
}

// itemsUnderProtocol returns the items with an answer that is not free play, and counts those that place pieces.
func (s *Set) itemsUnderProtocol() (asked []*Item, onBoard int) {
	for _, it := range s.Items {
		if !slices.ContainsFunc(it.Answers, func(a *Answer) bool { return !a.By.FreePlay }) {
			continue
		}
		asked = append(asked, it)
		if it.Kind().OnBoard() {
			onBoard++
		}
	}
	return asked, onBoard
}
