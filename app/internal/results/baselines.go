package results

import (
	"context"
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/task"
)

// MostForImages is the most items for which a report works out the baselines that read the image.
const MostForImages = 2000

// baselineRow returns the set's own row for a plain baseline, or else a new one that is not yet part of it.
// One with a run's seed will do for that run, but not for all results, whose baselines no further run may change.
func (s *Set) baselineRow(baseline answers.Respondent) *Row {
	setting := answers.SingleReply(baseline)
	if own := s.rowsByKey[setting.ID()]; own != nil {
		return own
	}
	for _, r := range s.Rows {
		if r.IsBaseline(baseline) && !r.FreePlay && !s.isWholeWorkspace {
			return r
		}
	}

	row := settingRow(setting, setting.ID())
	row.Label = string(baseline)
	row.Look = s.names.Of(baseline)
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
// An item that is in a table gets the same answers as there, and any other is put to the rules given.
func (s *Set) BaselinesOn(
	ctx context.Context, rules *answers.Baselines, item *Item, baselines []answers.Respondent,
) ([]*Answer, error) {
	if item.isUnderProtocol() {
		rules = s.ownBaselines()
	}

	var worked []*Answer
	for _, baseline := range baselines {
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

// ownBaselines returns the baselines for the items that were answered under a protocol.
func (s *Set) ownBaselines() *answers.Baselines {
	s.baselinesOnce.Do(func() {
		asked := s.itemsUnderProtocol()
		if s.hasEveryEdition {
			asked = slices.DeleteFunc(asked, func(it *Item) bool { return it.Answers[0].Outdated || it.Answers[0].Rejected })
		}
		s.baselines = baselinesFor(asked)
	})
	return s.baselines
}

func baselinesFor(asked []*Item) *answers.Baselines {
	plain := make([]task.Item, len(asked))
	for i, it := range asked {
		plain[i] = it.Item
	}
	return answers.BaselinesFor(plain)
}

// gap is an answer that a baseline has yet to give.
type gap struct {
	row  *Row
	item *Item
}

func fillGaps(ctx context.Context, rules *answers.Baselines, gaps []gap, progress guard.Progress) ([]*Answer, error) {
	worked := make([]*Answer, len(gaps))
	err := guard.Counted(ctx, len(gaps), progress, func(i int) (err error) {
		worked[i], err = answerByRule(ctx, rules, gaps[i].row, gaps[i].item)
		return err
	})
	return worked, err
}

// AddBaselines gives the baselines every item that was answered under a protocol, and reports whether those that
// read the image were among them. Their answers follow from those items alone, so they are not stored. A fitted
// baseline is fitted on them afresh, whatever it answered in a run. After an error the set is as it was.
func (s *Set) AddBaselines(ctx context.Context, progress guard.Progress) (withImages bool, err error) {
	asked := s.itemsUnderProtocol()
	withImages = countOnBoard(asked) <= MostForImages

	var gaps []gap
	for _, baseline := range answers.AllBaselines() {
		if !withImages && !baseline.IgnoresImage() {
			continue
		}
		row := s.baselineRow(baseline)
		for _, it := range asked {
			if it.lacks(row) || row.IsFitted() && baseline.CanAnswer(it.Task) {
				gaps = append(gaps, gap{row, it})
			}
		}
	}
	worked, err := fillGaps(ctx, s.ownBaselines(), gaps, progress)
	if err != nil {
		return false, err
	}

	stale := map[*Answer]bool{}
	for _, a := range s.Answers {
		stale[a] = a.By.IsFitted()
	}
	s.addAll(worked)
	s.remove(func(a *Answer) bool { return stale[a] })
	s.relabelBaselines()
	return withImages, nil
}

// relabelBaselines tells a run's baseline, such as one with a seed, from the usual one that may have joined it.
func (s *Set) relabelBaselines() {
	for _, r := range s.Rows {
		if r.IsPlainBaseline() {
			r.Label = ""
		}
	}
	s.labelRows()
}

// IsFitted reports whether the row is a plain baseline that is fitted on the items of its table.
func (r *Row) IsFitted() bool {
	return r.IsPlainBaseline() && !r.FreePlay && r.Setting.Respondent.IsFitted()
}

// FittedOn returns what the row's baseline answers when it is fitted on only some items. The row does not change.
func (r *Row) FittedOn(ctx context.Context, some []*Item) ([]*Answer, error) {
	gaps := make([]gap, len(some))
	for i, it := range some {
		gaps[i] = gap{r, it}
	}
	return fillGaps(ctx, baselinesFor(some), gaps, guard.NoProgress)
}

func (it *Item) isUnderProtocol() bool {
	return slices.ContainsFunc(it.Answers, func(a *Answer) bool { return !a.By.FreePlay })
}

func (s *Set) itemsUnderProtocol() []*Item {
	return slices.DeleteFunc(slices.Clone(s.Items), func(it *Item) bool { return !it.isUnderProtocol() })
}

func countOnBoard(some []*Item) int {
	var n int
	for _, it := range some {
		if it.Kind().OnBoard() {
			n++
		}
	}
	return n
}
