package results

import (
	"errors"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

// Detail is all that is known of how an answer came about.
type Detail struct {
	Prompt string `json:"prompt,omitempty"`
	// Steps are a model's, with its replies, and Frames a person's.
	Steps    []refine.Step   `json:"steps,omitempty"`
	Frames   []answers.Frame `json:"frames,omitempty"`
	Standing *Standing       `json:"standing,omitempty"`
}

// Detail reads an answer's prompt and replies, or its gestures. A baseline that was worked out on the spot has none.
func (s *Set) Detail(a *Answer) (Detail, error) {
	switch {
	case a.detail != nil:
		return *a.detail, nil
	case a.Participant != "":
		return s.trialDetail(a)
	}

	stored, err := s.workspace.Answer(a.ID)
	if err != nil {
		return Detail{}, err
	}
	if a.By.Role == answers.RolePerson {
		frames, err := answers.Frames(s.workspace, stored)
		return Detail{Frames: frames}, err
	}

	steps, err := answers.Steps(s.workspace, stored)
	if err != nil {
		return Detail{}, err
	}
	condition, err := answers.Settings{a.By.Key: a.By.Setting}.ConditionOf(stored)
	return Detail{Prompt: condition.Prompt, Steps: steps}, err
}

var errWithdrawn = errors.New("this participant has withdrawn")

func (s *Set) trialDetail(a *Answer) (Detail, error) {
	record, err := s.recordOf(a.Participant)
	if err != nil {
		return Detail{}, err
	}
	for number := 1; number <= record.Done(); number++ {
		if trialID(record.ID, number) == a.ID {
			attempt := record.Attempt(number)
			return Detail{Frames: attempt.Frames()}, nil
		}
	}
	return Detail{}, errors.New("this participant has no such trial")
}

func (s *Set) recordOf(participant string) (study.Record, error) {
	studies, err := study.Stored(s.workspace)
	if err != nil {
		return study.Record{}, err
	}

	for _, frozen := range studies {
		all, err := s.workspace.Participants(frozen.ID)
		if err != nil {
			return study.Record{}, err
		}
		if i := slices.IndexFunc(all, func(p store.Participant) bool { return p.ID == participant }); i >= 0 {
			return frozen.Record(s.workspace, all[i])
		}
	}
	return study.Record{}, errWithdrawn
}
