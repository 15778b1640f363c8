package items

import (
	"fmt"
	"strings"
	"sync"

	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Finder looks items up, and reads each set once.
type Finder struct {
	workspace *store.Store
	sets      map[string]*setIndex
	names     func() (Names, error)
}

// setIndex has a set's items under each name that a file of predictions may give them.
type setIndex struct {
	byID      map[string]task.Item
	byStem    map[stemAndTask]task.Item
	questions map[string]task.Item // by their names in the set
}

type stemAndTask struct {
	stem string
	task task.Task
}

// NewFinder returns a finder for a workspace.
func NewFinder(s *store.Store) *Finder {
	names := sync.OnceValues(func() (Names, error) { return LoadNames(s) })
	return &Finder{workspace: s, sets: map[string]*setIndex{}, names: names}
}

func (f *Finder) index(set string) (*setIndex, error) {
	if index, ok := f.sets[set]; ok {
		return index, nil
	}

	index, err := readIndex(f.workspace, set)
	if err != nil {
		return nil, err
	}
	f.sets[set] = index
	return index, nil
}

func readIndex(s *store.Store, set string) (*setIndex, error) {
	figures, _, err := s.Figures(set)
	if err != nil {
		return nil, err
	}
	questions, err := s.Questions(set)
	if err != nil {
		return nil, err
	}

	index := &setIndex{
		byID:      map[string]task.Item{},
		byStem:    map[stemAndTask]task.Item{},
		questions: map[string]task.Item{},
	}
	for _, figure := range figures {
		for _, t := range task.All() {
			for _, it := range t.Items(figure) {
				index.add(it)
			}
		}
	}
	for _, q := range questions {
		it := q.Item()
		index.byID[it.ID] = it
		index.questions[q.Name] = it
	}
	return index, nil
}

// add lets an item keep the stem that it had before its figure was renamed, unless that is another's now.
func (index *setIndex) add(it task.Item) {
	index.byID[it.ID] = it
	index.byStem[stemAndTask{Stem(it), it.Task}] = it

	first := it
	first.Figure.RenamedTo = ""
	if key := (stemAndTask{Stem(first), it.Task}); index.byStem[key].ID == "" {
		index.byStem[key] = it
	}
}

// ByID finds an item, which may be a varied one. Its set and figure may go by any of their names.
func (f *Finder) ByID(id string) (task.Item, error) {
	names, err := f.names()
	if err != nil {
		return task.Item{}, err
	}

	originalID, variation := task.Unvaried(names.ItemID(id))
	var original task.Item
	var found bool
	for _, set := range names.setsOf(originalID) {
		index, err := f.index(set)
		if err != nil {
			return task.Item{}, err
		}
		original, found = index.byID[originalID]
		if found {
			break
		}
	}

	if _, earlier := task.Unvaried(originalID); !found && earlier.Change != "" { // a study's item that a run varied
		original, err = f.ByID(originalID)
		found = err == nil
	}
	if found {
		if it, varied := variation.Of(original); varied {
			return it, nil
		}
	}
	return task.Item{}, fmt.Errorf("the workspace has no usable item %.100q", id)
}

// FigureOf finds the figure that an id names, whether or not it gives that item now. A question has none.
func (f *Finder) FigureOf(id string) (store.Entry, bool) {
	names, err := f.names()
	parts := strings.Split(id, "/")
	if err != nil || len(parts) < 3 || task.Task(parts[2]).IsQuiz() { // ByID reports the error
		return store.Entry{}, false
	}
	return names.Figure(parts[0] + "/" + parts[1])
}

// ByStem finds an item by the stem of its files. The mode is a task's name, or the papers' pos, angle, size or all.
func (f *Finder) ByStem(set, stem, mode string) (task.Item, error) {
	index, err := f.index(set)
	if err != nil {
		return task.Item{}, err
	}

	// The papers' modes leave out the number of pieces, and the stem settles that.
	mode = strings.ReplaceAll(mode, "_", "-")
	for _, name := range []string{mode, "single-" + mode, "two-" + mode, strings.Replace(mode, "all", "full", 1)} {
		if it, found := index.byStem[stemAndTask{stem, task.Task(name)}]; found {
			return it, nil
		}
	}
	return task.Item{}, fmt.Errorf("the set %q has no usable item with the stem %q for the mode %q", set, stem, mode)
}

// Question finds a question by its name in its set.
func (f *Finder) Question(set, name string) (it task.Item, found bool, err error) {
	index, err := f.index(set)
	if err != nil {
		return task.Item{}, false, err
	}
	it, found = index.questions[name]
	return it, found, nil
}
