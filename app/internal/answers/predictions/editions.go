package predictions

import (
	"fmt"
	"sync"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// editionFinder finds an item as a model was shown it, which may not be as it is now.
type editionFinder struct {
	current *items.Finder
	frozen  func() (map[string]foundItem, error)
}

type foundItem struct {
	task.Item
	// onlyIn is the title of a study that froze this edition, if the workspace's sets no longer give it.
	onlyIn string
}

func newEditionFinder(s *store.Store, current *items.Finder) *editionFinder {
	frozen := sync.OnceValues(func() (map[string]foundItem, error) { return frozenEditions(s) })
	return &editionFinder{current: current, frozen: frozen}
}

func frozenEditions(s *store.Store) (map[string]foundItem, error) {
	studies, err := study.Stored(s)
	if err != nil {
		return nil, err
	}

	byEdition := map[string]foundItem{}
	for _, frozen := range studies {
		for _, it := range frozen.Items() {
			item := it.TaskItem()
			byEdition[item.Edition()] = foundItem{Item: item, onlyIn: frozen.Title()}
		}
	}
	return byEdition, nil
}

func (f *editionFinder) find(edition string) (foundItem, error) {
	id, digest := items.SplitEdition(edition)
	now, unknown := f.current.ByID(id)
	if unknown == nil {
		// The ids may differ, since an item is also found by an earlier name.
		if _, digestNow := items.SplitEdition(now.Edition()); digestNow == digest {
			return foundItem{Item: now}, nil
		}
	}

	frozen, err := f.frozen()
	if err != nil {
		return foundItem{}, err
	}
	if it, found := frozen[edition]; found {
		return it, nil
	}

	if unknown != nil {
		return foundItem{}, f.explain(id, unknown)
	}
	return foundItem{}, fmt.Errorf("the item %.100q in this workspace is not the one that the model was shown; "+
		"if it has been corrected since, export it and ask again", id)
}

// explain adds to the error for an unknown item what has become of its figure.
func (f *editionFinder) explain(id string, unknown error) error {
	figure, isHeld := f.current.FigureOf(id)
	switch {
	case !isHeld:
		return fmt.Errorf("%w; use the workspace that exported it, or restore it if it is in the trash", unknown)
	case figure.Status == store.Rejected:
		return fmt.Errorf("%w, because its figure has been rejected", unknown)
	case !figure.Usable():
		return fmt.Errorf("%w, because its figure awaits review on the Annotate screen", unknown)
	}
	return fmt.Errorf("%w; its figure is here, but no longer gives that item, as happens after a correction", unknown)
}
