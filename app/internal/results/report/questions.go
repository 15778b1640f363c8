package report

import (
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/task"
)

const chanceName = "Chance"

// chanceOf is the accuracy of a guess at a multiple-choice question.
func chanceOf(it *results.Item) float64 { return 1 / float64(len(it.Quiz.Options)) }

func (b *builder) addChoiceScores(c cohort) {
	t := b.scoresTable(c, c.explain("Accuracy"))
	chance := []Cell{text(chanceName)}
	for _, col := range c.columns() {
		chance = append(chance, c.chanceOn(col))
	}
	t.addRow(chance...)
	if c.isSpaceEval() {
		c.addPublishedRows(&t)
	}

	b.add(t)
	if c.askedOf == nil {
		b.addBreakdown(c)
		b.addLetters(c)
	}
}

// chanceOn counts before it adds, so that the order of a map cannot change the last digit.
func (c cohort) chanceOn(col column) Cell {
	var withOptions [task.MaxOptions + 1]int
	items := c.items.where(col.has)
	for it := range items {
		withOptions[len(it.Quiz.Options)]++
	}

	var sum float64
	for options := 1; options < len(withOptions); options++ {
		sum += float64(withOptions[options]) / float64(options)
	}
	return number(sum/float64(len(items)), 3)
}

// facets are the labels, besides its category, that a multiple-choice question may have.
var facets = []struct {
	name string
	of   func(*results.Item) string
}{
	{"subcategory", func(it *results.Item) string { return it.Quiz.Subcategory }},
	{"spatial scale", func(it *results.Item) string { return it.Quiz.Scale }},
	{"options", formOfOptions},
}

func formOfOptions(it *results.Item) string {
	if it.Quiz.Pictorial {
		return "pictures"
	}
	return "text"
}

func (b *builder) addBreakdown(c cohort) {
	t := Table{
		Topic: Scores,
		Title: "By kind of question: " + c.title(),
		Text:  "Accuracy.",
		Head:  []string{"By", "Kind", "n", "Chance"},
		Keys:  2,
	}
	for _, r := range c.rows {
		t.Head = append(t.Head, r.Label)
	}

	for _, facet := range facets {
		for _, col := range c.columnsBy(facet.of) {
			row := []Cell{text(facet.name), text(col.label), integer(c.size(col)), c.chanceOn(col)}
			for _, r := range c.rows {
				row = append(row, c.cell(r, col, b.score()))
			}
			t.addRow(row...)
		}
	}
	b.add(t)
}

func (b *builder) addLetters(c cohort) {
	var letters []string
	for it := range c.items {
		if len(it.Quiz.Options) > len(letters) {
			letters = it.Quiz.Answers()
		}
	}
	t := Table{
		Topic: Scores,
		Title: "The spread of the letters: " + c.title(),
		Text:  "The share of each letter.",
		Head:  append([]string{"Respondent"}, letters...),
	}

	rightRow := []Cell{text("The right answers")}
	for _, letter := range letters {
		right := c.items.where(func(it *results.Item) bool { return it.Quiz.Right == letter })
		rightRow = append(rightRow, ratio(len(right), len(c.items)))
	}
	t.addRow(rightRow...)

	for _, r := range c.rows {
		answers := c.results(r)
		if len(answers) == 0 {
			continue
		}
		row := []Cell{text(r.Label)}
		for _, letter := range letters {
			said := where(answers, func(a *results.Answer) bool { return a.Said == letter })
			cell := ratio(len(said), len(answers))
			cell.Answers = said
			row = append(row, cell)
		}
		t.addRow(row...)
	}
	b.add(t)
}

func ratio(part, whole int) Cell { return number(float64(part)/float64(whole), 3) }

func (b *builder) addPolygonScores(c cohort) {
	t := Table{
		Topic: Scores,
		Title: c.title(),
		Text: `Accuracy is by the answer that was read. The paper's rule passes a reply that holds the truth ` +
			`anywhere, such as "12" for 1. baseline:constant gives the most common answer to each question. ` +
			`Published values are the paper's own, on its polygons.`,
		Head: []string{"Question", "Respondent", "n", "Accuracy", "By the paper's rule"},
		Keys: 2,
	}
	byPapersRule := share(func(a *results.Answer) bool { return a.Mentions })

	for _, col := range c.columnsBy(category) {
		question := text(col.label)
		for _, r := range c.rows {
			accuracy := c.cell(r, col, b.score())
			t.addRow(question, rowName(r), integer(c.size(col)), accuracy, byPapersRule.mean(accuracy.Answers))
		}
		if accuracy, ok := publishedPolygons(col.label); ok {
			t.addRow(question, publishedName("gemini-1.5-flash", "Li"), blank, blank, published(accuracy, 3))
		}
	}
	b.add(t)
}
