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

func TestAnExportedAnswerNamesItsRunsAndSetting(t *testing.T) {
	inNewFolder(t)
	base := "run --task single-pos --model compat:m --temperature 0 --base-url " + serveText(t, nearCentre).url
	mustRun(t, base+" --name first --limit 1")
	mustRun(t, base+" --name second --limit 2")

	type line struct {
		Run, Setting string
		RunID        string `json:"run_id"`
		Runs         []string
		Seconds      *float64
	}
	lines := decodeLines[line](t, mustRun(t, "export answers"))
	shared, later := lines[0], lines[1]
	if shared.Run != "first" || later.Run != "second" || !slices.Equal(shared.Runs, []string{shared.RunID, later.RunID}) {
		t.Errorf("the lines are %+v", lines)
	}
	if !strings.Contains(shared.Setting, "temp. 0") || shared.Seconds == nil {
		t.Errorf("the first is %+v", shared)
	}
	wantText(t, mustRun(t, "export answers --format csv"), ",run,run_id,runs,setting,setting_id,seconds,", ",second,")
}
