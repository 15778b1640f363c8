package items

import (
	"cmp"
	"fmt"
	"strings"

	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Finder looks items up, and reads each set once.
type Finder struct {
	workspace *store.Store
	sets      map[string]map[string]task.Item
}

// NewFinder returns a finder for a workspace.
func NewFinder(s *store.Store) *Finder { return &Finder{workspace: s} }

// index has a set's items by id and by "STEM TASK", and its questions by name too.
func (f *Finder) index(set string) (map[string]task.Item, error) {
	if index, ok := f.sets[set]; ok {
		return index, nil
	}
	index := map[string]task.Item{}
	figures, _, err := f.workspace.Figures(set)
	for _, figure := range figures {
		for _, t := range task.All() {
			for _, it := range t.Items(figure) {
				index[it.ID], index[Stem(it)+" "+string(t)] = it, it
			}
		}
	}
	questions, questionsErr := f.workspace.Questions(set)
	for _, q := range questions {
		index[q.Item().ID], index[q.Name] = q.Item(), q.Item()
	}
	if f.sets == nil {
		f.sets = map[string]map[string]task.Item{}
	}
	f.sets[set] = index
	return index, cmp.Or(err, questionsErr)
}

// ByID finds an item, which may be a varied one.
func (f *Finder) ByID(id string) (task.Item, error) {
	original, variation := task.Unvaried(id)
	set, _, _ := strings.Cut(original, "/")
	index, err := f.index(set)
	if it, ok := index[original]; ok && it.ID == original {
		if it, ok = variation.Of(it); ok {
			return it, err
		}
	}
	return task.Item{}, cmp.Or(err, fmt.Errorf("the workspace has no usable item %.100q", id))
}

// ByStem takes a task's name as the mode, or the papers' pos, angle, size and all.
func (f *Finder) ByStem(set, stem, mode string) (task.Item, error) {
	index, err := f.index(set)
	mode = strings.ReplaceAll(mode, "_", "-")
	for _, t := range []string{mode, "single-" + mode, "two-" + mode, strings.Replace(mode, "all", "full", 1)} {
		if it, ok := index[stem+" "+t]; ok {
			return it, err
		}
	}
	return task.Item{}, cmp.Or(err, fmt.Errorf("the set %q has no usable item with the stem %q for the mode %q", set, stem, mode))
}

// Question finds a question by its name in its set.
func (f *Finder) Question(set, name string) (it task.Item, found bool, err error) {
	index, err := f.index(set)
	it, found = index[name]
	return it, found, err
}
