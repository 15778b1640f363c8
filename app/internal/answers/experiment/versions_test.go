package experiment_test

import (
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
)

func TestAnAmbiguousStudyIsRefusedExceptByARunThatHasBegun(t *testing.T) {
	l := newLab(t)
	keep := func(items string) {
		frozen, err := study.Freeze(l.store, "name: s\nconsent: ok\nblocks: [{task: single-pos, items: ["+items+"]}]\n")
		check(t, err)
		check(t, frozen.Keep(l.store, time.Now()))
	}
	keep("builtin/cat/single-pos/1, builtin/dog/single-pos/1")
	l.run(onePiece + "set: study:s\n")
	keep("builtin/cat/single-pos/1")
	keep("builtin/swan/single-pos/1")

	l.run(onePiece + "set: study:s\n")
	runs, err := l.store.Runs()
	check(t, err)
	equal(t, "calls", l.calls(), 2)
	equal(t, "planned", runs[0].Planned, 2)

	_, err = l.parse(onePiece + "set: study:s\nname: another\n").Plan(l.store)
	wantError(t, err, `"study:s v1", "study:s v2", "study:s v3"`)
}
