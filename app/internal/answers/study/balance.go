package study

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"tangram-workbench/core/task"
)

// pool is the items that a block may draw from.
type pool struct {
	candidates []candidate
	// numbers are shared by all the pools of a study.
	numbers *numbering
}

// candidate is an item with the numbers of all that lists are balanced by.
type candidate struct {
	item       Item
	id, figure int
	kinds      []int
	// stratum is a figure's difficulty, or a question's category.
	stratum int
}

// numbering gives names numbers from 0, so that they can be counted in slices.
type numbering struct{ items, figures, traits names }

type names map[string]int

func newNumbering() *numbering { return &numbering{items: names{}, figures: names{}, traits: names{}} }

func (n names) of(name string) int {
	if _, known := n[name]; !known {
		n[name] = len(n)
	}
	return n[name]
}

func (p *pool) add(it Item, figure string, kinds []string, stratum string) {
	n := p.numbers
	c := candidate{item: it, id: n.items.of(it.ID), figure: n.figures.of(figure), stratum: n.traits.of(stratum)}
	for _, kind := range kinds {
		c.kinds = append(c.kinds, n.traits.of(kind))
	}
	p.candidates = append(p.candidates, c)
}

// usage counts the figures and the traits of the items that a list or a task has so far.
type usage struct{ figures, traits []int }

func (n *numbering) newUsage() usage {
	return usage{figures: make([]int, len(n.figures)), traits: make([]int, len(n.traits))}
}

func (u usage) add(c *candidate) {
	u.figures[c.figure]++
	u.traits[c.stratum]++
	for _, kind := range c.kinds {
		u.traits[kind]++
	}
}

// ofKinds returns how often a candidate's kinds of piece have come up. Two of a kind count once more.
func (u usage) ofKinds(c *candidate) int {
	var n int
	for i, kind := range c.kinds {
		n += u.traits[kind]
		if slices.Contains(c.kinds[:i], kind) {
			n++
		}
	}
	return n
}

// balancer fills lists one place at a time, each with the item that is least like those before it.
type balancer struct {
	random *rand.Rand
	taken  []bool
	lists  []usage
	tasks  map[task.Task]usage
}

// balance returns so many lists, or else nil and the block for which no item was left.
func balance(blocks []Block, pools []pool, count int, random *rand.Rand) (lists [][][]Item, short int) {
	numbers := pools[0].numbers
	b := balancer{random: random, taken: make([]bool, len(numbers.items)), tasks: map[task.Task]usage{}}
	for range count {
		lists = append(lists, make([][]Item, len(blocks)))
		b.lists = append(b.lists, numbers.newUsage())
	}

	order := make([]int, len(blocks))
	for i, block := range blocks {
		order[i] = i
		b.tasks[block.Task] = numbers.newUsage()
	}
	smallestPoolFirst := func(i, j int) int { return cmp.Compare(len(pools[i].candidates), len(pools[j].candidates)) }
	slices.SortStableFunc(order, smallestPoolFirst)

	for _, i := range order {
		for range blocks[i].Count {
			for _, list := range random.Perm(count) {
				chosen := b.take(pools[i], b.lists[list], b.tasks[blocks[i].Task])
				if chosen == nil {
					return nil, i
				}
				lists[list][i] = append(lists[list][i], chosen.item)
			}
		}
	}
	return lists, 0
}

// take returns nil if the list has met the figure of every item that is left.
func (b *balancer) take(from pool, list, ofTask usage) *candidate {
	var best *candidate
	var lowest [3]int
	var ties int
	for i := range from.candidates {
		c := &from.candidates[i]
		if b.taken[c.id] || list.figures[c.figure] > 0 {
			continue
		}

		// Figures come first, since intervals cluster by them.
		cost := [3]int{
			ofTask.figures[c.figure],
			list.ofKinds(c) + ofTask.ofKinds(c) + list.traits[c.stratum],
			ofTask.traits[c.stratum],
		}
		order := slices.Compare(cost[:], lowest[:])
		switch {
		case best == nil || order < 0:
			best, lowest, ties = c, cost, 1
		case order == 0:
			ties++ // each of the tied candidates has the same chance of being the one that is left
			if b.random.IntN(ties) == 0 {
				best = c
			}
		}
	}

	if best != nil {
		b.taken[best.id] = true
		list.add(best)
		ofTask.add(best)
	}
	return best
}
