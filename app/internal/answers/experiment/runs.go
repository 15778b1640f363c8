package experiment

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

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
	// InShards is set if it was last started as one shard of several.
	InShards bool `json:"in_shards,omitempty"`
}

// Remarks returns what was left out and what was assumed.
func (s Summary) Remarks() []string {
	remarks := slices.Clone(s.Notes)
	for _, assumption := range s.Assumes {
		remarks = append(remarks, "Assumed: "+assumption)
	}
	return remarks
}

// Run is a stored run. Its Name is the one that it has now.
type Run struct {
	store.Run
	Summary
	// Begun is its first start, whereas At is its last.
	Begun time.Time

	formerNames []string
}

// Runs returns a workspace's runs that are not in the trash, the last started first.
func Runs(s *store.Store) ([]Run, error) {
	runs, err := AllRuns(s)
	return slices.DeleteFunc(runs, func(r Run) bool { return r.InTrash }), err
}

// AllRuns is Runs with those in the trash.
func AllRuns(s *store.Store) ([]Run, error) {
	stored, err := s.AllRuns()
	if err != nil {
		return nil, err
	}
	catalogue, err := s.Catalogue()
	if err != nil {
		return nil, err
	}

	runs := make([]Run, len(stored))
	for i, r := range stored {
		kept, err := recordOf(r)
		if err != nil {
			return nil, err
		}
		summary := kept.Summary
		former := append(catalogue.Titles(store.Thing{Kind: store.RunKind, ID: r.ID}), summary.Name)
		summary.Name = cmp.Or(r.Title, summary.Name)
		runs[i] = Run{Run: r, Summary: summary, Begun: kept.Begun, formerNames: former}
	}
	return runs, nil
}

// recordOf takes the last start for the first where only that was stored.
func recordOf(r store.Run) (record, error) {
	kept := record{Begun: r.At}
	if err := json.Unmarshal(r.Data, &kept); err != nil {
		return record{}, fmt.Errorf("run %s: %w", r.ID, err)
	}
	return kept, nil
}

// Find returns the last started run that has this name, or whose id starts with it.
func Find(s *store.Store, name string) (Run, error) {
	runs, err := Named(s, name)
	if err != nil {
		return Run{}, err
	}
	return runs[0], nil
}

// Named returns the runs that are Matching a name, the last started first. It is an error if there is none.
func Named(s *store.Store, name string) ([]Run, error) {
	all, err := AllRuns(s)
	if err != nil {
		return nil, err
	}
	runs, err := Matching(slices.DeleteFunc(slices.Clone(all), func(r Run) bool { return r.InTrash }), name)
	if err != nil || len(runs) > 0 {
		return runs, err
	}

	if trashed, _ := Matching(all, name); len(trashed) > 0 {
		return nil, fmt.Errorf(`the run %q is in the trash; "tangram restore" brings it back`, name)
	}
	return nil, fmt.Errorf(`the workspace has no run %q; "tangram runs" lists them`, name)
}

// Matching returns those of some runs that have a name, or else had it, or else the one whose id starts with it.
func Matching(runs []Run, name string) ([]Run, error) {
	const shortestID = 4 // fewer characters could start an id by chance

	where := func(holds func(Run) bool) []Run {
		return slices.DeleteFunc(slices.Clone(runs), func(r Run) bool { return !holds(r) })
	}
	if named := where(func(r Run) bool { return r.Name == name }); len(named) > 0 {
		return named, nil
	}
	if renamed := where(func(r Run) bool { return slices.Contains(r.formerNames, name) }); len(renamed) > 0 {
		return renamed, nil
	}

	byID := where(func(r Run) bool { return len(name) >= shortestID && strings.HasPrefix(r.ID, name) })
	if len(byID) > 1 {
		return nil, fmt.Errorf("the ids of %d runs start with %s; give more of it", len(byID), name)
	}
	return byID, nil
}
