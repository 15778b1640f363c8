package results

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/experiment"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/record"
	"tangram-workbench/app/internal/study"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

// Load reads a run's answers, with people's on the same items, or for a nil run all that the workspace has.
// Answers to dropped questions are left out.
func Load(ctx context.Context, workspace *store.Store, run *experiment.Run) (*Set, error) {
	l := loader{Set: newSet("All results")}
	l.workspace = workspace
	runs, err := experiment.Runs(workspace)
	if err != nil {
		return nil, err
	}
	id := ""
	if run != nil {
		id, l.Title = run.ID, run.Name
		runs = slices.DeleteFunc(runs, func(r experiment.Run) bool { return r.ID != id })
	}
	var itemsErr error
	l.settings, err = record.Settings(workspace)
	if l.quizzes, itemsErr = record.NewItems(workspace); cmp.Or(err, itemsErr) != nil {
		return nil, cmp.Or(err, itemsErr)
	}
	for _, r := range slices.Backward(runs) {
		l.Runs, l.Unfinished = append(l.Runs, r.Summary), l.Unfinished+r.Planned-r.Done-r.Failed
		for _, setting := range r.Settings { // rows follow the grid's order
			l.respondent(respondentFor(l.settings[setting], setting))
		}
	}
	for trail, err := range workspace.Trails(id) {
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = l.addTrail(trail)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := l.addStudies(run == nil); err != nil {
		return nil, err
	}
	return l.Set, l.finish(ctx)
}

func (s *Set) finish(ctx context.Context) error {
	s.Respondents = slices.DeleteFunc(s.Respondents, func(r *Respondent) bool {
		if len(r.answers) == 0 {
			delete(s.respondents, r.Key)
		}
		return len(r.answers) == 0
	})
	s.Rowless = slices.DeleteFunc(s.Rowless, func(r *Respondent) bool { return len(r.answers) > 0 })
	s.label()
	for rank, it := range slices.SortedFunc(slices.Values(s.Items), func(a, b *Item) int { return strings.Compare(a.Edition, b.Edition) }) {
		it.Rank = rank
	}
	return guard.Parallel(ctx, len(s.Answers), func(i int) error {
		s.Answers[i].judge()
		return nil
	})
}

type loader struct {
	*Set
	settings map[string]record.Setting
	quizzes  record.Items
}

func respondentFor(setting record.Setting, key string) Respondent {
	r := Respondent{Key: key, Kind: Model, Setting: setting}
	switch provider, _ := model.Split(setting.Respondent); provider {
	case model.Baseline:
		r.Kind = Baseline
	case record.Person:
		r.Kind = Person
	}
	return r
}

func (l *loader) addTrail(t store.Trail) error {
	item, dropped := l.quizzes.Of(t.Answer)
	if dropped {
		return nil
	}
	var steps []refine.Step
	if !record.IsPerson(t.Answer) {
		if err := json.Unmarshal(t.Data, &steps); err != nil {
			return fmt.Errorf("answer %s: %w", t.ID, err)
		}
	}
	return l.addAnswer(l.AddItem(item), t.Answer, steps)
}

func (l *loader) addAnswer(item *Item, t store.Answer, steps []refine.Step) error {
	by := l.respondents[t.Setting]
	if by == nil {
		condition, err := record.ConditionOf(t, l.settings)
		if err != nil {
			return fmt.Errorf("answer %s: %w", t.ID, err)
		}
		r := respondentFor(condition.Setting, cmp.Or(t.Setting, "casual "+condition.ID()))
		r.Casual = t.Setting == ""
		by = l.respondent(r)
	}
	a := &Answer{ID: t.ID, Item: item, By: by, Repeat: t.Repeat, At: t.At, Outcome: t.Outcome, Pieces: t.Pieces, Said: t.Said, Notes: t.Notes, Outdated: t.Outdated}
	a.tally(steps)
	l.add(a)
	return nil
}

// addStudies adds the main trials of the participants who count, on any item or only on those that are there.
func (l *loader) addStudies(anyItem bool) error {
	studies, err := study.Stored(l.workspace)
	for _, s := range studies {
		reports, reportsErr := s.Reports(l.workspace)
		if err = cmp.Or(err, reportsErr); err != nil {
			return err
		}
		for _, report := range reports {
			if !report.Pilot {
				l.addParticipant(report, anyItem)
			}
		}
	}
	return err
}

func (l *loader) addParticipant(report study.Report, anyItem bool) {
	rows := map[study.Condition]*Respondent{}
	for _, t := range report.Trials {
		if t.Phase != study.Main || rows[t.Condition] != nil {
			continue
		}
		r := l.respondent(Respondent{Key: report.Study.ID + " " + string(t.Condition), Kind: Person, Panel: &Panel{Study: report.Study.Title(), Condition: string(t.Condition)}})
		if rows[t.Condition] = r; report.Counts() {
			r.Panel.Counted++
		} else {
			r.Panel.Excluded++
		}
	}
	for _, res := range report.Results {
		item, dropped := l.quizzes.Current(res.Posed())
		if res.Phase != study.Main || dropped || !anyItem && l.Item(item.Edition()) == nil {
			continue
		}
		if by := rows[res.Condition]; report.Counts() {
			l.add(&Answer{
				ID: fmt.Sprintf("%s/%d", report.ID, res.Number), Item: l.AddItem(item), By: by, Participant: report.ID, At: report.At,
				Outcome: res.Outcome, Pieces: res.Answer, Said: res.Said, Mentions: item.Quiz != nil && item.Quiz.Mentions(res.Said), Usage: Usage{Seconds: res.Seconds},
			})
		} else if !slices.Contains(l.Rowless, by) {
			l.Rowless = append(l.Rowless, by) // until finish finds that others count
		}
	}
}
