package results_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

func TestMethodsTellWhatWasRecorded(t *testing.T) {
	db := newWorkspace(t)
	frozen := squareStudy(t, db, wholeSession+"language: es\n")
	sitThrough(t, db, frozen)
	check(t, db.Withdraw(sit(t, db, frozen, 4).who.ID))
	for _, pilot := range []bool{false, false, true} {
		check(t, db.CountDeclined(frozen.ID, pilot))
	}

	export(t, db, frozen).says(t, "methods.md",
		"**[TO FILL IN: the ethics board",
		"2 declined and 4 consented, of whom 1 later withdrew",
		"Of the 3 participants with a record, 1 finished, 1 was screened out and 1 dropped out.",
		"| Screened out by the comprehension check | 1 |",
		"| Excluded: dropped out before the last trial | 1 |",
		"| Analysed | 1 |",
		`| Degrees &lt;b>\|&lt;/b> | before the trials | 1 | -3 |`,
		`left: 0 (0%); \*right\*: 1 (100%)`,
		"linux (n = 1)", "1366 × 768 pixels", "it measured 100 mm",
		"in Spanish. A language model had translated them",
		"a session took 1.4 minutes",
		"| single-pos | 0.333 | 0.600 | 0.267 |",
	)
}

func TestMethodsGiveTheFlowAndTheResultsWithAndWithoutExclusions(t *testing.T) {
	db := newWorkspace(t)
	frozen := squareStudy(t, db, "conditions: [overlay, apart]\nexclude: {median_seconds_under: 5}\n"+
		"questions: [{id: age, text: Age, type: number}]\n")
	for i, c := range []struct {
		ruling, age string
		shift       float64
	}{
		{study.Include, "20", 0}, {study.Include, "30", 0.5}, {"", "90", 2}, {study.Exclude, "90", 0},
		{study.Include, "40", 0.5},
	} {
		who := store.Participant{ID: fmt.Sprint("p", i), Study: frozen.ID, Number: i + 1, Ruling: c.ruling, Reason: "secret"}
		enrol(t, db, frozen, who, shifted(c.shift))
		check(t, study.Save(db, who, 4, []study.Event{{Kind: study.Replied, Key: "age", Text: c.age}}))
	}

	out := export(t, db, frozen)
	out.says(t, "methods.md",
		"excluded 1 participant and kept 3 participants",
		"| Excluded by the experimenter | 0 | 1 | 1 |", "| Excluded: too fast | 1 | 0 | 1 |", "| Analysed | 2 | 1 | 3 |",
		"held 1 item of this kind", "analysed answered 1 distinct item.",
		"M = 30.00, SD = 10.00, median 30, range 20 to 40",
	)
	with, without, _ := strings.Cut(out.text("methods.md"), "Results without exclusions")
	if !strings.Contains(with, "| overlay | 2 | 1 | 2 | 0 | 0.800 |") || strings.Contains(with, "secret") ||
		!strings.Contains(without, "| overlay | 3 | 1 | 3 | 0 | 0.533 |") {
		t.Error(with, without)
	}
}

func TestMethodsCountNoItemThatOnlyAnExcludedParticipantAnswered(t *testing.T) {
	db := newWorkspace(t)
	frozen := squareStudy(t, db, "")
	who := store.Participant{ID: "a", Study: frozen.ID, Number: 1, Ruling: study.Exclude, Reason: "asleep", RuledAt: noon}
	enrol(t, db, frozen, who, shifted(0))
	check(t, db.SaveParticipant(who, 0))

	export(t, db, frozen).says(t, "methods.md", "held 1 item of this kind", "answered 0 distinct items")
}

func TestMethodsJudgeACorrectedQuestionAsTheReportDoes(t *testing.T) {
	db := newWorkspace(t)
	q := addQuestion(db, "picture/1", threeOptions)
	frozen := freeze(t, db, "name: quiz\nconsent: ok\nblocks: [{task: choice, set: made, count: 1}]\n")
	enrol(t, db, frozen, store.Participant{ID: "p1", Number: 1}, func(study.Trial) []study.Event {
		return []study.Event{{Kind: study.Submitted, Text: "C"}, ending(score.Answered)}
	})
	q.Right = "C"
	check(t, db.Rule(q, "tester", noon))
	export(t, db, frozen).says(t, "methods.md", "| choice | question | 1 | 1 | 1 | 0 | 1.000 |", "no viewing condition")

	q.Dropped = true
	check(t, db.Rule(q, "tester", noon))
	export(t, db, frozen).says(t, "methods.md", "leave out 1 answer to questions that were dropped", "| Analysed | 0 |")
}

func TestMethodsSayOnTopAndInTheResultsWhoIsNoParticipant(t *testing.T) {
	db := newWorkspace(t)
	frozen := squareStudy(t, db, "")
	enrol(t, db, frozen, store.Participant{ID: "pilot", Number: 1, Pilot: true}, shifted(0))
	pilots, scripts := t.TempDir(), t.TempDir()
	check(t, results.ExportStudy(db, frozen, files.Output{Path: pilots}, true))
	check(t, results.ExportRehearsal(frozen, study.Rehearsal{Participants: 3}, files.Output{Path: scripts}))

	for dir, warning := range map[string]string{pilots: "> **Pilots: ", scripts: "> **Rehearsal: these are scripts"} {
		exported(dir).says(t, "methods.md", "squares v1\n\n"+warning, "## Results\n\n"+warning)
	}
	export(t, db, frozen).says(t, "methods.md", "rests on 0 participants", "There is no main trial")
}

func TestAnEditedMethodsFileIsKeptAndTheNewDraftGoesBesideIt(t *testing.T) {
	db := newWorkspace(t)
	frozen := squareStudy(t, db, "")
	out := export(t, db, frozen)
	again := func(number int, force bool) error {
		enrol(t, db, frozen, store.Participant{ID: fmt.Sprint("p", number), Number: number}, shifted(0))
		return results.ExportStudy(db, frozen, files.Output{Path: string(out), Force: force}, false)
	}
	check(t, again(1, false))
	out.says(t, "methods.md", "| Analysed | 1 |")

	check(t, os.WriteFile(out.path("methods.md"), []byte("my words"), 0o600))
	check(t, again(2, false))
	check(t, again(3, true))
	out.says(t, "methods-new.md", "| Analysed | 3 |")
	told := results.DescribeExport(string(out))
	if out.text("methods.md") != "my words" || len(out.rows("trials.csv")) != 3 || !strings.Contains(told, "methods-new") {
		t.Fatalf("methods.md is %.40q, and the user is told %q", out.text("methods.md"), told)
	}

	draft := out.text("methods-new.md")
	check(t, os.WriteFile(out.path("methods-new.md"), []byte("more words"), 0o600))
	if conflict := new(files.Conflict); !errors.As(again(4, false), &conflict) {
		t.Error("an edited methods-new.md is no conflict")
	}

	check(t, os.WriteFile(out.path("methods-new.md"), []byte(draft), 0o600))
	check(t, os.Remove(out.path("methods.md")))
	check(t, again(5, false))
	out.says(t, "methods.md", "| Analysed | 5 |")
	if _, err := os.Stat(out.path("methods-new.md")); err == nil {
		t.Error("the older draft is left beside the new one")
	}
}

func TestAPoolIsExportedWholeWithItsChoice(t *testing.T) {
	db := newWorkspace(t)
	first := squareStudy(t, db, "questions: [{id: hand, text: Hand, options: [left, right]}]\n")
	second := freeze(t, db, strings.ReplaceAll(first.Text, "right]", "derecha]")+"language: es\n")
	for i, s := range []*study.Study{first, second} {
		who := store.Participant{ID: fmt.Sprint("p", i), Study: s.ID, Number: i + 1}
		enrol(t, db, s, who, shifted(0.5*float64(i)))
		reply := study.Event{Kind: study.Replied, Key: "hand", Text: s.Protocol.Questions[0].Options[1]}
		check(t, study.Save(db, who, 4, []study.Event{reply}))
		check(t, db.CountDeclined(s.ID, false))
	}
	check(t, study.Join(db, []*study.Study{first, second}, study.Signature{Author: "Ada", Reason: "a *typo*", At: noon}))

	out := export(t, db, first)
	const choice = `Pooled by Ada on 2026-03-01: a \*typo\*`
	out.says(t, "methods.md", "# Methods for squares v1+v2 pooled", choice, "| Declined | 2 |", "derecha: 2 (100%)",
		"1 participant from version 1 and 1 participant from version 2", "In version 2, the program's",
		"| overlay | 2 | 1 | 2 | 0 | 0.800 |")
	out.says(t, "codebook.md", choice, "## Protocol of squares v1", "## Protocol of squares v2", "| misplaced |")
	expect(t, out.rows("participants.csv")[1], record{"protocol": "squares v2", "language": "es"})
}
