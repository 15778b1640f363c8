package experiment_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

const withExamples = "task: full\nset: mine\nshots: 2\n"

func (l *lab) revise(set, name string, change func(*store.Revision)) {
	l.t.Helper()
	r, err := l.store.Current(set, name)
	check(l.t, err)
	change(&r)
	check(l.t, l.store.Revise(r))
}

func (l *lab) firstFigure(set string) string {
	l.t.Helper()
	entries, err := l.store.Entries(set)
	check(l.t, err)
	return entries[0].Name
}

func reject(r *store.Revision) { r.Status = store.Rejected }

func correct(r *store.Revision) {
	r.Status = store.Accepted
	r.Pieces[0].Pos.X += 0.01
}

func (l *lab) settings() answers.Settings {
	l.t.Helper()
	settings, err := answers.LoadSettings(l.store)
	check(l.t, err)
	return settings
}

// itemsWithOtherExamples counts the items whose answers were not all shown the same examples.
func (l *lab) itemsWithOtherExamples() int {
	l.t.Helper()
	shown, err := answers.ExamplesShown(l.store)
	check(l.t, err)

	first := map[string]string{}
	differing := map[string]bool{}
	for _, a := range l.answers() {
		equal(l.t, "has examples", shown[a.ID] != "", true)
		if first[a.Item] == "" {
			first[a.Item] = shown[a.ID]
		}
		if first[a.Item] != shown[a.ID] {
			differing[a.Item] = true
		}
	}
	return len(differing)
}

func wantNote(t *testing.T, p *experiment.Plan, words string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(p.Notes), words) {
		t.Errorf("the notes are %q, and lack %q", p.Notes, words)
	}
}

func TestASetThatGrowsKeepsItsExamples(t *testing.T) {
	l := newLab(t)
	l.addSet("mine", 6)
	l.run(withExamples + "model: compat:m")
	l.addSet("mine", 11)

	wantNote(t, l.plan(withExamples+"model: compat:m"), "the same 6 figures")
	l.run(withExamples + "model: compat:m")
	equal(t, "calls", l.calls(), 11)
	equal(t, "settings", len(l.settings()), 1)

	l.run(withExamples + "model: compat:second")
	equal(t, "items with other examples", l.itemsWithOtherExamples(), 0)
}

func TestAChangedFigureInThePoolMakesAnotherSetting(t *testing.T) {
	for _, set := range []string{"mine", "builtin"} {
		for _, change := range []func(*store.Revision){correct, reject} {
			l := newLab(t)
			l.addSet("mine", 6)
			text := "model: compat:m\ntask: full\nshots: 2\nlimit: 3\nset: " + set
			before := l.plan(text)
			l.run(text)

			l.revise(set, l.firstFigure(set), change)
			l.run(text)
			after := l.plan(text)
			equal(t, "the run's id", after.ID, before.ID)
			equal(t, "settings", len(l.settings()), 2)
			equal(t, "answers", len(l.answers()), 6)
			wantNote(t, after, "drawn again")
		}
	}
}

func TestAChangedFigureOutsideThePoolLeavesIt(t *testing.T) {
	const text = withExamples + "model: compat:m"
	l := newLab(t)
	l.addSet("mine", 6)
	before := l.plan(text).Settings[0]
	l.run(text)

	l.addSet("mine", 7)
	entries, err := l.store.Entries("mine")
	check(t, err)
	l.revise("mine", entries[6].Name, correct)
	equal(t, "setting", l.plan(text).Settings[0], before)
}

func TestAnEstimateFixesNoPool(t *testing.T) {
	const text = withExamples + "model: compat:m"
	l := newLab(t)
	l.addSet("mine", 6)
	early := l.plan(text)
	_, err := early.Estimate(t.Context(), &workspace.Keys{}, experiment.Shard{})
	check(t, err)

	l.addSet("mine", 11)
	equal(t, "the same setting", l.plan(text).Settings[0] == early.Settings[0], false)
}

func TestShardsWithTheSameFiguresMergeIntoOneSetting(t *testing.T) {
	const text = withExamples + "model: compat:sharded"
	used, fresh := newLab(t), newLab(t)
	used.addSet("mine", 6)
	used.run(withExamples + "model: compat:m")

	for i, l := range []*lab{used, fresh} {
		l.addSet("mine", 11)
		shard := experiment.Shard{I: i, N: 2}
		plan, err := l.parse(text).PlanFor(l.store, shard)
		check(t, err)
		runner, err := plan.Prepare(t.Context(), &workspace.Keys{}, shard)
		check(t, err)
		check(t, runner.Run(t.Context()))
	}
	_, err := used.store.Merge(fresh.store.Dir(), "test", time.Now())
	check(t, err)

	equal(t, "done before the whole is run", used.run(text).Earlier, 11)
	equal(t, "settings, one for each model", len(used.settings()), 2)
	equal(t, "the first model saw other examples", used.itemsWithOtherExamples() > 0, true)
}
