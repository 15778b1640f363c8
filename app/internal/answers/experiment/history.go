package experiment

import (
	"time"

	"tangram-workbench/core/store"
)

// record is all that is stored of a run: its Summary, and what keeps its settings the same when it is resumed.
type record struct {
	Summary
	// FullSettings is set if its settings have the seed of their samples and their pool of examples.
	// Those of a run that release 1 began have neither.
	FullSettings bool   `json:"full_settings,omitempty"`
	Pools        []pool `json:"example_pools,omitempty"`
	// Begun is the time of its first start.
	Begun time.Time `json:"begun,omitzero"`
}

// history is what the stored runs mean for the settings of one run.
type history struct {
	// begun is zero for a new run.
	begun           time.Time
	begunByRelease1 bool
	ownPools        []pool
	// otherPools are those of the other runs, the last started first.
	otherPools []pool
}

func loadHistory(s *store.Store, runID string) (history, error) {
	runs, err := s.AllRuns() // one in the trash keeps its pools, so that its replies can be reused
	if err != nil {
		return history{}, err
	}

	var h history
	for _, run := range runs {
		stored, err := recordOf(run)
		if err != nil {
			return history{}, err
		}

		if run.ID == runID {
			h.begunByRelease1 = !stored.FullSettings
			h.begun = stored.Begun
			h.ownPools = stored.Pools
		} else {
			h.otherPools = append(h.otherPools, stored.Pools...)
		}
	}
	return h, nil
}
