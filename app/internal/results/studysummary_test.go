package results_test

import (
	"path/filepath"
	"strings"
	"testing"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/store"
)

func TestAStudysSummaryWeighsEachItemTheSame(t *testing.T) {
	db := newWorkspace(t)
	frozen := squareStudy(t, db, "")
	for i, id := range []string{"p1", "p2", "p3"} {
		enrol(t, db, frozen, store.Participant{ID: id, Number: i + 1}, shifted(0))
	}
	participants := must(results.LoadParticipants(db, frozen))

	// Two solve one item, and the third misses another: (1 + 0) / 2, and not 2/3.
	missed := participants[2].MainTrials()[0].Answer
	missed.Item = &results.Item{Item: missed.Item.Item, Edition: "another"}
	missed.Judgement = results.Judgement{}

	cell := results.Summarize(participants)[0]
	near(t, "the mean IoU", *cell.MeanIoU, 0.5)
	near(t, "the share solved", cell.ShareSolved, 0.5)
}

func TestAStudySaysWhichItemsHaveChanged(t *testing.T) {
	db, dir := newWorkspace(t), t.TempDir()
	frozen := squareStudy(t, db, "")
	enrol(t, db, frozen, store.Participant{ID: "p1", Number: 1}, shifted(0))
	if text := results.DescribeChanges(must(results.LoadParticipants(db, frozen))); text != "" {
		t.Errorf("before any correction: %s", text)
	}

	figure := must(db.Current("squares", "main"))
	figure.Pieces = squareAt(5.5)
	check(t, db.Revise(figure))

	text := results.DescribeChanges(must(results.LoadParticipants(db, frozen)))
	if !strings.HasSuffix(text, ": squares/main/single-pos/1.") {
		t.Errorf("after it: %q", text)
	}
	check(t, results.ExportStudy(db, frozen, files.Output{Path: dir}, false))
	expect(t, csvFile(filepath.Join(dir, "trials.csv"))[0], record{"outdated": "TRUE"})
}
