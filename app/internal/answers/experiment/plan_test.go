package experiment_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/core/store"
)

func TestAGridHasASettingForEachCombinationThatAsksDifferently(t *testing.T) {
	l := newLab(t)
	for _, c := range []struct {
		why, text         string
		settings, answers int
	}{
		{"axes multiply", onePiece + "shots: [0, 1]\nloops: [1, 2, 3]", 6, 12},
		{"a threshold needs a second round", onePiece + "loops: [1, 2]\nthreshold: [0.5, 0.9]", 3, 6},
		{"lambda is idle when IoU is kept", onePiece + "loops: 2\nkeep: iou\nlambda: [0, 1]", 1, 2},
		{"settings add, and inherit", onePiece + "shots: [0, 1]\nsettings: [{loops: 2}, {shots: 3}]", 3, 6},
		{"tasks share a setting", "model: compat:m\ntask: [single-pos, full]", 1, 4},
		{"a question is asked once", "model: compat:m\ntask: choice\nshots: [0, 1]\nloops: [1, 2]", 1, 2},
		{"a baseline reads no prompt", "model: baseline:centre\ntask: full\nshots: [0, 1]\nloops: [1, 2]", 1, 2},
		{"a baseline can search", "model: baseline:centre\ntask: full\nsearch: [false, true]", 2, 4},
		{"of three baselines, only the random one repeats", "task: full\nrepeats: 3", 3, 2 + 6 + 2},
		{"the centre answers no question", "task: choice", 2, 4},
		{"overlapping selections ask once", "model: compat:m\ntask: full\npiece: [any, square]", 1, 2},
	} {
		r := l.prepare(c.text+"\nlimit: 2", experiment.Shard{})
		equal(t, c.why+": settings", len(r.Settings), c.settings)
		equal(t, c.why+": answers", r.Progress().Total, c.answers)
	}
	equal(t, "calls made by planning", l.calls(), 0)
}

func TestASetGivesAnItemForEachPieceOfTheKindAsked(t *testing.T) {
	l := newLab(t)
	l.addSet("three", 3)

	for piece, want := range map[string]int{"any": 21, "square": 3, "large_triangle": 6} {
		r := l.prepare(onePiece+"set: three\nlimit: 99\npiece: "+piece, experiment.Shard{})
		equal(t, piece, r.Progress().Total, want)
	}
}

func TestARejectedFigureIsLeftOutWithANote(t *testing.T) {
	l := newLab(t)
	l.addSet("three", 3)
	revision, err := l.store.Current("three", "anvil")
	check(t, err)
	revision.Number++
	revision.Status = store.Rejected
	check(t, l.store.Revise(revision))

	r := l.prepare(onePiece+"set: three\nassumes: [a guess]", experiment.Shard{})
	equal(t, "answers", r.Progress().Total, 14)
	equal(t, "remarks", strings.Join(r.Remarks(), " "),
		"The set three has 1 figure that is rejected or awaits review; it is left out. Assumed: a guess")
}

func TestAPlanThatCannotBeRunSaysWhy(t *testing.T) {
	l := newLab(t)
	for _, c := range []struct{ text, want string }{
		{"task: full\nset: nowhere", `line 2: set: the workspace has no figures in a set "nowhere"`},
		{"task: polygons\nset: nowhere", `the workspace has no questions of polygons in a set "nowhere"`},
		{"task: full\nset: study:none", `the workspace has no frozen study "none"`},
		{onePiece + "shots: 99", "line 3: shots: each example is from another figure, and there are only"},
		{"task: choice\nmodel: baseline:centre", "there is nothing to ask: these baselines do not answer questions."},
		{"task: full\nlimit: 2\nvary: shuffled", "nothing to ask: Of the items of builtin, 2 cannot be shuffled"},
	} {
		_, err := l.parse(c.text).Plan(l.store)
		wantError(t, err, c.want)
	}
}

func TestALimitIsOneSeededSampleForAll(t *testing.T) {
	sampled := func(text string) []string {
		l := newLab(t)
		l.run("model: [baseline:centre, baseline:random]\n" + text)

		ids := l.itemsOf("baseline:centre")
		if !slices.Equal(ids, l.itemsOf("baseline:random")) {
			t.Errorf("%q: the respondents got different items", text)
		}
		return ids
	}

	three := sampled("task: single-pos\nlimit: 3")
	six := sampled("task: single-pos\nlimit: 6")
	equal(t, "items of three", len(three), 3)
	equal(t, "items of six", len(six), 6)
	for _, id := range three {
		equal(t, "the larger sample has "+id, slices.Contains(six, id), true)
	}

	angles := strings.Join(sampled("task: single-angle\nlimit: 3"), " ")
	equal(t, "another task's pieces", strings.ReplaceAll(angles, "-angle", "-pos"), strings.Join(three, " "))
	equal(t, "another seed draws the same", slices.Equal(sampled("task: single-pos\nlimit: 3\nseed: 1"), three), false)
}

func TestARunsIDFollowsWhatIsAskedAndNothingElse(t *testing.T) {
	l := newLab(t)
	id := l.plan(onePiece + "loops: [1, 2]").ID

	for _, same := range []string{
		"loops: [2, 1]", "settings: [{loops: 1}, {loops: 2}]", "loops: [1, 2]\ncap: {tokens: 5}\nrepeats: 1\n" + inTurn,
	} {
		equal(t, same, l.plan(onePiece+same).ID, id)
	}
	for _, other := range []string{"limit: 1", "seed: 1", "repeats: 2", "name: x", "piece: square", "temperature: 0"} {
		if l.plan(onePiece+"loops: [1, 2]\n"+other).ID == id {
			t.Errorf("%q leaves the id as it is", other)
		}
	}
}

// The values are those that release 1 stores for this experiment. If one changes, its runs are paid for again.
func TestIDsAndKeysAreThoseOfTheFirstRelease(t *testing.T) {
	l := newLab(t)
	l.run("name: pinned\nmodel: [compat:m, baseline:random]\ntask: [single-pos, choice]\n" +
		"shots: 2\ntemperature: 0\nlimit: 2\nseed: 7\nrepeats: 2")

	db := l.database()
	joined := func(column, table string) string {
		var text string
		query := fmt.Sprintf("SELECT group_concat(%[1]s, ' ' ORDER BY %[1]s) FROM %[2]s", column, table)
		check(t, db.QueryRow(query).Scan(&text))
		return text
	}
	digest := func(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

	equal(t, "run", joined("id", "runs"), "398e0311facc")
	equal(t, "settings", joined("id", "conditions"),
		"1fbfb65580f5a8d0ece033f6 b8d42014a1d11d7ca49a28bc d823fee5988197c0289cfa6a")
	equal(t, "answers", digest(joined("id", "answers")), "fc0ee81e0b3d03c4")
	equal(t, "replies", digest(joined("key", "replies")), "e337da06940b1931")
}

func TestExamplesComeFromOtherFiguresAndAreRecorded(t *testing.T) {
	l := newLab(t)
	l.addSet("alone", 1) // so the examples are built-in figures, among which is its twin
	l.run(onePiece + "set: alone\nshots: 3\nlimit: 2")

	equal(t, "calls", l.calls(), 2)
	for _, body := range l.received() {
		equal(t, "images", strings.Count(body, "data:image/png"), 4)
	}

	settings, err := answers.LoadSettings(l.store)
	check(t, err)
	for _, a := range l.answers() {
		c, err := settings.ConditionOf(a)
		check(t, err)

		names := map[string]bool{a.Figure: true}
		for _, id := range c.Examples {
			names[strings.Split(id, "/")[1]] = true
		}
		equal(t, "different figures", len(names), 4)
		equal(t, "images in the recorded prompt", strings.Count(c.Prompt, "[image]"), 4)
	}
}

func TestAStoredRunIsFoundAndPlansTheSameAgain(t *testing.T) {
	l := newLab(t)
	l.run("task: [full, single-pos]\nmodel: [baseline:centre, compat:m]\nlimit: 1")

	run, err := experiment.Find(l.store, "baseline:centre and 1 more on full and 1 more")
	check(t, err)
	equal(t, "the id of its text", l.plan(run.Text).ID, run.ID)

	_, err = experiment.Find(l.store, run.ID[:4])
	check(t, err)
	_, err = experiment.Find(l.store, run.ID[:3])
	wantError(t, err, "the workspace has no run")
}
