package report

import (
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/assets"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
)

// Program is the name and version of what makes a report.
const Program = "Tangram Workbench " + assets.Version

// finePrint is the heading of a document's last section.
const finePrint = "Method and notes"

// Method returns a paragraph for a paper, with only what applies to this report.
func (r *Report) Method() string {
	b := r.builder
	if len(b.cohorts) == 0 {
		return Program + " found no answers to score."
	}
	said := slices.Concat(b.scoringMethod(), b.intervalMethod(), r.pairingMethod(), r.choiceMethod(), b.baselineMethod())
	return r.titles.in(strings.Join(said, " "))
}

func (b *builder) scoringMethod() []string {
	said := []string{"Answers were scored with " + Program + "."}
	switch {
	case b.hasPlacements() && b.Metric == refine.Raster:
		said = append(said, fmt.Sprintf("A placement scores the intersection over union (IoU) of its pieces with the "+
			"true ones, both drawn on 512 × 512 pixels and dilated by %d px.", score.DefaultDilate))
	case b.hasPlacements():
		said = append(said, "A placement scores the exact intersection over union (IoU) of its pieces with the true ones.")
	}
	if b.hasQuestions() {
		said = append(said, "An answer to a question scores 1 if it is right, and 0 if not.")
	}
	said = append(said, b.askingMethod()...)

	said = append(said, "Each row is one respondent under one setting, scored on its own items, "+
		"in one edition of each; every item weighs the same.")
	if slices.ContainsFunc(b.answers, func(a *results.Answer) bool { return a.HasResult() && a.IsBlank() }) {
		said = append(said, "A reply from which no answer can be read counts 0.")
	}
	if slices.ContainsFunc(b.answers, hasFailed) {
		said = append(said, "Calls that failed enter no mean, and are counted beside it.")
	}
	return said
}

// askingMethod says which answer counts, for each way of asking that some row has.
func (b *builder) askingMethod() []string {
	var said []string
	for _, way := range []struct {
		has      func(*results.Row) bool
		sentence string
	}{
		{(*results.Row).InCorners, "An answer in corners is scored as the rigid pieces that fit them best."},
		{hasSamples, "Of several samples, the one that agrees most with the others counts, whatever its score."},
		{lastAnswerCounts, "With picture feedback, the last answer that can be read counts."},
		{isAgent, "An agent's answer is the board when it submits or its moves run out."},
	} {
		if slices.ContainsFunc(b.rows, way.has) {
			said = append(said, way.sentence)
		}
	}
	return said
}

func (b *builder) intervalMethod() []string {
	cluster := "figure"
	switch {
	case b.hasQuestions() && b.hasPlacements():
		cluster = "figure or image"
	case b.hasQuestions():
		cluster = "image"
	}
	if slices.ContainsFunc(b.answers, func(a *results.Answer) bool { return a.Participant != "" }) {
		cluster += " (for people, two-way, by " + cluster + " and by participant)"
	}

	const wilson = "95% Wilson score intervals at the effective sample size"
	if !b.hasPlacements() {
		return []string{"Accuracies and other shares have " + wilson + ", with answers clustered by " + cluster + "."}
	}

	said := []string{"Means have 95% cluster-robust intervals with Student's t, clustered by " + cluster + "."}
	shares := "Shares"
	if b.hasQuestions() {
		shares = "Accuracies and other shares"
	}
	return append(said, shares+", and any mean of scores that are all 0 or 1, have "+wilson+".")
}

func (r *Report) pairingMethod() []string {
	if len(r.TablesOn(Differences)) == 0 {
		return nil
	}

	const paired = "Differences between rows are paired on the items that both have, " +
		"with cluster-robust t intervals that are not corrected for multiple comparisons"
	if r.Comparison.Holm {
		return []string{paired + "; their p-values are corrected by Holm's method, over all the differences reported."}
	}
	return []string{paired + "."}
}

func (b *builder) baselineMethod() []string {
	has := func(name answers.Respondent) bool {
		return slices.ContainsFunc(b.summaryRows(), func(r *results.Row) bool { return r.IsBaseline(name) })
	}

	var said []string
	if has(answers.Constant) {
		said = append(said, b.constantMethod()...)
	}
	if has(answers.Blind) {
		said = append(said, "The row baseline:blind sees the prompt's numbers and no image.")
	}
	return said
}

func (b *builder) constantMethod() []string {
	said := []string{"The row baseline:constant ignores the image, and is fitted in hindsight on the table's items."}
	if b.hasPlacements() {
		said = append(said, "It has one pose for each type of piece, from a local search for the highest exact IoU, "+
			"or the centre where that does better.")
	}
	if slices.ContainsFunc(b.cohorts, cohort.hasFewFigures) {
		said = append(said, fmt.Sprintf("Where a task's items come from fewer than %d figures, as happens here, "+
			"it is fitted on the built-in figures too, and so need not be the best on those items.", answers.FewestToFit))
	}
	if b.hasQuestions() {
		said = append(said, "To each kind of question it gives the most common answer.")
	}
	return said
}
