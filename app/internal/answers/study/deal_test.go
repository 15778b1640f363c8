package study_test

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/assets"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
)

// describeDeals writes trials in the form of testdata's NAME.trials.
func describeDeals(trialsOf func(number int) []study.Trial) string {
	describe := func(number int) string {
		var b strings.Builder
		for i, t := range trialsOf(number) {
			fmt.Fprintf(&b, "%d.%d %s %s %s block %d list %d limit %g",
				number, i+1, t.ID, t.Phase, t.Condition, t.Block, t.List, t.Limit)
			for _, s := range t.Start {
				fmt.Fprintf(&b, " | %s %.6f %.6f %.6f %.6f %t %t",
					s.Kind, s.Pos.X, s.Pos.Y, s.Angle, s.Size, s.Flip, s.InTray)
			}
			b.WriteString("\n")
		}
		return b.String()
	}

	digest := sha256.New()
	for number := 1; number <= 200; number++ {
		digest.Write([]byte(describe(number)))
	}
	return describe(1) + describe(8) + fmt.Sprintf("1 to 200: %x\n", digest.Sum(nil))
}

// If this fails, people's answers are attached to items that they never saw. The files must not be made again.
func TestParticipantsOfRelease1KeepTheirTrials(t *testing.T) {
	ws := newWorkspace(t)
	for _, name := range release1Studies {
		s := must(study.Unpack(testdata(name + ".study")))
		check(t, s.Keep(ws, time.Now()))
		who := store.Participant{ID: name, Study: s.ID, Number: 1}
		check(t, ws.SaveParticipant(who, 0, []byte(`{"kind":"consent"}`)))

		got := describeDeals(func(number int) []study.Trial {
			who.Number = number
			return must(s.Record(ws, who)).Trials
		})
		if got != string(testdata(name+".trials")) {
			t.Errorf("%s gives\n%s", name, got)
		}
	}
}

func TestNewParticipantsAreDealtAsInRelease1(t *testing.T) {
	for _, name := range release1Studies {
		s := must(study.Unpack(testdata(name + ".study")))
		if got := describeDeals(s.Plan); got != string(testdata(name+".trials")) {
			t.Errorf("%s gives\n%s", name, got)
		}
	}
}

// tally counts how often each of some things occurs.
type tally map[string]int

func (c tally) add(parts ...any) { c[fmt.Sprintln(parts...)]++ }

func (c tally) mustBeEven(t *testing.T, what string, kinds int) {
	t.Helper()
	total := 0
	for _, n := range c {
		total += n
	}
	for key, n := range c {
		if len(c) != kinds || n*kinds != total {
			t.Errorf("%s: %q occurs %d times of %d, among %d of %d kinds", what, key, n, total, len(c), kinds)
			return
		}
	}
}

func mainTrials(trials []study.Trial) []study.Trial {
	return slices.DeleteFunc(trials, func(trial study.Trial) bool { return trial.Phase != study.Main })
}

func TestOrderIsBalanced(t *testing.T) {
	for _, c := range []struct {
		text string
		// Each run of so many numbers covers the items, and so many people cover the orders.
		run, people               int
		blocks, items, conditions int
	}{
		{text: assets.Protocol, run: 78, people: 160, blocks: 8, items: 741, conditions: 2},
		{text: within, run: 8, people: 96, blocks: 3, items: 32, conditions: 4},
	} {
		s := must(study.Freeze(newWorkspace(t), c.text))
		cover, firsts, blockPairs, conditionPairs := tally{}, tally{}, tally{}, tally{}
		for number := 1; number <= c.people; number++ {
			plan := mainTrials(s.Plan(number))
			firsts.add(plan[0].Block, plan[0].Condition)

			before := plan[0]
			for _, trial := range plan {
				cover.add(trial.ID, trial.Condition)
				switch {
				case before.Condition != trial.Condition:
					conditionPairs.add(before.Condition, trial.Condition)
				case before.Block != trial.Block:
					blockPairs.add(before.Block, trial.Block)
				}
				before = trial
			}

			if number%c.run == 0 {
				cover.mustBeEven(t, "items in conditions", c.items*c.conditions)
			}
		}

		firsts.mustBeEven(t, "first block and condition", c.blocks*c.conditions)
		blockPairs.mustBeEven(t, "block after block", c.blocks*(c.blocks-1))
		conditionPairs.mustBeEven(t, "condition after condition", c.conditions*(c.conditions-1))
	}
}

func TestNobodyMeetsAFigureTwiceAndEveryLaptopDealsAlike(t *testing.T) {
	here := must(study.Freeze(newWorkspace(t), within))
	there := must(study.Freeze(newWorkspace(t), within))
	for number := 1; number <= 8; number++ {
		plan := here.Plan(number)
		figures := tally{}
		for _, trial := range plan {
			figures.add(trial.Figure)
		}

		figures.mustBeEven(t, "figures", len(plan))
		if here.ID != there.ID || !reflect.DeepEqual(plan, there.Plan(number)) {
			t.Fatalf("participant %d gets another plan on another laptop", number)
		}
	}
}

func TestStartPosesSayNothingOfTheAnswer(t *testing.T) {
	s := must(study.Freeze(newWorkspace(t), head+"blocks: [{task: single-all, count: 1}]"))
	before := s.Plan(1)[0].Start
	if slices.Equal(before, s.Plan(2)[0].Start) || before[0].Angle == float64(int(before[0].Angle)) {
		t.Errorf("the start %+v is everyone's, or lies on a whole degree", before)
	}

	truth := &s.Lists[0][0][0].Truth[0]
	truth.Pos = geom.Pt(1, 1)
	truth.Angle += 45
	truth.Size *= 2
	if after := s.Plan(1)[0].Start; !slices.Equal(before, after) {
		t.Errorf("it starts at %+v, and with another truth at %+v", before, after)
	}
}

func TestTheNextNumberIsTheLowestFreeOne(t *testing.T) {
	enrolled := []store.Participant{{Number: 1}, {Number: 2}, {Number: 4}, {Number: 3, Pilot: true}}
	for _, c := range []struct {
		name              string
		pilot             bool
		first, last, want int
	}{
		{name: "a gap, which only a pilot has", first: 1, last: 9, want: 3},
		{name: "a pilot's own numbers", pilot: true, first: 1, last: 9, want: 1},
		{name: "a pilot's used number", pilot: true, first: 3, last: 9, want: 4},
		{name: "the last of the range", first: 4, last: 5, want: 5},
		{name: "nothing below 1", pilot: true, first: -5, last: 9, want: 1},
		{name: "a full range", first: 1, last: 2, want: 0},
	} {
		got, err := study.NextNumber(enrolled, c.pilot, c.first, c.last)
		if got != c.want || (err != nil) != (c.want == 0) {
			t.Errorf("%s: got %d and %v, want %d", c.name, got, err, c.want)
		}
	}
}
