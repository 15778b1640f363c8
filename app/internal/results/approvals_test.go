package results_test

import (
	"errors"
	"math"
	"os"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/results"
)

func TestWhoIsApprovedAndWhatTheyGet(t *testing.T) {
	db, s := labAndWeb(t) // ann has an IoU of 0.6, bob has 0, and cat is flagged
	arrive(t, db, s, "dan", 2, firefox, noon).learn().place(5, hand{"mouse", 2, 1}).rule(study.Include)
	arrive(t, db, s, "eve", 4, firefox, noon).learn().place(5, dragging).rule(study.Exclude)
	arrive(t, db, s, "fay", 5, firefox, noon).learn()

	out := exported(t.TempDir())
	summary := must(results.Approvals{Bonus: 1.5, BonusPerSolved: 0.25}.Export(db, s, files.Output{Path: string(out)}))
	if summary.Approve != 3 || summary.Look != 3 || summary.Bonuses != 2.65 || summary.Elsewhere != 0 {
		t.Errorf("the summary is %+v", summary)
	}
	expect(t, rowOf(out, "approvals.csv", "ann"), record{
		"platform": "prolific", "id": prolificID("ann"), "session": "session" + prolificID("ann"), "status": "finished",
		"trials_done": "1", "minutes": "0.3", "mean_iou": "0.6", "bonus": "0.90", "suggestion": "approve",
	})
	expect(t, rowOf(out, "approvals.csv", "cat"), record{"suggestion": "look", "flags": "no pointer path"})
	expect(t, rowOf(out, "approvals.csv", "eve"), record{"suggestion": "look", "exclusion_reason": "looked"})
	expect(t, rowOf(out, "approvals.csv", "fay"), record{"suggestion": "look", "status": "dropped_out", "bonus": ""})

	out.says(t, "approve-prolific.txt", prolificID("ann")+"\n", prolificID("bob")+"\n", prolificID("dan")+"\n")
	if got := out.text("bonus-prolific.csv"); got != prolificID("ann")+",0.90\n"+prolificID("dan")+",1.75\n" {
		t.Errorf("the bonuses are %q", got)
	}

	must(results.Approvals{}.Export(db, s, files.Output{Path: string(out)}))
	if _, err := os.Stat(out.path("bonus-prolific.csv")); err == nil {
		t.Error("the earlier bonuses stay, to be paid again")
	}
}

func TestAFailedComprehensionCheckIsAReturn(t *testing.T) {
	db := newWorkspace(t)
	s := squareStudy(t, db, "comprehension: {tries: 1, questions: [{id: a, text: A, options: [x, z], answer: z}]}\n")
	v := arrive(t, db, s, "ann", 1, firefox, noon)
	v.do(study.Act{Kind: study.ActContinue})
	v.do(study.Act{Kind: study.ActReply, Replies: []string{"x"}})

	out := exported(t.TempDir())
	summary := must(results.Approvals{Bonus: 1}.Export(db, s, files.Output{Path: string(out)}))
	if len(summary.Files) != 1 {
		t.Errorf("the summary is %+v", summary)
	}
	expect(t, out.rows("approvals.csv")[0], record{"status": "screened_out", "suggestion": "return", "bonus": ""})
}

func TestApprovalsRefuseOddAmountsAndTheDatasFolder(t *testing.T) {
	db, s := labAndWeb(t)
	for _, amount := range []float64{-1, math.NaN(), 1e9} {
		if _, err := (results.Approvals{Bonus: amount}).Export(db, s, files.Output{Path: t.TempDir()}); err == nil {
			t.Errorf("a bonus of %g was taken", amount)
		}
	}

	data := string(export(t, db, s))
	_, err := results.Approvals{}.Export(db, s, files.Output{Path: data})
	if _, isConflict := errors.AsType[*files.Conflict](err); !isConflict || holds(data, prolificID("ann")) {
		t.Errorf("ids went beside the data, with the error %v", err)
	}
}
