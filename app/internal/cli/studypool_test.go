package cli_test

import (
	"slices"
	"testing"

	"tangram-workbench/app/internal/answers/study"
)

func TestPoolingMergingAndWithdrawing(t *testing.T) {
	inNewFolder(t)
	s := openWorkspace(t)
	for _, code := range []string{"AAAA", "BBBB"} {
		frozen := keepStudy(t, s, sixTrials+"debrief: "+code+"\n")
		person := slices.Collect(frozen.Rehearse(study.Rehearsal{Participants: 1}))[0]
		person.ID = study.IDOf(code)
		saveRecords(t, s, person)
	}

	wantText(t, mustRun(t, "study pool tiny"), `v2: "BBBB"`, "Nothing was changed")
	mustExit(t, 1, "report study:tiny")
	wantText(t, mustRun(t, "study pool tiny --reason words"), "share the number 1")
	wantText(t, mustRun(t, "report study:tiny"), "tiny v1+v2 pooled, overlay", "2 counted")

	mustRun(t, "backup other")
	wantText(t, mustRun(t, "merge other --json"), `"counted_twice":[1]`)
	mustExit(t, 1, "study withdraw CCCC")
	mustRun(t, "study withdraw aaaa")
	wantText(t, mustRun(t, "merge other"), "1 person who withdrew", "--erase-withdrawn")
	wantText(t, mustRun(t, "merge other --erase-withdrawn --json"), `"withdrawn_there":0,"erased_there":1`)

	mustRun(t, "study pool tiny --undo --reason hint")
	mustExit(t, 1, "report study:tiny")
}
