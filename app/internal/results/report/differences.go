package report

import (
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
)

// pair is two rows to compare: the first, minus the second.
type pair struct{ row, minus *results.Row }

func (b *builder) addDifferences(c cohort) {
	t := Table{
		Topic: Differences,
		Title: "Paired differences: " + c.title(),
		Text:  "On the same items. The intervals are not corrected for the number of comparisons.",
		Head:  []string{"Respondent", "Minus"},
		Keys:  2,
	}
	columns := c.columns()
	for _, col := range columns {
		t.Head = append(t.Head, col.label)
	}

	for _, p := range usualPairs(c.rows) {
		ours, theirs := c.results(p.row), c.results(p.minus)
		row := []Cell{text(p.row.Label), text(p.minus.Label)}
		for _, col := range columns {
			row = append(row, b.score().difference(col.of(ours), col.of(theirs)))
		}
		t.addRow(row...)
	}
	b.add(t)
}

// usualPairs sets each row against the constant, and against each other row, or only the first if there are many.
func usualPairs(rows []*results.Row) []pair {
	const manyRows = 6

	constant := where(rows, func(r *results.Row) bool { return r.IsBaseline(answers.Constant) })
	contenders := where(rows, func(r *results.Row) bool { return !r.IsPlainBaseline() })
	if len(contenders) == 0 {
		contenders = where(rows, func(r *results.Row) bool { return !r.IsBaseline(answers.Constant) })
	}

	var pairs []pair
	for i, r := range contenders {
		rivals := contenders[:i]
		if len(contenders) > manyRows {
			rivals = rivals[:min(i, 1)]
		}
		for _, rival := range slices.Concat(constant, rivals) {
			pairs = append(pairs, pair{row: r, minus: rival})
		}
	}
	return pairs
}
