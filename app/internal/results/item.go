package results

import (
	"cmp"
	"sync"

	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// Item is one edition of an item, with the answers to it.
type Item struct {
	task.Item
	Edition string
	// Rank is its place among the set's items by id. One that is added later comes first.
	Rank    int
	Answers []*Answer

	tilings *lazyTilings
	// setName is empty unless the item's set has been renamed.
	setName string
}

// lazyTilings are found when they are first needed, since that can take milliseconds.
type lazyTilings struct {
	once sync.Once
	solver.Tilings
}

func newItem(it task.Item) *Item { return itemOfEdition(it, it.Edition()) }

func itemOfEdition(it task.Item, edition string) *Item {
	it.Figure.Pieces = nil // a set may have a hundred thousand items, and needs only what each shows
	return &Item{Item: it, Edition: edition, tilings: &lazyTilings{}}
}

// Kind returns how the item is judged and shown.
func (it *Item) Kind() Kind { return KindOf(it.Task) }

// Picture returns the id of the stored picture that the item shows, or "".
func (it *Item) Picture() string { return it.Kind().Describe(it).Picture }

// TilingsOf returns the tilings of a truth that a task allows.
func TilingsOf(truth []tangram.Piece, t task.Task) solver.Tilings {
	return solver.TilingsOf(truth).Under(cmp.Or(t, task.Full).Asked())
}

// Tilings returns the valid ways to answer the item.
func (it *Item) Tilings() solver.Tilings {
	it.tilings.once.Do(func() { it.tilings.Tilings = TilingsOf(it.Truth, it.Task) })
	return it.tilings.Tilings
}

// Nearest returns the valid tiling that some pieces come closest to, so that another right answer shows no errors.
func (it *Item) Nearest(pieces []tangram.Piece) (truth []tangram.Piece, stored bool) {
	tilings := it.Tilings()
	i := tilings.Nearest(pieces)
	return tilings.All[i], i == 0
}

// RecentTilings lets items that pass by one at a time share their tilings. The zero value is ready to use, by
// several goroutines at once.
type RecentTilings struct {
	mutex   sync.Mutex
	byTruth map[string]*lazyTilings
}

// share gives the item the tilings of an earlier one with the same task and truth.
func (r *RecentTilings) share(it *Item) {
	const most = 5000
	key := task.Item{ID: string(it.Task), Truth: it.Truth}.Edition()

	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.byTruth == nil || len(r.byTruth) > most {
		r.byTruth = map[string]*lazyTilings{}
	}
	if earlier := r.byTruth[key]; earlier != nil {
		it.tilings = earlier
		return
	}
	r.byTruth[key] = it.tilings
}
