package release

import (
	"regexp"
	"slices"
	"strings"
	"testing"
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
	answers := decodeLines[runAnswer](t, w.tangram("export", "answers"))
	answers = slices.DeleteFunc(answers, func(a runAnswer) bool { return a.Origin != "run" })
	slices.SortFunc(answers, func(a, b runAnswer) int { return strings.Compare(a.ID, b.ID) })
	return encodeLines(t, answers)
}

func TestFreshRunsSendTheSameBytesUnderTheSameKeys(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"tasks", "options", "unreadable", "questions", "providers", "baselines"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := emptyWorkspace(t)
			s := newServer(t)
			w.tangram("run", fixture("experiments/"+name+".yaml"), "--base-url", s.url+"/v1", "--server", "loopback")

			check(t, "fresh/"+name+"-requests.txt", []byte(strings.Join(s.received(), "")), sameLines)
			check(t, "fresh/"+name+"-keys.txt", keysIn(w), sameLines)
			check(t, "fresh/"+name+"-answers.jsonl", answersOfRuns(t, w), sameJSON)
		})
	}
}

func keysIn(w workspace) []byte {
	w.t.Helper()
	keys := w.sql(`
		SELECT 'run ' || id FROM runs
		UNION ALL SELECT 'condition ' || id || ' ' || data FROM conditions
		UNION ALL SELECT 'reply ' || key FROM replies
		ORDER BY 1`)
	return []byte(strings.Join(keys, "\n"))
}
