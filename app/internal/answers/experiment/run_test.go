package experiment_test

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
)

func TestARunStoresEachAnswerAndAsksNothingTwice(t *testing.T) {
	l := newLab(t)
	equal(t, "progress", l.run(onePiece+"limit: 5").String(), "5 of 5 answers, 5 calls, 600 tokens")

	equal(t, "answers", len(l.answers()), 5)
	for _, a := range l.answers() {
		equal(t, "origin", a.Origin, answers.InRun)
		equal(t, "position", a.Pieces[0].Pos, geom.Pt(5, 5))
	}

	again := l.run(onePiece + "limit: 5")
	equal(t, "done earlier", again.Earlier, 5)
	equal(t, "tokens over both starts", again.Tokens, 600)
	equal(t, "calls", l.calls(), 5)
}

func TestAnInterruptedRunKeepsItsRepliesAndResumes(t *testing.T) {
	const text = onePiece + inTurn + "limit: 2\nloops: 3\nthreshold: 1"
	l := newLab(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	l.onCall(func(call int, _ string) (int, string) {
		if call == 5 { // the second item's second round
			interrupt()
			return http.StatusInternalServerError, ""
		}
		return http.StatusOK, atCentre
	})

	err := l.prepare(text, experiment.Shard{}).Run(ctx)
	equal(t, "interrupted", errors.Is(err, context.Canceled), true)
	equal(t, "answers so far", len(l.answers()), 1)

	p := l.run(text)
	equal(t, "done", p.Done, 2)
	equal(t, "replayed", p.Reused, 1)
	equal(t, "paid for", p.Calls, 6)
	equal(t, "calls, with the one that was cut off", l.calls(), 7)
}

func TestOnlyTheSameRequestSharesAReply(t *testing.T) {
	for _, c := range []struct {
		why, text     string
		calls, reused int
	}{
		{"settings share their first round", "loops: [1, 2]\nthreshold: 1", 2, 1},
		{"a search needs no call of its own", "search: [false, true]", 1, 1},
		{"repeats are independent", "repeats: 3", 3, 0},
		{"so are temperatures", "temperature: [null, 0, 1]", 3, 0},
		{"the second and third rounds have the same words", "loops: 3\nthreshold: 1", 3, 0},
	} {
		l := newLab(t)
		p := l.run(onePiece + "limit: 1\n" + c.text)
		equal(t, c.why+": calls", l.calls(), c.calls)
		equal(t, c.why+": reused", p.Reused, c.reused)
	}
}

func TestAReplyIsChargedToTheRunThatBoughtIt(t *testing.T) {
	l := newLab(t)
	l.run(onePiece + "limit: 2")

	p := l.run(onePiece + "limit: 3\nsearch: true")
	equal(t, "progress", p.String(), "3 of 3 answers, 1 call, 120 tokens")
	equal(t, "reused", p.Reused, 2)
}

func TestShardsPartARunAndTogetherFinishIt(t *testing.T) {
	const text = onePiece + "limit: 12\nsearch: [false, true]"
	l := newLab(t)

	total := 0
	for i := range 3 {
		r := l.prepare(text, experiment.Shard{I: i, N: 3})
		check(t, r.Run(t.Context()))

		p := r.Progress()
		if p.Total == 0 || p.Earlier != 0 || p.Done != p.Total {
			t.Errorf("shard %d: %+v", i, p)
		}
		equal(t, "an item's two settings are in one shard", 2*p.Reused, p.Total)
		total += p.Total
	}

	equal(t, "answers", total, 24)
	equal(t, "done before the whole is run", l.run(text).Earlier, 24)
}

func TestACapIsPassedByOneCallAtMostAndHoldsOverStarts(t *testing.T) {
	const text = "model: {name: compat:m, price: {input: 1000, output: 5000}}\ntask: single-pos\nlimit: 10\n"
	l := newLab(t) // a call is 120 tokens, and $0.10 + $0.10

	for _, c := range []struct {
		cap   string
		calls int
	}{{"{tokens: 300}", 3}, {"{tokens: 360}", 3}, {"{cost: 0.9}", 5}, {"{cost: 99, tokens: 700}", 6}} {
		p, err := l.try(text + "cap: " + c.cap)
		equal(t, c.cap+": capped", errors.Is(err, experiment.ErrCapped), true)
		equal(t, c.cap+": calls", l.calls(), c.calls)
		equal(t, c.cap+": answers", len(l.answers()), c.calls)
		near(t, c.cap+": cost", p.Cost, 0.2*float64(c.calls))
	}

	equal(t, "without a cap", l.run(text).String(), "10 of 10 answers, 10 calls, 1200 tokens, $2.00")
}

func TestACapOnCostNeedsAPrice(t *testing.T) {
	l := newLab(t)
	_, err := l.plan(onePiece+"cap: {cost: 1}").Prepare(t.Context(), &workspace.Keys{}, experiment.Shard{})
	wantError(t, err, "the price of compat:m is not known")
}

func TestAFailedCallIsCountedAndTriedAgainOnResume(t *testing.T) {
	const text = onePiece + inTurn + "limit: 3"
	l := newLab(t)
	l.onCall(func(call int, _ string) (int, string) {
		if call == 2 {
			return http.StatusInternalServerError, ""
		}
		return http.StatusOK, "I cannot tell."
	})

	p := l.run(text)
	equal(t, "progress", p.String(), "2 of 3 answers, 1 failed, 2 calls, 240 tokens")
	equal(t, "failure", p.LastFailure, "compat:m: the server failed (HTTP 500)")

	l.run(text)
	equal(t, "calls", l.calls(), 4)
	equal(t, "answers", len(l.answers()), 3)
	for _, a := range l.answers() {
		equal(t, "outcome", a.Outcome, score.Unparseable)
	}
}

func TestAHopelessModelIsStoppedAndTheOthersGoOn(t *testing.T) {
	for _, c := range []struct {
		status, calls int
		want          string
	}{
		{http.StatusUnauthorized, 1, "compat:m is stopped: the server did not accept the key"},
		{http.StatusInternalServerError, 25, "compat:m is stopped after 25 failures in a row"},
	} {
		l := newLab(t)
		l.always(c.status, "")

		p, err := l.try("model: [compat:m, baseline:centre]\ntask: single-pos\nlimit: 27\nimage: false\n" + inTurn)
		wantError(t, err, c.want)
		equal(t, "calls", l.calls(), c.calls)
		equal(t, "failed", p.Failed, c.calls)
		equal(t, "the baseline's answers", p.Done, 27)
	}
}

func TestAJudgeReadsOnlyWhatTheRulesCannot(t *testing.T) {
	l := newLab(t)
	l.onCall(func(call int, body string) (int, string) {
		switch {
		case strings.Contains(body, `"model":"judge"`):
			return http.StatusOK, "C"
		case call == 1:
			return http.StatusOK, "The answer is B."
		default:
			return http.StatusOK, "The third looks right to me."
		}
	})
	l.run("model: compat:m\njudge: compat:judge\ntask: choice\nlimit: 2\n" + inTurn)

	var said []string
	for _, a := range l.answers() {
		said = append(said, a.Said)
	}
	slices.Sort(said)
	equal(t, "answers", strings.Join(said, " "), "B C")
	equal(t, "calls", l.calls(), 3)
}

func TestARunCannotBeStartedTwiceAtOnce(t *testing.T) {
	l := newLab(t)
	first := l.prepare(onePiece+"limit: 1", experiment.Shard{})
	second := l.prepare(onePiece+"limit: 1", experiment.Shard{})
	refusal := make(chan error, 1)
	l.onCall(func(call int, _ string) (int, string) {
		if call == 1 {
			refusal <- second.Run(t.Context())
		}
		return http.StatusOK, atCentre
	})

	check(t, first.Run(t.Context()))
	wantError(t, <-refusal, "this run is going on already")
}

func TestAWriteThatIsRefusedIsAnErrorAndLosesNoReply(t *testing.T) {
	const text = onePiece + "limit: 4"
	l := newLab(t)
	l.exec(`CREATE TRIGGER refuse BEFORE INSERT ON answers BEGIN SELECT raise(ABORT, 'refused'); END`)

	cutShort, err := l.try(text)
	wantError(t, err, "0 replies and ")
	wantError(t, err, "answers could not be saved")
	equal(t, "done", cutShort.Done, 0)

	l.exec(`DROP TRIGGER refuse`)
	resumed := l.run(text)
	equal(t, "reused", resumed.Reused, cutShort.Calls)
	equal(t, "progress", resumed.String(), "4 of 4 answers, 4 calls, 480 tokens")
}

func TestRescoringMendsWhatWasMisreadWithoutACall(t *testing.T) {
	l := newLab(t)
	l.run(onePiece + "limit: 3")
	rescore := func() string {
		done, err := experiment.Rescore(t.Context(), l.store)
		check(t, err)
		return done.String()
	}
	equal(t, "as stored", rescore(), "Read 3 answers again; 0 changed.")

	// One stored reply now says something other than what was read from it.
	l.exec(`UPDATE events SET data = json_set(data, '$.reply.text', 'pos: (2, 3)')
		WHERE id = (SELECT min(id) FROM events)`)
	equal(t, "after the change", rescore(), "Read 3 answers again; 1 changed.")
	equal(t, "once more", rescore(), "Read 3 answers again; 0 changed.")

	positions := map[geom.Point]int{}
	for _, a := range l.answers() {
		positions[a.Pieces[0].Pos]++
	}
	equal(t, "mended", positions[geom.Pt(2, 3)], 1)
	equal(t, "untouched", positions[geom.Pt(5, 5)], 2)
	equal(t, "calls", l.calls(), 3)
}
