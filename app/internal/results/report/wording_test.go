package report_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/task"
)

func TestTheMethodSaysWhenTheConstantIsFittedOnOtherFigures(t *testing.T) {
	b := newBench(t)
	says := func(want bool, when string) {
		t.Helper()
		if method := b.report().Method(); strings.Contains(method, "built-in figures too") != want {
			t.Errorf("%s: %s", when, method)
		}
	}

	for i := range answers.FewestToFit - 1 {
		b.reply("compat:a", squareItem(fmt.Sprint(i)), scoring(1))
	}
	says(true, "one figure short")
	b.reply("compat:a", squareItem("last"), scoring(1))
	says(false, "with enough figures")
	b.reply("compat:a", task.SingleAngle.Items(squareItem("0").Figure)[0], `{"angle": 0}`)
	says(true, "with another task on one figure")
}

func TestOnlyAShardedRunIsToldToMerge(t *testing.T) {
	b := newBench(t)
	for _, shard := range []experiment.Shard{{}, {I: 0, N: 2}} {
		e := must(experiment.Parse("name: job\ntask: single-pos\nlimit: 8\nmodel: baseline:centre"))
		runner := must(must(e.Plan(b.db)).Prepare(t.Context(), &workspace.Keys{}, shard))
		runner.Stop()
		_ = runner.Run(t.Context()) // it is stopped before its first answer

		warning := b.reportOf(b.load("job")).Warnings[0]
		if !strings.HasPrefix(warning, "Not finished") || strings.Contains(warning, "shards") != (shard.N > 1) {
			t.Errorf("as shard %v: %s", shard, warning)
		}
	}
}

func TestPlotsNameTasksInWordsAndCostComesFirst(t *testing.T) {
	b := newBench(t)
	b.scores("compat:a", 1, 0.6)
	r := b.report().ForPeople()

	for _, plot := range r.Plots {
		var svg strings.Builder
		check(t, plot.Write(&svg, "svg"))
		if strings.Contains(svg.String(), "single-pos") || !strings.Contains(svg.String(), "One piece: position") {
			t.Errorf("the plot %q does not name its task in words", plot.Title)
		}
	}
	if first := r.TablesOn(report.Outcomes)[0].Title; first != "Cost" || len(r.Plots) < 2 {
		t.Errorf("%q comes first, and there are %d plots", first, len(r.Plots))
	}
}

func TestASettingThatNamesOneRowIsShownInAllThatHaveIt(t *testing.T) {
	b := newBench(t)
	plain := answers.SingleReply("compat:a")
	cold := plain
	cold.Temperature = new(0.0)
	blind := cold
	blind.NoImage = true
	for _, s := range []answers.Setting{plain, cold, blind} {
		b.store(s, squareItem("a"), nil, scoring(1))
	}

	var names []string
	for _, row := range must(results.Load(t.Context(), b.db, nil)).Rows {
		names = append(names, row.Label+" = "+row.Variant())
	}
	slices.Sort(names)
	want := []string{"compat:a (no image) = no image, temp. 0", "compat:a (temp. 0) = temp. 0", "compat:a = "}
	if !slices.Equal(names, want) {
		t.Errorf("the rows are %q", names)
	}
}
