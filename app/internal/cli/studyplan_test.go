package cli_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/study"
)

func TestAStudyIsPlannedFromAProtocolAPackOrAPilot(t *testing.T) {
	inNewFolder(t)
	s := openWorkspace(t)
	frozen := keepStudy(t, s, sixTrials)
	var pack bytes.Buffer
	check(t, frozen.WritePack(&pack))
	check(t, os.WriteFile("tiny.study", pack.Bytes(), 0o600))
	check(t, os.WriteFile("tiny.yaml", []byte(sixTrials), 0o600))

	const flags = " --participants 10 --simulations 20 --json"
	lines := mustRun(t, "study plan tiny.yaml"+flags)
	wantText(t, lines, `{"task":"single-pos","condition":"overlay","items":6,"answers":60,"half_width":0.`)
	stated := mustRun(t, "study plan tiny.yaml --sd-item 0"+flags)
	if mustRun(t, "study plan tiny.study"+flags) != lines || stated == lines {
		t.Error("the pack has another plan than its protocol, or a stated variance changes nothing")
	}

	wantText(t, mustExit(t, 1, "study plan tiny.yaml"), "give --participants")
	wantText(t, mustExit(t, 2, "study plan tiny.yaml --participants 0"), "from 1 to")
	wantText(t, mustExit(t, 2, "study plan tiny.yaml --sd-item NaN"), "from 0 to 0.5")
	wantText(t, mustExit(t, 1, "study plan tiny.yaml --pilot tiny"+flags), "cannot be a pilot")

	saveRecords(t, s, slices.Collect(frozen.Rehearse(study.Rehearsal{Participants: 4}))...)
	wantText(t, mustRun(t, "study plan tiny.yaml --participants 10 --pilot tiny"), "those of 4 people in tiny v1")
}

func TestARehearsalAimsForStatedScores(t *testing.T) {
	inNewFolder(t)
	check(t, os.WriteFile("tiny.yaml", []byte(sixTrials), 0o600))
	mustRun(t, "study dry-run tiny.yaml --participants 2 --out out --mean 0.4325 "+
		"--sd-figure 0 --sd-item 0 --sd-participant 0 --sd-residual 0")

	for _, row := range strings.Split(strings.TrimSpace(readFile(t, "out/trials.csv")), "\n")[1:] {
		wantText(t, row, ",0.43")
	}
}
