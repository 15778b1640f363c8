package predictions_test

import (
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/predictions/inspectlog"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/store"
)

func TestEachSplitIsARowOfItsOwn(t *testing.T) {
	s := newWorkspace(t)
	importSplit := func(figure, inArguments, inMetadata string) []error {
		item, err := items.NewFinder(s).ByID("builtin/" + figure + "/full")
		check(t, err)
		log, _ := recorded(t)
		sample := sampleOf(item, "no idea")
		at(log, "eval", "task_args")["split"] = inArguments
		at(sample, "metadata")["split"] = inMetadata
		return importLogs(t, s, writeLog(t, log, sample)).Faults
	}
	wantVariants := func(want ...string) {
		t.Helper()
		var got []string
		for _, row := range judged(t, s).Rows {
			got = append(got, row.Variant())
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	importSplit("cat", "test", "")
	importSplit("dog", "", "")
	wantVariants("")
	if stored := string(judged(t, s).Rows[0].Setting.JSON()); strings.Contains(stored, "split") {
		t.Errorf("the test split is stored as %s", stored)
	}

	importSplit("bird", "train", "")
	importSplit("swan", "", "train")
	importSplit("fish", "train", "held_out")
	if faults := importSplit("house", "/home/me", ""); len(faults) != 1 {
		t.Errorf("a path as a split gives %v", faults)
	}
	wantVariants("split held_out", "split test", "split train")
}

func TestAModelKeepsItsServiceButNoFolder(t *testing.T) {
	for model, want := range map[string]string{
		"openai-api/mock/sixty":        "openai-api/mock/sixty",
		"openai-api/mine//home/me/net": "openai-api/mine/net",
		"openai-api//home/me/net":      "openai-api/net",
		"openai-api/../me/net":         "openai-api/net",
		"openai/azure/gpt-4o":          "openai/azure/gpt-4o",
		"openai/me/net":                "openai/net",
		"vllm/checkpoints/step-5":      "vllm/step-5",
	} {
		if got := (inspectlog.Header{Model: model}).ShortModel(); got != want {
			t.Errorf("%s gives %s, want %s", model, got, want)
		}
	}
}

func TestAnItemThatIsGoneIsExplainedByItsFigure(t *testing.T) {
	for status, want := range map[store.Status]string{
		store.Accepted: "no longer gives that item", store.Flagged: "awaits review", store.Rejected: "has been rejected",
	} {
		s := newWorkspace(t)
		item, err := items.NewFinder(s).ByID("builtin/cat/single-pos/7")
		check(t, err)
		corrected, err := s.Current("builtin", "cat")
		check(t, err)
		corrected.Pieces = corrected.Pieces[:6]
		corrected.Status = status
		check(t, s.Revise(corrected))

		log, _ := recorded(t)
		wantFaults(t, importLogs(t, s, writeLog(t, log, sampleOf(item, "[1, 2]"))), want)
	}
}
