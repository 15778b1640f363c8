package methods

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/assets"
	"tangram-workbench/core/score"
	"tangram-workbench/core/stats"
	"tangram-workbench/core/task"
)

func (d *Draft) writeMeasures() {
	d.heading("Measures")
	d.paragraph(
		phrase.If(len(d.placements()) > 0, "The score of a placement was the intersection over union (IoU) of the area that "+
			"its pieces cover with the silhouette, computed exactly from the polygons. It runs from 0 to 1. "+
			"A placement counted as solved if its IoU was at least 0.95 and its pieces overlapped by at most 2% of their "+
			"area. A trial that was given up or timed out was scored by its best submission, or else as it was left, "+
			"and scored 0 if no piece had been placed."),
		phrase.If(len(d.questions()) > 0,
			"An answer to a question scored 1 if it was right, and 0 if it was wrong or missing."),
		"Time was measured from when a trial was shown until it ended.",
	)
	d.paragraph(d.describeWebClock())
}

func (d *Draft) writeAnalysis() {
	cluster := d.cluster()
	d.heading("Analysis")
	d.paragraph(
		"Answers were scored and analysed with Tangram Workbench "+assets.Version+".",
		"Only main trials were analysed. For each task and condition, the scores were averaged within each item and then",
		"over the items, so that every item weighs the same.",
		"The 95% confidence intervals treat both participants and stimuli as samples. They use the two-way cluster-robust",
		"variance of Cameron, Gelbach and Miller, clustered by "+cluster+" and by participant, with the factor G/(G − 1)",
		"for G clusters, and never less than either one-way variance. The quantile is Student's t, with one degree of",
		"freedom fewer than the smaller number of clusters, and the ends are cut to the range of the score.",
		"Shares, and means of scores that are all 0 or 1, have Wilson score intervals at the effective sample size.",
		"A mean that rests on one participant or one "+cluster+" has no interval.",
		"The intervals are not corrected for multiple comparisons.",
		"The hypotheses and their tests were "+toFillIn("what was tested, and whether it was preregistered")+".",
	)
	d.paragraph(d.describeModePooling())
	d.paragraph(
		phrase.If(d.droppedTrials > 0, fmt.Sprintf("The results leave out %s to questions that were dropped after the study "+
			"was frozen.", plural.Count(d.droppedTrials, "answer"))),
		phrase.If(len(d.changedItems) > 0, fmt.Sprintf("The source of %s was corrected after the study was frozen. "+
			"Placements are scored against what was shown.", plural.Count(len(d.changedItems), "item"))),
	)
}

func (d *Draft) writeResults() {
	d.heading("Results")
	d.writeOrigin()
	counts := func(t trialFacts) bool { return !t.excluded }
	kept, all := d.resultsTable(counts), d.resultsTable(func(trialFacts) bool { return true })
	if len(all) == 1 {
		d.paragraph("There is no main trial to analyse.")
		return
	}

	const explained = " Brackets hold 95% confidence intervals, and n counts those who contributed. " +
		"Trials that timed out or were given up are scored with the others."
	if len(kept) == 1 {
		d.paragraph("Everyone who finished a main trial is excluded.")
	} else {
		d.paragraph(d.nextTable() + " gives the results by task and condition.")
		d.table("Results after exclusions"+d.whose()+"."+explained, kept)
		d.writeGains(counts)
	}

	if slices.EqualFunc(kept, all, slices.Equal) {
		d.paragraph("Nobody who finished a main trial was excluded, so the results without exclusions are the same.")
		return
	}
	d.paragraph(d.nextTable() + " gives the results without exclusions, from every main trial that anyone finished.")
	d.table("Results without exclusions"+d.whose()+"."+explained, all)
}

// whose goes into a table's caption, which may be copied without the warning above it.
func (d *Draft) whose() string {
	return phrase.If(d.origin == study.OriginRehearsal, ", of scripts and not people") +
		phrase.If(d.origin == study.OriginPilot, ", of pilots")
}

// resultCell is the trials of one task in one condition.
type resultCell struct {
	cellKey
	trials []trialFacts
}

// resultCells are in the order of the protocol's blocks and conditions.
func (d *Draft) resultCells(keep func(trialFacts) bool) []resultCell {
	blockOf := func(t task.Task) int {
		return slices.IndexFunc(d.protocol.Blocks, func(b study.Block) bool { return b.Task == t })
	}
	inOrder := func(a, b cellKey) int {
		return cmp.Or(
			blockOf(a.task)-blockOf(b.task),
			cmp.Compare(a.set, b.set),
			cmp.Compare(a.variation.String(), b.variation.String()),
			slices.Index(d.protocol.Conditions, a.condition)-slices.Index(d.protocol.Conditions, b.condition),
			slices.Index(study.Modes(), a.mode)-slices.Index(study.Modes(), b.mode),
		)
	}

	var cells []resultCell
	for _, key := range slices.SortedFunc(maps.Keys(d.cells), inOrder) {
		trials := slices.DeleteFunc(slices.Clone(d.cells[key]), func(t trialFacts) bool { return !keep(t) })
		if len(trials) > 0 {
			cells = append(cells, resultCell{key, trials})
		}
	}
	return cells
}

// taskLabel names the set and the variation only of a task that has several.
func (d *Draft) taskLabel(key cellKey) string {
	var otherSet, otherVariation bool
	for other := range d.cells {
		otherSet = otherSet || other.task == key.task && other.set != key.set
		otherVariation = otherVariation || other.task == key.task && other.variation != key.variation
	}
	return string(key.task) + phrase.If(otherSet, ", "+files.InMarkdown(key.set)) +
		phrase.If(otherVariation, ", "+cmp.Or(key.variation.String(), "unvaried"))
}

func trialValue(t trialFacts) float64 { return t.value }

func (d *Draft) resultsTable(keep func(trialFacts) bool) [][]string {
	measure := phrase.List("or", phrase.If(len(d.placements()) > 0, "IoU"), phrase.If(len(d.questions()) > 0, "accuracy"))
	rows := [][]string{{
		"Task", "Condition", "n", "Items", "Trials", "Timed out or given up",
		"Mean " + measure, "Share solved", "Median time, s",
	}}
	for _, c := range d.resultCells(keep) {
		rows = append(rows, c.row(d.taskLabel(c.cellKey), string(c.condition)+d.modeSuffix(c.mode)))
	}
	return rows
}

func (c resultCell) row(label, condition string) []string {
	people, items := map[string]bool{}, map[string]bool{}
	var seconds []float64
	var unanswered int
	for _, t := range c.trials {
		people[t.participant] = true
		items[t.item] = true
		seconds = append(seconds, t.seconds)
		if t.outcome != score.Answered {
			unanswered++
		}
	}

	solved := c.meanOfFractions(func(t trialFacts) float64 {
		if t.solved {
			return 1
		}
		return 0
	})
	if c.task.IsQuiz() {
		solved = "–"
	}
	return []string{
		label, condition, strconv.Itoa(len(people)), strconv.Itoa(len(items)), strconv.Itoa(len(c.trials)),
		strconv.Itoa(unanswered), c.meanOfFractions(trialValue), solved, inDecimals(stats.Median(seconds), 1),
	}
}

func (d *Draft) writeGains(keep func(trialFacts) bool) {
	rows := [][]string{{"Task", "First submission", "Best submission", "Gain"}}
	for _, c := range d.resultCells(keep) {
		if c.condition != study.Feedback {
			continue
		}
		first := c.meanOfFractions(func(t trialFacts) float64 { return t.firstTry })
		gain := stats.Mean(c.sample(func(t trialFacts) float64 { return t.value - t.firstTry }))
		label := d.taskLabel(c.cellKey) + d.modeSuffix(c.mode)
		rows = append(rows, []string{label, first, c.meanOfFractions(trialValue), withMargin(gain, -1)})
	}
	if len(rows) == 1 {
		return
	}

	d.paragraph(d.nextTable()+" gives the gain from the first submission to the best one in the feedback condition.",
		"The best of several tries is never below the first, so a gain does not by itself show that the feedback helped.")
	d.table("Mean IoU in the feedback condition after exclusions"+d.whose()+", with 95% confidence intervals. "+
		"A trial without a submission counts as it was left, and gains nothing.", rows)
}

func (c resultCell) sample(of func(trialFacts) float64) []stats.Observation {
	sample := make([]stats.Observation, len(c.trials))
	for i, t := range c.trials {
		sample[i] = stats.Observation{Value: of(t), Item: t.item, Figure: t.figure, Participant: t.participant}
	}
	return sample
}

// meanOfFractions is a report's cell for values from 0 to 1.
func (c resultCell) meanOfFractions(of func(trialFacts) float64) string {
	sample := c.sample(of)
	estimate := stats.Mean(sample)
	if slices.ContainsFunc(sample, func(o stats.Observation) bool { return o.Value != 0 && o.Value != 1 }) {
		return withMargin(estimate, 0)
	}

	low, high, ok := stats.ShareInterval(sample)
	return inDecimals(estimate.Mean, 3) + phrase.If(ok, inBrackets(low, high))
}

// withMargin cuts the interval to the range from least to 1.
func withMargin(e stats.Estimate, least float64) string {
	low, high, ok := e.Interval()
	return inDecimals(e.Mean, 3) + phrase.If(ok, inBrackets(max(low, least), min(high, 1)))
}

func inBrackets(low, high float64) string {
	return " [" + inDecimals(low, 3) + ", " + inDecimals(high, 3) + "]"
}
