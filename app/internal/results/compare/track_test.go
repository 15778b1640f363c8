package compare_test

import (
	"fmt"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

func TestRoundsAreEvenlySpacedAndEndWithTheAnswer(t *testing.T) {
	l := newLab(t)
	item := squareItem("f")
	setting := answers.SingleReply("compat:a")
	setting.Loops = 2
	var steps []refine.Step
	for i, x := range []float64{6, 5.5} {
		step := stepOf(item, model.Reply{Text: task.SinglePos.Format(squareAt(x))})
		step.Round = i + 1
		steps = append(steps, step)
	}
	l.commit(setting, item, nil, steps...)
	c := comparisonOf(l.load(), "f")

	for at, want := range map[float64]string{
		0:    "IoU 0.333\nround 1\n",
		0.49: "IoU 0.333\nround 1\n",
		0.5:  "IoU 0.600\nround 2\n",
		1:    "IoU 0.600\nmisplaced\n",
	} {
		view := compare.NewView()
		view.At = at
		contains(t, textOf(c.Page(view, pageSize)), want)
	}

	for at, want := range map[float64][2]float64{0: {0, 0.5}, 0.2: {0, 0.5}, 0.5: {0, 1}, 0.7: {0.5, 1}, 1: {0.5, 1}} {
		equal(t, fmt.Sprint("the changes around ", at), [2]float64{c.PreviousChange(at), c.NextChange(at)}, want)
	}
}

func TestAPersonsTrackRunsByTheClockFromAnEmptyBoard(t *testing.T) {
	set := crowd(t, generatedItems(task.TwoAll)[:1], 3, 4)
	track := must(compare.New(set, set.Items[0], set.Answers)).Tracks[2]

	equal(t, "pieces at first", len(track.FrameAt(0).Pieces), 0)
	equal(t, "half-way", track.FrameAt(0.5).Label, "after 1.5 s")
	equal(t, "the last IoU", track.FrameAt(1).IoU, set.Answers[2].Value)
}
