package experiment_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/task"
)

func TestEachValueOfAListIsASettingOfItsOwn(t *testing.T) {
	l := newLab(t)
	l.addSet("few", 5)
	for _, lists := range []string{
		"frame: [canvas, pixels]", "form: [pose, corners]", "image_size: [512, 256]", "guides: [none, grid]",
		"reasoning: [off, 2000]", "samples: [1, 3]", "moves: [0, 5]", "moves: 5\nview: [overlay, apart]",
		"loops: 2\nfeedback: [iou, picture]", "loops: 2\nkeep: [reward, iou]", "loops: 2\nmetric: [iou, raster_iou]",
		"seed: [1, 2]", "top_p: [null, 0.5]", "top_k: [0, 2]", "max_tokens: [100, 200]", "structured: [true, false]",
		"retry_unreadable: [0, 1]", "search: true\nsingle_pass: [true, false]",
		"shots: 1\nexamples: [fixed, per-item]", "shots: 1\nsame_piece: [true, false]",
		"shots: 1\nexample_set: [builtin, few]",
		"prompt: [{name: usual}, {name: terse, task: '{{pieces}} {{image}} {{form}}'}]",
	} {
		plan := l.plan(onePiece + "limit: 2\n" + lists)
		equal(t, lists, len(plan.Settings), 2)

		stored, err := experiment.Parse(plan.Text)
		check(t, err)
		resumed, err := stored.Plan(l.store)
		check(t, err)
		equal(t, "the id of the stored text of "+lists, resumed.ID, plan.ID)
	}
}

func TestNamingADefaultChangesNoRun(t *testing.T) {
	l := newLab(t)
	const defaults = "frame: canvas\nform: pose\nimage_size: 512\nguides: none\nreasoning: default\nsamples: 1\n" +
		"moves: 0\nview: overlay\ntwin: none\nsame_piece: false"
	equal(t, "id", l.plan(onePiece+defaults).ID, l.plan(onePiece).ID)
}

func TestSeveralLimitsAreTheLargest(t *testing.T) {
	l := newLab(t)
	const text = onePiece + "limit: [2, 3]\nrepeats: [2, 1]"
	l.run(text)
	equal(t, "answers", len(l.answers()), 6)
	equal(t, "warnings", len(l.parse(text).Warnings()), 1)
}

func TestExamplesComeFromTheNamedSetAndShareThePiece(t *testing.T) {
	l := newLab(t)
	l.addSet("few", 5)
	l.run(onePiece + "limit: 8\nshots: 3\nexample_set: few\nsame_piece: true")

	figures, _, err := l.store.Figures("few")
	check(t, err)
	offered := map[string]task.Item{}
	for _, f := range figures {
		for _, it := range task.SinglePos.Items(f) {
			offered[it.ID] = it
		}
	}

	settings, err := answers.LoadSettings(l.store)
	check(t, err)
	equal(t, "answers", len(l.answers()), 8)
	for _, a := range l.answers() {
		asked, err := settings.ConditionOf(a)
		check(t, err)
		equal(t, "examples", len(asked.Examples), 3)
		for _, id := range asked.Examples {
			if example, isOffered := offered[id]; !isOffered || example.Truth[0].Kind != a.Truth[0].Kind {
				t.Errorf("%s had the example %s", a.Item, id)
			}
		}
	}

	_, err = l.parse(onePiece + "shots: 6\nexample_set: few").Plan(l.store)
	wantError(t, err, "line 3: shots: each example is from another figure")
	_, err = l.parse(onePiece + "shots: 1\nexample_set: nowhere").Plan(l.store)
	wantError(t, err, `line 4: example_set: the workspace has no usable figures in a set "nowhere"`)
}

func (l *lab) keepStudy(name, rest string) {
	l.t.Helper()
	frozen, err := study.Freeze(l.store, "name: "+name+"\nconsent: ok\nblocks: [{task: single-pos, count: 2}]\n"+rest)
	check(l.t, err)
	check(l.t, frozen.Keep(l.store, time.Now()))
}

func TestTwinsAreAskedAsTheirStudysPeopleWere(t *testing.T) {
	l := newLab(t)
	l.keepStudy("tries", "conditions: [feedback, numeric]\nfeedback: {submissions: 3, threshold: 0.8}")
	l.keepStudy("boards", "conditions: [overlay, apart]")
	l.run("model: compat:m\nstudy: [tries, boards]\ntwin: each\nmoves: 2\nloops: 9\nfeedback: picture")

	settings, err := answers.LoadSettings(l.store)
	check(t, err)
	var asked []string
	for _, s := range settings {
		const words = "%d loops %q to %g by IoU %t, %d moves %q"
		asked = append(asked, fmt.Sprintf(words, s.Loops, s.Feedback, s.Threshold, s.KeepByIoU, s.Moves, s.View))
	}
	slices.Sort(asked)

	equal(t, "settings", strings.Join(asked, "\n"), `1 loops "" to 0 by IoU false, 0 moves ""
1 loops "" to 0 by IoU false, 2 moves ""
1 loops "" to 0 by IoU false, 2 moves "apart"
3 loops "" to 0.8 by IoU true, 0 moves ""`)
	equal(t, "answers", len(l.answers()), 8)
}

func TestMatchedTakesTheOnlyStudyAndKeepsIt(t *testing.T) {
	l := newLab(t)
	preset, _ := experiment.Preset("matched")
	_, err := l.parse(preset).Plan(l.store)
	wantError(t, err, "twins need a study, and the workspace has none")
	_, err = experiment.Parse(preset + "set: builtin")
	wantError(t, err, "twin: a twin is that of a study's condition, so name a study")

	l.keepStudy("first", "")
	begun := l.plan(preset)

	l.keepStudy("second", "")
	_, err = l.parse(preset).Plan(l.store)
	wantError(t, err, "name the one to match: first v1, second v1")
	equal(t, "the resumed run", l.plan(begun.Text).ID, begun.ID)

	first, err := study.Find(l.store, "first")
	check(t, err)
	equal(t, "the run with its study named", l.plan(experiment.MatchedTo(first)).ID, begun.ID)
}
