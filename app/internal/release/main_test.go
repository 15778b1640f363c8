package release

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "modernc.org/sqlite"

	"tangram-workbench/app/internal/cli"
	"tangram-workbench/core/model"
)

// The workspaces that release 1 left. The README beside them says what each holds.
const (
	formatOne = "workspace-v1"
	formatTwo = "workspace-v2"
	full      = "workspace-full"
)

var workspaces = []string{formatOne, formatTwo, full}

// TestMain gives each provider a made-up key, so that no test reads a real one or asks the keyring.
func TestMain(m *testing.M) {
	for _, provider := range model.Providers() {
		own := "TANGRAM_" + strings.ToUpper(string(provider)) + "_KEY"
		for _, variable := range append(provider.KeyVariables(), own) {
			if err := os.Setenv(variable, "no-real-key"); err != nil {
				log.Fatal(err)
			}
		}
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fixture(name string) string { return filepath.Join("testdata", "release1", name) }

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// tempFile writes a file that lasts as long as the test, and returns its path.
func tempFile(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

func decodeLines[T any](t *testing.T, data []byte) []T {
	t.Helper()
	var all []T
	for line := range bytes.Lines(data) {
		var one T
		must(t, json.Unmarshal(line, &one))
		all = append(all, one)
	}
	return all
}

func encodeLines[T any](t *testing.T, all []T) []byte {
	t.Helper()
	var out bytes.Buffer
	for _, one := range all {
		must(t, json.NewEncoder(&out).Encode(one))
	}
	return out.Bytes()
}

// workspace is a folder that one test may change.
type workspace struct {
	t   *testing.T
	dir string
}

func emptyWorkspace(t *testing.T) workspace { return workspace{t, t.TempDir()} }

func copyOf(t *testing.T, name string) workspace {
	t.Helper()
	w := emptyWorkspace(t)
	must(t, os.CopyFS(w.dir, os.DirFS(fixture(name))))
	return w
}

// try runs a command line on the workspace, whatever comes of it.
func (w workspace) try(args ...string) (code int, stdout, stderr []byte) {
	var out, errs bytes.Buffer
	args = append([]string{"--workspace", w.dir}, args...)
	code = cli.Run(w.t.Context(), args, strings.NewReader(""), &out, &errs)
	return code, out.Bytes(), errs.Bytes()
}

// tangram runs a command line that must succeed, and returns its standard output.
func (w workspace) tangram(args ...string) []byte {
	w.t.Helper()
	code, stdout, stderr := w.try(args...)
	if code != 0 {
		w.t.Fatalf("tangram %s: exit %d\n%s", strings.Join(args, " "), code, stderr)
	}
	return stdout
}

// sql runs a statement on the workspace's database, and returns the one column of its rows.
func (w workspace) sql(statement string) []string {
	w.t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(w.dir, "workspace.db"))
	must(w.t, err)
	defer db.Close()

	rows, err := db.Query(statement)
	must(w.t, err)
	defer rows.Close()

	var cells []string
	for rows.Next() {
		var cell string
		must(w.t, rows.Scan(&cell))
		cells = append(cells, cell)
	}
	must(w.t, rows.Err())
	return cells
}
