package study

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// sampler draws a study's items so that no list meets a figure twice, under any name, and
// no item is in two lists. Lists that are used equally then cover the items equally.
type sampler struct {
	study     *Study
	protocol  *Protocol
	workspace *store.Store
	random    *rand.Rand
	figures   []store.Entry
	// names finds the items that blocks name.
	names items.Names
	taken map[string]bool // by item id
}

// figureSet holds the fingerprints of figures, and the names of questions' pictures.
type figureSet map[string]bool

// drawItems fills a new study's lists, practice and checks.
func drawItems(workspace *store.Store, s *Study) error {
	d := sampler{
		study:     s,
		protocol:  s.Protocol,
		workspace: workspace,
		random:    rand.New(rand.NewPCG(s.Protocol.Seed, 0)),
		taken:     map[string]bool{},
	}
	if err := d.loadFigures(); err != nil {
		return err
	}

	draw := d.drawStatedLists
	if s.Protocol.SizesLists() {
		draw = d.drawSizedLists
	}
	if err := draw(); err != nil {
		return err
	}
	s.varyItems()
	return nil
}

// drawStatedLists draws as many lists as the protocol says, just as release 1 did.
func (d *sampler) drawStatedLists() error {
	s := d.study

	// The named items go first, so that no draw takes their figures.
	lists := make([]figureSet, s.Protocol.Lists)
	named := figureSet{}
	for list := range lists {
		lists[list] = figureSet{}
		blocks, err := d.namedBlocks(list, lists[list])
		if err != nil {
			return err
		}
		s.Lists = append(s.Lists, blocks)
		maps.Copy(named, lists[list])
	}

	shared, err := d.drawPracticeAndChecks(named)
	if err != nil {
		return err
	}

	for list, met := range lists {
		maps.Copy(met, shared)
		if err := d.drawBlocks(list, met); err != nil {
			return err
		}
	}
	return nil
}

// varyItems changes the items as a run with the same vary and seed does. It follows the draw, which is therefore the
// same with and without it.
func (s *Study) varyItems() {
	variation := s.Protocol.variation()
	if variation.Change == "" {
		return
	}

	for _, block := range append(slices.Concat(s.Lists...), s.Practice) {
		for i, it := range block {
			if varied, applies := variation.Of(it.TaskItem()); applies {
				block[i] = frozenPlacement(varied)
			}
		}
	}
}

func (s *Study) hashImages() error {
	blocks := append(slices.Concat(s.Lists...), s.Practice, s.Checks)
	return guard.Parallel(context.Background(), len(blocks), func(b int) error {
		for i, it := range blocks[b] {
			if !it.isQuestion() {
				blocks[b][i].ImageHash = it.imageHash()
			}
		}
		return nil
	})
}

// loadFigures finds the figures to draw from, and counts those that are not usable.
func (d *sampler) loadFigures() error {
	p := d.protocol
	all, err := d.workspace.Entries(p.Set)
	if err != nil {
		return err
	}
	catalogue, err := d.workspace.Catalogue()
	if err != nil {
		return err
	}
	d.names = items.NamesOf(catalogue, all)
	slices.SortFunc(all, store.CompareIDs)

	for _, figure := range all {
		if !figure.Usable() {
			d.study.LeftOut++
			continue
		}
		wanted, err := d.hasDifficulty(figure)
		if err != nil {
			return err
		}
		if wanted {
			d.figures = append(d.figures, figure)
		}
	}

	needed := slices.ContainsFunc(p.Blocks, func(b Block) bool { return !b.Task.IsQuiz() })
	if p.Set == "" || needed && len(d.figures) == 0 {
		return p.places.Fault("set", fmt.Sprintf("the workspace has no usable figures in %q", p.Set))
	}
	return nil
}

func (d *sampler) hasDifficulty(figure store.Entry) (bool, error) {
	if d.protocol.Difficulty == "" {
		return true, nil
	}
	current, err := d.workspace.Current(figure.Set, figure.Name)
	if err != nil {
		return false, err
	}
	return solver.TilingsOf(current.Pieces).Difficulty() == d.protocol.Difficulty, nil
}

// namedBlocks returns a list's share of the pieces' items that the blocks name. The other blocks are left empty.
func (d *sampler) namedBlocks(list int, met figureSet) ([][]Item, error) {
	blocks := make([][]Item, len(d.protocol.Blocks))
	for b, block := range d.protocol.Blocks {
		if block.Items == nil || block.Task.IsQuiz() {
			continue
		}

		for i := list * block.Count; i < (list+1)*block.Count; i++ {
			it, err := d.named(d.names.ItemID(block.Items[i]), block.Task, met, fmt.Sprintf("blocks.%d.items.%d", b, i))
			if err != nil {
				return nil, err
			}
			blocks[b] = append(blocks[b], it)
		}
	}
	return blocks, nil
}

func (d *sampler) named(id string, t task.Task, met figureSet, path string) (Item, error) {
	f := slices.IndexFunc(d.figures, func(figure store.Entry) bool { return strings.HasPrefix(id, figure.ID()+"/") })
	if f < 0 || met[d.figures[f].Fingerprint] {
		problem := fmt.Sprintf("%q is from no usable figure of the set, or from one that its list already has", id)
		return Item{}, d.protocol.places.Fault(path, problem)
	}

	free, err := d.freeItems(d.figures[f], t)
	if err != nil {
		return Item{}, err
	}
	at := slices.IndexFunc(free, func(it task.Item) bool { return it.ID == id })
	if at < 0 {
		return Item{}, d.protocol.places.Fault(path, fmt.Sprintf("%q is no item of %s, or is named twice", id, t))
	}
	return d.take(free[at], d.figures[f], met), nil
}

// drawPracticeAndChecks returns the figures that it used. Everyone meets them, so they may be in no list.
func (d *sampler) drawPracticeAndChecks(named figureSet) (figureSet, error) {
	p := d.protocol
	met := maps.Clone(named)

	var err error
	d.study.Practice, err = d.draw(p.Practice.Task, p.Practice.Count, met, "practice.count")
	if err != nil {
		return nil, err
	}
	d.study.Checks, err = d.draw(task.SinglePos, p.Attention.Count, met, "attention.count")
	if err != nil {
		return nil, err
	}

	for figure := range named {
		delete(met, figure)
	}
	return met, nil
}

// drawBlocks fills the blocks of a list that namedBlocks left empty.
func (d *sampler) drawBlocks(list int, met figureSet) error {
	blocks := d.study.Lists[list]
	for b, block := range d.protocol.Blocks {
		path := fmt.Sprint("blocks.", b)

		var err error
		switch {
		case block.Task.IsQuiz():
			blocks[b], err = d.drawQuestions(block, list, met, path)
		case block.Items == nil:
			blocks[b], err = d.draw(block.Task, block.Count, met, path+".count")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// draw takes one item from each of so many figures that have not been met.
func (d *sampler) draw(t task.Task, count int, met figureSet, path string) ([]Item, error) {
	var drawn []Item
	for _, f := range d.random.Perm(len(d.figures)) {
		figure := d.figures[f]
		if len(drawn) == count || met[figure.Fingerprint] {
			continue
		}

		free, err := d.freeItems(figure, t)
		if err != nil {
			return nil, err
		}
		if len(free) > 0 {
			chosen := free[d.random.IntN(len(free))]
			drawn = append(drawn, d.take(chosen, figure, met))
		}
	}

	if len(drawn) < count {
		return nil, d.tooFewFigures(path)
	}
	return drawn, nil
}

func (d *sampler) tooFewFigures(path string) error {
	const problem = "nobody may meet a figure twice, and the set's %d usable figures are too few"
	return d.protocol.places.Fault(path, fmt.Sprintf(problem, len(d.figures)))
}

// freeItems returns a figure's items that are not in the study yet.
func (d *sampler) freeItems(figure store.Entry, t task.Task) ([]task.Item, error) {
	current, err := d.workspace.Current(figure.Set, figure.Name)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(t.Items(current.Truth()), func(it task.Item) bool { return d.taken[it.ID] }), nil
}

func (d *sampler) take(it task.Item, figure store.Entry, met figureSet) Item {
	d.taken[it.ID] = true
	met[figure.Fingerprint] = true
	return frozenPlacement(it)
}

// frozenPlacement leaves the hash of the image to hashImages.
func frozenPlacement(it task.Item) Item {
	return Item{ID: it.ID, Task: it.Task, Figure: it.Figure.ID(), Revision: it.Figure.Revision, Truth: it.Truth}
}
