package experiment_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tangram-workbench/app/internal/answers/experiment"
)

// together runs them at once, and returns their errors.
func (l *lab) together(runners ...*experiment.Runner) error {
	errs := make([]error, len(runners))
	var all sync.WaitGroup
	for i, r := range runners {
		all.Go(func() { errs[i] = r.Run(l.t.Context()) })
	}
	all.Wait()
	return errors.Join(errs...)
}

func (l *lab) shards(text string, n int) []*experiment.Runner {
	runners := make([]*experiment.Runner, n)
	for i := range runners {
		runners[i] = l.prepare(text, experiment.Shard{I: i, N: n})
	}
	return runners
}

func (l *lab) spending(run string) experiment.Spending {
	l.t.Helper()
	s, err := experiment.SpendingOf(l.store, run)
	check(l.t, err)
	return s
}

// unevenSales are short or as long as can be, and end in every way.
func unevenSales(longest int) *rapid.Generator[sale] {
	fates := []fate{answered, answered, answered, answered, saysFree, filtered, faulted, dropped, busy}
	return rapid.Custom(func(t *rapid.T) sale {
		return sale{
			fate:   rapid.SampledFrom(fates).Draw(t, "fate"),
			output: rapid.OneOf(rapid.IntRange(1, 50), rapid.IntRange(1, longest), rapid.Just(longest)).Draw(t, "output"),
			takes:  time.Duration(rapid.IntRange(0, 4).Draw(t, "milliseconds")) * time.Millisecond,
		}
	})
}

func TestTheTrueBillIsUnderTheCapPlusOneCall(t *testing.T) {
	l := newLab(t)
	seed := 0

	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.SampledFrom([]int{0, 2000, 30_000}).Draw(t, "limit")
		longest := limit
		if limit == 0 {
			longest = 131_072
		}
		sales := rapid.SliceOfN(unevenSales(longest), 4, 30).Draw(t, "sales")
		capTokens := rapid.IntRange(1, 12).Draw(t, "cap, in halves of the longest reply") * longest / 2
		capText := rapid.SampledFrom([]string{
			fmt.Sprintf("{tokens: %d}", capTokens), fmt.Sprintf("{cost: %g}", float64(capTokens)/1000),
		}).Draw(t, "cap")

		server, shut := l.openTill(func(call int) sale { return sales[(call-1)%len(sales)] })
		defer shut()
		seed++
		text := priced + fmt.Sprintf("limit: 20\nseed: %d\nmax_tokens: %d\ncap: %s\n"+
			"providers: {compat: {concurrency: %d, retries: 1, backoff: 0.001}}",
			seed, limit, capText, rapid.IntRange(1, 8).Draw(t, "concurrency"))
		runners := l.shards(text, rapid.IntRange(1, 3).Draw(t, "shards"))
		err := l.together(runners...)

		b, spent := server.bill(), l.spending(runners[0].ID)
		counted := spent.Tokens + spent.UnsureTokens
		if b.tokens > capTokens+b.largest {
			t.Errorf("%d tokens were billed under a cap of %d, and the largest call took %d", b.tokens, capTokens, b.largest)
		}
		if spent.Tokens > b.tokens || counted < b.tokens {
			t.Errorf("%d tokens were billed, but the run counts %+v", b.tokens, spent)
		}
		if errors.Is(err, experiment.ErrCapped) && counted < capTokens {
			t.Errorf("it stopped at %d of %d tokens", counted, capTokens)
		}
	})
}

func TestShortRepliesAtFirstLetNoCrowdOfLongOnesThrough(t *testing.T) {
	l := newLab(t)
	server, _ := l.openTill(func(call int) sale {
		if call <= 3 {
			return sale{fate: answered, output: 20}
		}
		return sale{fate: answered, output: 16_000, takes: 20 * time.Millisecond}
	})

	_, err := l.try(priced + "cap: {tokens: 10000}\nproviders: {compat: {concurrency: 16}}")
	wantError(t, err, "the cap is reached")
	equal(t, "tokens", server.bill().tokens, 3*120+16_100)
}

func TestCallsGoTogetherWhileTheCapHasRoomForThem(t *testing.T) {
	l := newLab(t)
	var four sync.WaitGroup
	four.Add(4)
	l.onCall(func(call int, _ string) (int, string) {
		if call > 1 { // the first shows what the service counts for a request
			four.Done()
			four.Wait()
		}
		return 200, atCentre
	})

	p := l.run(onePiece + "limit: 5\nmax_tokens: 100\ncap: {tokens: 50000}\nproviders: {compat: {concurrency: 4}}")
	equal(t, "done", p.Done, 5)
}

func TestCallsWithoutAnAnswerReachTheCap(t *testing.T) {
	for _, c := range []struct {
		fate fate
		says string
	}{
		{saysFree, "3 calls, 3000 tokens, $3.00."},
		{filtered, "3 calls, 3000 tokens, $3.00."},
		{faulted, "3 calls, 3000 tokens, $3.00."},
		{dropped, "no reply. Not counted: 2 cut-off calls that may have been billed, for at most about "},
		{hung, "no reply. Not counted: 2 cut-off calls that may have been billed, for at most about "},
	} {
		l := newLab(t)
		l.openTill(each(sale{fate: c.fate, output: 900}))
		timeout := 60.0
		if c.fate == hung {
			timeout = 0.2
		}

		text := priced + fmt.Sprintf("max_tokens: 900\ncap: {cost: 2.05}\nproviders: {compat: {timeout: %g}}", timeout)
		for range 2 {
			p, err := l.try(text)
			wantError(t, err, "the cap is reached")
			if got := p.Spending.InFull(); !strings.HasPrefix(got, c.says) {
				t.Errorf("%s: got %q", c.fate, got)
			}
		}
	}
}

func TestARefusedCallIsNotCharged(t *testing.T) {
	l := newLab(t)
	l.openTill(each(sale{fate: busy}))

	p := l.run(priced + inTurn + "limit: 3\ncap: {tokens: 1}")
	equal(t, "failed", p.Failed, 3)
	equal(t, "spending", p.Spending, experiment.Spending{})
}

func TestACallWhoseToolsAreRefusedIsNotCharged(t *testing.T) {
	l := newLab(t)
	l.onCall(func(_ int, body string) (int, string) {
		if strings.Contains(body, `"tools":`) {
			return 400, "m does not support tools"
		}
		return 200, `{"name": "submit"}`
	})

	p := l.run(onePiece + "limit: 1\nmoves: 1\ncap: {tokens: 100}")
	equal(t, "requests", l.calls(), 2)
	equal(t, "spending", p.Spending, experiment.Spending{Calls: 1, Tokens: 120, Unpriced: 1})
}

func TestACancelledCallCountsAtItsLimitOrElseAtAGuess(t *testing.T) {
	for _, c := range []struct{ limit, least, most int }{{50_000, 50_000, 52_000}, {0, 1000, 20_000}} {
		l := newLab(t)
		ctx, cancel := context.WithCancel(t.Context())
		l.openTill(func(int) sale {
			cancel()
			return sale{fate: hung}
		})

		r := l.prepare(priced+inTurn+fmt.Sprintf("max_tokens: %d\ncap: {tokens: 100000}", c.limit), experiment.Shard{})
		wantError(t, r.Run(ctx), "context canceled")
		if s := l.spending(r.ID); s.UnsureCalls != 1 || s.UnsureTokens < c.least || s.UnsureTokens > c.most {
			t.Errorf("with a limit of %d: %+v", c.limit, s)
		}
	}
}

func TestACapOfZeroBuysNothingAndUsesWhatIsStoredOrFree(t *testing.T) {
	l := newLab(t)
	l.run(priced + "limit: 2")

	for _, zero := range []string{"{cost: 0}", "{tokens: 0}", "{cost: 0, tokens: 9999}"} {
		p, err := l.try(priced + "limit: 6\nsearch: true\ncap: " + zero)
		wantError(t, err, "the cap is reached")
		equal(t, zero+": done", p.Done, 2)
	}
	_, err := l.try(onePiece + "cap: {cost: 0}")
	wantError(t, err, "the cap is reached")
	equal(t, "calls", l.calls(), 2)

	p := l.run("model: {name: compat:free, price: {input: 0, output: 0}}\ntask: single-pos\nlimit: 3\ncap: {cost: 0}")
	equal(t, "the free model's answers", p.Done, 3)
}

func TestTwoRunsAtOncePayOnceForAReply(t *testing.T) {
	for _, temperature := range []string{"null", "0"} {
		l := newLab(t)
		server, _ := l.openTill(each(sale{fate: answered, output: 20, takes: 30 * time.Millisecond}))

		text := onePiece + "limit: 8\ntemperature: " + temperature + "\n"
		plain := l.prepare(text, experiment.Shard{})
		searching := l.prepare(text+"search: true", experiment.Shard{})
		check(t, l.together(plain, searching))

		a, b := plain.Progress(), searching.Progress()
		equal(t, "answers", a.Done+b.Done, 16)
		equal(t, "calls", server.bill().calls, 8)
		equal(t, "calls that the runs count", a.Calls+b.Calls, 8)
	}
}

func TestTotalsSayWhatTheyLeaveOut(t *testing.T) {
	l := newLab(t)
	l.run(onePiece + "limit: 1")
	equal(t, "without a price", l.run(onePiece+"limit: 3\nsearch: true").InFull(),
		"3 of 3 answers, 2 calls, 240 tokens. Not counted: the cost of 2 calls with no known price; 1 reused reply.")
	equal(t, "with one", l.run(priced+"limit: 2").InFull(), "2 of 2 answers, 2 calls, 240 tokens, $0.2400.")
}
