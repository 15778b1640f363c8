package cli_test

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/cli"
	"tangram-workbench/app/internal/workspace"
)

// contents maps each file under a folder to its text.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	all := map[string]string{}
	check(t, filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			all[filepath.ToSlash(path)] = readFile(t, path)
		}
		return err
	}))
	return all
}

// writers has every command that writes, with one of the files that it writes.
var writers = []struct {
	line, file string
	// once is set if the command refuses to replace even its own output.
	once bool
}{
	{line: "backup out", file: "out/settings.yaml", once: true},
	{line: "compare builtin/cat/full --from sample --out out/a.pdf", file: "out/a.pdf"},
	{line: "compare builtin/cat/full --from sample --width 400 --height 400 --out out/a.png", file: "out/a.png"},
	{line: "export dataset --set one --out out", file: "out/manifest.json"},
	{line: "export deck --out out/a.html", file: "out/a.html"},
	{line: "export deck --out out/a.pdf", file: "out/a.pdf"},
	{line: "export deck --out out/a.tangram", file: "out/a.tangram", once: true},
	{line: "export items --set one --out out", file: "out/README.md"},
	{line: "export items --set one --task two-all --out out", file: "out/data/two-all/test-00000.parquet"},
	{line: "export run sample --out out/a.tangram", file: "out/a.tangram"},
	{line: "generate --count 1 --out out", file: "out/fresh0-00001.json"},
	{line: "generate --count 1 --questions --out out", file: "out/questions.jsonl"},
	{line: "polygons --count 1 --out out", file: "out/s0-00001.png"},
	{line: "render truth.json --answer reply.txt --out out/a.png", file: "out/a.png"},
	{line: "render truth.json --out out/a.png", file: "out/a.png"},
	{line: "render truth.json --answer reply.txt --out out/a.svg", file: "out/a.svg"},
	{line: "report sample --items --out out", file: "out/report.tex"},
	{line: "sheet --from sample --limit 2 --size slide --out out/a.pdf", file: "out/a.pdf"},
	{line: "study approvals tangram-baseline --bonus 1 --out out", file: "out/approvals.csv"},
	{line: "study dry-run study.yaml --participants 1 --out out", file: "out/participants.csv"},
	{line: "study export tangram-baseline --out out", file: "out/events.csv"},
	{line: "study new out/study.yaml", file: "out/study.yaml", once: true},
}

func TestNoCommandHarmsOtherPeoplesFiles(t *testing.T) {
	inNewFolder(t)
	mustRun(t, "generate --count 1 --set one")
	mustRun(t, "study new study.yaml")
	s := openWorkspace(t)
	check(t, workspace.DefaultSettings().Save(s.Dir()))
	frozen, err := study.Freeze(s, readFile(t, "study.yaml"))
	check(t, err)
	check(t, frozen.Keep(s, time.Now()))
	saveDeck(t, "talk")

	for _, w := range writers {
		t.Run(w.line, func(t *testing.T) {
			check(t, os.RemoveAll("out"))
			others := []string{"out/notes.txt", "out/plots/plot-2024.svg", "out/full/mine.png", "out/.export-mine/a"}
			for _, path := range append(others, w.file) {
				writeFile(t, path, "theirs")
			}
			before := contents(t, "out")

			wantText(t, mustExit(t, 1, w.line), filepath.FromSlash(w.file), "--force")
			if !maps.Equal(contents(t, "out"), before) {
				t.Fatal("it wrote something before it stopped")
			}

			mustRun(t, w.line+" --force")
			if readFile(t, w.file) == "theirs" {
				t.Error("--force did not replace the file")
			}
			if w.once {
				mustExit(t, 1, w.line)
			} else {
				mustRun(t, w.line)
			}
			for _, path := range others {
				if readFile(t, path) != "theirs" {
					t.Errorf("%s was changed", path)
				}
			}

			writeFile(t, w.file, "edited "+readFile(t, w.file)[20:]+" edited")
			mustExit(t, 1, w.line)
		})
	}
}

func TestAnEditedExportWithoutDigestsIsKnownByItsTime(t *testing.T) {
	const rehearse = "study dry-run study.yaml --participants 1 --out out"
	inNewFolder(t)
	mustRun(t, "study new study.yaml")
	mustRun(t, rehearse)
	check(t, os.Remove("out/.tangram-saved"))
	writeFile(t, "out/trials.csv", readFile(t, "out/trials.csv")+"a row of mine\n")
	check(t, os.Chtimes("out/trials.csv", time.Time{}, time.Now().Add(time.Hour)))

	wantText(t, mustExit(t, 1, rehearse), "trials.csv")
}

func TestARefusedFolderAddsNothingToTheSet(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "out/fresh0-00001.png", "theirs")

	mustExit(t, 1, "generate --count 1 --set one --out out")
	wantText(t, mustExit(t, 1, "export dataset --set one --out other"), "no set")
}

func TestAWorkspacesFilesAreNeverReplaced(t *testing.T) {
	inNewFolder(t)
	mustRun(t, "runs --workspace w")
	before := contents(t, "w")

	for _, name := range []string{"workspace.db", "workspace.db-wal", "settings.yaml", "../w/workspace.db"} {
		wantText(t, mustExit(t, 1, "study new --force w/"+name), "workspace's own")
	}
	wantText(t, mustExit(t, 1, "export run sample --force --out w/workspace.db"), "workspace's own")
	mustExit(t, 1, "backup w --force")
	if !maps.Equal(contents(t, "w"), before) {
		t.Error("the workspace was changed")
	}
}

func TestAWorkspaceThatIsNotThereIsNotBackedUp(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "empty/workspace.db", "")
	before := contents(t, ".")

	wantText(t, mustExit(t, 1, "backup copy --workspace mistyped"), "no workspace in mistyped")
	wantText(t, mustExit(t, 1, "backup copy --workspace empty"), "0 bytes")
	wantText(t, mustExit(t, 1, "runs --workspace empty"), "0 bytes")
	if !maps.Equal(contents(t, "."), before) {
		t.Error("something was written")
	}
}

func TestNoControlCharacterIsPrinted(t *testing.T) {
	inNewFolder(t)
	const name = "a\x1b[2J\u009b\x7f\r\a.svg"

	for _, args := range [][]string{{"fit", name}, {"fit", name, "--json"}, {name}} {
		_, stdout, stderr := run(t, args...)
		if strings.ContainsFunc(stdout+stderr, func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
			t.Errorf("%q printed %q", args, stdout+stderr)
		}
	}

	_, stdout, _ := run(t, "fit", name, "--json")
	lines := decodeLines[struct{ Error string }](t, stdout)
	wantText(t, lines[0].Error, name)
}

func TestLettersSurviveBeingSplitBetweenWrites(t *testing.T) {
	inNewFolder(t)
	id := strings.Repeat("猫", 100_000)
	writeFile(t, "long.jsonl", `{"id":"`+id+`","truth":`+square+`,"answer":`+square+"}")

	wantText(t, mustRun(t, "score --batch long.jsonl --json"), id)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestAFailedWriteToStandardOutputIsAnError(t *testing.T) {
	inNewFolder(t)
	for _, line := range []string{"--help", "--version", "runs", "generate --count 1", "score truth.json far.json"} {
		var stderr bytes.Buffer
		code := cli.Run(t.Context(), strings.Fields(line), strings.NewReader(""), fullDisk{}, &stderr)
		if code != 1 || !strings.Contains(stderr.String(), "disk full") {
			t.Errorf("%s: exit %d, %s", line, code, &stderr)
		}
	}
}
