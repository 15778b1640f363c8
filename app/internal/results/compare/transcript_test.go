package compare_test

import (
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/model"
	"tangram-workbench/core/task"
)

// comparisonOf shows every stored answer to a figure's square.
func comparisonOf(set *results.Set, figure string) *compare.Comparison {
	item := itemNamed(set, figure)
	return must(compare.New(set, item, item.Answers))
}

func TestTiesAreNeitherBetterNorWorse(t *testing.T) {
	l := newLab(t)
	for figure, x := range map[string]float64{"miss": 9, "near": 5.5, "tied": 4.5, "close": 5.5, "hit": 5} {
		l.places("compat:a", figure, x)
	}
	l.fails("compat:a", "down")
	set := l.load()

	// The results are 0, 0.6, 0.6, 0.6 and 1.
	for figure, want := range map[string]string{
		"miss": "better than 0 of them, and worse than 4.",
		"tied": "better than 1 of them, and worse than 1.",
		"hit":  "better than 4 of them, and worse than 0.",
	} {
		c := comparisonOf(set, figure)
		lacks(t, textOf(c.Page(compare.NewView(), pageSize)), "this task and set")

		contains(t, c.Tracks[0].Transcript(), "5 answers on this task and set have a mean score of 0.56. This one is "+want)
	}
}

func TestABaselineWorkedOutOnTheSpotHasNoStanding(t *testing.T) {
	l := newLab(t)
	l.places("compat:a", "f", 5)
	set := l.load()

	c := must(compare.New(set, set.Items[0], l.candidates(set, "f")[1:2]))
	lacks(t, c.Tracks[0].Transcript(), "this task and set", "Calls")

	only := comparisonOf(set, "f")
	contains(t, only.Tracks[0].Transcript(), "only answer on this task and set")
}

func TestTheTranscriptHasWhatWasSaidAndWhatItTook(t *testing.T) {
	l := newLab(t)
	text := "Here: " + task.SinglePos.Format(squareAt(5))
	for figure, cost := range map[string]*float64{"priced": new(1.5), "unpriced": nil} {
		item := squareItem(figure)
		step := stepOf(item, model.Reply{Text: text, Version: "a-2026", InputTokens: 90, OutputTokens: 10, Cost: cost})
		step.Milliseconds = 2500
		l.commit(answers.SingleReply("compat:a"), item, nil, step)
	}
	set := l.load()

	contains(t, comparisonOf(set, "priced").Tracks[0].Transcript(),
		"\na-2026, 2026-03-01\n",
		"\nCalls: 1. 2.5 s, 90 tokens in and 10 out, $1.50.\n\nOutcome: answered.\n\nRaw reply (model",
		"):\n"+text)
	contains(t, comparisonOf(set, "unpriced").Tracks[0].Transcript(), "10 out, at an unknown price.\n")
}
