package report

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/stats"
	"tangram-workbench/core/task"
)

// column is a part of a cohort's items.
type column struct {
	label string
	has   func(*results.Item) bool
}

func (col column) of(answers []*results.Answer) []*results.Answer {
	return where(answers, func(a *results.Answer) bool { return col.has(a.Item) })
}

// columns are the tasks, or for quizzes all the questions and each category.
func (c cohort) columns() (all []column) {
	if c.family.IsQuiz() {
		return append([]column{{"All", func(*results.Item) bool { return true }}}, c.facet(func(q *task.Quiz) string { return q.Category })...)
	}
	for _, t := range c.tasks {
		all = append(all, column{string(t), func(it *results.Item) bool { return it.Task == t }})
	}
	return all
}

func (c cohort) size(col column) (n int) {
	for it := range c.items {
		if col.has(it) {
			n++
		}
	}
	return n
}

func rowName(r *results.Row) Cell {
	c := text(r.Label)
	if r.Group != nil {
		c.Remark = r.Group.Headcount()
	}
	return c
}

// cell is a row's mean on a column's shared items, with what it does not show: unreadable replies and failed calls.
func (c cohort) cell(r *results.Row, col column, m measure) Cell {
	cell := mean(col.of(c.answers(r, "")), m, 0, 1)
	cell.Failed = len(where(col.of(c.asked[r]), func(a *results.Answer) bool { return !a.HasResult() }))
	var remarks []string
	for _, part := range []struct {
		n    int
		what string
	}{
		{len(where(cell.Answers, func(a *results.Answer) bool { return len(a.Pieces) == 0 && a.Said == "" })), "without an answer"},
		{len(where(cell.Answers, func(a *results.Answer) bool { return a.Judged })), "by the judge"},
		{cell.Failed, "failed"},
	} {
		if part.n > 0 {
			remarks = append(remarks, fmt.Sprint(part.n, " ", part.what))
		}
	}
	cell.Remark = strings.Join(remarks, ", ")
	return cell
}

func (b *builder) scores(c cohort) {
	if c.family == task.Polygons {
		b.polygons(c)
		return
	}
	t := Table{Topic: Scores, Title: c.title(), Head: []string{"Respondent"}, Text: "Mean " + b.metricName() + ", on the items that the rows share."}
	columns := c.columns()
	for _, col := range columns {
		t.Head = append(t.Head, fmt.Sprintf("%s (n = %d)", col.label, c.size(col)))
	}
	for _, r := range c.rows {
		row := []Cell{rowName(r)}
		for _, col := range columns {
			row = append(row, c.cell(r, col, b.value))
		}
		t.Rows = append(t.Rows, row)
	}
	if c.family == task.Choice {
		t.Text = "Accuracy, on the questions that the rows share."
		t.Rows = append(t.Rows, c.chance(columns))
	}
	c.addPublished(&t, columns)
	if b.add(t); c.family == task.Choice {
		b.breakdown(c)
	}
}

// differences sets each row against the best constant, and against each other row, or only the first if there are many.
func (b *builder) differences(c cohort) {
	const manyRows = 6
	t := Table{Topic: Differences, Title: "Paired differences: " + c.title(), Head: []string{"Respondent", "Minus"}, Keys: 2,
		Text: "On the same items. The intervals are not corrected for the number of comparisons."}
	columns := c.columns()
	for _, col := range columns {
		t.Head = append(t.Head, col.label)
	}
	contenders := where(c.rows, func(r *results.Row) bool { return !r.IsPlainBaseline() })
	constant := where(c.rows, func(r *results.Row) bool { return r.IsPlainBaseline() && r.Setting.Respondent == answers.Constant })
	if len(contenders) == 0 {
		contenders = where(c.rows, func(r *results.Row) bool { return !slices.Contains(constant, r) })
	}
	for i, r := range contenders {
		rivals := contenders[:i]
		if len(contenders) > manyRows {
			rivals = rivals[:min(i, 1)]
		}
		for _, rival := range slices.Concat(constant, rivals) {
			row := []Cell{text(r.Label), text(rival.Label)}
			for _, col := range columns {
				row = append(row, difference(col.of(c.answers(r, "")), col.of(c.answers(rival, "")), b.value))
			}
			t.Rows = append(t.Rows, row)
		}
	}
	b.add(t)
}

// difference pairs two rows on the items that both have.
func difference(ours, theirs []*results.Answer, m measure) Cell {
	within := func(answers, others []*results.Answer) []*results.Answer {
		has := coverage{}
		for _, a := range others {
			has[a.Item] = true
		}
		return where(answers, func(a *results.Answer) bool { return has[a.Item] })
	}
	valued, x := sample(within(ours, theirs), m)
	_, y := sample(within(theirs, ours), m)
	return estimate(stats.Difference(x, y), valued, -1, 1)
}
