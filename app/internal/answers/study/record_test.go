package study_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// enrol stores scripted participants as if they were people, each with a remark of their own.
func enrol(t *testing.T, ws *store.Store, s *study.Study, from, to int) {
	t.Helper()
	check(t, s.Keep(ws, time.Now()))
	for _, r := range slices.Collect(s.Rehearse(study.Rehearsal{Participants: to}))[from-1:] {
		remark := study.Event{Kind: study.Replied, Key: "say", Text: "=remark 秘 of " + r.ID}
		first := 0
		for batch := range slices.Chunk(append(r.Events, remark), 20) {
			check(t, study.Save(ws, r.Participant, first, batch))
			first += len(batch)
		}
	}
}

func merge(into, from *store.Store) (added int) {
	return must(into.Merge(from.Dir(), "ann", time.Now())).Participants
}

func TestTrialsAreReadAsStoredAndNotDealtAgain(t *testing.T) {
	for _, name := range release1Studies {
		here, there := newWorkspace(t), newWorkspace(t)
		s := must(study.Unpack(testdata(name + ".study")))
		check(t, s.Keep(there, time.Now()))

		// Another number stands for any change in how trials are dealt.
		r := slices.Collect(s.Rehearse(study.Rehearsal{Participants: 1}))[0]
		r.Number = 2
		check(t, study.Save(there, r.Participant, 0, r.Events))
		merge(here, there)

		got := must(s.Records(here))[0].Trials
		if !reflect.DeepEqual(got, s.Plan(1)) || reflect.DeepEqual(got, s.Plan(2)) {
			t.Errorf("%s: the trials are %+v", name, got)
		}
	}
}

func TestAStoredTrialOfAnotherStudyIsAnError(t *testing.T) {
	ws := newWorkspace(t)
	s := must(study.Unpack(testdata("ready.study")))
	check(t, s.Keep(ws, time.Now()))
	r := slices.Collect(s.Rehearse(study.Rehearsal{Participants: 1}))[0]
	r.Events[0].Dealt[2].Item = "builtin/unicorn/full"
	check(t, study.Save(ws, r.Participant, 0, r.Events))

	_, err := s.Records(ws)
	if err == nil || !strings.Contains(err.Error(), `trial 3 is stored as "builtin/unicorn/full"`) {
		t.Errorf("got %v", err)
	}
}

// followPaths works out a trial's last board and its answer from the path samples and the typing alone.
func followPaths(a study.Attempt) (last, answer edit.Board) {
	last = slices.Clone(a.Start)
	best := -1.0
	for _, e := range a.Events {
		if e.Kind == study.Sampled {
			last[e.Piece-1] = *e.Pose
		}
		if e.Kind == study.Typed {
			last = slices.Clone(e.Board)
		}
		if iou := score.IoU(a.Truth, last.Placed()); e.Kind == study.Submitted && iou > best {
			best, answer = iou, slices.Clone(last)
		}
	}

	if answer == nil && len(a.Gestures) > 0 {
		answer = last
	}
	return last, answer
}

func TestReplayingTheEventsGivesTheStoredAnswer(t *testing.T) {
	ws := newWorkspace(t)
	s := must(study.Freeze(ws, within))
	enrol(t, ws, s, 1, 8)

	outcomes := tally{}
	for _, r := range must(s.Records(ws)) {
		for trial := 1; trial <= r.Done(); trial++ {
			a := r.Attempt(trial)
			outcomes.add(a.Outcome)

			last, answer := followPaths(a)
			frames := a.Frames()
			if !slices.Equal(answer.Placed(), a.Pieces) || !slices.Equal(frames[len(frames)-1].Pieces, last.Placed()) {
				t.Fatalf("%s, trial %d: the events give %v, and the answer is %v", r.ID, trial, answer, a.Pieces)
			}
		}
	}
	if len(outcomes) != 3 {
		t.Errorf("the scripts reached only %v", outcomes)
	}
}

// holds looks for a text in the bytes of a workspace's files.
func holds(ws *store.Store, text string) bool {
	paths := must(filepath.Glob(filepath.Join(ws.Dir(), "*")))
	return slices.ContainsFunc(paths, func(path string) bool {
		return strings.Contains(string(must(os.ReadFile(path))), text)
	})
}

func TestWithdrawalErasesTheBytesAndMergesHonourIt(t *testing.T) {
	a, b := newWorkspace(t), newWorkspace(t)
	s := must(study.Freeze(a, within))
	enrol(t, a, s, 1, 2)
	enrol(t, b, s, 3, 4)

	first, second := merge(a, b), merge(a, b)
	if first != 2 || second != 0 || !holds(a, "of script003") || holds(b, "of script001") {
		t.Fatal("merging must add the two participants, once")
	}

	check(t, a.Withdraw("script003"))
	if holds(a, "of script003") || a.Withdraw("nobody") == nil {
		t.Error("the text is still there, or an unknown id was accepted")
	}

	first, second = merge(a, b), merge(b, a)
	if first != 0 || second != 2 || holds(a, "of script003") || holds(b, "of script003") {
		t.Error("a merge brought the participant back, or left them on the other laptop")
	}
	ours, theirs := must(s.Records(a)), must(s.Records(b))
	if len(ours) != 3 || !reflect.DeepEqual(ours, theirs) {
		t.Errorf("the laptops differ, with %d and %d participants", len(ours), len(theirs))
	}
}
