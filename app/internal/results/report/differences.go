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

// Comparison says which paired differences a report gives.
type Comparison struct {
	// Rows are each set against the rest of them. Without any, the usual pairs are shown.
	Rows []*results.Row
	// Holm adds to each difference its p-value, corrected for all the differences that are shown.
	Holm bool
}

// Rows returns the rows that can be compared.
func (r *Report) Rows() []*results.Row { return r.builder.rows }

// RowsNamed returns the rows with some labels or titles. A part of one will do if no other row has it.
// A respondent has one label, but two rows, if it both places pieces and answers questions.
func (r *Report) RowsNamed(names []string) ([]*results.Row, error) {
	var rows []*results.Row
	for _, name := range names {
		named := where(r.Rows(), func(row *results.Row) bool { return row.Label == name || row.Title() == name })
		if len(named) == 0 {
			named = where(r.Rows(), func(row *results.Row) bool { return strings.Contains(row.Label, name) })
		}
		if len(named) == 0 {
			named = where(r.Rows(), func(row *results.Row) bool { return row.Matches(name) })
		}

		labels := labelsOf(named)
		switch len(labels) {
		case 0:
			return nil, fmt.Errorf("no row is called %q; the rows are %q", name, labelsOf(r.Rows()))
		case 1:
			rows = append(rows, named...)
		default:
			return nil, fmt.Errorf("%q could be any of %q", name, labels)
		}
	}
	return rows, nil
}

func labelsOf(rows []*results.Row) []string {
	var labels []string
	for _, row := range rows {
		if !slices.Contains(labels, row.Label) {
			labels = append(labels, row.Label)
		}
	}
	return labels
}

// Compare replaces the report's paired differences.
func (r *Report) Compare(c Comparison) {
	r.Comparison = c
	var tables []Table
	var tests []significanceTest
	for _, cohort := range r.builder.cohorts {
		t, own := r.builder.differencesTable(cohort, c)
		if len(t.Rows) > 0 {
			tables = append(tables, t)
			tests = append(tests, own...)
		}
	}

	if c.Holm {
		remarkHolm(tests)
		for i := range tables {
			tables[i].Text += fmt.Sprintf(" The p-values are corrected by Holm's method, over a family of %d.", len(tests))
		}
	}

	r.Tables = slices.DeleteFunc(slices.Clone(r.Tables), func(t Table) bool { return t.Topic == Differences })
	r.Tables = append(r.Tables, tables...)
	byTopic := func(x, y Table) int { return slices.Index(Topics(), x.Topic) - slices.Index(Topics(), y.Topic) }
	slices.SortStableFunc(r.Tables, byTopic)
}

// pair is two rows to compare: the first, minus the second. Without a second, it is the first minus chance.
type pair struct{ row, minus *results.Row }

func (p pair) minusName() string {
	if p.minus == nil {
		return chanceName
	}
	return p.minus.Label
}

// significanceTest is a cell with a paired difference, and its p-value.
type significanceTest struct {
	cell *Cell
	p    float64
}

func (b *builder) differencesTable(c cohort, comparison Comparison) (Table, []significanceTest) {
	t := Table{
		Topic: Differences,
		Title: "Paired differences: " + c.title(),
		Text: "Each is on the items that both of its rows have a result for. " +
			"The intervals are not corrected for the number of comparisons.",
		Head: []string{"Respondent", "Minus"},
		Keys: 2,
	}
	columns := c.columns()
	for _, col := range columns {
		t.Head = append(t.Head, col.label)
	}

	var tests []significanceTest
	for _, p := range c.pairs(comparison) {
		row := make([]Cell, len(t.Head))
		row[0] = text(p.row.Label)
		row[1] = text(p.minusName())

		var shared bool
		for i, col := range columns {
			cell := &row[t.Keys+i]
			d := b.pairOn(c, p, col)
			*cell = d.cell()
			shared = shared || cell.Value != nil
			if p, ok := stats.PValue(d.ours, d.theirs); ok {
				tests = append(tests, significanceTest{cell: cell, p: p})
			}
		}
		if shared {
			t.addRow(row...)
		}
	}
	return t, tests
}

// pairedSample is two rows' observations on the items that they share.
type pairedSample struct {
	answers      []*results.Answer
	ours, theirs []stats.Observation
	// of counts the items that the column has, and otherExamples those where the two rows saw different ones.
	shared, of, otherExamples int
}

func (b *builder) pairOn(c cohort, p pair, col column) pairedSample {
	ours := col.of(c.results(p.row))
	theirs := ours
	theirMeasure := fraction(func(a *results.Answer) float64 { return chanceOf(a.Item) })
	if p.minus != nil {
		ours = col.of(c.resultsFor(p.row, p.minus))
		theirs = col.of(c.resultsFor(p.minus, p.row))
		theirMeasure = b.score()
	}

	shared := itemsOf(ours).sharedWith(itemsOf(theirs))
	s := pairedSample{shared: len(shared), of: c.size(col)}
	s.answers, s.ours = b.score().sample(onItems(ours, shared))
	_, s.theirs = theirMeasure.sample(onItems(theirs, shared))
	if p.minus != nil && meantToShareExamples(p.row, p.minus) {
		s.otherExamples = withOtherExamples(ours, theirs)
	}
	return s
}

func (s pairedSample) cell() Cell {
	c := estimate(stats.Difference(s.ours, s.theirs), s.answers, -1, 1)
	if s.shared > 0 && s.shared < s.of {
		c.addRemark(fmt.Sprintf("on %d of %d items", s.shared, s.of))
	}
	c.remarkCount(s.otherExamples, "with different examples")
	return c
}

func remarkHolm(tests []significanceTest) {
	ps := make([]float64, len(tests))
	for i, test := range tests {
		ps[i] = test.p
	}

	for i, p := range stats.Holm(ps) {
		cell := tests[i].cell
		cell.P = &p
		if p < 0.001 {
			cell.addRemark("p < 0.001")
		} else {
			cell.addRemark("p = " + threeDecimals(p))
		}
	}
}

func (c cohort) pairs(comparison Comparison) []pair {
	if len(comparison.Rows) == 0 {
		return c.usualPairs()
	}

	chosen := where(comparison.Rows, func(r *results.Row) bool { return slices.Contains(c.rows, r) })
	var pairs []pair
	for i, r := range chosen {
		for _, later := range chosen[i+1:] {
			if later != r {
				pairs = append(pairs, pair{row: r, minus: later})
			}
		}
	}
	return pairs
}

// usualPairs sets each row against what can be had without the image, and against each other row, or only the first
// if there are many.
func (c cohort) usualPairs() []pair {
	const manyRows = 6

	isFloor := func(r *results.Row) bool { return r.IsBaseline(answers.Constant) || r.IsBaseline(answers.Blind) }
	floors := where(c.rows, isFloor)
	contenders := where(c.rows, func(r *results.Row) bool { return !r.IsPlainBaseline() })
	if len(contenders) == 0 {
		contenders = where(c.rows, func(r *results.Row) bool { return !isFloor(r) })
	}

	var pairs []pair
	for i, r := range contenders {
		if slices.Contains(c.tasks, task.Choice) {
			pairs = append(pairs, pair{row: r})
		}
		rivals := contenders[:i]
		if len(contenders) > manyRows {
			rivals = rivals[:min(i, 1)]
		}
		for _, rival := range slices.Concat(floors, rivals) {
			pairs = append(pairs, pair{row: r, minus: rival})
		}
	}
	return pairs
}
