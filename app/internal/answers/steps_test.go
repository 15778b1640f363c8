package answers_test

import (
	"errors"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func threeRounds() []refine.Step {
	return []refine.Step{
		{Stage: refine.ByModel, Round: 1, Outcome: score.Answered, Pieces: squareAt(1, 1), Reward: 0.2},
		{Stage: refine.ByModel, Round: 2, Outcome: score.Answered, Pieces: squareAt(2, 2), Reward: 0.6},
		{Stage: refine.ByModel, Round: 3, Outcome: score.Unparseable, Notes: []string{"no answer"}},
	}
}

func TestAnAnswerIsItsBestRoundUnlessACallFailed(t *testing.T) {
	a := answers.Conclude(store.Answer{ID: "a"}, threeRounds(), nil)
	equal(t, "answer", a, store.Answer{ID: "a", Outcome: score.Answered, Pieces: squareAt(2, 2)})

	a = answers.Conclude(a, threeRounds(), errors.New("down"))
	equal(t, "failure", a, store.Answer{ID: "a", Outcome: score.Failed, Notes: []string{"down"}})
}

func TestStepsAreAddedBySavingAndReplacedByCommitting(t *testing.T) {
	s := newStore(t)
	steps := threeRounds()
	a := answers.Conclude(answers.New(squareItem("a", 3, 3), "compat:m", store.FreePlay, noon), steps, nil)

	check(t, answers.SaveSteps(s, a, noon, steps[0]))
	check(t, answers.SaveSteps(s, a, noon, steps[1:]...))
	got, err := answers.Steps(s, a)
	check(t, err)
	equal(t, "saved", got, steps)

	whole, err := answers.WithSteps(a, steps[1:2])
	check(t, err)
	check(t, s.Commit(nil, []store.Whole{whole}))
	got, err = answers.Steps(s, a)
	check(t, err)
	equal(t, "committed", got, steps[1:2])
}

func TestAPersonsGesturesAreReplayedWithPausesInRange(t *testing.T) {
	s := newStore(t)
	a := answers.New(squareItem("a", 3, 3), answers.Person("ann"), store.FreePlay, noon)
	inTray := edit.NewBoard(squareAt(4, 4))
	inTray[0].InTray = true
	gestures := []edit.Gesture{
		{Action: "place", Board: edit.NewBoard(squareAt(1, 1))},
		{Action: "move", Board: edit.NewBoard(squareAt(2, 2))},
		{Action: "remove", Board: inTray},
	}

	outcomes := []score.Outcome{score.Answered, score.Answered, score.Unparseable}
	for i, after := range []time.Duration{0, 2 * time.Second, time.Hour} {
		check(t, answers.SaveGesture(s, a, gestures[i], noon.Add(after)))
		stored, err := s.Answer(a.ID)
		check(t, err)
		equal(t, "outcome after "+gestures[i].Action, stored.Outcome, outcomes[i])
	}

	got, err := answers.Gestures(s, a)
	check(t, err)
	equal(t, "gestures", got, gestures)

	frames, err := answers.Frames(s, a)
	check(t, err)
	equal(t, "frames", frames, []answers.Frame{
		{},
		{Seconds: 0.5, Pieces: squareAt(1, 1)},
		{Seconds: 2.5, Pieces: squareAt(2, 2)},
		{Seconds: 5.5, Pieces: inTray.Placed()},
	})

	steps, err := answers.Steps(s, a)
	check(t, err)
	equal(t, "a person's steps", steps, nil)
}
