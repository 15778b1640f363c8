package study_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/assets"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/task"
)

// gap is how many more there are of the commonest than of the rarest, among so many kinds.
func (c tally) gap(kinds int) int {
	counts := slices.Collect(maps.Values(c))
	if len(counts) < kinds {
		counts = append(counts, 0)
	}
	return slices.Max(counts) - slices.Min(counts)
}

func TestListsAreSizedFromTheParticipants(t *testing.T) {
	const full = "blocks: [{task: full, count: 1}, {task: single-pos, count: 2}]\n"
	const two = "conditions: [overlay, apart]\n"
	ws := newWorkspace(t)
	for _, c := range []struct {
		name, text string
		lists      int
		// unevenBy is how many more answers one item may have than another.
		unevenBy int
	}{
		{name: "a list each", text: "participants: 20\n" + two + full, lists: 10},
		{name: "every figure", text: "participants: 168\n" + two + full, lists: 42},
		{name: "a divisor", text: "participants: 100\n" + two + full, lists: 25},
		{name: "a prime", text: "participants: 43\n" + full, lists: 42, unevenBy: 1},
		{name: "stated lists", text: "participants: 20\nlists: 1\n" + full, lists: 1},
		{name: "named items", text: "participants: 9\nblocks: [{task: full, items: [builtin/cat/full]}]\n", lists: 1},
		{name: "one task twice", lists: 7,
			text: "participants: 70\nblocks: [{task: full, count: 3}, {task: full, count: 2}]\n"},
		{name: "all figures in each list", lists: 2,
			text: "participants: 60\nblocks: [{task: single-pos, count: 21}, {task: full, count: 21}]\n"},
		{name: "within", lists: 6,
			text: "participants: 24\ndesign: within\n" + two + "blocks: [{task: full, count: 6}]\n"},
		{name: "questions", text: "participants: 3\nblocks: [{task: choice, count: 4}]\n", lists: 3},
	} {
		frozen := must(study.Freeze(ws, head+c.text))
		s := must(study.Unpack(packOf(t, frozen)))
		check(t, s.CheckImages())
		if len(s.Lists) != c.lists || s.Protocol.Lists != c.lists || !reflect.DeepEqual(s.Plan(5), frozen.Plan(5)) {
			t.Errorf("%s: there are %d lists, want %d", c.name, len(s.Lists), c.lists)
		}

		answers := tally{}
		for number := 1; number <= s.Protocol.Participants; number++ {
			figures, trials := tally{}, s.Plan(number)
			for _, trial := range trials {
				answers.add(trial.ID, trial.Condition)
				figures.add(trial.Figure)
				if trial.Quiz != nil && s.Pictures[trial.Quiz.Picture] == nil {
					t.Errorf("%s: %s has no picture", c.name, trial.ID)
				}
			}
			figures.mustBeEven(t, c.name, len(trials))
		}
		if gap := answers.gap(0); gap != c.unevenBy {
			t.Errorf("%s: one item has %d answers more than another", c.name, gap)
		}
	}
}

func TestASetThatCannotFillOneListIsAnError(t *testing.T) {
	ws := newWorkspace(t)
	for block, want := range map[string]string{
		"{task: single-pos, count: 43}": "line 4: blocks.count: nobody may meet a figure twice",
		"{task: choice, count: 500}":    "line 4: blocks: nobody may meet a picture twice",
	} {
		_, err := study.Freeze(ws, head+"participants: 50\nblocks: ["+block+"]\n")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", block, err)
		}
	}
}

func TestTheReadyProtocolsListsAreBalanced(t *testing.T) {
	ws := newWorkspace(t)
	s := must(study.Freeze(ws, assets.Protocol))
	difficulty := map[string]solver.Difficulty{}
	for _, e := range must(ws.Entries("builtin")) {
		difficulty[e.ID()] = solver.TilingsOf(must(ws.Current(e.Set, e.Name)).Pieces).Difficulty()
	}

	figures, kinds, hard := map[task.Task]tally{}, map[task.Task]tally{}, []int{}
	for _, b := range s.Protocol.Blocks {
		figures[b.Task], kinds[b.Task] = tally{}, tally{}
	}
	for i, list := range s.Lists {
		listKinds, levels := tally{}, tally{}
		for _, it := range slices.Concat(list...) {
			figures[it.Task].add(it.Figure)
			levels.add(difficulty[it.Figure])
			for _, piece := range it.Truth {
				kinds[it.Task].add(piece.Kind)
				if it.Task != task.Full {
					listKinds.add(piece.Kind)
				}
			}
		}
		hard = append(hard, levels[fmt.Sprintln(solver.Hard)])
		if listKinds.gap(5) > 3 {
			t.Errorf("list %d has the pieces %v", i+1, listKinds)
		}
	}

	if slices.Max(hard)-slices.Min(hard) > 3 {
		t.Errorf("the lists have %v hard figures", hard)
	}
	// A pair is of pieces that touch, and a whole figure has two of some kinds.
	leeway := map[int]int{1: 3, 2: 8, 0: 39}
	for name, own := range figures {
		if len(own) != 39 || own.gap(39) > 2 || kinds[name].gap(5) > leeway[name.Pieces()] {
			t.Errorf("%s has the figures %v and the pieces %v", name, own, kinds[name])
		}
	}
}
