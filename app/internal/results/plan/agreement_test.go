package plan_test

import (
	"math"
	"os"
	"slices"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/plan"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/assets"
	"tangram-workbench/core/score"
	"tangram-workbench/core/stats"
)

// reportedHalfWidth finds a line's cell in the first table of scores that has it.
func reportedHalfWidth(t *testing.T, r *report.Report, l plan.Line) float64 {
	t.Helper()
	for _, table := range r.TablesOn(report.Scores) {
		for _, c := range slices.Concat(table.Rows...) {
			if c.Interval == nil || c.N != l.Answers {
				continue
			}
			a := c.Answers[0]
			if a.Item.Task == l.Task && a.By.Group != nil && a.By.Group.Condition == string(l.Condition) {
				return (c.Interval[1] - c.Interval[0]) / 2
			}
		}
	}
	t.Fatalf("the report has no cell of %d answers for %s in %s", l.Answers, l.Task, l.Condition)
	return 0
}

// rehearsedHalfWidths gives what a report does, without the time that it takes to fit its baselines.
func rehearsedHalfWidths(s *study.Study, r study.Rehearsal, lines []plan.Line) []float64 {
	samples := make([][]stats.Observation, len(lines))
	for record := range s.Rehearse(r) {
		for number, trial := range record.Trials {
			if trial.Phase != study.Main {
				continue
			}
			o := stats.Observation{Item: trial.ID, Figure: trial.Figure, Participant: record.ID}
			switch a := record.Attempt(number + 1); {
			case a.Quiz == nil:
				o.Value = score.IoU(a.Truth, a.Pieces)
			case a.Said == a.Quiz.Right:
				o.Value = 1
			}
			i := slices.IndexFunc(lines, func(l plan.Line) bool {
				return l.Task == trial.Task && l.Condition == trial.Condition
			})
			samples[i] = append(samples[i], o)
		}
	}

	halfWidths := make([]float64, len(lines))
	for i, sample := range samples {
		halfWidths[i] = stats.Mean(sample).Margin
		if lines[i].Task.IsQuiz() {
			low, high, _ := stats.ShareInterval(sample)
			halfWidths[i] = (high - low) / 2
		}
	}
	return halfWidths
}

func checkAgainstReport(t *testing.T, s *study.Study, rehearsal study.Rehearsal, lines []plan.Line) {
	set := must(results.LoadStudy(t.Context(), enrol(t, s, rehearsal), s))
	r := must(report.Build(t.Context(), set, "", guard.NoProgress))
	for i, got := range rehearsedHalfWidths(s, rehearsal, lines) {
		if want := reportedHalfWidth(t, r, lines[i]); math.Abs(got-want) > 1e-6 {
			t.Errorf("%s in %s has ±%g here, and ±%g in the report", lines[i].Task, lines[i].Condition, got, want)
		}
	}
}

// checkAgreement takes the mean of many rehearsals, since one's interval is itself off by a tenth or more.
func checkAgreement(t *testing.T, text string, spread study.Spread) {
	const rehearsals = 20
	s := must(study.Freeze(newWorkspace(t), text))
	request := plan.Assumed(s.Protocol)
	request.Spread = spread
	request.Simulations = 300
	lines := must(plan.Make(t.Context(), s, request)).Lines

	rehearsal := study.Rehearsal{Participants: request.Participants, Spread: &spread}
	reported := make([]float64, len(lines))
	for range rehearsals {
		rehearsal.Seed++
		for i, halfWidth := range rehearsedHalfWidths(s, rehearsal, lines) {
			reported[i] += halfWidth / rehearsals
		}
	}

	for i, l := range lines {
		off := *l.HalfWidth/reported[i] - 1
		t.Logf("%s, %s: planned %.4f, reported %.4f, %+.1f%%", l.Task, l.Condition, *l.HalfWidth, reported[i], 100*off)
		if math.Abs(off) > 0.15 {
			t.Errorf("%s in %s is off by more than 15%%", l.Task, l.Condition)
		}
	}
	checkAgainstReport(t, s, rehearsal, lines)
}

func TestAPlanAgreesWithTheReportsOfRehearsals(t *testing.T) {
	for _, c := range []struct {
		name, text string
		spread     study.Spread
	}{
		{
			name:   "between",
			text:   "participants: 40\nconditions: [feedback, numeric]\nblocks: [{task: single-pos, count: 3}]\n",
			spread: study.AssumedSpread(),
		},
		{
			name: "within, where people differ most",
			text: "participants: 24\ndesign: within\nconditions: [overlay, apart]\n" +
				"blocks: [{task: single-size, count: 6}]\n",
			spread: study.Spread{Mean: 0.6, Figure: 0.02, Item: 0.02, Participant: 0.12, Residual: 0.05, Correlation: 0.5},
		},
		{
			name:   "one list, where figures differ most",
			text:   "participants: 12\nlists: 1\nblocks: [{task: single-all, count: 20}]\n",
			spread: study.Spread{Mean: 0.5, Figure: 0.12, Item: 0.03, Participant: 0.02, Residual: 0.05, Correlation: 1},
		},
		{
			name:   "questions",
			text:   "participants: 24\nblocks: [{task: choice, count: 6}, {task: polygons, category: 1 shape, count: 2}]\n",
			spread: study.AssumedSpread(),
		},
	} {
		t.Run(c.name, func(t *testing.T) { checkAgreement(t, head+c.text, c.spread) })
	}
}

func TestTheReadyProtocolsPlanAgreesWithItsRehearsals(t *testing.T) {
	if os.Getenv("TANGRAM_TEST_SIMULATIONS") == "" {
		t.Skip("it takes a minute; set TANGRAM_TEST_SIMULATIONS")
	}

	// A square that is only turned scores 0.71 or more, so no rehearsal of angles can have the default variances.
	reachable := study.Spread{Mean: 0.85, Figure: 0.02, Item: 0.03, Participant: 0.035, Residual: 0.07}
	reachable.Correlation = 0.7
	checkAgreement(t, assets.Protocol, reachable)
}
