package release

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
)

// storedRun is a run in one of the workspaces.
type storedRun struct {
	workspace, name string
	// calls is how many calls it needs to be complete.
	calls int
}

var storedRuns = []storedRun{
	{formatTwo, "kept", 0},
	{full, "tasks", 0},
	{full, "refined", 0},
	{full, "repeated", 0},
	{full, "questions", 0},
	{full, "beside-people", 0},
	{full, "after-correction", 0},
	{full, "corrected", 1}, // one figure has been corrected since
	{full, "varied", 5},    // one figure has been rejected since, so another is sampled, in five variants
	{full, "flaky", 3},     // three calls failed
}

var loopbackAddress = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

// resume starts the run again, against a new server under the old one's name, and returns the line that it prints.
func (r storedRun) resume(t *testing.T, w workspace) []byte {
	t.Helper()
	s := newServer(t)
	// The judge has an address of its own, which --base-url would leave as it is.
	experiment := loopbackAddress.ReplaceAll(w.tangram("runs", r.name), []byte(s.url))
	line := w.tangram("run", tempFile(t, "run.yaml", experiment), "--json")

	if calls := len(s.received()); calls != r.calls {
		t.Errorf("%s made %d calls, want %d", r.name, calls, r.calls)
	}
	return line
}

func TestStoredRunsAreListed(t *testing.T) {
	t.Parallel()
	for _, name := range []string{formatTwo, full} {
		check(t, name+"/runs.jsonl", copyOf(t, name).tangram("runs", "--json"), sameJSON)
	}
}

func TestStoredRunsResumeWithoutPayingAgain(t *testing.T) {
	t.Parallel()
	for _, run := range storedRuns {
		line := run.resume(t, copyOf(t, run.workspace))
		check(t, run.workspace+"/resume-"+run.name+".jsonl", line, sameJSON)
	}
}

func TestStoredRepliesGiveTheSameAnswersAgain(t *testing.T) {
	t.Parallel()
	for _, name := range []string{formatTwo, full} {
		w := copyOf(t, name)
		w.sql(`DELETE FROM events WHERE answer IN (SELECT id FROM answers WHERE origin = 'run')`)
		w.sql(`DELETE FROM answers WHERE origin = 'run'`)

		for _, run := range storedRuns {
			if run.workspace == name {
				run.resume(t, w)
			}
		}
		check(t, name+"/answers-replayed.jsonl", answersOfRuns(t, w), sameJSON)
	}
}

// runAnswer is the part of an exported answer that does not depend on when, or how fast, it was given.
type runAnswer struct {
	ID         string   `json:"id"`
	Item       string   `json:"item"`
	Respondent string   `json:"respondent"`
	Origin     string   `json:"origin"`
	Repeat     int      `json:"repeat"`
	Outcome    string   `json:"outcome"`
	IoU        *float64 `json:"iou"`
	Said       string   `json:"said"`
	Replies    []string `json:"replies"`
	Answer     object   `json:"answer"`
	Condition  object   `json:"condition"`
}

// answersOfRuns sorts the answers by id, since calls that are made at once may end in any order.
func answersOfRuns(t *testing.T, w workspace) []byte {
	t.Helper()
	all := decodeLines[runAnswer](t, w.tangram("export", "answers"))
	all = slices.DeleteFunc(all, func(a runAnswer) bool { return a.Origin != "run" })
	slices.SortFunc(all, func(a, b runAnswer) int { return strings.Compare(a.ID, b.ID) })
	return encodeLines(t, all)
}

// freshRun is an experiment that release 1 ran in an empty workspace, with the faults of that run that are set aside.
type freshRun struct {
	name string
	// lostSeed is set if release 1 left the seed out of a setting that samples, so that another seed gave the same
	// answers. That setting and its answers now have other ids.
	lostSeed bool
	// sharedSamples is set if release 1 gave one sample to several items. Their request is now sent for each.
	sharedSamples bool
}

var freshRuns = []freshRun{
	{name: "tasks", lostSeed: true},
	{name: "options", lostSeed: true},
	{name: "unreadable"},
	{name: "questions", sharedSamples: true},
	{name: "providers"},
	{name: "baselines"},
}

func TestFreshRunsSendTheSameBytesUnderTheSameKeys(t *testing.T) {
	t.Parallel()
	for _, run := range freshRuns {
		t.Run(run.name, func(t *testing.T) {
			t.Parallel()
			w := emptyWorkspace(t)
			s := newServer(t)
			experiment := fixture("experiments/" + run.name + ".yaml")
			w.tangram("run", experiment, "--base-url", s.url+"/v1", "--server", "loopback")

			golden := "fresh/" + run.name
			check(t, golden+"-requests.txt", []byte(strings.Join(s.received(), "")), run.sameRequests)
			check(t, golden+"-keys.txt", run.keysIn(w), sameLines)
			check(t, golden+"-answers.jsonl", answersOfRuns(t, w), run.sameAnswers)
		})
	}
}

func (r freshRun) sameRequests(t *testing.T, want, got []byte) []string {
	want = withSortedMembers(t, withOrderedSchemas(want))
	got = withSortedMembers(t, got)
	if !r.sharedSamples {
		return sameLines(t, want, got)
	}
	distinct := func(sorted []byte) []byte {
		return []byte(strings.Join(slices.Compact(strings.Split(string(sorted), "\n")), "\n"))
	}
	return sameLines(t, distinct(want), distinct(got))
}

// keysIn lists the ids of runs and settings, and the keys of replies. A sample's key is release 1's, which named no
// item, with 25 characters that do. They are cut off here.
func (r freshRun) keysIn(w workspace) []byte {
	w.t.Helper()
	keys := w.sql(`
		SELECT 'run ' || id FROM runs
		UNION SELECT 'reply ' || iif(data ->> 'temperature' = 0, key, substr(key, 1, length(key) - 25)) FROM replies`)

	for _, row := range w.sql(`SELECT id || ' ' || data FROM conditions`) {
		_, data, _ := strings.Cut(row, " ")
		var setting answers.Setting
		must(w.t, json.Unmarshal([]byte(data), &setting))

		if r.lostSeed && samplesWithoutExamples(setting) {
			setting.Seed = 0
			row = setting.ID() + " " + string(setting.JSON())
		}
		keys = append(keys, "condition "+row)
	}

	slices.Sort(keys)
	return []byte(strings.Join(keys, "\n"))
}

func samplesWithoutExamples(s answers.Setting) bool {
	return s.Shots == 0 && (s.Temperature == nil || *s.Temperature != 0)
}

func (r freshRun) sameAnswers(t *testing.T, want, got []byte) []string {
	want, got = withoutTheConstant(t, want), withoutTheConstant(t, got)
	if !r.lostSeed {
		return sameJSON(t, want, got)
	}
	return sameJSON(t, withoutLostSeeds(t, want), withoutLostSeeds(t, got))
}

// withoutTheConstant drops the answers of the baseline that release 1 fitted out of fold, and so below chance.
func withoutTheConstant(t *testing.T, lines []byte) []byte {
	t.Helper()
	isConstant := func(a runAnswer) bool { return a.Respondent == "baseline:constant" }
	return encodeLines(t, slices.DeleteFunc(decodeLines[runAnswer](t, lines), isConstant))
}

// withoutLostSeeds drops the seed of each answer that sampled without examples, and names it by what it answers.
func withoutLostSeeds(t *testing.T, lines []byte) []byte {
	t.Helper()
	all := decodeLines[runAnswer](t, lines)
	for i, a := range all {
		setting := decodeLines[answers.Setting](t, encodeLines(t, []object{a.Condition}))[0]
		if samplesWithoutExamples(setting) {
			setting.Seed = 0
			delete(a.Condition, "seed")
			all[i].ID = fmt.Sprint(setting.ID(), " ", a.Item, " ", a.Repeat)
		}
	}

	slices.SortFunc(all, func(a, b runAnswer) int { return strings.Compare(a.ID, b.ID) })
	return encodeLines(t, all)
}
