package items

import (
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Labels has a workspace's questions as they stand, after any correction. The zero value has none.
type Labels struct {
	byID map[string]store.Question
	// byKey finds a question that a merge has renamed, too.
	byKey map[string]store.Question
}

// LoadLabels reads the questions of every set, with those in the trash, which runs and studies still show.
func LoadLabels(s *store.Store) (Labels, error) {
	questions, err := s.AllQuestions()
	if err != nil {
		return Labels{}, err
	}

	l := Labels{byID: map[string]store.Question{}, byKey: map[string]store.Question{}}
	for _, q := range questions {
		it := q.Item()
		l.byID[it.ID] = q
		l.byKey[store.QuestionKey(it)] = q
	}
	return l, nil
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
	// That id may stand for another question here, if release 1 merged two workspaces that both used it.
	Unknown
)

// ItemOf returns the item that a stored answer was given to, as Apply leaves it.
func (l Labels) ItemOf(a store.Answer) (task.Item, Status) {
	figure := tangram.Figure{Set: a.Set, Name: a.Figure, Revision: a.Revision}
	bare := task.Item{ID: a.Item, Task: a.Task, Figure: figure, Truth: a.Truth}

	it, status := l.Apply(bare)
	if a.Task.IsQuiz() && status != Unknown && !a.MayBeTo(it) && !isDroppedShuffle(it, status) {
		return bare, Unknown
	}
	return it, status
}

// isDroppedShuffle reports whether a shuffled question is out of use. It may have been labelled since as one that
// cannot be shuffled, and then the edition that was shown is not known.
func isDroppedShuffle(it task.Item, status Status) bool {
	_, variation := task.Unvaried(it.ID)
	return status == Dropped && variation.Change != ""
}

// Apply gives a question its name and its right answer as they stand. One that the workspace lacks keeps its own,
// even if its id stands for another question here. A placement always keeps the truth that was shown.
func (l Labels) Apply(it task.Item) (task.Item, Status) {
	if !it.Task.IsQuiz() {
		return it, Current
	}

	q, held := l.find(it)
	switch {
	case !held && it.Quiz == nil:
		return it, Unknown
	case !held:
		return it, Current
	}

	_, variation := task.Unvaried(it.ID)
	current, varied := variation.Of(q.Item())
	if q.Dropped || !varied {
		return current, Dropped
	}
	return current, Current
}

// find goes by what an item shows, or by its id if that is all there is.
func (l Labels) find(it task.Item) (store.Question, bool) {
	original, variation := task.Unvaried(it.ID)
	q, held := l.byID[original]
	if it.Quiz == nil {
		return q, held
	}

	if held {
		namesake, _ := variation.Of(q.Item())
		if namesake.Edition() == it.Edition() {
			return q, true
		}
	}
	q, held = l.byKey[store.QuestionKey(it)]
	return q, held
}
