package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/task"
)

// summaryColumn is one task of one cohort.
type summaryColumn struct {
	cohort cohort
	column column
	task   task.Task
	head   string
}

// title is the head with its task in people's words.
func (col summaryColumn) title() string {
	return cmp.Or(col.task.Label(), string(col.task)) + strings.TrimPrefix(col.head, string(col.task))
}

// addSummary leads the report with every row's mean on every task, as a table and as a chart.
func (b *builder) addSummary() {
	columns := b.summaryColumns()
	rows := b.summaryRows()
	if len(columns) == 0 {
		return
	}

	t := Table{
		Topic: Summary,
		Title: "Mean " + b.summaryMeasure() + " by respondent and task",
		Text: "Each mean is on the row's own items, with its 95% interval, and n counts a column's items. " +
			"The items are from " + phrase.List("and", b.itemSources()...) + "." + b.explainVariations(),
		Head:          []string{"Respondent"},
		firstBaseline: max(slices.IndexFunc(rows, isBaseline), 0),
	}
	for _, r := range rows {
		t.addRow(rowName(r))
	}

	chart := meansChart{metric: b.summaryMeasure()}
	for _, col := range columns {
		cells := mapped(rows, func(r *results.Row) Cell { return col.cohort.cell(r, col.column, b.score()) })
		markBest(rows, cells)

		t.Head = append(t.Head, fmt.Sprintf("%s (n = %d)", col.head, col.cohort.size(col.column)))
		p := panel{title: col.title()}
		for i, cell := range cells {
			t.Rows[i] = append(t.Rows[i], cell)
			p.means = append(p.means, plottedMean{name: rows[i].Label, ours: cell})
		}
		chart.panels = append(chart.panels, p)
	}

	b.add(t)
	if slices.ContainsFunc(b.answers, (*results.Answer).HasResult) {
		b.Plots = slices.Insert(b.Plots, 0, Plot{Topic: Summary, Title: t.Title, draw: chart.draw})
	}
}

func isBaseline(r *results.Row) bool { return r.Role == answers.RoleBaseline }

func isOutside(r *results.Row) bool { return r.Role == answers.RoleOutside }

// summaryRows has each model's settings together, and the baselines last, refined or not.
func (b *builder) summaryRows() []*results.Row {
	asked := where(b.rows, func(r *results.Row) bool {
		return slices.ContainsFunc(b.cohorts, func(c cohort) bool { return slices.Contains(c.rows, r) })
	})
	asked = slices.Concat(results.ByRespondent(asked)...)
	return slices.Concat(where(asked, func(r *results.Row) bool { return !isBaseline(r) }), where(asked, isBaseline))
}

// summaryColumns names a column's set only if there are several, and its variation if it has one.
func (b *builder) summaryColumns() []summaryColumn {
	severalSets := slices.ContainsFunc(b.cohorts, func(c cohort) bool { return c.set != b.cohorts[0].set })

	var columns []summaryColumn
	for _, c := range b.cohorts {
		for _, t := range c.tasks {
			head := string(t)
			if severalSets {
				head += ", " + c.set
			}
			if c.variation.Change != "" {
				head += ", " + c.variation.String()
			}
			ofTask := column{label: string(t), has: func(it *results.Item) bool { return it.Task == t }}
			columns = append(columns, summaryColumn{cohort: c, column: ofTask, task: t, head: head})
		}
	}
	return columns
}

// markBest goes by the digits that are shown, since a reader takes two means that look alike for a tie.
// A model that has no rival is not marked, nor one that may lead only because its calls failed on hard items.
// An outside agent does not compete, and nobody leads with a mean of 0.
func markBest(rows []*results.Row, cells []Cell) {
	var contenders []*Cell
	for i := range cells {
		if !isBaseline(rows[i]) && !isOutside(rows[i]) && cells[i].Value != nil {
			contenders = append(contenders, &cells[i])
		}
	}
	if len(contenders) < 2 {
		return
	}

	best := slices.MaxFunc(contenders, func(x, y *Cell) int { return cmp.Compare(*x.Value, *y.Value) })
	if best.Text == threeDecimals(0) {
		return
	}

	isBeatenAtWorst := func(c *Cell) bool {
		worst := *c.Value * float64(c.N) / float64(c.N+c.Failed)
		return slices.ContainsFunc(contenders, func(rival *Cell) bool { return rival != c && *rival.Value > worst })
	}
	for _, c := range contenders {
		c.Best = c.Text == best.Text && (c.Failed == 0 || !isBeatenAtWorst(c))
	}
}

func (b *builder) hasPlacements() bool {
	return slices.ContainsFunc(b.cohorts, func(c cohort) bool { return c.family.onBoard() })
}

func (b *builder) hasQuestions() bool {
	return slices.ContainsFunc(b.cohorts, func(c cohort) bool { return !c.family.onBoard() })
}

func (b *builder) summaryMeasure() string {
	switch {
	case !b.hasQuestions():
		return b.metricName()
	case !b.hasPlacements():
		return "accuracy"
	}
	return b.metricName() + " (for questions, accuracy)"
}

// explainVariations says what a heading such as "free-1" means, if the summary has one.
func (b *builder) explainVariations() string {
	for _, c := range b.cohorts {
		if name := c.variation.String(); name != string(c.variation.Change) {
			return fmt.Sprintf(" In a heading, %q says that the items were changed by vary: %s, with the seed %d.",
				name, c.variation.Change, c.variation.Seed)
		}
	}
	return ""
}

// itemSources names each set, and the piece if some tasks show only one kind.
func (b *builder) itemSources() []string {
	var sources []string
	for _, c := range b.cohorts {
		source := "the set " + c.set
		if piece := c.onlyPiece(); piece != 0 {
			source = "the " + piece.Label() + "s of " + source
		}
		if !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	return sources
}
