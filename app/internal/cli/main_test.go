package cli_test

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/cli"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
)

// roleVariable makes the test binary stand in for a program, so that a test can start and kill it.
const roleVariable = "TANGRAM_TEST_CHILD"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "":
		os.Exit(m.Run())
	case "gestures":
		log.Fatal(saveGesturesForEver())
	default:
		os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
}

// childProcess returns a command line as a process of its own.
func childProcess(t testing.TB, args ...string) *exec.Cmd {
	process := exec.CommandContext(t.Context(), os.Args[0], args...)
	process.Env = append(os.Environ(), roleVariable+"=cli")
	return process
}

func kill(process *exec.Cmd) {
	_ = process.Process.Kill() // it may have ended
	_ = process.Wait()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9 }

const square = `{"type":"square","pos":[5,5],"angle":0,"size":2}`

// inNewFolder makes a folder of sample files the working one, with a workspace of its own.
func inNewFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("TANGRAM_WORKSPACE", t.TempDir())

	writeFile(t, "truth.json", square)
	writeFile(t, "far.json", `{"type":"square","pos":[50,50],"angle":0,"size":2}`)
	writeFile(t, "reply.txt", "I think\n```json\n{\"pos\": [6, 5]}\n```")
	writeFile(t, "方 形.svg", `<svg><rect width="4" height="4"/><path d="M4 0h8v8z"/></svg>`)
	writeFile(t, "broken.svg", "<svg>")
	writeFile(t, "batch.jsonl", "\ufeff"+
		`{"id":"a","truth":`+square+`,"answer":{"pieces":[`+square+"]}}\r\n"+
		"\n"+
		"{oops\n"+
		`{"id":7,"truth":`+square+`,"answer":"no idea"}`)
}

func writeFile(t testing.TB, path, content string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o750))
	check(t, os.WriteFile(path, []byte(content), 0o600))
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func openWorkspace(t testing.TB) *store.Store {
	t.Helper()
	s, err := workspace.Open("")
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func databasePath() string { return filepath.Join(os.Getenv("TANGRAM_WORKSPACE"), "workspace.db") }

// query returns the one value that a statement selects from the workspace's database.
func query[Value int | string](t *testing.T, statement string) Value {
	t.Helper()
	db, err := sql.Open("sqlite", databasePath())
	check(t, err)
	defer db.Close()

	var value Value
	check(t, db.QueryRow(statement).Scan(&value))
	return value
}

func run(t *testing.T, args ...string) (code int, stdout, stderr string) {
	var out, errs bytes.Buffer
	code = cli.Run(t.Context(), args, strings.NewReader(""), &out, &errs)
	return code, out.String(), errs.String()
}

// mustExit runs a command line, parted at spaces, that must end with the code. It returns all that was printed.
func mustExit(t *testing.T, code int, line string) string {
	t.Helper()
	got, stdout, stderr := run(t, strings.Fields(line)...)
	if got != code {
		t.Fatalf("%s: exit %d\n%.2000s\n%s", line, got, stdout, stderr)
	}
	return stdout + stderr
}

func mustRun(t *testing.T, line string) string {
	t.Helper()
	return mustExit(t, 0, line)
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}

func decodeLines[Line any](t *testing.T, text string) []Line {
	t.Helper()
	var all []Line
	for line := range strings.Lines(text) {
		var one Line
		if err := json.Unmarshal([]byte(line), &one); err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		all = append(all, one)
	}
	return all
}

type exportedAnswer struct {
	Item, Outcome string
	IoU           float64
	Replies       []string
	Steps         []refine.Step
	Condition     answers.Condition
}

func exportedAnswers(t *testing.T) []exportedAnswer {
	t.Helper()
	return decodeLines[exportedAnswer](t, mustRun(t, "export answers"))
}

type reportCell struct {
	Table, Row, Column, Source string
	Value, Low, High           float64
	N                          int
}

type reportCells []reportCell

func reportOf(t *testing.T, args string) reportCells {
	t.Helper()
	return decodeLines[reportCell](t, mustRun(t, "report --json "+args))
}

// find returns the first cell whose table, row and column start with these.
func (cells reportCells) find(t *testing.T, table, row, column string) reportCell {
	t.Helper()
	for _, c := range cells {
		if strings.HasPrefix(c.Table, table) && strings.HasPrefix(c.Row, row) && strings.HasPrefix(c.Column, column) {
			return c
		}
	}
	t.Fatalf("the report has no cell %q, %q, %q", table, row, column)
	return reportCell{}
}

func (cells reportCells) want(t *testing.T, table, row, column string, want float64) {
	t.Helper()
	if got := cells.find(t, table, row, column); !near(got.Value, want) {
		t.Errorf("got %+v, want the value %v", got, want)
	}
}
