package items

import (
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Labels has a workspace's questions as they stand, after any correction. The zero value has none.
type Labels struct{ questions map[string]store.Question }

// LoadLabels reads the questions of every set.
func LoadLabels(s *store.Store) (Labels, error) {
	questions, err := s.Questions("")
	if err != nil {
		return Labels{}, err
	}

	byID := make(map[string]store.Question, len(questions))
	for _, q := range questions {
		byID[q.Item().ID] = q
	}
	return Labels{byID}, nil
}

// Status says whether an item still counts.
type Status int

// The statuses.
const (
	// Current is any placement, and a question that is in use.
	Current Status = iota
	// Dropped is a question that a person has taken out of use.
	Dropped
	// Unknown is a question of which only the id is left, so that no answer to it can be read or judged.
	Unknown
)

// ItemOf returns the item that a stored answer was given to, as Apply leaves it.
func (l Labels) ItemOf(a store.Answer) (task.Item, Status) {
	figure := tangram.Figure{Set: a.Set, Name: a.Figure, Revision: a.Revision}
	return l.Apply(task.Item{ID: a.Item, Task: a.Task, Figure: figure, Truth: a.Truth})
}

// Apply gives a question its right answer as that stands. One that the workspace lacks keeps its own,
// and a placement always keeps the truth that was shown.
func (l Labels) Apply(it task.Item) (task.Item, Status) {
	if !it.Task.IsQuiz() {
		return it, Current
	}

	original, variation := task.Unvaried(it.ID)
	q, held := l.questions[original]
	switch {
	case !held && it.Quiz == nil:
		return it, Unknown
	case !held:
		return it, Current
	}

	current, varied := variation.Of(q.Item())
	if q.Dropped || !varied {
		return current, Dropped
	}
	return current, Current
}
