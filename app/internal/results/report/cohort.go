package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// scope is the items that can share a table.
type scope struct {
	set       string
	variation task.Variation
	// family is the first task of those that the papers put side by side.
	family task.Task
}

func scopeOf(it *results.Item) scope {
	_, variation := task.Unvaried(it.ID)
	return scope{it.Figure.Set, variation, cmp.Or(map[int]task.Task{1: task.SinglePos, 2: task.TwoPos}[it.Task.Pieces()], it.Task)}
}

// cohort is respondents with the items on which they all have a result. One that lacks a task altogether has no part in that task.
type cohort struct {
	scope
	rows  []*results.Row
	tasks []task.Task
	items map[*results.Item]bool
	// asked has all the answers of each row in the scope, on any item.
	asked map[*results.Row][]*results.Answer
}

// answers returns a row's results on the shared items of a task, or of all for "".
func (c cohort) answers(r *results.Row, t task.Task) []*results.Answer {
	return where(c.asked[r], func(a *results.Answer) bool { return c.items[a.Item] && a.HasResult() && (t == "" || a.Item.Task == t) })
}

// piece returns the one kind that all the items show, or 0.
func (c cohort) piece() (kind tangram.Kind) {
	for it := range c.items {
		if len(it.Truth) != 1 || kind != 0 && kind != it.Truth[0].Kind {
			return 0
		}
		kind = it.Truth[0].Kind
	}
	return kind
}

func (c cohort) title() string {
	title := cmp.Or(map[task.Task]string{task.SinglePos: "One piece", task.TwoPos: "Two pieces"}[c.family], c.family.Label()) + ", " + c.set
	if kind := c.piece(); kind != 0 {
		title += ", " + kind.Label() + "s"
	}
	if c.variation.Change != "" {
		title += ", " + c.variation.String()
	}
	if slices.ContainsFunc(c.rows, func(r *results.Row) bool { return r.Role == answers.RolePerson }) {
		title += ", with people"
	}
	return fmt.Sprintf("%s (%d items)", title, len(c.items))
}

// cohorts groups the respondents so that one with few items, such as a study's people, does not shrink
// everyone's table: it gets a table of its own, with each respondent that has most of its items.
func (b *builder) cohorts() (all []cohort) {
	var scopes []scope
	asked := map[scope]map[*results.Row][]*results.Answer{}
	for _, it := range b.Set.Items {
		s := scopeOf(it)
		for _, a := range it.Answers {
			if a.By.FreePlay {
				continue
			}
			if asked[s] == nil {
				scopes, asked[s] = append(scopes, s), map[*results.Row][]*results.Answer{}
			}
			asked[s][a.By] = append(asked[s][a.By], a)
		}
	}
	order := append(task.All()[1:], task.Full, task.Polygons, task.Choice)
	slices.SortFunc(scopes, func(x, y scope) int {
		return cmp.Or(cmp.Compare(x.variation.String(), y.variation.String()), slices.Index(order, x.family)-slices.Index(order, y.family), cmp.Compare(x.set, y.set))
	})
	for _, s := range scopes {
		all = append(all, cohortsOf(s, where(b.rows, func(r *results.Row) bool { return asked[s][r] != nil }), asked[s])...)
	}
	return all
}

// most is the share of another's items that a respondent must have to join its table.
const most = 0.8

type coverage map[*results.Item]bool

func cohortsOf(s scope, rows []*results.Row, asked map[*results.Row][]*results.Answer) (all []cohort) {
	covers := map[*results.Row]coverage{}
	for _, r := range rows {
		covers[r] = coverage{}
		for _, a := range where(asked[r], (*results.Answer).HasResult) {
			covers[r][a.Item] = true
		}
	}
	anchors := where(rows, func(r *results.Row) bool { return !r.IsPlainBaseline() && len(covers[r]) > 0 })
	if len(anchors) == 0 {
		anchors = slices.Clone(rows)
	}
	slices.SortStableFunc(anchors, func(x, y *results.Row) int { return len(covers[x]) - len(covers[y]) })
	for _, anchor := range anchors {
		served := func(c cohort) bool {
			return slices.Contains(c.rows, anchor) && float64(len(covers[anchor].within(c.items))) >= most*float64(len(covers[anchor]))
		}
		if len(covers[anchor]) > 0 && !slices.ContainsFunc(all, served) {
			c := gather(covers[anchor], rows, covers)
			c.scope, c.asked = s, asked
			all = append(slices.DeleteFunc(all, c.includes), c)
		}
	}
	slices.Reverse(all)
	return all
}

func (c coverage) within(other coverage) coverage {
	shared := maps.Clone(c)
	maps.DeleteFunc(shared, func(it *results.Item, _ bool) bool { return !other[it] })
	return shared
}

func (c coverage) perTask() map[task.Task]int {
	n := map[task.Task]int{}
	for it := range c {
		n[it.Task]++
	}
	return n
}

// gather takes in each row that has most of the anchor's items, in the tasks that they both have.
func gather(anchor coverage, rows []*results.Row, covers map[*results.Row]coverage) cohort {
	c, wanted := cohort{items: maps.Clone(anchor)}, anchor.perTask()
	for _, r := range rows {
		has, shared := covers[r].perTask(), anchor.within(covers[r]).perTask()
		var could, does int
		for t := range has {
			could, does = could+wanted[t], does+shared[t]
		}
		if does > 0 && float64(does) >= most*float64(could) {
			c.rows = append(c.rows, r)
			maps.DeleteFunc(c.items, func(it *results.Item, _ bool) bool { return has[it.Task] > 0 && !covers[r][it] })
		}
	}
	left := coverage(c.items).perTask()
	c.tasks = where(task.Every(), func(t task.Task) bool { return left[t] > 0 })
	return c
}

// includes reports whether c says all that an earlier cohort does.
func (c cohort) includes(earlier cohort) bool {
	ours, shared := coverage(c.items).perTask(), coverage(earlier.items).within(c.items).perTask()
	for t, n := range coverage(earlier.items).perTask() {
		if shared[t] != n || ours[t] != n {
			return false
		}
	}
	return !slices.ContainsFunc(earlier.rows, func(r *results.Row) bool { return !slices.Contains(c.rows, r) })
}
