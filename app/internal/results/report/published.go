package report

import (
	"cmp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// The values that the papers published. They were measured on other items, and for tangrams under other conventions.

const (
	tangramPapers = "Zong and Tan"
	spacePaper    = "SpaCE-Eval"
)

type publishedRow struct {
	name   string
	values []float64
}

// publishedTables has Tables 1 and 2 of the tangram papers, and the main table of SpaCE-Eval.
var publishedTables = map[task.Task]struct {
	source  string
	columns []string
	rows    []publishedRow
}{
	task.SinglePos: {tangramPapers, []string{"single-pos", "single-angle", "single-size", "single-all"}, []publishedRow{
		{"Claude-Sonnet-4", []float64{0.419, 0.394, 0.372, 0.395}},
		{"Gemini-2.5-pro", []float64{0.443, 0.434, 0.432, 0.417}},
		{"GPT-4o mini", []float64{0.427, 0.429, 0.393, 0.413}},
		{"LLaMA Maverick", []float64{0.424, 0.427, 0.371, 0.377}},
		{"Qwen-3B", []float64{0.236, 0.414, 0.369, 0.219}},
		{"Qwen-72B", []float64{0.415, 0.432, 0.425, 0.408}},
	}},
	task.TwoPos: {tangramPapers, []string{"two-pos", "two-angle", "two-all"}, []publishedRow{
		{"Claude-Sonnet-4", []float64{0.318, 0.394, 0.235}},
		{"Gemini-2.5-pro", []float64{0.340, 0.397, 0.340}},
		{"GPT-4o mini", []float64{0.276, 0.394, 0.278}},
		{"LLaMA Maverick", []float64{0.220, 0.427, 0.371}},
		{"Qwen-3B", []float64{0.192, 0.317, 0.214}},
		{"Qwen-72B", []float64{0.253, 0.495, 0.248}},
	}},
	task.Choice: {spacePaper, []string{"all", "spatial", "common", "environment"}, []publishedRow{
		{"Human average", []float64{0.7900, 0.8418, 0.7183, 0.8134}},
		{"GPT-5", []float64{0.5637, 0.4225, 0.6608, 0.6163}},
		{"GPT-5-mini", []float64{0.5215, 0.3700, 0.6127, 0.5930}},
		{"claude-sonnet-4", []float64{0.4864, 0.3175, 0.5924, 0.5610}},
		{"gemini-2.5-flash", []float64{0.4750, 0.2850, 0.5772, 0.5785}},
		{"Llama-4-Maverick", []float64{0.4592, 0.2775, 0.5519, 0.5640}},
		{"llava-onevision-7b", []float64{0.4241, 0.3100, 0.4962, 0.4738}},
		{"Qwen2.5-VL-72B", []float64{0.3784, 0.2575, 0.4557, 0.4302}},
	}},
}

// ablation is a setting of the tangram papers' Tables 3 to 5. One without a loop has no threshold.
type ablation struct {
	shots, loops           int
	threshold, temperature float64
}

var publishedAblations = map[ablation]float64{
	{15, 6, 0.9, 0}: 0.9320, {0, 6, 0.9, 0}: 0.9320, {20, 6, 0.9, 0}: 0.9300, {15, 1, 0, 0}: 0.7950, {15, 1, 0, 0.5}: 0.7690, {0, 1, 0, 0}: 0.6500,
	{15, 4, 0.9, 0}: 0.9287, {15, 2, 0.9, 0}: 0.9291, {15, 6, 0.5, 0}: 0.8410, {15, 4, 0.5, 0}: 0.8609, {15, 2, 0.5, 0}: 0.7200,
	{15, 6, 0.8, 0}: 0.9310, {15, 6, 0.7, 0}: 0.9233, {15, 6, 0.6, 0}: 0.9063, {15, 8, 0.9, 0}: 0.9345, {15, 10, 0.9, 0}: 0.9258, {15, 12, 0.9, 0}: 0.9323,
	{20, 8, 0.9, 0}: 0.9311, {25, 8, 0.9, 0}: 0.9310,
}

// publishedPolygons has the six accuracies of gemini-1.5-flash in Li's paper, by its own rule.
var publishedPolygons = []float64{0.611, 0.265, 0.065, 0.016, 0.32, 0.256}

func theirs(v float64, decimals int) Cell {
	c := number(v, decimals)
	c.Theirs = true
	return c
}

// publishedFor returns the value of Tables 3 to 5 for a model's setting.
func publishedFor(r *results.Row) Cell {
	s := r.Setting
	v, ok := publishedAblations[ablation{s.Shots, s.Loops, s.Threshold, *cmp.Or(s.Temperature, new(0.0))}]
	if !ok || r.Role != answers.RoleModel || s.NoImage || s.Polish {
		return blank
	}
	return theirs(v, 4)
}

func (c cohort) isAblation() bool {
	return c.piece() == tangram.MediumTriangle && c.variation.Change == "" && len(c.tasks) == 1
}

// addPublished puts the papers' values beside ours: as a column for the ablations, and otherwise as rows.
func (c cohort) addPublished(t *Table, columns []column) {
	const caveat = " Published values are the paper's own, on its items and by its method."
	if c.isAblation() && slices.ContainsFunc(c.rows, func(r *results.Row) bool { return publishedFor(r).Theirs }) {
		t.Head, t.Text = append(t.Head, "Published by "+tangramPapers), t.Text+caveat
		for i, r := range c.rows {
			t.Rows[i] = append(t.Rows[i], publishedFor(r))
		}
		return
	}
	published := publishedTables[c.family]
	places := make([]int, len(columns))
	for i, col := range columns {
		places[i] = slices.IndexFunc(published.columns, func(start string) bool { return strings.HasPrefix(strings.ToLower(col.label), start) })
	}
	// Other questions than SpaCE-Eval's have nothing to do with its rows.
	if c.variation.Change != "" || len(published.rows) == 0 || c.family == task.Choice && slices.Max(places) < 1 {
		return
	}
	if c.isAblation() {
		c.addAblationRows(t)
		return
	}
	t.Text += caveat
	for _, p := range published.rows {
		row := []Cell{{Text: p.name + ", published by " + published.source, Theirs: true}}
		for _, at := range places {
			if row = append(row, blank); at >= 0 {
				row[len(row)-1] = theirs(p.values[at], 3)
			}
		}
		t.Rows = append(t.Rows, row)
	}
}

// addAblationRows gives the ends of Table 3, for when no row has one of its settings.
func (c cohort) addAblationRows(t *Table) {
	for _, p := range []publishedRow{{"A model alone", []float64{0.65}}, {"A model with 15 shots and 6 loops", []float64{0.932}}} {
		t.Rows = append(t.Rows, []Cell{{Text: p.name + ", published by " + tangramPapers, Theirs: true}, theirs(p.values[0], 3)})
	}
}
