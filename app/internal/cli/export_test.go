package cli_test

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// storeRightAndFailedAnswer gives both names and a reply that a spreadsheet would take for formulas.
func storeRightAndFailedAnswer(t *testing.T) (reply string) {
	s := openWorkspace(t)
	cat, err := s.Current(items.Builtin, "cat")
	check(t, err)
	item := task.SinglePos.Items(cat.Truth())[0]
	reply = "=HYPERLINK(\"x\")\n" + task.SinglePos.Format(item.Truth)
	steps := []refine.Step{refine.Read(item, model.Reply{Text: reply}, refine.Options{})}

	for name, failure := range map[string]error{"@good": nil, "=down": errors.New("no route")} {
		answer := answers.Conclude(store.NewAnswer(item, name, store.FreePlay, time.Now()), steps, failure)
		check(t, answers.SaveSteps(s, answer, time.Now(), steps...))
	}
	return reply
}

func TestExportedAnswersHaveRepliesAndOnlyAFailedOneHasNoIoU(t *testing.T) {
	inNewFolder(t)
	reply := storeRightAndFailedAnswer(t)

	type line struct {
		Item, Outcome string
		IoU           *float64
		Replies       []string
	}
	byOutcome := map[string]line{}
	for _, got := range decodeLines[line](t, mustRun(t, "export answers")) {
		if got.Item != "builtin/cat/single-pos/1" || !slices.Equal(got.Replies, []string{reply}) {
			t.Errorf("got %+v", got)
		}
		byOutcome[got.Outcome] = got
	}

	if right := byOutcome["answered"]; right.IoU == nil || *right.IoU < 0.999 {
		t.Errorf("the right answer is %+v", right)
	}
	if failed, found := byOutcome["failed"]; !found || failed.IoU != nil {
		t.Errorf("the failed answer is %+v", failed)
	}
}

func TestExportedCSVHoldsNoFormula(t *testing.T) {
	inNewFolder(t)
	storeRightAndFailedAnswer(t)

	table := mustRun(t, "export answers --format csv")
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if err != nil || len(rows) != 3 {
		t.Fatalf("%v\n%s", err, table)
	}
	for _, cell := range slices.Concat(rows[1:]...) {
		if strings.IndexAny(cell, "=@+-") == 0 {
			t.Errorf("a spreadsheet would run %q", cell)
		}
	}
}
