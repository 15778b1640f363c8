package results

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/record"
	"tangram-workbench/app/internal/study"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Detail is all that is known of how an answer came about.
type Detail struct {
	Prompt string `json:"prompt,omitempty"`
	// Steps are a model's, with its replies, and Frames a person's.
	Steps    []refine.Step `json:"steps,omitempty"`
	Frames   []study.Frame `json:"frames,omitempty"`
	Standing *Standing     `json:"standing,omitempty"`
}

// Detail reads an answer's prompt and replies, or its gestures. A baseline that was worked out on the spot has none.
func (s *Set) Detail(a *Answer) (Detail, error) {
	switch {
	case a.detail != nil:
		return *a.detail, nil
	case s.workspace == nil || a.ID == a.By.Setting.Respondent:
		return Detail{}, nil
	case a.By.Panel != nil:
		return s.trial(a)
	}
	stored, err := s.workspace.Answer(a.ID)
	if err != nil {
		return Detail{}, err
	}
	if a.By.Kind == Person {
		frames, err := record.Frames(s.workspace, stored)
		return Detail{Frames: frames}, err
	}
	steps, err := record.Steps(s.workspace, stored)
	condition, conditionErr := record.ConditionOf(stored, map[string]record.Setting{a.By.Key: a.By.Setting})
	return Detail{Prompt: condition.Prompt, Steps: steps}, cmp.Or(err, conditionErr)
}

func (s *Set) trial(a *Answer) (Detail, error) {
	studies, err := study.Stored(s.workspace)
	for _, st := range studies {
		participants, listErr := s.workspace.Participants(st.ID)
		if err = cmp.Or(err, listErr); err != nil {
			break
		}
		if i := slices.IndexFunc(participants, func(p store.Participant) bool { return p.ID == a.Participant }); i >= 0 {
			r, err := st.Record(s.workspace, participants[i])
			number, _ := strconv.Atoi(strings.TrimPrefix(a.ID, a.Participant+"/")) // we made the id
			res := r.Result(number)
			return Detail{Frames: res.Frames()}, err
		}
	}
	return Detail{}, cmp.Or(err, errors.New("this participant has withdrawn"))
}

// Join adds an answer that was just given in free play, with its steps or frames.
func (s *Set) Join(item *Item, stored store.Answer, detail Detail) *Answer {
	condition, _ := record.ConditionOf(stored, nil) // it was written a moment ago
	r := respondentFor(condition.Setting, "casual "+condition.ID())
	r.Casual, detail.Prompt = true, condition.Prompt
	a := &Answer{ID: stored.ID, Item: item, By: s.respondent(r), At: stored.At, Outcome: stored.Outcome, Pieces: stored.Pieces, Said: stored.Said, Notes: stored.Notes, detail: &detail}
	if a.tally(detail.Steps); len(detail.Frames) > 0 {
		a.Usage.Seconds = detail.Frames[len(detail.Frames)-1].Seconds
	}
	a.judge()
	s.add(a)
	s.label()
	return a
}

// Of returns a set of one item, with the answers that a workspace has to it, except those of studies.
func Of(ctx context.Context, workspace *store.Store, item task.Item) (*Set, *Item, error) {
	l := loader{Set: newSet(item.ID)}
	l.workspace = workspace
	answers, err := workspace.AnswersTo(item.ID)
	if err == nil {
		l.settings, err = record.Settings(workspace)
	}
	own := l.AddItem(item)
	for i := 0; i < len(answers) && err == nil; i++ {
		var steps []refine.Step
		if !record.IsPerson(answers[i]) {
			steps, err = record.Steps(workspace, answers[i])
		}
		err = cmp.Or(err, l.addAnswer(own, answers[i], steps))
	}
	return l.Set, own, cmp.Or(err, l.finish(ctx))
}
