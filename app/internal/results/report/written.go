package report

import (
	"context"
	"fmt"
	"strings"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

func fitsOtherFrame(a *results.Answer) bool { return a.BetterFrame != nil }

// framesTable has only the rows with an answer that fits another frame.
func (c cohort) framesTable() Table {
	t := Table{
		Topic: Errors,
		Title: "Answers that fit another frame: " + c.title(),
		Text: "Reading such an answer's numbers in another frame adds at least 0.4 to its exact IoU. Every other " +
			"table scores it as given. The truth chose these answers and their frames, and some fit by chance, " +
			"so the last column is no score: to get one, ask in that frame.",
		Head: []string{"Respondent", "Task", "Answers", "In another frame", "Frames", "Their IoU as given", "As if in it"},
		Keys: 2,
	}
	asGiven := fraction(func(a *results.Answer) float64 { return a.Value })
	asIf := fraction(func(a *results.Answer) float64 { return a.BetterFrame.IoU })

	for keys, own := range c.byTask((*results.Row).WritesNumbers) {
		if other := where(own, fitsOtherFrame); len(other) > 0 {
			t.addRow(append(keys, count(own), count(other), text(framesOf(other)), asGiven.mean(other), asIf.mean(other))...)
		}
	}
	return t
}

// framesOf counts the answers that fit each frame, as "unit: 2, pixels: 1".
func framesOf(answers []*results.Answer) string {
	var counts []string
	for _, frame := range task.Frames() {
		if n := len(where(answers, func(a *results.Answer) bool { return a.BetterFrame.Frame == frame })); n > 0 {
			counts = append(counts, fmt.Sprintf("%s: %d", frame, n))
		}
	}
	return strings.Join(counts, ", ")
}

// warnOfOtherFrames keeps quiet about a few answers, since a wrong one may fit another frame by chance, and about a
// frame in which the model was asked too.
func (b *builder) warnOfOtherFrames(r *results.Row) {
	const leastShare = 0.1

	own := where(r.Answers(), (*results.Answer).HasResult)
	other := where(own, fitsOtherFrame)
	if len(other) == 0 {
		return
	}

	asked := b.inEveryFrame(r)
	untried := where(other, func(a *results.Answer) bool { return asked.in(a.BetterFrame.Frame) == nil })
	if float64(len(untried)) >= leastShare*float64(len(own)) {
		b.warn("%s: %d of its %d answers fit another frame much better (%s). They are scored as given.",
			r.Label, len(other), len(own), framesOf(other))
	}
}

func (b *builder) addDrawn(ctx context.Context, c cohort) error {
	var all []*results.Answer
	for _, r := range where(c.rows, (*results.Row).InCorners) {
		all = append(all, c.results(r)...)
	}
	scores, err := forEach(ctx, all, (*results.Answer).StoredScore)
	if err != nil {
		return err
	}

	b.add(c.drawnTable(scores))
	return nil
}

func (c cohort) drawnTable(scores scoresByAnswer) Table {
	t := Table{
		Topic: Errors,
		Title: "Corners as they were drawn: " + c.title(),
		Text: "Exact IoUs of the reply that was kept, before any search. The rigid pieces that fit its corners are " +
			"what is scored. A piece's deformation is 1 less its IoU with the shape that was drawn for it.",
		Head: []string{"Respondent", "Task", "Rigid IoU", "Drawn IoU", "n read", "Deformation"},
		Keys: 2,
	}
	rigid := fraction(func(a *results.Answer) float64 { return score.IoU(a.Item.Truth, a.Own()) })
	drawn := fraction(func(a *results.Answer) float64 { return *scores[a].DrawnIoU })
	deformation := pieceError{most: 1, of: results.Deformation}.measure(scores)

	for keys, own := range c.byTask((*results.Row).InCorners) {
		t.addRow(append(keys, rigid.mean(own), drawn.mean(own), count(where(own, wasRead)), deformation.mean(own))...)
	}
	return t
}
