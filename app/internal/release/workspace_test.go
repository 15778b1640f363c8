package release

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"
)

func TestEveryAnswerKeepsItsScores(t *testing.T) {
	t.Parallel()
	for _, name := range workspaces {
		w := copyOf(t, name)
		check(t, name+"/answers.jsonl", w.tangram("export", "answers"), sameJSON)
		check(t, name+"/answers.csv", w.tangram("export", "answers", "--format", "csv"), sameCSV)
	}

	undilated := copyOf(t, formatTwo).tangram("export", "answers", "--format", "csv", "--dilate", "0")
	check(t, formatTwo+"/answers-undilated.csv", undilated, sameCSV)
}

func TestRescoringChangesNoAnswer(t *testing.T) {
	t.Parallel()
	w := copyOf(t, full)
	check(t, full+"/rescore.jsonl", w.tangram("rescore", "--json"), sameJSON)
	check(t, full+"/answers.jsonl", w.tangram("export", "answers"), sameJSON)
}

func TestABackupIsWhole(t *testing.T) {
	t.Parallel()
	for _, name := range workspaces {
		backup := workspace{t, filepath.Join(t.TempDir(), "backup")}
		original := copyOf(t, name)
		original.tangram("backup", backup.dir)
		check(t, name+"/answers.jsonl", backup.tangram("export", "answers"), sameJSON)

		code, _, stderr := original.try("backup", backup.dir)
		if code != 1 || !bytes.Contains(stderr, []byte("is a workspace already")) {
			t.Errorf("a backup over another exits with %d: %s", code, stderr)
		}
	}
}

func TestAMergeTakesEverythingAndLeavesItsSourceAlone(t *testing.T) {
	t.Parallel()
	for _, name := range workspaces {
		source := copyOf(t, name)
		w := emptyWorkspace(t)
		check(t, name+"/merge.jsonl", w.tangram("merge", source.dir, "--json"), sameJSON)
		check(t, name+"/answers-merged.csv", w.tangram("export", "answers", "--format", "csv"), sameCSV)

		before := readFile(t, fixture(name+"/workspace.db"))
		after := readFile(t, filepath.Join(source.dir, "workspace.db"))
		if !bytes.Equal(before, after) {
			t.Errorf("merging %s changed it", name)
		}
	}
}

func TestAnOlderWorkspaceIsCopiedBeforeItIsMigrated(t *testing.T) {
	t.Parallel()
	w := copyOf(t, formatOne)
	w.tangram("runs")

	kept := readFile(t, filepath.Join(w.dir, "workspace-format-1.db"))
	restored := workspace{t, filepath.Dir(tempFile(t, "workspace.db", kept))}
	if format := restored.sql("PRAGMA user_version")[0]; format != "1" {
		t.Errorf("the copy is in format %s", format)
	}
	check(t, formatOne+"/answers.jsonl", restored.tangram("export", "answers"), sameJSON)
}

func TestOnlyTheAttemptThatSawTheSolutionIsHelped(t *testing.T) {
	t.Parallel()
	type answer struct {
		Item string
		Help []string
	}

	var helped []string
	for _, a := range decodeLines[answer](t, copyOf(t, full).tangram("export", "answers")) {
		for _, help := range a.Help {
			helped = append(helped, a.Item+": "+help)
		}
	}
	if !slices.Equal(helped, []string{"builtin/swan/single-all/3: solution"}) {
		t.Errorf("the helped answers are %q", helped)
	}
}
