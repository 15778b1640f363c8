package cli_test

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAReportsNumbersFollowFromTheAnswers(t *testing.T) {
	inNewFolder(t)
	server := serveText(t, nearCentre)
	mustRun(t, "run --name r --model compat:<b>&_%|=x --task single-pos --limit 40 --loops 2 --local-search "+
		"--base-url "+server.url)
	var first, final float64
	for _, a := range exportedAnswers(t) {
		first += a.Steps[0].IoU / 40
		final += a.IoU / 40
	}
	if final <= first {
		t.Fatalf("the search took the mean IoU from %v to %v", first, final)
	}

	cells := reportOf(t, "")
	gains := map[string]float64{
		"First":              first,
		"+ model":            0,
		"+ search":           final - first,
		"Final":              final,
		"Search alone, from": final,
	}
	for column, want := range gains {
		if got := cells.find(t, "Where the gain", "compat:", column); !near(got.Value, want) || got.N != 40 {
			t.Errorf("%s is %+v, want %v", column, got, want)
		}
	}

	constant := cells.find(t, "One piece", "baseline:constant", "single-pos")
	gap := cells.find(t, "Paired", "compat:", "single-pos")
	if constant.N != 40 || !near(gap.Value, final-constant.Value) || gap.Low >= gap.High {
		t.Errorf("the difference is %+v, from %+v", gap, constant)
	}
	theirs := cells.find(t, "One piece", "Qwen-72B", "single-pos")
	if theirs.Value != 0.415 || theirs.Source != "published" {
		t.Errorf("got %+v", theirs)
	}

	mustRun(t, "report r --out out --items")
	wantNameEscapedIn(t, "out")
	if files, _ := filepath.Glob("out/*/builtin/*_single-pos.*"); len(files) != 4*40 {
		t.Errorf("%d files for 40 items", len(files))
	}

	// The items' files and the exported run each give the same number again.
	wantText(t, mustRun(t, "predictions out --as again"), "40 answers, of which 0")
	reportOf(t, "").want(t, "One piece", "imported:again", "single-pos", final)
	mustRun(t, "export run r --out r.tangram")
	reportOf(t, "r.tangram --workspace other").want(t, "One piece", "compat:", "single-pos", final)
}

func wantNameEscapedIn(t *testing.T, dir string) {
	t.Helper()
	for file, unescaped := range map[string]string{
		"report.html": "<b>&",
		"report.md":   "<b>",
		"report.tex":  "&_%",
		"plots/mean-iou-by-respondent-and-task.svg": "<b>",
		"iou-summary.csv": "\n=",
	} {
		content := readFile(t, filepath.Join(dir, file))
		if strings.Contains(content, unescaped) || !strings.Contains(content, "=x") {
			t.Errorf("%s lacks the model, or holds %q", file, unescaped)
		}
	}
}

func TestStressTestsMeasureFollowing(t *testing.T) {
	inNewFolder(t)
	mustRun(t, "run stress --task single-all --limit 12 --model baseline:centre")

	cells := reportOf(t, "stress")
	for _, change := range []string{"rotated", "mirrored", "rescaled"} {
		follows := cells.find(t, "How far", "baseline:moments | single-all | "+change, "1 - IoU")
		fixed := cells.find(t, "How far", "baseline:centre | single-all | "+change, "1 - IoU")
		if follows.Value > 0.02 || fixed.Value < 0.1 {
			t.Errorf("%s: moments lags by %v, and centre by %v", change, follows.Value, fixed.Value)
		}
	}
}

func TestAnyTwoRowsCanBeComparedWithHolmsCorrection(t *testing.T) {
	inNewFolder(t)
	mustRun(t, "run --task single-pos --limit 20 --model baseline:centre")

	wantText(t, mustRun(t, "report --compare solver --compare centre --holm"),
		"by Holm's method, over a family of 1.", "Solver baseline  Centre baseline", "p < 0.001")
	wantText(t, mustExit(t, 2, "report --compare solver"), "twice or more")
	wantText(t, mustExit(t, 1, "report --compare solver --compare nobody"), `no row is called "nobody"`)
}
