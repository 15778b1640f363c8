package experiment_test

import (
	"fmt"
	"math"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

var (
	imageInBody    = regexp.MustCompile(`base64,[^"]*`)
	feedbackInBody = regexp.MustCompile(`previous answer was .*\[(\S+), (\S+)\]\}\]\}.*previous IoU=(\d\.\d\d)\. Try`)
)

func replyAt(p geom.Point) (int, string) {
	return http.StatusOK, fmt.Sprintf(`{"pos": [%.3f, %.3f]}`, p.X, p.Y)
}

// climber starts at the centre, and then tries places near the best one that its feedback has named.
func climber() func(int, string) (int, string) {
	type try struct {
		at  geom.Point
		iou float64
	}
	var mu sync.Mutex
	bestByImage := map[string]try{}

	return func(_ int, body string) (int, string) {
		told := feedbackInBody.FindStringSubmatch(body)
		if told == nil {
			return replyAt(geom.Pt(5, 5))
		}
		var last try
		_, _ = fmt.Sscan(strings.Join(told[1:], " "), &last.at.X, &last.at.Y, &last.iou) // we wrote these numbers

		mu.Lock()
		defer mu.Unlock()
		image := imageInBody.FindString(body)
		if last.iou >= bestByImage[image].iou {
			bestByImage[image] = last
		}
		best := bestByImage[image]
		step := geom.Pt(1.5*(1-best.iou), 0).Rotate(360 * task.Random(body, 0).Float64())
		return replyAt(best.at.Add(step))
	}
}

// guesser takes no notice of what it is told, and never repeats itself.
func guesser() func(int, string) (int, string) {
	var mu sync.Mutex
	timesSent := map[string]uint64{}

	return func(_ int, body string) (int, string) {
		mu.Lock()
		defer mu.Unlock()
		timesSent[body]++
		random := task.Random(body, timesSent[body])
		return replyAt(geom.Pt(2+6*random.Float64(), 2+6*random.Float64()))
	}
}

// runPreset asks the lab's model, without the examples and the search, which take most of the time.
func (l *lab) runPreset(name, piece string) {
	l.t.Helper()
	text, _ := experiment.Preset(name)
	e, err := experiment.Parse(text)
	check(l.t, err)
	e.Override(experiment.Grid{
		Model:  experiment.Axis[workspace.Model]{{Name: "compat:m", BaseURL: l.url}},
		Piece:  experiment.Axis[string]{piece},
		Shots:  experiment.Axis[int]{0},
		Search: experiment.Axis[bool]{false},
	})

	plan, err := e.Plan(l.store)
	check(l.t, err)
	runner, err := plan.Prepare(l.t.Context(), &workspace.Keys{}, experiment.Shard{})
	check(l.t, err)
	check(l.t, runner.Run(l.t.Context()))
}

// gains returns the mean rise in IoU from the first round to the kept one, over the answers that had a loop.
func (l *lab) gains() (withFeedback, without float64) {
	l.t.Helper()
	settings, err := answers.LoadSettings(l.store)
	check(l.t, err)

	sums, counts := map[refine.Feedback]float64{}, map[refine.Feedback]float64{}
	for _, a := range l.answers() {
		setting := settings[a.Setting]
		if setting.Loops == 1 {
			continue
		}
		steps, err := answers.Steps(l.store, a)
		check(l.t, err)
		sums[setting.Feedback] += steps[refine.Kept(steps)].IoU - steps[0].IoU
		counts[setting.Feedback]++
	}

	if counts[""] == 0 || counts[""] != counts[refine.NoFeedback] {
		l.t.Fatalf("the loops and their controls have %v answers", counts)
	}
	return sums[""] / counts[""], sums[refine.NoFeedback] / counts[refine.NoFeedback]
}

func TestAModelThatFollowsFeedbackGainsUnderThePresets(t *testing.T) {
	for _, preset := range []string{"table3", "table4", "table5"} {
		l := newLab(t)
		l.onCall(climber())
		l.runPreset(preset, "medium_triangle")

		if withFeedback, without := l.gains(); withFeedback < 0.08 || without != 0 {
			t.Errorf("%s: it gains %.3f with feedback and %.3f without", preset, withFeedback, without)
		}
	}
}

func TestAGuesserGainsTheSameWithAndWithoutFeedback(t *testing.T) {
	l := newLab(t)
	l.onCall(guesser())
	l.runPreset("table3", "any")

	// The difference has a standard error of about 0.013.
	if withFeedback, without := l.gains(); without < 0.08 || math.Abs(withFeedback-without) > 0.05 {
		t.Errorf("it gains %.3f with feedback and %.3f without", withFeedback, without)
	}
}

func TestALoopAndItsControlShareTheirFirstRound(t *testing.T) {
	l := newLab(t)
	l.onCall(guesser())
	l.run(onePiece + "limit: 1\ntemperature: 0\nthreshold: 1\nloops: [1, 3, 4]\nfeedback: [iou, none]\n")

	equal(t, "answers", len(l.itemsOf("compat:m")), 5)
	equal(t, "calls", l.calls(), 1+3+3)
}

func TestFeedbackAddsNothingToAnIDUnlessItIsWithheld(t *testing.T) {
	l := newLab(t)
	id := func(lines string) string { return l.plan(onePiece + lines).ID }

	equal(t, "iou", id("loops: 2\nfeedback: iou\n"), id("loops: 2\n"))
	equal(t, "none, with one loop", id("feedback: none\n"), id(""))
	equal(t, "none is the same as iou", id("loops: 2\nfeedback: none\n") == id("loops: 2\n"), false)

	_, err := experiment.Parse(onePiece + "feedback: [iou, praise]\n")
	wantError(t, err, "line 3: feedback: use iou, picture, both or none")
}

func TestModelsGetAStudysFreeItemsAndCanBeAskedThemAgain(t *testing.T) {
	l := newLab(t)
	frozen, err := study.Freeze(l.store, "name: s\nconsent: ok\nseed: 4\nvary: free\n"+
		"blocks: [{task: single-pos, items: [builtin/cat/single-pos/1]}]\n")
	check(t, err)
	check(t, frozen.Keep(l.store, time.Now()))
	l.run(onePiece + "set: study:s\nvary: [none, again]\nshots: 2\ntemperature: 0\n")

	const id = "builtin/cat/single-pos/1@free-4"
	equal(t, "items", strings.Join(l.itemsOf("compat:m"), " "), id+" "+id+"@again")
	equal(t, "calls", l.calls(), 2)
	equal(t, "the requests are the same", l.received()[0] == l.received()[1], true)

	shown := frozen.Plan(1)[0].Truth[0]
	for _, a := range l.answers() {
		equal(t, "the truth of "+a.Item, a.Truth[0], shown)
		found, err := items.NewFinder(l.store).ByID(a.Item)
		check(t, err)
		equal(t, "the truth found for "+a.Item, found.Truth[0], shown)
	}
}
