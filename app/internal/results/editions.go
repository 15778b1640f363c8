package results

import (
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// editions tells how items stand to a workspace's figures as they are now.
type editions struct {
	workspace *store.Store
	figures   map[string]store.Entry // by id
	// current has the items that a figure gives now, by their ids.
	current map[figureTask]map[string]task.Item
	// changed says whether a figure's pieces have changed since a revision.
	changed map[figureRevision]bool
}

type figureRevision struct {
	figure   string
	revision int
}

type figureTask struct {
	figure string
	task   task.Task
}

func loadEditions(workspace *store.Store) (*editions, error) {
	entries, err := workspace.AllEntries()
	if err != nil {
		return nil, err
	}

	e := &editions{
		workspace: workspace,
		figures:   make(map[string]store.Entry, len(entries)),
		current:   map[figureTask]map[string]task.Item{},
		changed:   map[figureRevision]bool{},
	}
	for _, entry := range entries {
		e.figures[entry.ID()] = entry
	}
	return e, nil
}

// figureOf returns the figure that an item is cut from, if the workspace has it.
func (e *editions) figureOf(it *Item) (store.Entry, bool) {
	if !it.Kind().OnBoard() { // a question may share a figure's name
		return store.Entry{}, false
	}
	entry, held := e.figures[it.Figure.ID()]
	return entry, held
}

func (e *editions) isRejected(it *Item) bool {
	entry, held := e.figureOf(it)
	return held && entry.Status == store.Rejected
}

// isOutdated reports whether the item's figure now gives another edition of it, or none.
// Correcting one piece leaves the items that do not show it as they were.
func (e *editions) isOutdated(it *Item) (bool, error) {
	if _, held := e.figureOf(it); !held {
		return false, nil
	}
	now, exists, err := e.currentEdition(it)
	return !exists || now.Edition() != it.Edition, err
}

func (e *editions) currentEdition(it *Item) (now task.Item, exists bool, err error) {
	key := figureTask{it.Figure.ID(), it.Task}
	if e.current[key] == nil {
		revision, err := e.workspace.Current(it.Figure.Set, it.Figure.Name)
		if err != nil {
			return task.Item{}, false, err
		}
		e.current[key] = map[string]task.Item{}
		for _, cut := range it.Task.Items(revision.Truth()) {
			e.current[key][cut.ID] = cut
		}
	}

	now, exists = variedAs(it.ID, e.current[key])
	return now, exists, nil
}

// variedAs returns the item with an id, given the unvaried ones. A run may vary a study's varied item again.
func variedAs(id string, unvaried map[string]task.Item) (task.Item, bool) {
	originalID, variation := task.Unvaried(id)
	if variation.Change == "" {
		it, exists := unvaried[id]
		return it, exists
	}

	original, exists := variedAs(originalID, unvaried)
	if !exists {
		return task.Item{}, false
	}
	return variation.Of(original)
}

// mark notes in an answer what has become of its item. Unless mayHaveChanged, its figure's pieces are as they were.
func (e *editions) mark(a *Answer, mayHaveChanged bool) error {
	a.Rejected = e.isRejected(a.Item)
	if !mayHaveChanged {
		return nil
	}

	outdated, err := e.isOutdated(a.Item)
	a.Outdated = outdated
	return err
}

// markByRevision is mark for an answer that was read earlier, when its figure may have been another.
func (e *editions) markByRevision(a *Answer) error {
	a.Outdated = false
	entry, held := e.figureOf(a.Item)
	if !held || entry.Revision == a.Revision {
		return e.mark(a, false)
	}

	key := figureRevision{entry.ID(), a.Revision}
	if _, isKnown := e.changed[key]; !isKnown {
		changed, err := e.workspace.IsOutdated(entry.Set, entry.Name, a.Revision)
		if err != nil {
			return err
		}
		e.changed[key] = changed
	}
	return e.mark(a, e.changed[key])
}
