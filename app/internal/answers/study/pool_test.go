package study_test

import (
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
)

const poolable = head + `blocks: [{task: single-pos, count: 2}]
questions: [{id: ease, text: How was it, type: likert, options: [hard, easy]}]
`

func keptIn(t *testing.T, db *store.Store, protocol string) *study.Study {
	frozen := must(study.Freeze(db, protocol))
	check(t, frozen.Keep(db, time.Now()))
	return frozen
}

func TestOnlyWordingMayDifferInAPool(t *testing.T) {
	db := newWorkspace(t)
	first := keptIn(t, db, poolable)
	for _, c := range []struct{ old, changed, refusal string }{
		{"consent: ok", "consent: fine\ndebrief: Thanks", ""},
		{"How was it", "How did it go", ""},
		{"[hard, easy]", "[difficult, easy]", ""},
		{"[hard, easy]", "[easy, hard]", `the place of the option "hard"`},
		{"likert", "likert, points: 7", "questions.1.points is 5 in one and 7"},
		{"ok\n", "ok\naids: {zoom: true}\n", "aids.zoom"},
		{"ok\n", "ok\nseed: 9\n", "item "},
		{"ok\n", "ok\nexclude: {focus_losses: 2}\n", "exclude.focus_losses"},
		{"count: 2", "count: 2, time_limit: 9", "blocks.1.time_limit"},
	} {
		other := must(study.Freeze(db, strings.Replace(poolable, c.old, c.changed, 1)))
		err := study.CheckPoolable([]*study.Study{first, other})
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%q: got %v, want %q", c.changed, err, c.refusal)
		}
	}

	old := must(study.Unpack(testdata("ready.study")))
	err := study.CheckPoolable([]*study.Study{old, must(study.Freeze(db, old.Text))})
	if err == nil || !strings.Contains(err.Error(), "release 1") {
		t.Errorf("release 1's study: %v", err)
	}
}

func TestPoolingTravelsAndIsTakenBackDespiteASlowClock(t *testing.T) {
	a, b := newWorkspace(t), newWorkspace(t)
	now := time.Now()
	v1, v2, v3 := keptIn(t, a, poolable), keptIn(t, a, poolable+"debrief: a\n"), keptIn(t, a, poolable+"debrief: b\n")
	check(t, study.Join(a, []*study.Study{v1, v2}, study.Signature{Reason: "words", At: now}))
	check(t, study.Join(a, []*study.Study{v2, v3}, study.Signature{Reason: "words", At: now}))

	must(b.Merge(a.Dir(), "bob", now))
	if found := must(study.Find(b, "study:test")); must(found.Pool(b)).Title() != "test v1+v2+v3 pooled" {
		t.Errorf("found %s", found.Title())
	}

	check(t, study.Separate(b, []*study.Study{v2}, study.Signature{Reason: "a hint", At: now.Add(-time.Hour)}))
	must(a.Merge(b.Dir(), "ann", now))
	if pool := must(v1.Pool(a)); pool.Title() != "test v1+v3 pooled" {
		t.Errorf("the pool is %s", pool.Title())
	}
	if _, err := study.Find(a, "test"); err == nil {
		t.Error("the name is not ambiguous")
	}
}

func TestTwoStudiesWithOneTitleAreNamedByID(t *testing.T) {
	a, b := newWorkspace(t), newWorkspace(t)
	ours, theirs := keptIn(t, a, poolable), keptIn(t, b, poolable+"seed: 2\n")
	must(a.Merge(b.Dir(), "ann", time.Now()))

	_, err := study.Find(a, "test v1")
	if err == nil || !strings.Contains(err.Error(), ours.ID) || !strings.Contains(err.Error(), theirs.ID) {
		t.Errorf("got %v", err)
	}
}
