package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/cli"
	"tangram-workbench/core/refine"
)

// TestMain lets a test start the command line as a process, to kill it.
func TestMain(m *testing.M) {
	if role := os.Getenv("TANGRAM_TEST_CHILD"); role == "gestures" {
		gestures()
	} else if role != "" {
		os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

func child(t testing.TB, args ...string) *exec.Cmd {
	c := exec.CommandContext(t.Context(), os.Args[0], args...)
	c.Env = append(os.Environ(), "TANGRAM_TEST_CHILD=1")
	return c
}

// fake is a chat server on loopback. Unless reply is set, it puts every piece it is asked for near the centre.
type fake struct {
	url   string
	calls atomic.Int32
}

func completion(w io.Writer, text, finish string) {
	content, _ := json.Marshal(text)
	fmt.Fprintf(w, `{"model":"fake-1","choices":[{"finish_reason":%q,"message":{"content":%s}}],"usage":{"prompt_tokens":90,"completion_tokens":10}}`, finish, content)
}

var askedPiece = regexp.MustCompile(`given: \{\\"type\\": \\"(\w+)`)

func nearCentre(body []byte) string {
	var pieces []string
	for _, m := range askedPiece.FindAllSubmatch(body[max(0, bytes.LastIndex(body, []byte("Your task"))):], -1) {
		pieces = append(pieces, fmt.Sprintf(`{"type":%q,"pos":[4.5,5],"angle":45,"size":2,"flip":false}`, m[1]))
	}
	return `{"pieces":[` + strings.Join(pieces, ",") + "]}"
}

func serve(t testing.TB, reply func(w http.ResponseWriter, r *http.Request, body []byte)) *fake {
	f := &fake{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return
		}
		if f.calls.Add(1); reply == nil {
			completion(w, nearCentre(body), "stop")
		} else {
			reply(w, r, body)
		}
	}))
	t.Cleanup(server.Close)
	f.url = server.URL + "/v1"
	return f
}

// do runs a command line, parted at spaces, that must end with the code. It returns all that was printed.
func do(t *testing.T, code int, line string) string {
	t.Helper()
	got, stdout, stderr := run(t, strings.Fields(line)...)
	if got != code {
		t.Fatalf("%s: exit %d\n%.2000s\n%s", line, got, stdout, stderr)
	}
	return stdout + stderr
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}

func write(t testing.TB, path, content string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func lines[T any](t *testing.T, text string) (all []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		var one T
		if err := json.Unmarshal([]byte(line), &one); err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		all = append(all, one)
	}
	return all
}

type exported struct {
	Item, Respondent, Outcome, Said, Right string
	Repeat                                 int
	IoU                                    float64
	Correct, Judged                        bool
	Replies                                []string
	Steps                                  []refine.Step
	Condition                              answers.Condition
}

func exportedAnswers(t *testing.T) []exported {
	return lines[exported](t, do(t, 0, "export answers"))
}

type reported struct {
	Table, Row, Column, Source string
	Value, Low, High           float64
	N, Failed                  int
}

// cell returns the report's first cell whose table, row and column start with these.
func cell(t *testing.T, cells []reported, table, row, column string) reported {
	t.Helper()
	for _, c := range cells {
		if strings.HasPrefix(c.Table, table) && strings.HasPrefix(c.Row, row) && strings.HasPrefix(c.Column, column) {
			return c
		}
	}
	t.Fatalf("the report has no cell %q, %q, %q", table, row, column)
	return reported{}
}

func report(t *testing.T, more string) []reported {
	return lines[reported](t, do(t, 0, "report --json "+more))
}
