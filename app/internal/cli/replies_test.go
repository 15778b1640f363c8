package cli_test

import (
	"database/sql"
	"fmt"
	"strings"
	"testing"
)

func TestARunThatCannotSaveExitsWithAnErrorAndResumes(t *testing.T) {
	for _, table := range []string{"runs", "replies", "answers"} {
		inNewFolder(t)
		server := serveText(t, nearCentre)
		line := "run --task single-pos --limit 5 --model compat:m --base-url " + server.url
		mustRun(t, "runs")

		db, err := sql.Open("sqlite", databasePath())
		check(t, err)
		_, err = db.Exec("CREATE TRIGGER refuse BEFORE INSERT ON " + table + " BEGIN SELECT raise(ABORT, 'no'); END")
		check(t, err)
		wantText(t, mustExit(t, 1, line), "0 of 5 answers")

		_, err = db.Exec("DROP TRIGGER refuse")
		check(t, err)
		check(t, db.Close())
		wantText(t, mustRun(t, line), "5 of 5 answers")
	}
}

func TestAnotherSeedIsARowOfItsOwn(t *testing.T) {
	inNewFolder(t)
	server := serveText(t, nearCentre)
	line := "run --task single-all --no-image --temperature 1 --model compat:m --base-url " + server.url

	for _, seed := range []string{"1", "2"} {
		if calls := server.callsDuring(func() { mustRun(t, line+" --seed "+seed) }); calls != 294 {
			t.Errorf("seed %s made %d calls for 294 items", seed, calls)
		}
	}
	wantText(t, mustRun(t, "report"), "M (no image, seed 1)", "M (no image, seed 2)")
}

func TestWrongPredictionsAfterRightOnesAreARowOfTheirOwn(t *testing.T) {
	inNewFolder(t)
	figures, _, err := openWorkspace(t).Figures("builtin")
	check(t, err)

	const format = `{"item": "%s/single-pos/%d", "answer": {"pos": [%v, %v]}}`
	var right, wrong []string
	for _, f := range figures {
		for i, p := range f.Pieces {
			right = append(right, fmt.Sprintf(format, f.ID(), i+1, p.Pos.X, p.Pos.Y))
			wrong = append(wrong, fmt.Sprintf(format, f.ID(), i+1, 15, 15))
		}
	}
	writeFile(t, "right.jsonl", strings.Join(right, "\n"))
	writeFile(t, "wrong.jsonl", strings.Join(wrong[:100], "\n"))

	mustRun(t, "predictions right.jsonl --as net")
	wantText(t, mustRun(t, "predictions wrong.jsonl --as net"), "100 disagree", "version 2")

	cells := reportOf(t, "")
	cells.want(t, "One piece", "imported:net (version 1)", "single-pos", 1)
	cells.want(t, "One piece", "imported:net (version 2)", "single-pos", 0)
}
