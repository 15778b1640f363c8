package plan_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results/plan"
	"tangram-workbench/assets"
	"tangram-workbench/core/task"
)

func TestTheReadyProtocolIsPreciseAndShort(t *testing.T) {
	p := planOf(t, assets.Protocol, func(r *plan.Request) { r.Simulations = 50 })
	for _, l := range p.Lines {
		if l.Task != task.Full && *l.HalfWidth > 0.05 || l.Figures != 39 || math.Abs(l.Minutes-15) > 2 {
			t.Errorf("%s in %s: ±%.3f on %d figures, in %.1f minutes", l.Task, l.Condition, *l.HalfWidth, l.Figures, l.Minutes)
		}
	}
	if len(p.Lines) != 16 {
		t.Errorf("there are %d lines for 8 tasks in 2 conditions", len(p.Lines))
	}
}

// Everyone answers the same 30 items, each of its own figure.
const crossed = head + "participants: 60\nlists: 1\nconditions: [overlay, apart]\nblocks: [{task: full, count: 30}]\n"

func TestACrossedDesignHasTheTextbooksIntervalAndPower(t *testing.T) {
	const student29 = 2.045
	spread := study.Spread{Mean: 0.5, Figure: 0.06, Item: 0.08, Participant: 0.05, Residual: 0.1, Correlation: 0.5}
	ofMean := math.Sqrt((0.06*0.06+0.08*0.08)/30 + 0.05*0.05/30 + 0.1*0.1/900)
	ofDifference := math.Sqrt(2*ofMean*ofMean - 2*0.5*(0.06*0.06+0.08*0.08)/30)

	// A difference as large as its own margin is detected half of the time.
	l := planOf(t, crossed, func(r *plan.Request) {
		r.Spread = spread
		r.Difference = student29 * ofDifference
	}).Lines[0]
	if math.Abs(*l.HalfWidth/(student29*ofMean)-1) > 0.04 || math.Abs(*l.PowerConditions-0.5) > 0.08 {
		t.Errorf("got ±%.4f and a power of %.2f, want ±%.4f", *l.HalfWidth, *l.PowerConditions, student29*ofMean)
	}
	if l.Limit != plan.Items || l.Items != 30 || l.Answers != 900 || l.Versus != study.Apart {
		t.Errorf("got %+v", l)
	}

	l = planOf(t, crossed, func(r *plan.Request) {
		r.Spread = study.Spread{Mean: 0.5, Figure: 0.02, Participant: 0.1, Residual: 0.1}
		r.Difference = student29 * math.Sqrt(r.ModelSD*r.ModelSD/30+0.1*0.1/30+0.1*0.1/900)
	}).Lines[1]
	if l.Limit != plan.People || math.Abs(*l.PowerModel-0.5) > 0.08 {
		t.Errorf("the limit is %s, and the power against a model %.2f", l.Limit, *l.PowerModel)
	}
}

func TestNoDifferenceIsSeldomDetected(t *testing.T) {
	text := head + "participants: 40\nconditions: [overlay, apart]\n" +
		"blocks: [{task: single-pos, count: 3}, {task: polygons, count: 5}]\n"
	for _, l := range planOf(t, text, func(r *plan.Request) { r.Difference = 0 }).Lines {
		if *l.PowerModel > 0.09 || (l.PowerConditions == nil) != l.Task.IsQuiz() {
			t.Errorf("%s has a power of %.2f against a model, and is set against %q", l.Task, *l.PowerModel, l.Versus)
		}
		if l.PowerConditions != nil && *l.PowerConditions > 0.09 {
			t.Errorf("%s has a power of %.2f", l.Task, *l.PowerConditions)
		}
	}
}

func TestAPlanFollowsFromItsSeed(t *testing.T) {
	const text = head + "participants: 6\nlists: 2\nblocks: [{task: full, count: 2}, {task: two-pos, count: 2}]\n"
	first, again := planOf(t, text, asAssumed), planOf(t, text, asAssumed)
	other := planOf(t, text, func(r *plan.Request) { r.Seed++ })
	if !reflect.DeepEqual(first.Lines, again.Lines) || reflect.DeepEqual(first.Lines, other.Lines) {
		t.Error("the same seed gives another plan, or another seed the same")
	}
}

func TestTooSmallAStudyHasNoInterval(t *testing.T) {
	const text = head + "participants: 3\nlists: 1\nconditions: [overlay, apart, feedback, numeric]\n" +
		"blocks: [{task: full, count: 4}]\n"
	p := planOf(t, text, asAssumed)
	for _, l := range p.Lines {
		if l.HalfWidth != nil || l.PowerModel != nil || l.Limit != plan.People {
			t.Errorf("got %+v", l)
		}
	}
	if notes := strings.Join(p.Notes(), " "); !strings.Contains(notes, "at least two figures and two participants") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestATrialAddsItsTimeUpToItsLimit(t *testing.T) {
	const text = head + "participants: 2\nlists: 1\nblocks: [{task: full, count: 6, time_limit: 40}]\n"
	minutes := func(seconds float64) float64 {
		return planOf(t, text, func(r *plan.Request) { r.Seconds = seconds }).Lines[0].Minutes
	}
	if added := minutes(30) - minutes(10); math.Abs(added-2) > 1e-9 || minutes(100) != minutes(40) {
		t.Errorf("20 seconds more on 6 trials add %g minutes, or the limit does not hold", added)
	}
}
