package hub

import (
	"slices"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// readStudy takes the items of the study's lists as they were frozen, as a run on the study does. Practice items and
// attention checks are left out. A question has its right answer as it stands now.
func readStudy(s *store.Store, frozen *study.Study, tasks []task.Task) (*source, error) {
	labels, err := items.LoadLabels(s)
	if err != nil {
		return nil, err
	}
	stored, err := s.Studies()
	if err != nil {
		return nil, err
	}

	src := &source{title: frozen.Title(), isStudy: true, tasks: tasks, pictures: frozen.Pictures}
	src.isFrozenHere = slices.ContainsFunc(stored, func(other store.Study) bool { return other.ID == frozen.ID })
	var all []task.Item
	seen := map[string]bool{}
	for _, listed := range slices.Concat(slices.Concat(frozen.Lists...)...) {
		if len(tasks) == 0 && !slices.Contains(src.tasks, listed.Task) {
			src.tasks = append(src.tasks, listed.Task)
		}
		if seen[listed.ID] {
			continue
		}
		seen[listed.ID] = true

		it, status := labels.Apply(listed.TaskItem())
		switch {
		case status != items.Dropped:
			all = append(all, it)
		case slices.Contains(src.tasks, it.Task):
			src.leftOut.Dropped++
		}
	}

	// The items of other tasks stay, so that a seed deals a study alike whichever of its tasks are exported.
	src.subjects = subjectsOf(all)
	return src, src.findFigures(s)
}

// findFigures looks up the figures that a study's items were cut from, since an item has only its own pieces.
func (src *source) findFigures(s *store.Store) error {
	entries, err := s.AllEntries()
	if err != nil {
		return err
	}
	byID := make(map[string]store.Entry, len(entries))
	for _, e := range entries {
		byID[e.ID()] = e
	}

	changed := 0
	for _, sub := range src.subjects {
		if sub.quiz != "" {
			continue
		}
		sub.takeWholeFromItems()
		entry, isHeld := byID[sub.id]
		if !isHeld {
			continue
		}

		history, err := s.History(entry.Set, entry.Name)
		if err != nil {
			return err
		}
		frozenAt := slices.IndexFunc(history, sub.wasCutFrom)
		if frozenAt < 0 { // a pack's figure may have a namesake here
			continue
		}

		sub.pieces = history[frozenAt].Pieces
		sub.origin = originOfFigure(entry, history[:frozenAt+1])
		if entry.InTrash || !entry.Usable() || !sub.wasCutFrom(history[len(history)-1]) {
			changed++
		}
	}

	if changed > 0 {
		src.warnf("Since the study was frozen, %s changed, flagged, rejected or removed. "+
			"The export has the items that participants were shown.", countWas(changed, "figure"))
	}
	return nil
}

// countWas returns "1 figure was" or "2 figures were".
func countWas(n int, noun string) string {
	return plural.Count(n, noun) + plural.Pick(n, " was", " were")
}

func (sub *subject) takeWholeFromItems() {
	for _, it := range sub.items {
		if it.Task == task.Full {
			sub.pieces = it.Truth
		}
	}
}

// wasCutFrom reports whether a revision gives all the subject's items, once they are varied as those are.
func (sub *subject) wasCutFrom(r store.Revision) bool {
	for _, frozen := range sub.items {
		_, variation := task.Unvaried(frozen.ID)
		isFrozenItem := func(cut task.Item) bool {
			varied, _ := variation.Of(cut)
			return varied.Edition() == frozen.Edition()
		}
		if !slices.ContainsFunc(frozen.Task.Items(r.Truth()), isFrozenItem) {
			return false
		}
	}
	return true
}
