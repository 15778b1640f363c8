package plan_test

import (
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results/plan"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

const head = "name: test\nconsent: ok\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newWorkspace(t *testing.T) *store.Store {
	s := must(workspace.Open(t.TempDir()))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// enrol returns a new workspace in which scripts are stored as if they were people.
func enrol(t *testing.T, s *study.Study, r study.Rehearsal) *store.Store {
	t.Helper()
	ws := newWorkspace(t)
	if err := s.Keep(ws, time.Now()); err != nil {
		t.Fatal(err)
	}
	for record := range s.Rehearse(r) {
		if err := study.Save(ws, record.Participant, 0, record.Events); err != nil {
			t.Fatal(err)
		}
	}
	return ws
}

// planOf plans a protocol under the default assumptions, with some changes.
func planOf(t *testing.T, text string, change func(*plan.Request)) *plan.Plan {
	s := must(study.Sketch(newWorkspace(t), text))
	r := plan.Assumed(s.Protocol)
	r.Simulations = 400
	change(&r)
	return must(plan.Make(t.Context(), s, r))
}

func asAssumed(*plan.Request) {}
