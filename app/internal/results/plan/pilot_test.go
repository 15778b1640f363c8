package plan_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results/plan"
)

func TestAPilotGivesBackKnownVariances(t *testing.T) {
	const pilots = 6
	truth := study.Spread{Mean: 0.55, Figure: 0.09, Item: 0.05, Participant: 0.07, Residual: 0.11, Correlation: 1}
	text := head + "participants: 36\nlists: 12\nblocks: [{task: single-size, count: 16}]\n"
	s := must(study.Freeze(newWorkspace(t), text))

	variances := func(s study.Spread) []float64 {
		return []float64{s.Figure * s.Figure, s.Item * s.Item, s.Participant * s.Participant, s.Residual * s.Residual}
	}
	found := make([]float64, 4)
	for seed := range uint64(pilots) {
		r := plan.Assumed(s.Protocol)
		r.Simulations = 1
		r.Pilot = must(plan.LoadPilot(enrol(t, s, study.Rehearsal{Participants: 36, Spread: &truth, Seed: seed}), s))
		l := must(plan.Make(t.Context(), s, r)).Lines[0]
		for i, v := range variances(l.Spread) {
			found[i] += v / pilots
		}

		// A script takes 2.5 seconds a piece, where 15 are assumed.
		saved := plan.Minutes(s, plan.Assumed(s.Protocol))[study.Overlay] - l.Minutes
		if len(r.Pilot.Unmeasured) > 0 || math.Abs(l.Mean-truth.Mean) > 0.06 || math.Abs(saved-16*12.5/60) > 0.1 {
			t.Errorf("the mean is %.2f, %.2f minutes are saved, and %v are unmeasured", l.Mean, saved, r.Pilot.Unmeasured)
		}
	}

	for i, want := range variances(truth) {
		t.Logf("a standard deviation of %.3f is found as %.3f", math.Sqrt(want), math.Sqrt(found[i]))
		if math.Abs(math.Sqrt(found[i]/want)-1) > 0.15 {
			t.Error("that is off by more than 15%")
		}
	}
}

func TestAPilotSaysWhatItCannotMeasure(t *testing.T) {
	s := must(study.Freeze(newWorkspace(t), head+"participants: 8\nblocks: [{task: single-pos, count: 4}]\n"))
	if _, err := plan.LoadPilot(enrol(t, s, study.Rehearsal{Participants: 1}), s); err == nil {
		t.Error("one person passes for a pilot")
	}

	pilot := must(plan.LoadPilot(enrol(t, s, study.Rehearsal{Participants: 8}), s))
	if !slices.Equal(pilot.Unmeasured, []string{"figure", "item"}) {
		t.Errorf("no two people met one figure, and the unmeasured are %v", pilot.Unmeasured)
	}

	const larger = head + "participants: 8\nlists: 2\nblocks: [{task: single-pos, count: 4}, {task: full, count: 2}]\n"
	p := planOf(t, larger, func(r *plan.Request) { r.Pilot = pilot })
	notes := strings.Join(p.Notes(), " ")
	if p.Lines[1].Spread != study.AssumedSpread() || !strings.Contains(notes, "not measured, for Full figure") {
		t.Errorf("a task that the pilot lacks has %+v, and the notes are %q", p.Lines[1].Spread, notes)
	}
}
