package study_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/task"
)

func TestVaryChangesThePiecesOfBlocksAndPracticeAsARunDoes(t *testing.T) {
	const text = head + `seed: 4
practice: {count: 2}
attention: {count: 1}
blocks: [{task: two-angle, count: 3}, {task: full, items: [builtin/cat/full]}, {task: choice, count: 2}]
`
	ws := newWorkspace(t)
	plain := must(study.Freeze(ws, text+"vary: none\n")).Plan(1)
	free := must(study.Unpack(packOf(t, must(study.Freeze(ws, text+"vary: free\n")))))
	check(t, free.CheckImages())

	varied := 0
	for i, trial := range slices.Collect(free.Rehearse(study.Rehearsal{Participants: 1}))[0].Trials {
		want := plain[i].TaskItem()
		if trial.Phase != study.Check && trial.Task != task.Choice {
			want, _ = task.Variation{Change: task.Free, Seed: 4}.Of(want)
		}
		if got := trial.TaskItem(); got.ID != want.ID || !reflect.DeepEqual(got.Truth, want.Truth) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if strings.HasSuffix(trial.ID, "@free-4") && trial.ImageHash != plain[i].ImageHash {
			varied++
		}
	}
	if varied != 6 {
		t.Errorf("%d trials are varied, want 2 of practice and 4 of the blocks", varied)
	}
}
