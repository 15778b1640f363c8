package experiment_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/workspace"
)

// twins asks for all about squares without showing them, so every item has the same request.
const twins = "model: compat:m\ntask: single-all\npiece: square\nimage: false\n"

// numbered replies with a text that no other call gets.
func numbered(call int, _ string) (int, string) {
	return http.StatusOK, fmt.Sprintf(`{"pos": [5, 5.%04d], "angle": 0, "size": 1}`, call)
}

func rejectingTemperature(call int, body string) (int, string) {
	if strings.Contains(body, `"temperature"`) {
		return http.StatusBadRequest, "temperature is not supported"
	}
	return numbered(call, body)
}

// mostItemsWithOneReply counts the different items that got the most shared reply, by its text.
func (l *lab) mostItemsWithOneReply() int {
	l.t.Helper()
	var most int
	err := l.database().QueryRow(`SELECT max(n) FROM (
		SELECT count(DISTINCT a.item) n FROM events e JOIN answers a ON a.id = e.answer
		WHERE e.action = 'model' GROUP BY e.data ->> '$.reply.text')`).Scan(&most)
	check(l.t, err)
	return most
}

// keysInSteps counts the different keys of the replies in all answers.
func (l *lab) keysInSteps() int {
	l.t.Helper()
	keys := map[string]bool{}
	for _, a := range l.answers() {
		steps, err := answers.Steps(l.store, a)
		check(l.t, err)
		for _, step := range steps {
			stored, err := l.store.Reply(step.Reply.Key)
			check(l.t, err)
			equal(l.t, "a reply is stored under "+step.Reply.Key, stored != nil, true)
			keys[step.Reply.Key] = true
		}
	}
	return len(keys)
}

// asRelease1 leaves the workspace as release 1 would have: no key names an item, no step has a key, and no run has
// full settings. Of the replies to one request, the first is kept.
func (l *lab) asRelease1() {
	l.t.Helper()
	l.exec(`UPDATE OR IGNORE replies SET key = substr(key, 1, 34);
		DELETE FROM replies WHERE length(key) > 34;
		UPDATE events SET data = json_remove(data, '$.reply.key');
		UPDATE runs SET data = json_remove(data, '$.full_settings', '$.example_pools')`)
}

func (l *lab) runToCap(text string, calls int) {
	l.t.Helper()
	_, err := l.try(text + fmt.Sprintf("\ncap: {tokens: %d}", 120*calls))
	equal(l.t, "capped", errors.Is(err, experiment.ErrCapped), true)
}

func TestItemsShareAReplyOnlyAtTemperatureZero(t *testing.T) {
	for _, c := range []struct {
		text  string
		calls int
	}{
		{"temperature: 1", 8},
		{"", 8},
		{"temperature: 1\nrepeats: 2", 16},
		{"temperature: 1\nsearch: [false, true]\nthreshold: 0", 8},
		{"temperature: 0", 1},
		{"temperature: 0\nvary: [none, again]", 1 + 8},
		{"temperature: 1\nvary: [none, again]", 16},
	} {
		l := newLab(t)
		l.onCall(numbered)
		l.run(twins + "limit: 8\n" + c.text)
		equal(t, c.text+": calls", l.calls(), c.calls)
		equal(t, c.text+": keys", l.keysInSteps(), c.calls)

		l.exec(`DELETE FROM events; DELETE FROM answers`)
		l.run(twins + "limit: 8\n" + c.text)
		equal(t, c.text+": calls once the answers are made again", l.calls(), c.calls)
	}
}

func TestAnotherSeedSamplesAgainUnderAnotherSetting(t *testing.T) {
	for temperature, rows := range map[string]int{"null": 2, "0.7": 2, "0": 1} {
		l := newLab(t)
		text := "model: compat:m\ntask: single-pos\nset: one\ntemperature: " + temperature
		l.addSet("one", 1)
		l.run(text + "\nseed: 1")
		l.run(text + "\nseed: 2")

		settings, err := answers.LoadSettings(l.store)
		check(t, err)
		equal(t, temperature+": settings", len(settings), rows)
		equal(t, temperature+": calls", l.calls(), 7*rows)
	}
}

func TestAReplyWithoutTheRejectedTemperatureIsASample(t *testing.T) {
	const text = twins + "limit: 8\ntemperature: 0\nsearch: [false, true]\nthreshold: 0"
	l := newLab(t)
	l.onCall(rejectingTemperature)

	equal(t, "paid for", l.run(text).Calls, 8)
	equal(t, "items with one reply", l.mostItemsWithOneReply(), 1)

	l.exec(`DELETE FROM events; DELETE FROM answers`)
	equal(t, "paid for once the answers are made again", l.run(text).Calls, 8)
}

func TestAJudgeThatSamplesIsAskedForEachItem(t *testing.T) {
	// The four questions have the same words, and get the same vague reply.
	const text = "model: compat:m\njudge: compat:judge\ntask: choice\nlimit: 4\nimage: false\n"
	judgesCalls := func(judge func(int, string) (int, string)) int {
		l := newLab(t)
		l.onCall(func(call int, body string) (int, string) {
			if strings.Contains(body, `"model":"judge"`) {
				return judge(call, body)
			}
			return http.StatusOK, "The third looks right to me."
		})
		return l.run(text).Calls - 4
	}

	if calls := judgesCalls(numbered); calls >= 4 {
		t.Errorf("at temperature 0 the judge was called %d times", calls)
	}
	equal(t, "without a temperature", judgesCalls(rejectingTemperature), 4)
}

func TestAnEstimateCountsEachItemAndASharedFirstRoundOnce(t *testing.T) {
	const text = twins + "limit: 8\nrepeats: 2\nloops: [1, 3]\nthreshold: 1"
	l := newLab(t)
	estimates, err := l.plan(text).Estimate(t.Context(), &workspace.Keys{}, experiment.Shard{})
	check(t, err)

	equal(t, "calls", estimates[0].Calls, 16)
	equal(t, "most calls", estimates[0].MostCalls, 48)
	equal(t, "calls made", l.run(text).Calls, 48)
}

func TestAnOldSampleGoesToOneItemOnly(t *testing.T) {
	const text = twins + inTurn + "limit: 3\nloops: 3\nthreshold: 1\n"

	// Each shard is a start of its own, which knows of the others only through the workspace.
	for shards, roundsStored := range map[int]int{1: 2, 20: 1} {
		l := newLab(t)
		l.onCall(numbered)
		l.runToCap(text, roundsStored) // in the middle of the first item
		l.asRelease1()

		for i := range shards {
			check(t, l.prepare(text, experiment.Shard{I: i, N: shards}).Run(t.Context()))
		}
		equal(t, "answers", len(l.answers()), 3)
		equal(t, "calls", l.calls(), 9)
		equal(t, "items with one reply", l.mostItemsWithOneReply(), 1)
	}
}

func TestAnOldSampleStaysWithTheItemThatHasIt(t *testing.T) {
	for name, text := range map[string]string{
		"without an image":    twins + "limit: 2\n",
		"with the same image": "model: compat:m\ntask: full\nset: [a, b]\n",
	} {
		l := newLab(t)
		l.addSet("a", 1)
		l.addSet("b", 1)
		l.onCall(numbered)
		l.runToCap(text+inTurn, 1)
		l.asRelease1()

		l.run(text + inTurn)
		equal(t, name+": calls", l.calls(), 2)
		equal(t, name+": items with one reply", l.mostItemsWithOneReply(), 1)
	}
}

func TestOldSamplesServeNewSettingsOfTheSameSeedOnly(t *testing.T) {
	const text = onePiece + "set: one\n"
	l := newLab(t) // every reply has the same words
	l.addSet("one", 1)
	l.run(text)
	l.asRelease1()

	l.run(text + "search: true")
	equal(t, "calls with a search", l.calls(), 7)
	l.run(text + "vary: again")
	equal(t, "calls when asked again", l.calls(), 14)
	l.run(text + "seed: 1")
	equal(t, "calls with another seed", l.calls(), 21)
}
