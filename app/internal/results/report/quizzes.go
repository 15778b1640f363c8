package report

import (
	"maps"
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/task"
)

// facet returns a column for each value that the cohort's quizzes have.
func (c cohort) facet(of func(*task.Quiz) string) (columns []column) {
	values := map[string]bool{}
	for it := range c.items {
		values[of(it.Quiz)] = true
	}
	for _, v := range slices.Sorted(maps.Keys(values)) {
		if v != "" {
			columns = append(columns, column{v, func(it *results.Item) bool { return of(it.Quiz) == v }})
		}
	}
	return columns
}

func (c cohort) chanceOn(col column) Cell {
	byOptions := make([]int, task.MaxOptions+1)
	for it := range c.items {
		if col.has(it) {
			byOptions[len(it.Quiz.Options)]++
		}
	}
	var sum float64
	for options, n := range byOptions[1:] {
		sum += float64(n) / float64(options+1)
	}
	return number(sum/float64(c.size(col)), 3)
}

func (c cohort) chance(columns []column) []Cell {
	row := []Cell{text("Chance")}
	for _, col := range columns {
		row = append(row, c.chanceOn(col))
	}
	return row
}

// breakdown gives multiple choice by each label that the data has, and the spread of the letters.
func (b *builder) breakdown(c cohort) {
	t := Table{Topic: Scores, Title: "By kind of question: " + c.title(), Head: []string{"By", "Kind", "n", "Chance"}, Keys: 2, Text: "Accuracy."}
	for _, r := range c.rows {
		t.Head = append(t.Head, r.Label)
	}
	for _, f := range []struct {
		name string
		of   func(*task.Quiz) string
	}{
		{"subcategory", func(q *task.Quiz) string { return q.Subcategory }},
		{"spatial scale", func(q *task.Quiz) string { return q.Scale }},
		{"options", func(q *task.Quiz) string { return map[bool]string{false: "text", true: "pictures"}[q.Pictorial] }},
	} {
		for _, col := range c.facet(f.of) {
			row := []Cell{text(f.name), text(col.label), number(float64(c.size(col)), 0), c.chanceOn(col)}
			for _, r := range c.rows {
				row = append(row, c.cell(r, col, b.value))
			}
			t.Rows = append(t.Rows, row)
		}
	}
	b.add(t)
	b.letters(c)
}

func (b *builder) letters(c cohort) {
	var letters []string
	for it := range c.items {
		if len(it.Quiz.Options) > len(letters) {
			letters = it.Quiz.Answers()
		}
	}
	t := Table{Topic: Scores, Title: "The spread of the letters: " + c.title(), Head: append([]string{"Respondent"}, letters...), Text: "The share of each letter.", Rows: [][]Cell{{text("The right answers")}}}
	for _, letter := range letters {
		right := c.size(column{has: func(it *results.Item) bool { return it.Quiz.Right == letter }})
		t.Rows[0] = append(t.Rows[0], number(float64(right)/float64(len(c.items)), 3))
	}
	for _, r := range c.rows {
		row, answers := []Cell{text(r.Label)}, c.answers(r, "")
		for _, letter := range letters {
			said := where(answers, func(a *results.Answer) bool { return a.Said == letter })
			cell := number(float64(len(said))/float64(len(answers)), 3)
			cell.Answers = said
			row = append(row, cell)
		}
		t.Rows = append(t.Rows, row)
	}
	b.add(t)
}

func (b *builder) polygons(c cohort) {
	t := Table{Topic: Scores, Title: c.title(), Head: []string{"Question", "Respondent", "n", "Accuracy", "By the paper's rule"}, Keys: 2,
		Text: `Accuracy is by the answer that was read. The paper's rule passes a reply that holds the truth anywhere, such as "12" for 1. ` +
			"baseline:constant gives the most common answer on other polygons. Published values are the paper's own, on its polygons."}
	mentions := func(a *results.Answer) (float64, bool) { return share(a.Mentions), true }
	for _, col := range c.columns()[1:] {
		for _, r := range c.rows {
			t.Rows = append(t.Rows, []Cell{text(col.label), rowName(r), number(float64(c.size(col)), 0), c.cell(r, col, b.value), mean(col.of(c.answers(r, "")), mentions, 0, 1)})
		}
		if i := int(col.label[0] - '1'); i < len(publishedPolygons) { // the generator numbers its categories
			t.Rows = append(t.Rows, []Cell{text(col.label), {Text: "gemini-1.5-flash, published by Li", Theirs: true}, blank, blank, theirs(publishedPolygons[i], 3)})
		}
	}
	b.add(t)
}

func share(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
