package dataset

import (
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Questions returns a set's items of a task, without their images, and counts those that were dropped.
func Questions(s *store.Store, set string, t task.Task) (items []task.Item, dropped int, err error) {
	questions, err := s.Questions(set)
	for _, q := range questions {
		switch {
		case q.Task() != t:
		case q.Dropped:
			dropped++
		default:
			items = append(items, q.Item())
		}
	}
	return items, dropped, err
}
