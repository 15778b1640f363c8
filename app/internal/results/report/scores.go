package report

import "fmt"

// scoresTable has a row for each respondent, and its mean in each of the cohort's columns.
func (b *builder) scoresTable(c cohort, explanation string) Table {
	t := Table{Topic: Scores, Title: c.title(), Text: explanation, Head: []string{"Respondent"}}
	columns := c.columns()
	for _, col := range columns {
		t.Head = append(t.Head, fmt.Sprintf("%s (n = %d)", col.label, c.size(col)))
	}

	for _, r := range c.rows {
		row := []Cell{rowName(r)}
		for _, col := range columns {
			row = append(row, c.cell(r, col, b.score()))
		}
		t.addRow(row...)
	}
	return t
}

func (b *builder) addPlainScores(c cohort) {
	b.add(b.scoresTable(c, c.explain("The mean score")))
}

func (b *builder) addPlacementScores(c cohort) {
	t := b.scoresTable(c, c.explain("Mean "+b.metricName()))
	if c.isAblation() {
		c.addPublishedAblations(&t)
	} else {
		c.addPublishedRows(&t)
	}
	b.add(t)
}
