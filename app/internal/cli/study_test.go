package cli_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

const sixTrials = "name: tiny\nconsent: yes\nblocks: [{task: single-pos, count: 6}]\n"

func keepStudy(t *testing.T, s *store.Store, protocol string) *study.Study {
	t.Helper()
	frozen, err := study.Freeze(s, protocol)
	check(t, err)
	check(t, frozen.Keep(s, time.Now()))
	return frozen
}

func saveRecords(t *testing.T, s *store.Store, records ...study.Record) {
	t.Helper()
	for _, r := range records {
		check(t, study.Save(s, r.Participant, 0, r.Events))
	}
}

func TestAReportSaysWhenAllOfAConditionAreExcluded(t *testing.T) {
	inNewFolder(t)
	s := openWorkspace(t)
	people := slices.Collect(keepStudy(t, s, sixTrials).Rehearse(study.Rehearsal{Participants: 2}))
	mustRun(t, "run --name same --task single-pos --model baseline:centre")
	mustRun(t, "run --name other --task full --limit 2 --model baseline:centre")
	warns := func(line string) bool {
		return strings.Contains(mustRun(t, line), "tiny v1, overlay condition, have no row")
	}

	leftHalfway := people[0]
	leftHalfway.Events = leftHalfway.Events[:len(leftHalfway.Events)/2]
	saveRecords(t, s, leftHalfway)
	if !warns("report") || !warns("report same") {
		t.Error("nobody counts, and a report on their items does not say so")
	}
	if warns("report other") {
		t.Error("a report on other items warns")
	}

	saveRecords(t, s, people[1])
	for _, line := range []string{"report", "report same", "report other"} {
		if warns(line) {
			t.Errorf("%s warns, although one person counts", line)
		}
	}
}

func TestPeopleAreARowOnTheItemsTheyShare(t *testing.T) {
	inNewFolder(t)
	s := openWorkspace(t)
	people := slices.Collect(keepStudy(t, s, sixTrials).Rehearse(study.Rehearsal{Participants: 5}))
	people[3].Events = people[3].Events[:6]
	people[4].Pilot = true
	saveRecords(t, s, people...)

	var want float64
	for _, counted := range people[:3] {
		for trial := 1; trial <= 6; trial++ {
			attempt := counted.Attempt(trial)
			want += score.IoU(attempt.Truth, attempt.Pieces) / 18
		}
	}

	base := "run --task single-pos --base-url " + serveText(t, nearCentre).url
	wantText(t, mustRun(t, base+" --name same --set study:tiny --model compat:a"), "6 of 6")
	mustRun(t, base+" --model compat:b")

	const shared = "One piece, builtin, with people (6 items)"
	cells := reportOf(t, "")
	row := cells.find(t, shared, "People (tiny v1, overlay) (participants: 3 counted, 1 excluded)", "single-pos")
	if !near(row.Value, want) || row.N != 18 {
		t.Errorf("people have %+v, want %v", row, want)
	}
	besidePeople := cells.find(t, shared, "compat:b", "")
	alone := cells.find(t, "One piece, builtin (294", "compat:b", "")
	if besidePeople.N != 6 || alone.N != 294 {
		t.Errorf("the model has %d items beside people, and %d alone", besidePeople.N, alone.N)
	}
	reportOf(t, "same").find(t, "Paired", "compat:a | People", "single-pos")
}

func TestAStudyHasAReportOfItsOwn(t *testing.T) {
	inNewFolder(t)
	s := openWorkspace(t)
	records := slices.Collect(keepStudy(t, s, sixTrials).Rehearse(study.Rehearsal{Participants: 2}))
	saveRecords(t, s, records...)
	mustRun(t, "run --task single-pos --model compat:m --base-url "+serveText(t, nearCentre).url)

	if model := reportOf(t, "study:tiny").find(t, "One piece", "compat:m", "single-pos"); model.N != 6 {
		t.Errorf("the model has %d items beside the people's 6", model.N)
	}
	keepStudy(t, s, sixTrials+"seed: 5\n")
	wantText(t, mustExit(t, 1, "report study:tiny"), `"study:tiny v1", "study:tiny v2"`)
}

func TestAProtocolIsWrittenInSpanishAndTakesItsTexts(t *testing.T) {
	inNewFolder(t)
	if said := mustRun(t, "study new es.yaml --language es"); !strings.Contains(said, "model-translated") {
		t.Errorf("it said %q", said)
	}
	written, err := os.ReadFile("es.yaml")
	check(t, err)

	p, err := study.Parse(string(written) + mustRun(t, "study texts"))
	check(t, err)
	if p.Language != "es" || !strings.HasPrefix(p.Consent, "Le invitamos") || p.Texts["submit"] != "Submit" {
		t.Errorf("the protocol is %+v", p)
	}
}

func TestAPackIsRehearsedAsItsProtocolIs(t *testing.T) {
	inNewFolder(t)
	frozen, err := study.Freeze(openWorkspace(t), sixTrials)
	check(t, err)
	var pack bytes.Buffer
	check(t, frozen.WritePack(&pack))
	check(t, os.WriteFile("tiny.study", pack.Bytes(), 0o600))
	check(t, os.WriteFile("tiny.yaml", []byte(sixTrials), 0o600))

	trialsOf := func(file string) string {
		mustRun(t, "study dry-run "+file+" --participants 2 --out of-"+file)
		trials, err := os.ReadFile("of-" + file + "/trials.csv")
		check(t, err)
		return string(trials)
	}
	ofPack, ofProtocol := trialsOf("tiny.study"), trialsOf("tiny.yaml")
	if ofPack != ofProtocol || strings.Count(ofPack, "\n") != 1+2*6 {
		t.Errorf("the pack gives\n%s\nand its protocol\n%s", ofPack, ofProtocol)
	}
}

func TestAReportOnAStudyWithOnlyPilotsSaysWhyItIsEmpty(t *testing.T) {
	inNewFolder(t)
	s := openWorkspace(t)
	for pilot := range keepStudy(t, s, sixTrials).Rehearse(study.Rehearsal{Participants: 1}) {
		pilot.Pilot = true
		saveRecords(t, s, pilot)
	}
	wantText(t, mustRun(t, "report study:tiny"), "Pilots enter no report")
}
