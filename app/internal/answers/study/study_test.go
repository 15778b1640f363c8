package study_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/assets"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newWorkspace(t *testing.T) *store.Store {
	s := must(workspace.Open(t.TempDir()))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

const (
	head   = "name: test\nconsent: ok\n"
	within = head + "design: within\nconditions: [overlay, apart, feedback, numeric]\nlists: 2\npractice: {count: 1}\nquestions: [{id: say, text: Say}]\n" +
		"blocks: [{task: single-all, count: 4}, {task: two-all, count: 8, time_limit: 4}, {task: single-size, count: 4}]\n"
)

func even[K comparable](t *testing.T, what string, counts map[K]int, kinds int) {
	t.Helper()
	total := 0
	for _, n := range counts {
		total += n
	}
	for key, n := range counts {
		if len(counts) != kinds || n*kinds != total {
			t.Errorf("%s: %v occurs %d times of %d, among %d of %d kinds", what, key, n, total, len(counts), kinds)
			return
		}
	}
}

func TestOrderIsBalancedAndReproducible(t *testing.T) {
	for _, c := range []struct {
		text                                   string
		short, long, blocks, items, conditions int
	}{{assets.Protocol, 4, 32, 8, 38, 2}, {within, 8, 96, 3, 32, 4}} {
		s, elsewhere := must(study.Freeze(newWorkspace(t), c.text)), must(study.Freeze(newWorkspace(t), c.text))
		cover, firsts, blockPairs, conditionPairs := map[string]int{}, map[string]int{}, map[[2]int]int{}, map[string]int{}
		for number := 1; number <= c.long; number++ {
			plan, figures := s.Plan(number), map[string]bool{}
			for _, trial := range plan {
				figures[trial.Figure] = true
			}
			if len(figures) != len(plan) || s.ID != elsewhere.ID || !reflect.DeepEqual(plan, elsewhere.Plan(number)) {
				t.Fatalf("participant %d meets a figure twice, or gets another plan on another laptop", number)
			}
			plan = slices.DeleteFunc(plan, func(trial study.Trial) bool { return trial.Phase != study.Main })
			firsts[fmt.Sprint(plan[0].Block, plan[0].Condition)]++
			for i, trial := range plan {
				if cover[trial.ID+string(trial.Condition)]++; i > 0 && plan[i-1].Condition != trial.Condition {
					conditionPairs[fmt.Sprint(plan[i-1].Condition, trial.Condition)]++
				} else if i > 0 && plan[i-1].Block != trial.Block {
					blockPairs[[2]int{plan[i-1].Block, trial.Block}]++
				}
			}
			if number%c.short == 0 {
				even(t, "items in conditions", cover, c.items*c.conditions)
			}
		}
		even(t, "first block and condition", firsts, c.blocks*c.conditions)
		even(t, "block after block", blockPairs, c.blocks*(c.blocks-1))
		even(t, "condition after condition", conditionPairs, c.conditions*(c.conditions-1))
	}
}

func TestStartPosesSayNothingOfTheAnswer(t *testing.T) {
	s := must(study.Freeze(newWorkspace(t), head+"blocks: [{task: single-all, count: 1}]"))
	before := s.Plan(1)[0].Start
	truth := &s.Lists[0][0][0].Truth[0]
	truth.Pos, truth.Angle, truth.Size = geom.Pt(1, 1), truth.Angle+45, truth.Size*2
	if after := s.Plan(1)[0].Start; !slices.Equal(before, after) || slices.Equal(before, s.Plan(2)[0].Start) || before[0].Angle == float64(int(before[0].Angle)) {
		t.Errorf("it starts at %+v, and with another truth at %+v", before, after)
	}
}

func TestMistakesAreReportedWithTheirLine(t *testing.T) {
	const block = "blocks:\n  - {task: full, count: 1}\n"
	ws := newWorkspace(t)
	for text, want := range map[string]string{
		head + block + "  - task: fool\n    count: 1\n":                                        `line 5: blocks.task: unknown task "fool"`,
		head + block + "timelimit: 4\n":                                                        `line 5: unknown key "timelimit"`,
		head + block + "time_limit: long\n":                                                    "line 5: this is the wrong kind of value",
		head + block + "time_limit: .nan\n":                                                    "line 5: time_limit: must be from 0 to 3600",
		head + "conditions:\n  - overlay\n  - blind\n" + block:                                 "line 5: conditions: use overlay",
		head + block + "set: nope\n":                                                           "line 5: set: the workspace has no usable figures",
		head + block + "  - {task: full, count: 60}\n":                                         "line 5: blocks.count: nobody may meet a figure twice",
		head + "blocks:\n- task: full\n  items:\n  - builtin/cat/full\n  - builtin/cat/full\n": "line 7: blocks.items:",
		head + block + "design: within\nconditions: [overlay, apart]\n":                        "line 4: blocks.count: within participants",
		head + block + "\tseed: 1\n":                                                           "line",
		"```yaml\n" + head + block:                                                             "line 1: YAML allows no",
		"name: x\n" + block:                                                                    "line 1: consent",
		"":                                                                                     "line 1: name",
	} {
		if _, err := study.Freeze(ws, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAStudyIsFrozenAndAnEditIsANewVersion(t *testing.T) {
	ws, text := newWorkspace(t), head+"blocks: [{task: full, items: [builtin/cat/full]}]\n"
	s := must(study.Freeze(ws, text))
	must(0, s.Keep(ws, time.Now()))
	cat := must(ws.Current("builtin", "cat"))
	cat.Pieces[6].Pos.X += 0.2
	must(0, ws.Revise(cat))
	again, edited := must(study.Freeze(ws, text)), must(study.Freeze(ws, text+"seed: 2\n"))
	if again.ID != s.ID || !again.Plan(1)[0].Outdated(ws) || edited.Version != 2 || edited.Plan(1)[0].Revision != 2 {
		t.Errorf("got %+v and %+v", again, edited)
	}
	pack := string(must(json.Marshal(s)))
	if unpacked := must(study.Unpack([]byte(pack))); unpacked.CheckImages() != nil || !reflect.DeepEqual(unpacked.Plan(3), s.Plan(3)) {
		t.Error("the pack does not give the same study")
	}
	if _, err := study.Unpack([]byte(strings.Replace(pack, "consent: ok", "consent: no", 1))); err == nil {
		t.Error("a changed pack was accepted")
	}
}

// enrol stores scripted participants as if they were people, each with a remark of their own.
func enrol(ws *store.Store, s *study.Study, from, to int) {
	must(0, s.Keep(ws, time.Now()))
	records := s.Rehearse(to)[from-1:]
	for i := range records {
		r := &records[i]
		r.Events = append(r.Events, study.Event{Kind: study.Replied, Key: "say", Text: "=remark 秘 of " + r.ID})
		for first := 0; first < len(r.Events); first += 20 {
			must(0, study.Save(ws, r.Participant, first, r.Events[first:min(first+20, len(r.Events))]))
		}
	}
}

func TestReplayingTheEventsGivesTheStoredAnswer(t *testing.T) {
	ws := newWorkspace(t)
	s := must(study.Freeze(ws, within))
	enrol(ws, s, 1, 8)
	outcomes := map[score.Outcome]bool{}
	for _, r := range must(s.Records(ws)) {
		for trial := range r.Done() {
			res := r.Attempt(trial + 1)
			outcomes[res.Outcome] = true
			board, best := slices.Clone(res.Start), edit.Board(nil)
			for _, e := range res.Events { // from the path samples alone
				if e.Kind == study.Sampled {
					board[e.Piece-1] = *e.Pose
				}
				if e.Kind == study.Submitted && (best == nil || score.IoU(res.Truth, board.Placed()) > score.IoU(res.Truth, best.Placed())) {
					best = slices.Clone(board)
				}
			}
			if best == nil && len(res.Gestures) > 0 {
				best = board
			}
			if frames := res.Frames(); !slices.Equal(best.Placed(), res.Pieces) || !slices.Equal(frames[len(frames)-1].Pieces, board.Placed()) {
				t.Fatalf("%s, trial %d: the events give %v, and the answer is %v", r.ID, res.Number, best, res.Pieces)
			}
		}
	}
	if len(outcomes) != 3 {
		t.Errorf("the scripts reached only %v", outcomes)
	}
}

func holds(ws *store.Store, text string) bool {
	return slices.ContainsFunc(must(filepath.Glob(filepath.Join(ws.Dir(), "*"))), func(path string) bool { return strings.Contains(string(must(os.ReadFile(path))), text) })
}

func TestWithdrawalErasesTheBytesAndMergesHonourIt(t *testing.T) {
	a, b := newWorkspace(t), newWorkspace(t)
	s := must(study.Freeze(a, within))
	enrol(a, s, 1, 2)
	enrol(b, s, 3, 4)
	merge := func(into, from *store.Store) int { return must(into.Merge(from.Dir(), "ann", time.Now())).Participants }
	if merge(a, b) != 2 || merge(a, b) != 0 || !holds(a, "of script003") || holds(b, "of script001") {
		t.Fatal("merging must add the two participants, once")
	}
	if must(0, a.Withdraw("script003")); holds(a, "of script003") || a.Withdraw("nobody") == nil {
		t.Error("the text is still there, or an unknown id was accepted")
	}
	if merge(a, b) != 0 || merge(b, a) != 2 || holds(a, "of script003") || holds(b, "of script003") {
		t.Error("a merge brought the participant back, or left them on the other laptop")
	}
	if ours, theirs := must(s.Records(a)), must(s.Records(b)); len(ours) != 3 || !reflect.DeepEqual(ours, theirs) {
		t.Errorf("the laptops differ, with %d and %d participants", len(ours), len(theirs))
	}
}
