package report

import (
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
	// set is what the set with the id setID is called.
	set, setID string
	variation  task.Variation
	family     *family
}

// cohort is the rows and items of one table. A row's values come from its own answers alone.
type cohort struct {
	scope
	// askedOf is nil for a scope's main cohort. Any other has only the items of this row, which was asked fewer.
	askedOf *results.Row
	// hasNamesake is set if the row must be named to tell the cohort's table from an earlier one.
	hasNamesake bool
	rows        []*results.Row
	tasks       []task.Task
	items       itemSet
	// asked has each row's answers, with its failed calls.
	asked map[*results.Row][]*results.Answer
	// parts are a main cohort's smaller ones.
	parts []cohort
}

func newCohort(s scope) *cohort {
	return &cohort{scope: s, items: itemSet{}, asked: map[*results.Row][]*results.Answer{}}
}

func (c *cohort) add(a *results.Answer) {
	c.items[a.Item] = true
	c.asked[a.By] = append(c.asked[a.By], a)
}

// arrange lists the cohort's tasks, and its rows in a given order.
func (c *cohort) arrange(order []*results.Row) {
	c.rows = where(order, func(r *results.Row) bool { return c.asked[r] != nil })
	counts := c.items.countByTask()
	c.tasks = where(task.Every(), func(t task.Task) bool { return counts[t] > 0 })
}

func (c cohort) results(r *results.Row) []*results.Answer {
	return where(c.asked[r], (*results.Answer).HasResult)
}

// onlyPiece returns the one kind of piece that all the items show, or 0.
func (c cohort) onlyPiece() tangram.Kind {
	var only tangram.Kind
	for it := range c.items {
		if len(it.Truth) != 1 {
			return 0
		}
		if only != 0 && only != it.Truth[0].Kind {
			return 0
		}
		only = it.Truth[0].Kind
	}
	return only
}

func (c cohort) title() string {
	title := c.family.title + ", " + c.set
	if piece := c.onlyPiece(); piece != 0 {
		title += ", " + piece.Label() + "s"
	}
	if c.variation.Change != "" {
		title += ", " + c.variation.String()
	}
	if slices.ContainsFunc(c.rows, c.isPeopleOnEveryItem) {
		title += ", with people"
	}
	if c.hasNamesake {
		title += ", as asked of " + c.askedOf.Label
	}
	return fmt.Sprintf("%s (%d items)", title, len(c.items))
}

func (c cohort) isPeopleOnEveryItem(r *results.Row) bool {
	return r.Role == answers.RolePerson && askedItems(c.asked[r]).fills(c.items)
}

// titleOfTask is for a plot, which never pools tasks.
func (c cohort) titleOfTask(t task.Task) string {
	title := string(t) + ", " + c.set
	if c.variation.Change != "" {
		title += ", " + c.variation.String()
	}
	return title
}

// explain says what a table of the cohort's means is of.
func (c cohort) explain(quantity string) string {
	if c.askedOf == nil {
		return quantity + ", each row on its own items."
	}
	return fmt.Sprintf("%s, on just the items that %s was asked.", quantity, c.askedOf.Label)
}

// column is a part of a cohort's items.
type column struct {
	label string
	has   func(*results.Item) bool
}

func (col column) of(answers []*results.Answer) []*results.Answer {
	return where(answers, func(a *results.Answer) bool { return col.has(a.Item) })
}

// columns are the tasks, or for questions all of them and then each category.
func (c cohort) columns() []column {
	if !c.family.onBoard() {
		all := column{label: "All", has: func(*results.Item) bool { return true }}
		return append([]column{all}, c.columnsBy(category)...)
	}

	var columns []column
	for _, t := range c.tasks {
		columns = append(columns, column{label: string(t), has: func(it *results.Item) bool { return it.Task == t }})
	}
	return columns
}

func category(it *results.Item) string { return it.Kind().Describe(it).Category }

// columnsBy returns a column for each label that the cohort's items have.
func (c cohort) columnsBy(labelOf func(*results.Item) string) []column {
	labels := map[string]bool{}
	for it := range c.items {
		labels[labelOf(it)] = true
	}
	delete(labels, "")

	var columns []column
	for _, label := range slices.Sorted(maps.Keys(labels)) {
		columns = append(columns, column{label: label, has: func(it *results.Item) bool { return labelOf(it) == label }})
	}
	return columns
}

func (c cohort) size(col column) int { return len(c.items.where(col.has)) }

// cell is a row's mean in a column, with what the number does not show: missing items, unreadable replies and
// failed calls.
func (c cohort) cell(r *results.Row, col column, m measure) Cell {
	asked := col.of(c.asked[r])
	cell := m.mean(asked)
	cell.Failed = len(where(asked, hasFailed))

	if own, all := len(askedItems(asked)), c.size(col); own > 0 && own < all {
		cell.addRemark(fmt.Sprintf("on %d of %d items", own, all))
	}
	cell.remarkCount(len(where(cell.Answers, (*results.Answer).IsBlank)), "without an answer")
	cell.remarkCount(len(where(cell.Answers, func(a *results.Answer) bool { return a.Judged })), "by the judge")
	cell.remarkCount(cell.Failed, "failed")
	return cell
}

func rowName(r *results.Row) Cell {
	c := text(r.Label)
	if r.Group != nil {
		c.Remark = r.Group.Headcount()
	}
	return c
}
