package experiment_test

import (
	"context"
	"errors"
	"net/http"
	"testing"

	"tangram-workbench/app/internal/answers/experiment"
)

func TestStopStoresTheCallsUnderWayAndNoneIsPaidForTwice(t *testing.T) {
	for _, c := range []struct {
		text           string
		done, allCalls int
	}{
		{"", 3, 6},
		{"max_tokens: 100\ncap: {tokens: 50000000}", 3, 6},
		{"loops: 2\nthreshold: 1", 0, 12},
	} {
		text := onePiece + "limit: 6\nproviders: {compat: {concurrency: 3}}\n" + c.text
		l := newLab(t)
		r := l.prepare(text, experiment.Shard{})
		stopped := make(chan struct{})
		l.onCall(func(call int, _ string) (int, string) {
			if call == 3 {
				r.Stop()
				close(stopped)
			}
			<-stopped
			return http.StatusOK, atCentre
		})

		equal(t, "stopped", errors.Is(r.Run(t.Context()), context.Canceled), true)
		p := r.Progress()
		equal(t, "calls made", l.calls(), 3)
		equal(t, "replies", p.Calls, 3)
		equal(t, "answers", p.Done, c.done)
		equal(t, "failed or cut off", p.Failed+p.UnsureCalls, 0)

		equal(t, "answers after resuming", l.run(text).Done, 6)
		equal(t, "calls in all", l.calls(), c.allCalls)
	}
}

func TestStopWaitsNeitherForAPauseNorForAnotherTry(t *testing.T) {
	const text = onePiece + "limit: 2\nproviders: {compat: {concurrency: 1, retries: 3, backoff: 30}}"
	l := newLab(t)
	r := l.prepare(text, experiment.Shard{})
	l.onCall(func(int, string) (int, string) {
		r.Pause(true)
		r.Stop()
		return http.StatusTooManyRequests, ""
	})

	equal(t, "stopped", errors.Is(r.Run(t.Context()), context.Canceled), true)
	equal(t, "calls", l.calls(), 1)
	equal(t, "answers", len(l.answers()), 0)
}

func TestAResumedRunKeepsWhenItWasBegun(t *testing.T) {
	l := newLab(t)
	start := func() experiment.Run {
		l.run(onePiece + "limit: 1")
		runs, err := experiment.Runs(l.store)
		check(t, err)
		return runs[0]
	}

	first := start()
	equal(t, "begun", first.Begun.UnixMilli(), first.At.UnixMilli())
	equal(t, "begun, after a second start", start().Begun.Equal(first.Begun), true)

	l.exec(`UPDATE runs SET at = 1000, data = json_remove(data, '$.begun')`)
	equal(t, "begun, of a run that an earlier version stored", start().Begun.UnixMilli(), 1000)
}
