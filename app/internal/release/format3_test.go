package release

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const formatThreeDir = "testdata/format3"

// formatThreeOutputs are the command lines whose output was kept when the workspace was made.
var formatThreeOutputs = []struct {
	golden  string
	line    string
	compare comparison
}{
	{"answers.jsonl", "export answers", sameJSON},
	{"report.jsonl", "report --json", sameCells},
	{"runs.jsonl", "runs --json", sameJSON},
	{"sets.jsonl", "sets --json", sameJSON},
	{"names.jsonl", "names --json", sameJSON},
	{"trash.jsonl", "trash --json", sameJSON},
	{"agreement.jsonl", "agreement --json", sameJSON},
	{"links.jsonl", "study links scripted --count 2 --url https://example.org --json", sameJSON},
}

func copyOfFormatThree(t *testing.T) workspace {
	t.Helper()
	w := emptyWorkspace(t)
	must(t, os.CopyFS(w.dir, os.DirFS(filepath.Join(formatThreeDir, "workspace"))))
	return w
}

func checkFormatThree(t *testing.T, golden string, got []byte, compare comparison) {
	t.Helper()
	want := unzip(t, filepath.Join(formatThreeDir, "golden", golden+".gz"))
	complain(t, golden, compare(t, want, got))
}

// A migration can only be tested on the tables that the fixture fills.
func TestFormatThreeHasRowsInEveryTable(t *testing.T) {
	t.Parallel()
	w := copyOfFormatThree(t)
	if format := w.sql("PRAGMA user_version")[0]; format != "3" {
		t.Fatalf("the fixture is in format %s", format)
	}

	for _, table := range w.sql("SELECT name FROM sqlite_schema WHERE type = 'table'") {
		if w.sql("SELECT count(*) FROM " + table)[0] == "0" {
			t.Errorf("%s is empty", table)
		}
	}
}

// This fails if a migration that has been used is edited, in place of adding another.
func TestFormatThreeOpensWithTheTablesOfANewWorkspace(t *testing.T) {
	t.Parallel()
	schemaOf := func(w workspace) []byte {
		w.tangram("sets")
		return encodeLines(t, w.sql(`
			SELECT s.type || ' ' || s.name || ' ' || coalesce(c.name || ' ' || c.type || ' ' || c.pk, '')
			FROM sqlite_schema s LEFT JOIN pragma_table_info(s.name) c ORDER BY s.name, c.cid`))
	}
	complain(t, "the schema", sameLines(t, schemaOf(copyOfFormatThree(t)), schemaOf(emptyWorkspace(t))))
}

func TestFormatThreeAndItsBackupOpenWhole(t *testing.T) {
	t.Parallel()
	original := copyOfFormatThree(t)
	backup := workspace{t, filepath.Join(t.TempDir(), "backup")}
	original.tangram("backup", backup.dir)

	for _, w := range []workspace{original, backup} {
		for _, output := range formatThreeOutputs {
			checkFormatThree(t, output.golden, w.tangram(strings.Fields(output.line)...), output.compare)
		}
	}
}

func TestFormatThreeIsMergedWhole(t *testing.T) {
	t.Parallel()
	source := copyOfFormatThree(t)
	merged := emptyWorkspace(t)
	merged.tangram("merge", source.dir)

	for _, w := range []workspace{source, merged} {
		checkFormatThree(t, "report.jsonl", w.tangram("report", "--json"), sameCells)
		checkFormatThree(t, "agreement.jsonl", w.tangram("agreement", "--json"), sameJSON)
		w.tangram("export", "deck", "Scripted deck", "--out", filepath.Join(t.TempDir(), "deck.html"))

		out := t.TempDir()
		w.tangram("study", "export", "scripted", "--out", out)
		for _, table := range studyTables {
			checkFormatThree(t, table, readFile(t, filepath.Join(out, table)), sameCSV)
		}
	}
}

func TestFormatThreeRestoresWhatIsInItsTrash(t *testing.T) {
	t.Parallel()
	w := copyOfFormatThree(t)
	w.tangram("restore", "set", "scrap")
	w.tangram("restore", "run", "discarded")
	checkFormatThree(t, "answers-restored.jsonl", w.tangram("export", "answers"), sameJSON)
}

func TestARunWithEpisodesOpensFromItsFile(t *testing.T) {
	t.Parallel()
	report := emptyWorkspace(t).tangram("report", filepath.Join(formatThreeDir, "episodes.tangram"), "--json")
	checkFormatThree(t, "episodes.jsonl", report, sameCells)
}
