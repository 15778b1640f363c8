package cli_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
)

const prolificID = "5f3a9c7e1b0d24680aceb135"

// keepLabAndWeb stores two scripts as people: one in the lab, and one who came from Prolific.
func keepLabAndWeb(t *testing.T) {
	s := openWorkspace(t)
	people := slices.Collect(keepStudy(t, s, sixTrials).Rehearse(study.Rehearsal{Participants: 2}))
	saveRecords(t, s, people[0])

	web := people[1]
	setup := slices.IndexFunc(web.Events, func(e study.Event) bool { return e.Kind == study.SetUp })
	web.Events[setup].Setup = &study.Setup{Web: true, Browser: "Firefox"}
	rows, err := study.Rows(web.Events)
	check(t, err)
	_, err = s.SaveVisits([]store.VisitChange{{
		Visit:    store.Visit{Participant: web.Participant, StudyName: "tiny"},
		Events:   rows,
		Platform: &store.PlatformID{Participant: web.ID, StudyName: "tiny", Platform: "prolific", Person: prolificID},
	}})
	check(t, err)
}

func unzipped(t *testing.T, text string) string {
	t.Helper()
	if !strings.HasPrefix(text, "\x1f\x8b") {
		return text
	}
	reader, err := gzip.NewReader(strings.NewReader(text))
	check(t, err)
	var plain bytes.Buffer
	_, err = io.Copy(&plain, reader)
	check(t, err)
	return plain.String()
}

func TestOnlyTheApprovalsHoldAPlatformID(t *testing.T) {
	inNewFolder(t)
	keepLabAndWeb(t)
	mustRun(t, "run --name same --task single-pos --model baseline:centre")

	outputs := map[string]string{}
	for _, line := range []string{
		"study export tiny --out out/data", "report study:tiny --items --out out/report", "report --json",
		"export answers", "export answers --format csv", "export run same --out out/run.tangram",
		"export run study:tiny --out out/study.tangram",
	} {
		outputs[line] = mustRun(t, line)
	}
	for path, text := range contents(t, "out") {
		outputs[path] = unzipped(t, text)
	}
	for name, text := range outputs {
		if strings.Contains(text, prolificID) {
			t.Errorf("%s has the id", name)
		}
	}
	wantText(t, outputs["out/run.tangram"], `"browser":"Firefox"`)
	wantText(t, mustRun(t, "report out/study.tangram"), "overlay condition, lab)", "overlay condition, web)")

	wantText(t, mustRun(t, "study approvals tiny --out pay --bonus 2"), "1 can be approved")
	wantText(t, readFile(t, "pay/approve-prolific.txt"), prolificID+"\n")
	wantText(t, readFile(t, "pay/bonus-prolific.csv"), prolificID+",")
	mustExit(t, 2, "study approvals tiny --out pay --bonus -1")
}

func TestPoolingTheLabAndTheWeb(t *testing.T) {
	inNewFolder(t)
	keepLabAndWeb(t)

	wantText(t, mustRun(t, "study pool tiny --lab-and-web"), "reported apart", "Nothing was changed")
	mustExit(t, 1, "study pool tiny --lab-and-web --undo --reason early")
	wantText(t, mustRun(t, "study pool tiny --lab-and-web --reason planned --json"), `"lab_and_web_pooled":true`)
	wantText(t, mustRun(t, "report study:tiny"), "overlay condition, lab+web pooled", "2 counted")
	wantText(t, mustRun(t, "study pool tiny --lab-and-web --undo --reason differ"), "planned", "differ", "apart")
	wantText(t, mustRun(t, "report study:tiny"), "overlay condition, lab)", "overlay condition, web)")
}
