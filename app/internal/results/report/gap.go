package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/model"
	"tangram-workbench/core/stats"
	"tangram-workbench/core/task"
)

// addFairTrial sets each study's people beside their twins, says where the gap between them goes, and compares the
// terms in which models were asked.
func (b *builder) addFairTrial() {
	groups := where(b.rows, func(r *results.Row) bool { return r.Group != nil })
	for _, people := range groupedBy(groups, func(r *results.Row) string { return r.Group.Study }) {
		name := people[0].Group.Study
		ladders := b.laddersIn(people)
		b.add(b.gapTable(name, ladders))
		b.add(b.sharesTable(name, ladders))
		b.addSideBySide(people)
		b.add(b.gapByTaskTable(name, ladders))

		for _, ofModel := range groupedBy(ladders, func(l ladder) *results.Row { return l.rungs[plainRung] }) {
			b.Plots = append(b.Plots, b.ladderPlot(name, ofModel))
		}
	}
	b.addFormats()
}

var partsOfGap = []string{"Native frame", "Reasoning", "Board or tries", "Left over"}

func (b *builder) gapTable(study string, ladders []ladder) Table {
	t := Table{
		Topic: FairTrial,
		Title: "Where the gap goes: " + study,
		Text: "The gap is people's mean " + b.summaryMeasure() + " less that of the model's one reply with the least " +
			"reasoning. The model then gets its native frame, its reasoning, and the people's board or tries, in that " +
			"order. What the frame gains, it could see but not say. What reasoning and the board gain, it was not " +
			"allowed to try. What is left over, none of these explains. The three gains and what is left add up to " +
			"the gap. A step gains only what those before it left, so another order could divide it otherwise. A row " +
			"has only the items that people and every step share, and a dash is a step that was not run. " +
			"Of several frames, the native one " + heldOutMethod + ".",
		Head: slices.Concat([]string{"Model", "Condition", "Items", "People", "At first", "Gap"}, partsOfGap),
		Keys: 2,
	}
	for _, l := range ladders {
		cells := b.gapCells(l, l.items)
		l.describeSteps(cells[1:])
		ends := []Cell{integer(len(l.items)), b.bareMean(l.people, l.items), b.bareMean(l.rungs[plainRung], l.items)}
		t.addRow(slices.Concat(l.keys(), ends, cells)...)
	}
	return t
}

func (b *builder) gapByTaskTable(study string, ladders []ladder) Table {
	t := Table{
		Topic: FairTrial,
		Title: "The gap by task: " + study,
		Text:  "The same steps, in the same frame, for each task in each condition.",
		Head:  slices.Concat([]string{"Model", "Task", "Gap"}, partsOfGap),
		Keys:  2,
	}
	for _, l := range ladders {
		counts := l.items.countByTask()
		if len(counts) == 1 {
			continue
		}
		for _, tk := range where(task.Every(), func(tk task.Task) bool { return counts[tk] > 0 }) {
			items := l.items.where(func(it *results.Item) bool { return it.Task == tk })
			cells := b.gapCells(l, items)
			cells[0].remarkCount(len(items), "items")

			name := text(l.rungs[plainRung].Label)
			taskAndCondition := Cell{Text: string(tk), Remark: conditionOf(l.people).Text}
			t.addRow(append([]Cell{name, taskAndCondition}, cells...)...)
		}
	}
	return t
}

// bareMean has no interval, since the table is about the differences.
func (b *builder) bareMean(r *results.Row, items itemSet) Cell {
	return number(*b.meanOn(r, items).Value, 3)
}

// keys name the setting that the steps start from, and the condition whose twin they end at.
func (l ladder) keys() []Cell { return []Cell{text(l.rungs[plainRung].Label), conditionOf(l.people)} }

func conditionOf(people *results.Row) Cell {
	return text(strings.Replace(people.Group.Setting(), " condition", "", 1))
}

// gapCells returns the gap, and then its parts.
func (b *builder) gapCells(l ladder, items itemSet) []Cell {
	cells := []Cell{b.differenceOn(l.people, l.rungs[plainRung], items)}
	for rung := frameRung; rung < rungCount; rung++ {
		switch {
		case !l.wasTried(rung):
			cells = append(cells, blank)
		case l.rungs[rung] == l.rungs[rung-1]:
			cells = append(cells, number(0, 3))
		default:
			cells = append(cells, b.differenceOn(l.rungs[rung], l.rungs[rung-1], items))
		}
	}
	return append(cells, b.differenceOn(l.people, l.rungs[twinRung], items))
}

// describeSteps takes the cells of a gap's parts.
func (l ladder) describeSteps(parts []Cell) {
	if l.wasTried(frameRung) {
		parts[0].addRemark(string(frameOf(l.rungs[frameRung])))
	}
	if l.wasTried(reasoningRung) {
		parts[1].addRemark(reasoningOf(l.rungs[frameRung]) + " to " + reasoningOf(l.rungs[reasoningRung]))
	}
	if moves := l.rungs[twinRung].Setting.Moves; moves > 0 {
		parts[2].addRemark(fmt.Sprint(moves, " moves"))
	}
}

func reasoningOf(r *results.Row) string {
	level := string(cmp.Or(r.Setting.Reasoning, model.DefaultReasoning))
	wasRefused := func(a *results.Answer) bool { return slices.Contains(a.Refused, "reasoning") }
	if slices.ContainsFunc(r.Answers(), wasRefused) {
		return "refused " + level
	}

	thought := func(a *results.Answer) bool { return a.Usage.Thinking > 0 }
	if r.Setting.Reasoning == model.NoReasoning && slices.ContainsFunc(r.Answers(), thought) {
		return level + " (but it thought)"
	}
	return level
}

func (b *builder) sharesTable(study string, ladders []ladder) Table {
	t := Table{
		Topic: FairTrial,
		Title: "Shares of the gap: " + study,
		Text: "Each part divided by the gap, where the gap's interval lies above 0. A share is below 0 if its step " +
			"does harm, and what is left is below 0 if the twin does better than people. " +
			"The intervals are by the delta method.",
		Head: slices.Concat([]string{"Model", "Condition"}, partsOfGap),
		Keys: 2,
	}
	for _, l := range ladders {
		cells := b.gapCells(l, l.items)
		gap := cells[0]
		if gap.Interval == nil || gap.Interval[0] <= 0 {
			continue
		}

		row := l.keys()
		steps := append(l.rungs[:], l.people)
		for i, part := range cells[1:] {
			if part.Interval != nil {
				part = b.shareOfGap(l, steps[i+1], steps[i], part, *gap.Value)
			}
			row = append(row, part)
		}
		t.addRow(row...)
	}
	return t
}

// shareOfGap turns the cell of the step from one row to another into its share of the gap. The share's error is that
// of (to - from) - share·(people - plain), over the gap.
func (b *builder) shareOfGap(l ladder, to, from *results.Row, step Cell, gap float64) Cell {
	share := *step.Value / gap
	weights := map[*results.Row]float64{}
	weights[to]++
	weights[from]--
	weights[l.people] -= share
	weights[l.rungs[plainRung]] += share

	ofModel := map[string]float64{}
	for _, r := range slices.Compact(slices.Clone(l.rungs[:])) {
		_, sample := b.scoresOn(r, l.items)
		for item, mean := range meansByItem(sample) {
			ofModel[item] += weights[r] * mean
		}
	}

	// The model's rows become one sample, which is paired with the people's by figure.
	_, ofPeople := b.scoresOn(l.people, l.items)
	var modelSide []stats.Observation
	for i, o := range ofPeople {
		ofPeople[i].Value *= weights[l.people]
		modelSide = append(modelSide, stats.Observation{Value: -ofModel[o.Item], Item: o.Item, Figure: o.Figure})
	}

	e := stats.Estimate{Mean: share, Margin: stats.Difference(ofPeople, modelSide).Margin / gap, N: len(ofPeople)}
	return estimate(e, step.Answers, -unbounded, unbounded)
}

func meansByItem(sample []stats.Observation) map[string]float64 {
	means := map[string]float64{}
	for _, ofItem := range groupedBy(sample, func(o stats.Observation) string { return o.Item }) {
		for _, o := range ofItem {
			means[o.Item] += o.Value / float64(len(ofItem))
		}
	}
	return means
}
