package experiment

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

// Summary is what is stored of a run.
type Summary struct {
	Name    string        `json:"name"`
	Assumes []string      `json:"assumes,omitempty"`
	Metric  refine.Metric `json:"metric,omitempty"`
	// Text is the experiment as YAML, from which the run can be resumed.
	Text string `json:"experiment"`
	// Settings are the ids of its conditions, in the grid's order.
	Settings []string `json:"settings"`
	// Notes say what the sets left out.
	Notes []string `json:"notes,omitempty"`
}

// Remarks returns what was left out and what was assumed.
func (s Summary) Remarks() []string {
	remarks := slices.Clone(s.Notes)
	for _, assumption := range s.Assumes {
		remarks = append(remarks, "Assumed: "+assumption)
	}
	return remarks
}

// Run is a stored run.
type Run struct {
	store.Run
	Summary
}

// Runs returns a workspace's runs, the last started first.
func Runs(s *store.Store) ([]Run, error) {
	stored, err := s.Runs()
	if err != nil {
		return nil, err
	}

	runs := make([]Run, len(stored))
	for i, r := range stored {
		runs[i].Run = r
		if err := json.Unmarshal(r.Data, &runs[i].Summary); err != nil {
			return nil, fmt.Errorf("run %s: %w", r.ID, err)
		}
	}
	return runs, nil
}

// Find returns the last started run that has this name, or whose id starts with it.
func Find(s *store.Store, name string) (Run, error) {
	runs, err := Named(s, name)
	if err != nil {
		return Run{}, err
	}
	return runs[0], nil
}

// Named returns the runs that have this name, the last started first, or else the one whose id starts with it.
func Named(s *store.Store, name string) ([]Run, error) {
	const shortestID = 4 // fewer characters could start an id by chance

	runs, err := Runs(s)
	if err != nil {
		return nil, err
	}
	named := slices.DeleteFunc(slices.Clone(runs), func(r Run) bool { return r.Name != name })
	if len(named) > 0 {
		return named, nil
	}

	hasOtherID := func(r Run) bool { return len(name) < shortestID || !strings.HasPrefix(r.ID, name) }
	runs = slices.DeleteFunc(runs, hasOtherID)
	switch len(runs) {
	case 0:
		return nil, fmt.Errorf(`the workspace has no run %q; "tangram runs" lists them`, name)
	case 1:
		return runs, nil
	}
	return nil, fmt.Errorf("the ids of %d runs start with %s; give more of it", len(runs), name)
}
