package browsertest

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/cli"
	"tangram-workbench/core/store"
)

// roleVariable makes the test binary stand in for the command line, so that a test can kill it.
const roleVariable = "TANGRAM_TEST_CHILD"

func TestMain(m *testing.M) {
	if os.Getenv(roleVariable) != "" {
		os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}

	code := m.Run()
	closeBrowser()
	os.Exit(code)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// patience is how long anything may take on a busy machine.
const patience = 40 * time.Second

func eventually(isSo func() bool) bool {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(15 * time.Millisecond) {
		if isSo() {
			return true
		}
	}
	return false
}

// head starts every protocol.
const head = "name: shapes\n"

// server is a "tangram study serve" process, and a view of what it has stored.
type server struct {
	t       *testing.T
	dir     string
	flags   []string
	process *exec.Cmd
	url     string

	workspace *store.Store
	study     *study.Study
}

func serve(t *testing.T, protocol string, flags ...string) *server {
	needChromium(t)
	s := &server{t: t, dir: t.TempDir(), flags: flags}
	check(t, os.WriteFile(s.path("study.yaml"), []byte(head+protocol), 0o600))
	s.start("127.0.0.1:0")
	t.Cleanup(s.kill)

	var err error
	s.workspace, err = store.Open(s.path("workspace"))
	check(t, err)
	t.Cleanup(func() { check(t, s.workspace.Close()) })
	s.study, err = study.Find(s.workspace, "shapes")
	check(t, err)
	return s
}

func (s *server) path(name string) string { return filepath.Join(s.dir, name) }

func (s *server) start(address string) {
	args := []string{"study", "serve", s.path("study.yaml"), "--workspace", s.path("workspace"), "--json"}
	args = append(args, "--listen", address)
	s.process = exec.Command(os.Args[0], append(args, s.flags...)...)
	s.process.Env = append(os.Environ(), roleVariable+"=cli")
	var notes bytes.Buffer
	s.process.Stderr = &notes
	output, err := s.process.StdoutPipe()
	check(s.t, err)
	check(s.t, s.process.Start())

	var announced struct{ URL string }
	if err := json.NewDecoder(output).Decode(&announced); err != nil || announced.URL == "" {
		s.kill()
		s.t.Fatalf("the server did not start: %v\n%s", err, &notes)
	}
	s.url = announced.URL
}

func (s *server) kill() {
	_ = s.process.Process.Kill() // it may have ended
	_ = s.process.Wait()         // it tells of the kill
}

func (s *server) restart() {
	address, err := url.Parse(s.url)
	check(s.t, err)
	s.start(address.Host)
}

func (s *server) records() []study.Record {
	records, err := s.study.Records(s.workspace)
	check(s.t, err)
	return records
}

// attempt returns a trial of the only participant, as it is stored now.
func (s *server) attempt(trial int) study.Attempt {
	s.t.Helper()
	records := s.records()
	if len(records) != 1 {
		s.t.Fatalf("there are %d participants", len(records))
	}
	return records[0].Attempt(trial)
}

func (s *server) awaitGestures(trial, count int) study.Attempt {
	s.t.Helper()
	eventually(func() bool { return len(s.attempt(trial).Gestures) >= count })
	stored := s.attempt(trial)
	if len(stored.Gestures) != count {
		s.t.Fatalf("trial %d has %d gestures, want %d", trial, len(stored.Gestures), count)
	}
	return stored
}

// row is a line of a table, by the names of its columns.
type row map[string]string

// export returns one of the tables of "tangram study export".
func (s *server) export(table string) []row {
	s.t.Helper()
	out := s.t.TempDir()
	var printed bytes.Buffer
	args := []string{"study", "export", "shapes", "--out", out, "--workspace", s.path("workspace")}
	if cli.Run(s.t.Context(), args, nil, &printed, &printed) != 0 {
		s.t.Fatal(&printed)
	}

	content, err := os.ReadFile(filepath.Join(out, table))
	check(s.t, err)
	lines, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(content), "\ufeff"))).ReadAll()
	check(s.t, err)

	var rows []row
	for _, line := range lines[1:] {
		r := row{}
		for i, column := range lines[0] {
			r[column] = line[i]
		}
		rows = append(rows, r)
	}
	return rows
}

func (r row) mustHave(t *testing.T, want row) {
	t.Helper()
	for column, value := range want {
		if got, exists := r[column]; !exists || got != value {
			t.Errorf("%s is %q, want %q, in %v", column, got, value, r)
		}
	}
}
