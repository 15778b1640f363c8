package report

import (
	"fmt"
	"slices"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/task"
)

func (b *builder) warn(format string, args ...any) {
	b.Warnings = append(b.Warnings, fmt.Sprintf(format, args...))
}

func (b *builder) note(text string) {
	if !slices.Contains(b.Notes, text) {
		b.Notes = append(b.Notes, text)
	}
}

func (b *builder) addWarnings() {
	if n := b.Set.Unfinished; n > 0 {
		b.warnOfUnfinished(n)
	}
	if failed := where(b.answers, hasFailed); len(failed) > 0 {
		b.warnOfFailed(failed)
	}
	b.Warnings = append(b.Warnings, b.Set.Warnings...)

	for _, g := range b.Set.AllExcluded {
		b.warn("The people of %s, %s, have no row: all who answered are excluded. "+
			"The Study screen says why, under Participants.", g.Study, g.Setting())
	}
	for i, r := range b.rows {
		b.warnOfSharedReplies(r)
		b.warnOfOtherFrames(r)
		if isOutside(r) {
			b.warn("%s is an outside agent. It may have had other tools, or have read the truth, "+
				"so its scores are not a model's.", r.Label)
		}
		for _, earlier := range b.rows[:i] {
			b.warnOfOtherExamples(earlier, r)
		}
	}
}

// warnOfFailed has no advice about imported answers, which are in no run.
func (b *builder) warnOfFailed(failed []*results.Answer) {
	isOurs := func(a *results.Answer) bool { return !a.Respondent().IsImported() }
	n := len(failed)
	retry := "; start the run again to retry " + plural.Pick(n, "it", "them")
	advice := phrase.If(slices.ContainsFunc(failed, isOurs), retry)
	b.warn("The calls for %s failed. %s no mean%s.",
		plural.Count(n, "answer"), plural.Pick(n, "It enters", "They enter"), advice)
}

func (b *builder) warnOfUnfinished(missing int) {
	advice := "Resume the run, or give its command again."
	if slices.ContainsFunc(b.Set.Runs, func(run experiment.Summary) bool { return run.InShards }) {
		advice = "Start the run again, or merge its other shards."
	}
	b.warn("Not finished: %d %s still to come. %s", missing, plural.Pick(missing, "answer is", "answers are"), advice)
}

func (b *builder) warnOfSharedReplies(r *results.Row) {
	own := where(r.Answers(), (*results.Answer).HasResult)
	if replies := independentReplies(own); replies < len(own) {
		b.warn("%s: its %d answers come from only %d sampled replies, because an earlier version gave one reply to "+
			"all items with the same prompt. Its n counts replies, and its intervals are clustered by them. "+
			"Run it under a new seed to sample each item.", r.Label, len(own), replies)
	}
}

func (b *builder) warnOfOtherExamples(x, y *results.Row) {
	if !meantToShareExamples(x, y) {
		return
	}
	if n := withOtherExamples(x.Answers(), y.Answers()); n > 0 {
		b.warn("%s and %s saw different examples on %d of the items that they share, since their set changed in "+
			"between. A difference between them may come from that.", x.Label, y.Label, n)
	}
}

// meantToShareExamples reports whether two rows draw the same examples from the same pool.
func meantToShareExamples(x, y *results.Row) bool {
	a, b := x.Setting, y.Setting
	samePool := a.ExampleSet == b.ExampleSet && a.SamePiece == b.SamePiece
	return a.Shots > 0 && a.Shots == b.Shots && a.Seed == b.Seed && a.FixedExamples == b.FixedExamples && samePool
}

// withOtherExamples counts the items on which two rows are known to have seen different examples.
func withOtherExamples(ours, theirs []*results.Answer) int {
	shown := map[*results.Item]string{}
	for _, a := range ours {
		shown[a.Item] = a.Examples
	}

	differ := func(a *results.Answer) bool {
		return a.Examples != "" && shown[a.Item] != "" && a.Examples != shown[a.Item]
	}
	return len(itemsOf(where(theirs, differ)))
}

func (b *builder) addNotes(withImages bool) {
	for _, note := range b.Set.Notes {
		b.note(note)
	}
	for _, run := range b.Set.Runs {
		for _, note := range run.Remarks() {
			if slices.Contains(run.Notes, note) { // other answers in the report may be to what it left out
				note = fmt.Sprintf("When the run %s last drew its items: %s", run.Name, note)
			}
			b.note(note)
		}
		if run.Metric != "" && run.Metric != b.Metric {
			b.note(fmt.Sprintf("The run %s names the metric %s, which its own report uses. This one uses %s.",
				run.Name, run.Metric, b.Metric))
		}
	}

	if !withImages {
		const note = "Beyond %d items, the baselines that read the image are shown only if they were run as models."
		b.note(fmt.Sprintf(note, results.MostForImages))
	}
	if slices.ContainsFunc(b.cohorts, cohort.hasFewFigures) {
		b.note(fmt.Sprintf("Where a table has fewer than %d figures for a task, baseline:constant is fitted on the "+
			"built-in figures too, since otherwise it would know the answers.", answers.FewestToFit))
	}
	b.note("Baselines are fixed rules, not models, and pilots and free play enter no table.")
}

// hasFewFigures goes by each task in each of the cohort's tables, as the fitting does.
func (c cohort) hasFewFigures() bool {
	hasFew := func(t task.Task) bool {
		figures := map[string]bool{}
		for it := range c.items {
			if it.Task == t {
				figures[it.Figure.ID()] = true
			}
		}
		return !t.IsQuiz() && len(figures) < answers.FewestToFit
	}
	return slices.ContainsFunc(c.tasks, hasFew) || slices.ContainsFunc(c.parts, cohort.hasFewFigures)
}
