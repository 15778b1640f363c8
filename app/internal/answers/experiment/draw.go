package experiment

import (
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Items returns those that a run of the experiment would be asked, each once and in the run's order.
func (e *Experiment) Items(s *store.Store) ([]task.Item, error) {
	p, err := e.Plan(s)
	if err != nil {
		return nil, err
	}

	var items []task.Item
	seen := map[string]bool{}
	for j := range jobsOf(p.combinations) {
		if !seen[j.item.Edition()] {
			seen[j.item.Edition()] = true
			items = append(items, j.item)
		}
	}
	return items, nil
}
