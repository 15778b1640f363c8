package results

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"tangram-workbench/app/internal/record"
	"tangram-workbench/app/internal/study"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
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

// Visit returns a visitor's attempt at an item as an answer of the set, which it joins.
func (s *Set) Visit(item *Item, stored store.Answer, frames []study.Frame) *Answer {
	setting := record.Setting{Respondent: stored.Respondent}
	by := s.respondent(Respondent{Key: "casual " + setting.ID(), Kind: Person, Label: stored.Respondent + " (free play)", Setting: setting, Casual: true})
	a := &Answer{ID: stored.ID, Item: item, By: by, At: stored.At, Outcome: stored.Outcome, Pieces: stored.Pieces, Said: stored.Said, detail: &Detail{Frames: frames}}
	if len(frames) > 0 {
		a.Usage.Seconds = frames[len(frames)-1].Seconds
	}
	a.judge()
	s.add(a)
	return a
}
