package report

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/task"
)

// mainCohorts returns a cohort for each scope, with every row on all of its own items.
func (b *builder) mainCohorts() []cohort {
	families := familiesByTask()
	byScope := map[scope]*cohort{}
	for _, a := range b.answers {
		_, variation := task.Unvaried(a.Item.ID)
		s := scope{
			set: a.Item.SetName(), setID: a.Item.Figure.Holder(), variation: variation, family: families[a.Item.Task],
		}
		if byScope[s] == nil {
			byScope[s] = newCohort(s)
		}
		byScope[s].add(a)
	}

	var all []cohort
	for _, s := range slices.SortedFunc(maps.Keys(byScope), compareScopes) {
		byScope[s].arrange(b.rows)
		all = append(all, *byScope[s])
	}
	return all
}

func compareScopes(x, y scope) int {
	return cmp.Or(
		cmp.Compare(x.variation.String(), y.variation.String()),
		cmp.Compare(x.family.rank, y.family.rank),
		cmp.Compare(x.setID, y.setID),
	)
}

// smallerCohorts lets a row that was asked only some of a task's items, such as a study's people, be seen beside
// the others on just those. There is one for each such set of items, the largest first.
//
// What a row was asked decides this, and not what it answered, so its failed calls take nothing from any other row.
func (c cohort) smallerCohorts() []cohort {
	asked := map[*results.Row]itemSet{}
	for _, r := range c.rows {
		asked[r] = askedItems(c.asked[r])
	}

	var smaller []cohort
	for _, r := range c.rows {
		own := asked[r]
		hasOwnItems := func(other cohort) bool { return maps.Equal(other.items, own) }
		if r.IsPlainBaseline() || own.fills(c.items) || slices.ContainsFunc(smaller, hasOwnItems) {
			continue
		}
		rows := where(c.rows, func(other *results.Row) bool { return asked[other].fills(own) })
		narrow := c.narrowedTo(rows, own)
		narrow.askedOf = r
		narrow.hasNamesake = slices.ContainsFunc(smaller, func(other cohort) bool { return len(other.items) == len(own) })
		smaller = append(smaller, narrow)
	}

	slices.SortStableFunc(smaller, func(x, y cohort) int { return len(y.items) - len(x.items) })
	return smaller
}

func (c cohort) narrowedTo(rows []*results.Row, items itemSet) cohort {
	narrow := newCohort(c.scope)
	for _, r := range rows {
		for _, a := range onItems(c.asked[r], items) {
			narrow.add(a)
		}
	}
	narrow.arrange(rows)
	return *narrow
}

// fitBaselines gives a smaller cohort the constant that its own items call for,
// so that its table is the same whatever else the report holds.
func (c cohort) fitBaselines(ctx context.Context) error {
	for _, r := range where(c.rows, (*results.Row).IsFitted) {
		var items []*results.Item
		for _, a := range c.asked[r] {
			items = append(items, a.Item)
		}

		fitted, err := r.FittedOn(ctx, items)
		if err != nil {
			return err
		}
		c.asked[r] = fitted
	}
	return nil
}

func (c *cohort) addParts(ctx context.Context) error {
	c.parts = c.smallerCohorts()
	for _, part := range c.parts {
		if err := part.fitBaselines(ctx); err != nil {
			return err
		}
	}
	return nil
}

// resultsFor returns a row's results as they are set against another's. They differ only for a fitted baseline,
// which is fitted on the other row's items, so that no third row can change their difference.
func (c cohort) resultsFor(r, against *results.Row) []*results.Answer {
	if !r.IsFitted() {
		return c.results(r)
	}

	own := askedItems(c.asked[against])
	for _, part := range c.parts {
		if maps.Equal(part.items, own) {
			return part.results(r)
		}
	}
	return c.results(r)
}
