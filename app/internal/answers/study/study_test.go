package study_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

const (
	head   = "name: test\nconsent: ok\n"
	within = head + `design: within
conditions: [overlay, apart, feedback, numeric]
lists: 2
practice: {count: 1}
questions: [{id: say, text: Say}]
blocks: [{task: single-all, count: 4}, {task: two-all, count: 8, time_limit: 4}, {task: single-size, count: 4}]
`
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newWorkspace(t *testing.T) *store.Store {
	s := must(workspace.Open(t.TempDir()))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// release1Studies name the files in testdata, all of which release 1 wrote. NAME.study is a pack, and
// NAME.trials is what participants 1 and 8 were dealt, and then a digest of the same for 1 to 200.
var release1Studies = []string{"ready", "within", "questions"}

func testdata(name string) []byte { return must(os.ReadFile(filepath.Join("testdata", name))) }

func packOf(t *testing.T, s *study.Study) []byte {
	t.Helper()
	var file bytes.Buffer
	check(t, s.WritePack(&file))
	return file.Bytes()
}
