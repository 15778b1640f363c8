package report

import (
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/stats"
)

// addFeedbackControl parts the gain from a model's rounds into what picking the best of so many draws gives, and
// what the feedback adds. It warns of the loops that have no control to show that.
func (b *builder) addFeedbackControl(c cohort, refined []*results.Row, all stagesByAnswer) {
	t := Table{
		Topic: Refinement,
		Title: "Does the feedback help? " + c.title(),
		Text: "The gain in " + b.metricName() + " from the model's rounds, beside that from as many fresh samples " +
			"with no feedback, on the same items. The true IoU picks the best of either, so only their " +
			"difference is due to the feedback.",
		Head: []string{"Respondent", "Task", "Gain with feedback", "Gain from fresh samples", "Due to the feedback"},
		Keys: 2,
	}
	gain := change(
		func(a *results.Answer) float64 { return all[a].first },
		func(a *results.Answer) float64 { return all[a].rounds },
	)

	var uncontrolled int
	for _, r := range where(refined, isToldTheIoU) {
		control := controlOf(r, refined)
		if control == nil {
			uncontrolled++
			continue
		}
		for _, tk := range c.tasks {
			if cells := gainsBeside(gain, onTask(c.results(r), tk), onTask(c.results(control), tk)); cells != nil {
				t.addRow(append([]Cell{text(r.Label), text(string(tk))}, cells...)...)
			}
		}
	}

	b.add(t)
	if uncontrolled > 0 {
		b.note("The gain from a model's rounds includes picking the best of them by the true IoU. Some loops here " +
			`have no control for that: add "feedback: [iou, none]" to their run.`)
	}
}

// isToldTheIoU leaves out picture feedback. No truth picks its round, so fresh samples are no control for it.
func isToldTheIoU(r *results.Row) bool {
	return r.Setting.Loops > 1 && r.Setting.Feedback != refine.NoFeedback && !lastAnswerCounts(r)
}

func lastAnswerCounts(r *results.Row) bool { return r.Setting.Feedback == refine.PictureFeedback }

// controlOf returns the row whose rounds differ from r's only in having no feedback, or nil.
func controlOf(r *results.Row, rows []*results.Row) *results.Row {
	for _, other := range rows {
		if other.Setting.Feedback == refine.NoFeedback && roundsID(other) == roundsID(r) {
			return other
		}
	}
	return nil
}

// roundsID names a row's setting without its feedback, and without what follows the rounds.
func roundsID(r *results.Row) string {
	s := r.Setting
	s.Feedback = ""
	s.Template.Feedback = ""
	s.Template.Unreadable = ""
	s.Template.Picture = ""
	s.View = ""
	s.Search = false
	s.SinglePass = false
	s.Polish = false
	return s.ID()
}

// gainsBeside returns two rows' gains and their difference, on the items that they share, or nil if there are none.
func gainsBeside(gain measure, ours, control []*results.Answer) []Cell {
	shared := itemsOf(ours).sharedWith(itemsOf(control))
	if len(shared) == 0 {
		return nil
	}

	ours, x := gain.sample(onItems(ours, shared))
	control, y := gain.sample(onItems(control, shared))
	return []Cell{gain.mean(ours), gain.mean(control), estimate(stats.Difference(x, y), ours, -1, 1)}
}
