package experiment_test

import (
	"testing"
)

// everyOtherIsLong starts with a short reply.
func everyOtherIsLong(call int) sale {
	if call%2 == 0 {
		return sale{fate: answered, output: 500}
	}
	return sale{fate: answered, output: 20}
}

func TestManyTruncatedRepliesStopAModelAndAHigherLimitBuysOnlyThoseAgain(t *testing.T) {
	const text = priced + inTurn + "limit: 24\n"
	l := newLab(t)
	server, _ := l.openTill(everyOtherIsLong)

	p, err := l.try(text + "max_tokens: 100")
	wantError(t, err, "compat:m is stopped because 10 of its last 20 replies were cut off")
	wantError(t, err, "Raise max_tokens")
	equal(t, "answers", p.Done, 20)

	raised := l.run(text + "max_tokens: 1000")
	equal(t, "reused", raised.Reused, 10)
	equal(t, "calls for the truncated and the untried", raised.Calls, 10+4)
	equal(t, "calls in all", server.bill().calls, 34)
}

func TestStartingAgainAfterTheAdviceGoesOnToTheEnd(t *testing.T) {
	const text = priced + inTurn + "limit: 25\nmax_tokens: 100"
	l := newLab(t)
	l.openTill(each(sale{fate: answered, output: 500}))

	p, err := l.try(text)
	wantError(t, err, "10 of its last 10 replies")
	equal(t, "answers at first", p.Done, 10)
	equal(t, "answers", l.run(text).Done, 25)
}

func TestAFewTruncatedRepliesStopNothing(t *testing.T) {
	l := newLab(t)
	l.openTill(func(call int) sale {
		if call%5 == 0 {
			return sale{fate: answered, output: 500}
		}
		return sale{fate: answered, output: 20}
	})
	equal(t, "answers", l.run(priced+inTurn+"limit: 20\nrepeats: 3\nmax_tokens: 100").Done, 60)
}

func TestOnlyARaisedLimitReusesReplies(t *testing.T) {
	for _, c := range []struct {
		before, after string
		reused        int
	}{
		{"100", "0", 2},
		{"100", "200", 2},
		{"0", "501", 4},
		{"0", "100", 0},
		{"1000", "600", 0},
		{"100", "[100, 200]", 0},
	} {
		l := newLab(t)
		l.openTill(everyOtherIsLong)

		const text = priced + inTurn + "limit: 4\nmax_tokens: "
		l.run(text + c.before)
		equal(t, c.before+" and then "+c.after, l.run(text+c.after).Reused, c.reused)
	}
}
