package report

import (
	"cmp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// The values that the papers published. They were measured on other items, and for tangrams under other conventions.

const (
	tangramPapers   = "Zong and Tan"
	publishedCaveat = " Published values are the paper's own, on its items and by its method."
)

type publishedTable struct {
	source string
	// columns has the start of the label of each of our columns that the paper has.
	columns []string
	rows    []publishedRow
}

type publishedRow struct {
	name   string
	values []float64
}

// publishedOnePiece is Table 1 of the tangram papers.
var publishedOnePiece = publishedTable{
	source:  tangramPapers,
	columns: []string{"single-pos", "single-angle", "single-size", "single-all"},
	rows: []publishedRow{
		{"Claude-Sonnet-4", []float64{0.419, 0.394, 0.372, 0.395}},
		{"Gemini-2.5-pro", []float64{0.443, 0.434, 0.432, 0.417}},
		{"GPT-4o mini", []float64{0.427, 0.429, 0.393, 0.413}},
		{"LLaMA Maverick", []float64{0.424, 0.427, 0.371, 0.377}},
		{"Qwen-3B", []float64{0.236, 0.414, 0.369, 0.219}},
		{"Qwen-72B", []float64{0.415, 0.432, 0.425, 0.408}},
	},
}

// publishedTwoPieces is their Table 2.
var publishedTwoPieces = publishedTable{
	source:  tangramPapers,
	columns: []string{"two-pos", "two-angle", "two-all"},
	rows: []publishedRow{
		{"Claude-Sonnet-4", []float64{0.318, 0.394, 0.235}},
		{"Gemini-2.5-pro", []float64{0.340, 0.397, 0.340}},
		{"GPT-4o mini", []float64{0.276, 0.394, 0.278}},
		{"LLaMA Maverick", []float64{0.220, 0.427, 0.371}},
		{"Qwen-3B", []float64{0.192, 0.317, 0.214}},
		{"Qwen-72B", []float64{0.253, 0.495, 0.248}},
	},
}

var publishedSpaceEval = publishedTable{
	source:  "SpaCE-Eval",
	columns: []string{"all", "spatial", "common", "environment"},
	rows: []publishedRow{
		{"Human average", []float64{0.7900, 0.8418, 0.7183, 0.8134}},
		{"GPT-5", []float64{0.5637, 0.4225, 0.6608, 0.6163}},
		{"GPT-5-mini", []float64{0.5215, 0.3700, 0.6127, 0.5930}},
		{"claude-sonnet-4", []float64{0.4864, 0.3175, 0.5924, 0.5610}},
		{"gemini-2.5-flash", []float64{0.4750, 0.2850, 0.5772, 0.5785}},
		{"Llama-4-Maverick", []float64{0.4592, 0.2775, 0.5519, 0.5640}},
		{"llava-onevision-7b", []float64{0.4241, 0.3100, 0.4962, 0.4738}},
		{"Qwen2.5-VL-72B", []float64{0.3784, 0.2575, 0.4557, 0.4302}},
	},
}

// ablation is a setting of the tangram papers' Tables 3 to 5. One without a loop has no threshold.
type ablation struct {
	shots, loops           int
	threshold, temperature float64
}

var publishedAblations = map[ablation]float64{
	{15, 6, 0.9, 0}:  0.9320,
	{0, 6, 0.9, 0}:   0.9320,
	{20, 6, 0.9, 0}:  0.9300,
	{15, 1, 0, 0}:    0.7950,
	{15, 1, 0, 0.5}:  0.7690,
	{0, 1, 0, 0}:     0.6500,
	{15, 4, 0.9, 0}:  0.9287,
	{15, 2, 0.9, 0}:  0.9291,
	{15, 6, 0.5, 0}:  0.8410,
	{15, 4, 0.5, 0}:  0.8609,
	{15, 2, 0.5, 0}:  0.7200,
	{15, 6, 0.8, 0}:  0.9310,
	{15, 6, 0.7, 0}:  0.9233,
	{15, 6, 0.6, 0}:  0.9063,
	{15, 8, 0.9, 0}:  0.9345,
	{15, 10, 0.9, 0}: 0.9258,
	{15, 12, 0.9, 0}: 0.9323,
	{20, 8, 0.9, 0}:  0.9311,
	{25, 8, 0.9, 0}:  0.9310,
}

// publishedPolygons returns the accuracy of gemini-1.5-flash on a category in Li's paper, by the paper's own rule.
func publishedPolygons(category string) (float64, bool) {
	accuracies := []float64{0.611, 0.265, 0.065, 0.016, 0.32, 0.256}
	i := int(category[0] - '1') // the generator numbers its categories
	if i >= len(accuracies) {
		return 0, false
	}
	return accuracies[i], true
}

func published(v float64, decimals int) Cell {
	c := number(v, decimals)
	c.Published = true
	return c
}

func publishedName(name, source string) Cell {
	return Cell{Text: name + ", published by " + source, Published: true}
}

// publishedAblation returns the value of Tables 3 to 5 for a model's setting.
func publishedAblation(r *results.Row) Cell {
	s := r.Setting
	if r.Role != answers.RoleModel || !isPapersMethod(s.Options) {
		return blank
	}

	key := ablation{shots: s.Shots, loops: s.Loops, threshold: s.Threshold}
	if s.Temperature != nil {
		key.temperature = *s.Temperature
	}
	v, ok := publishedAblations[key]
	if !ok {
		return blank
	}
	return published(v, 4)
}

func isPapersMethod(o refine.Options) bool {
	asksAlike := !o.NoImage && o.Plain() == task.Terms{} && o.Reasoning == "" && o.ExampleSet == "" && !o.SamePiece
	loopsAlike := cmp.Or(o.Feedback, refine.IoUFeedback) == refine.IoUFeedback && o.Samples <= 1 && o.Moves == 0
	return asksAlike && loopsAlike && !o.Polish && o.Search == (o.Loops > 1)
}

// isAblation reports whether the cohort has the items of Tables 3 to 5.
func (c cohort) isAblation() bool {
	onlyPosition := slices.Equal(c.tasks, []task.Task{task.SinglePos})
	return c.onlyPiece() == tangram.MediumTriangle && c.variation.Change == "" && onlyPosition
}

// addPublishedAblations gives each row's published value in a column, or the ends of Table 3 if no row has one.
func (c cohort) addPublishedAblations(t *Table) {
	if !slices.ContainsFunc(c.rows, func(r *results.Row) bool { return publishedAblation(r).Published }) {
		t.addRow(publishedName("A model alone", tangramPapers), published(0.65, 3))
		t.addRow(publishedName("A model with 15 shots and 6 loops", tangramPapers), published(0.932, 3))
		return
	}

	t.Head = append(t.Head, "Published by "+tangramPapers)
	t.Text += publishedCaveat
	for i, r := range c.rows {
		t.Rows[i] = append(t.Rows[i], publishedAblation(r))
	}
}

// indexOf returns the paper's column for one of ours, or -1.
func (p publishedTable) indexOf(col column) int {
	label := strings.ToLower(col.label)
	return slices.IndexFunc(p.columns, func(start string) bool { return strings.HasPrefix(label, start) })
}

// isSpaceEval reports whether the questions have one of that benchmark's categories.
func (c cohort) isSpaceEval() bool {
	return slices.ContainsFunc(c.columns(), func(col column) bool { return publishedSpaceEval.indexOf(col) > 0 })
}

// addPublishedRows puts the rows of a paper's table below ours.
func (c cohort) addPublishedRows(t *Table) {
	paper := c.family.published
	if c.variation.Change != "" || len(paper.rows) == 0 {
		return
	}

	t.Text += publishedCaveat
	columns := c.columns()
	for _, p := range paper.rows {
		row := []Cell{publishedName(p.name, paper.source)}
		for _, col := range columns {
			cell := blank
			if i := paper.indexOf(col); i >= 0 {
				cell = published(p.values[i], 3)
			}
			row = append(row, cell)
		}
		t.addRow(row...)
	}
}
