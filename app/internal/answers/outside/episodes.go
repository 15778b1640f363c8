package outside

import (
	"cmp"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/store"
)

// Episodes are those that one outside agent has played under one setting. They are in no run, and have no plan.
type Episodes struct {
	Agent   answers.Respondent
	Setting string
	store.Progress
}

// Played lists a workspace's episodes, the last begun first.
func Played(s *store.Store) ([]Episodes, error) {
	settings, err := answers.LoadSettings(s)
	if err != nil {
		return nil, err
	}

	var all []Episodes
	for id, setting := range settings {
		if !setting.Respondent.IsOutside() {
			continue
		}
		progress, err := s.ProgressUnder(id)
		if err != nil {
			return nil, err
		}
		if progress.Done+progress.Failed > 0 {
			all = append(all, Episodes{Agent: setting.Respondent, Setting: id, Progress: progress})
		}
	}

	slices.SortFunc(all, func(a, b Episodes) int {
		return cmp.Or(b.Begun.Compare(a.Begun), cmp.Compare(a.Setting, b.Setting))
	})
	return all, nil
}
