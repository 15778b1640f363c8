package report

import (
	"cmp"
	"maps"
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/task"
)

// enoughShared is the share of another's items that a respondent must have to join its table.
const enoughShared = 0.8

// cohorts groups the respondents so that one with few items, such as a study's people, does not shrink
// everyone's table: it gets a table of its own, with each respondent that has most of its items.
func (b *builder) cohorts() []cohort {
	families := familiesByTask()
	asked := map[scope]map[*results.Row][]*results.Answer{}
	for _, it := range b.Set.Items {
		_, variation := task.Unvaried(it.ID)
		s := scope{set: it.Figure.Set, variation: variation, family: families[it.Task]}
		for _, a := range it.Answers {
			if a.By.FreePlay {
				continue
			}
			if asked[s] == nil {
				asked[s] = map[*results.Row][]*results.Answer{}
			}
			asked[s][a.By] = append(asked[s][a.By], a)
		}
	}

	var all []cohort
	for _, s := range slices.SortedFunc(maps.Keys(asked), compareScopes) {
		rows := where(b.rows, func(r *results.Row) bool { return asked[s][r] != nil })
		all = append(all, cohortsOf(s, rows, asked[s])...)
	}
	return all
}

func compareScopes(x, y scope) int {
	return cmp.Or(
		cmp.Compare(x.variation.String(), y.variation.String()),
		cmp.Compare(x.family.rank, y.family.rank),
		cmp.Compare(x.set, y.set),
	)
}

func cohortsOf(s scope, rows []*results.Row, asked map[*results.Row][]*results.Answer) []cohort {
	covers := map[*results.Row]itemSet{}
	for _, r := range rows {
		covers[r] = itemsOf(asked[r])
	}

	anchors := where(rows, func(r *results.Row) bool { return !r.IsPlainBaseline() && len(covers[r]) > 0 })
	if len(anchors) == 0 {
		anchors = where(rows, func(r *results.Row) bool { return len(covers[r]) > 0 })
	}
	slices.SortStableFunc(anchors, func(x, y *results.Row) int { return len(covers[x]) - len(covers[y]) })

	var all []cohort
	for _, anchor := range anchors {
		if slices.ContainsFunc(all, func(c cohort) bool { return c.serves(anchor, covers[anchor]) }) {
			continue
		}
		c := gather(covers[anchor], rows, covers)
		c.scope = s
		c.asked = asked
		all = slices.DeleteFunc(all, c.includes)
		all = append(all, c)
	}
	slices.Reverse(all)
	return all
}

// serves reports whether the cohort shows a row on most of the row's own items.
func (c cohort) serves(r *results.Row, own itemSet) bool {
	shown := len(own.sharedWith(c.items))
	return slices.Contains(c.rows, r) && float64(shown) >= enoughShared*float64(len(own))
}

// gather takes in each row that has most of the anchor's items, in the tasks that they both have.
func gather(anchor itemSet, rows []*results.Row, covers map[*results.Row]itemSet) cohort {
	c := cohort{items: anchor}
	wanted := anchor.countByTask()
	for _, r := range rows {
		own := covers[r].countByTask()
		var possible int
		for t := range own {
			possible += wanted[t]
		}
		shared := len(anchor.sharedWith(covers[r]))
		if shared == 0 || float64(shared) < enoughShared*float64(possible) {
			continue
		}

		c.rows = append(c.rows, r)
		c.items = c.items.where(func(it *results.Item) bool { return own[it.Task] == 0 || covers[r][it] })
	}

	left := c.items.countByTask()
	c.tasks = where(task.Every(), func(t task.Task) bool { return left[t] > 0 })
	return c
}

// includes reports whether c says all that an earlier cohort does.
func (c cohort) includes(earlier cohort) bool {
	ours := c.items.countByTask()
	shared := earlier.items.sharedWith(c.items).countByTask()
	for t, n := range earlier.items.countByTask() {
		if shared[t] != n || ours[t] != n {
			return false
		}
	}
	return !slices.ContainsFunc(earlier.rows, func(r *results.Row) bool { return !slices.Contains(c.rows, r) })
}
