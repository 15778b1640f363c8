package study

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// dealer draws items so that no list meets a figure twice, under any name, and
// no item is in two lists. Lists that are used equally then cover the items equally.
type dealer struct {
	*Protocol
	workspace *store.Store
	random    *rand.Rand
	figures   []store.Entry
	dealt     map[string]bool // by item id
}

// met is the fingerprints of the figures that a list has.
type met map[string]bool

// load finds the figures to deal from, and counts those that are not usable.
func (d *dealer) load() (leftOut int, err error) {
	all, err := d.workspace.Entries(d.Set)
	d.figures = slices.DeleteFunc(slices.Clone(all), func(e store.Entry) bool { return !e.Usable() })
	if leftOut = len(all) - len(d.figures); d.Difficulty != "" {
		d.figures = slices.DeleteFunc(d.figures, func(e store.Entry) bool {
			r, readErr := d.workspace.Current(e.Set, e.Name)
			err = cmp.Or(err, readErr)
			return solver.TilingsOf(r.Pieces).Difficulty() != d.Difficulty
		})
	}
	needed := slices.ContainsFunc(d.Blocks, func(b Block) bool { return !b.Task.IsQuiz() })
	return leftOut, cmp.Or(err, d.Require(d.Set != "" && (len(d.figures) > 0 || !needed), "set", fmt.Sprintf("the workspace has no usable figures in %q", d.Set)))
}

func (d *dealer) deal(s *Study) error {
	var err error
	if s.LeftOut, err = d.load(); err != nil {
		return err
	}
	lists, anywhere := make([]met, d.Lists), met{}
	for l := range lists {
		lists[l] = met{}
		blocks, err := d.named(l, lists[l])
		if s.Lists = append(s.Lists, blocks); err != nil {
			return err
		}
		maps.Copy(anywhere, lists[l])
	}
	// Everyone gets the same practice and checks, so their figures are in no list.
	common := maps.Clone(anywhere)
	if s.Practice, err = d.sample(d.Practice.Task, d.Practice.Count, common, "practice.count"); err != nil {
		return err
	}
	if s.Checks, err = d.sample(task.SinglePos, d.Attention.Count, common, "attention.count"); err != nil {
		return err
	}
	maps.DeleteFunc(common, func(figure string, _ bool) bool { return anywhere[figure] })
	for l := range lists {
		maps.Copy(lists[l], common)
		for b, block := range d.Blocks {
			if block.Task.IsQuiz() && err == nil {
				s.Lists[l][b], err = d.questions(s, l, b, lists[l])
			} else if block.Items == nil && err == nil {
				s.Lists[l][b], err = d.sample(block.Task, block.Count, lists[l], fmt.Sprintf("blocks.%d.count", b))
			}
		}
	}
	return err
}

func (d *dealer) items(e store.Entry, t task.Task) ([]task.Item, error) {
	r, err := d.workspace.Current(e.Set, e.Name)
	return slices.DeleteFunc(t.Items(r.Truth()), func(it task.Item) bool { return d.dealt[it.ID] }), err
}

func (d *dealer) take(it task.Item, e store.Entry, seen met) Item {
	d.dealt[it.ID], seen[e.Fingerprint] = true, true
	frozen := Item{ID: it.ID, Task: it.Task, Figure: it.Figure.ID(), Revision: it.Figure.Revision, Truth: it.Truth}
	frozen.ImageHash = frozen.imageHash()
	return frozen
}

// named returns a list's share of the items that the blocks name.
func (d *dealer) named(list int, seen met) ([][]Item, error) {
	blocks := make([][]Item, len(d.Blocks))
	for b, block := range d.Blocks {
		for i := list * block.Count; block.Items != nil && !block.Task.IsQuiz() && i < (list+1)*block.Count; i++ {
			id, path := block.Items[i], fmt.Sprintf("blocks.%d.items.%d", b, i)
			f := slices.IndexFunc(d.figures, func(e store.Entry) bool { return strings.HasPrefix(id, e.ID()+"/") })
			if f < 0 || seen[d.figures[f].Fingerprint] {
				return nil, d.Fault(path, fmt.Sprintf("%q is from no usable figure of the set, or from one that its list already has", id))
			}
			items, err := d.items(d.figures[f], block.Task)
			if err != nil {
				return nil, err
			}
			at := slices.IndexFunc(items, func(it task.Item) bool { return it.ID == id })
			if at < 0 {
				return nil, d.Fault(path, fmt.Sprintf("%q is no item of %s, or is named twice", id, block.Task))
			}
			blocks[b] = append(blocks[b], d.take(items[at], d.figures[f], seen))
		}
	}
	return blocks, nil
}

func (d *dealer) sample(t task.Task, count int, seen met, path string) ([]Item, error) {
	var drawn []Item
	for _, f := range d.random.Perm(len(d.figures)) {
		if e := d.figures[f]; len(drawn) < count && !seen[e.Fingerprint] {
			items, err := d.items(e, t)
			if err != nil {
				return nil, err
			}
			if len(items) > 0 {
				drawn = append(drawn, d.take(items[d.random.IntN(len(items))], e, seen))
			}
		}
	}
	return drawn, d.Require(len(drawn) == count, path, fmt.Sprintf("nobody may meet a figure twice, and the set's %d usable figures are too few", len(d.figures)))
}
