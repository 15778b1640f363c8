package release

import (
	"bytes"
	"encoding/csv"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/core/store"
)

// releaseVersion is the version that release 1 wrote into each trial.
const releaseVersion = "0.1.0"

var studyTables = []string{"participants.csv", "trials.csv", "events.csv"}

// sameStudyTable sets score_shown aside in the feedback condition. Release 1 wrote FALSE there, although it told
// the participant the score of every submission.
func sameStudyTable(t *testing.T, want, got []byte) []string {
	wantRows, gotRows := readCSV(t, want), readCSV(t, got)
	shown, condition := slices.Index(wantRows[0], "score_shown"), slices.Index(wantRows[0], "condition")
	if shown < 0 || len(wantRows) != len(gotRows) {
		return sameCSV(t, want, got)
	}

	var corrected bytes.Buffer
	if bytes.HasPrefix(want, byteOrderMark) {
		corrected.Write(byteOrderMark)
	}
	for i, row := range wantRows {
		if row[condition] == "feedback" {
			row[shown] = gotRows[i][shown]
		}
	}
	must(t, csv.NewWriter(&corrected).WriteAll(wantRows))
	return sameCSV(t, corrected.Bytes(), got)
}

// Release 1 did not store which item a trial showed, nor where its pieces started. Both were drawn from the study's
// seed and the participant's number on every read, and trials.csv and events.csv have what came of that.
func TestParticipantsKeepTheirTrials(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ workspace, golden, args string }{
		{formatOne, "four-ways", "four-ways"},
		{formatTwo, "four-ways", "four-ways"},
		{full, "between", "scripted-between"},
		{full, "between-pilots", "scripted-between --pilots"},
		{full, "within", "scripted-within"},
		{full, "named-v1", "scripted-named --version 1"},
		{full, "named-v2", "scripted-named --version 2"},
	} {
		out := t.TempDir()
		args := append([]string{"study", "export", "--out", out}, strings.Fields(c.args)...)
		copyOf(t, c.workspace).tangram(args...)

		for _, table := range studyTables {
			check(t, c.workspace+"/"+c.golden+"-"+table, readFile(t, filepath.Join(out, table)), sameStudyTable)
		}
	}
}

// A protocol draws the same items as it did. The study is another, since it is frozen with today's words and orders.
func TestProtocolsDrawTheSameItems(t *testing.T) {
	t.Parallel()
	itemsOf := func(trials []byte) []string {
		rows, err := csv.NewReader(bytes.NewReader(trials)).ReadAll()
		must(t, err)
		column := slices.Index(rows[0], "item")

		var items []string
		for _, row := range rows {
			items = append(items, row[column])
		}
		slices.Sort(items)
		return items
	}

	for _, name := range []string{"baseline", "within"} {
		out, protocol := t.TempDir(), fixture("protocols/"+name+".yaml")
		emptyWorkspace(t).tangram("study", "dry-run", protocol, "--participants", "7", "--out", out)

		got := readFile(t, filepath.Join(out, "trials.csv"))
		check(t, "rehearsals/"+name+"-trials.csv", got, func(_ *testing.T, want, got []byte) []string {
			if !slices.Equal(itemsOf(got), itemsOf(want)) {
				return []string{"the items differ"}
			}
			return nil
		})
	}
}

// The pack's figures and questions are not in the workspace, so its items can only come from the pack.
func TestAPackedStudyRunsInAnEmptyWorkspace(t *testing.T) {
	t.Parallel()
	data := bytes.TrimSpace(readFile(t, fixture("pack-v1.study")))
	pack := decodeLines[struct{ ID, Protocol string }](t, data)[0]

	w := emptyWorkspace(t)
	s, err := store.Open(w.dir)
	must(t, err)
	must(t, s.AddStudy(store.Study{ID: pack.ID, At: time.Unix(0, 0), Pack: data}))
	must(t, s.Close())

	checkRehearsal(t, w, "pack", tempFile(t, "protocol.yaml", []byte(pack.Protocol)))
}

func checkRehearsal(t *testing.T, w workspace, name, protocol string) {
	t.Helper()
	out := t.TempDir()
	w.tangram("study", "dry-run", protocol, "--participants", "7", "--out", out)

	words := strings.Fields(string(w.tangram("--version")))
	version := words[len(words)-1]
	for _, table := range studyTables {
		got := readFile(t, filepath.Join(out, table))
		got = bytes.ReplaceAll(got, []byte(","+version), []byte(","+releaseVersion))
		check(t, "rehearsals/"+name+"-"+table, got, sameStudyTable)
	}
}
