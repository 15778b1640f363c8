package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/stats"
)

// heldOutMethod is why a best setting's gain is not inflated by its having been the best.
const heldOutMethod = "is chosen on a quarter of the figures and measured on the rest, so that luck does not count"

func (r *Report) choiceMethod() []string {
	if !slices.ContainsFunc(r.TablesOn(FairTrial), func(t Table) bool { return strings.Contains(t.Text, heldOutMethod) }) {
		return nil
	}
	return []string{"Where a model's best frame or form is reported, it was chosen on a quarter of the figures " +
		"and measured on the rest."}
}

// figureSet has figures' ids.
type figureSet map[string]bool

// setAside returns the quarter of some items' figures on which a choice is made. It goes by their names alone.
//
// Choosing for each figure on all the others would waste none. But where no setting is better, those choices depend on
// each other, and the intervals would be too narrow.
func setAside(items itemSet) figureSet {
	const oneIn = 4

	ranks := map[string]string{}
	for it := range items {
		ranks[it.Figure.ID()] = answers.Digest(it.Figure.ID())
	}
	ranked := slices.SortedFunc(maps.Keys(ranks), func(x, y string) int { return cmp.Compare(ranks[x], ranks[y]) })

	aside := figureSet{}
	for _, figure := range ranked[:(len(ranked)+oneIn-1)/oneIn] {
		aside[figure] = true
	}
	return aside
}

func (f figureSet) has(it *results.Item) bool { return f[it.Figure.ID()] }

func (f figureSet) lacks(it *results.Item) bool { return !f.has(it) }

// bestOf returns the place of the candidate whose rows score most on some items, and of equal ones the first.
//
// A failed call counts 0 here. Else one candidate whose calls all failed would leave no item to compare the rest on.
func (b *builder) bestOf(candidates [][]*results.Row, items itemSet) int {
	const rounding = 1e-9

	var best int
	var most float64
	for i, rows := range candidates {
		var total float64
		for _, r := range rows {
			valued, sample := b.score().sample(onItems(r.Answers(), items))
			total += stats.Mean(sample).Mean * float64(len(itemsOf(valued)))
		}
		if total > most+rounding {
			best, most = i, total
		}
	}
	return best
}

func (b *builder) scoresOn(r *results.Row, items itemSet) ([]*results.Answer, []stats.Observation) {
	return b.score().sample(onItems(r.Answers(), items))
}

func (b *builder) meanOn(r *results.Row, items itemSet) Cell {
	c := b.score().mean(onItems(r.Answers(), items))
	c.remarkCount(len(where(c.Answers, (*results.Answer).IsBlank)), "without an answer")
	return c
}

// differenceOn takes items on which both rows have a result.
func (b *builder) differenceOn(r, minus *results.Row, items itemSet) Cell {
	valued, ours := b.scoresOn(r, items)
	_, theirs := b.scoresOn(minus, items)
	return estimate(stats.Difference(ours, theirs), valued, -1, 1)
}
