package solve

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func squareAt(x float64) []tangram.Piece {
	return []tangram.Piece{{Kind: tangram.Square, Pos: geom.Pt(x, 5), Size: 2}}
}

func currentItem(t *testing.T, db *store.Store) task.Item {
	figure, err := db.Current("set", "square")
	check(t, err)
	return task.SinglePos.Items(figure.Truth())[0]
}

// The reply puts a square of side 2 one unit off: they share 2 of 6 units of area.
const replyOneOff = `{"pos": [6, 5]}`

// answeredWorkspace has a square at (5, 5), with a model's answer, a failed call and a person's attempt.
func answeredWorkspace(t *testing.T) (db *store.Store, answer store.Answer) {
	db, err := store.Open(t.TempDir())
	check(t, err)
	t.Cleanup(func() { db.Close() })
	now := time.Now()
	_, err = db.Import("set", []store.Incoming{{Name: "square", Figure: fit.Figure{Pieces: squareAt(5)}}}, "ann", now)
	check(t, err)
	item := currentItem(t, db)

	steps := []refine.Step{refine.Read(item, model.Reply{Text: replyOneOff}, refine.Options{})}
	answer = answers.Conclude(answers.New(item, "compat:near", store.FreePlay, now), steps, nil)
	check(t, answers.SaveSteps(db, answer, now, steps...))

	failed := answers.Conclude(answers.New(item, "compat:down", store.FreePlay, now), nil, errors.New("no server"))
	check(t, db.SaveAnswer(failed))
	check(t, db.SaveAnswer(freshAttempt(item)))
	return db, answer
}

func TestStoredGhostsAreTheJudgedAnswersOfAllButPeople(t *testing.T) {
	db, _ := answeredWorkspace(t)
	all, err := storedGhosts(t.Context(), db, currentItem(t, db))
	check(t, err)

	var rows []string
	for _, g := range all {
		rows = append(rows, modelOf(g)+g.variant()+"|"+g.verdict()+"|"+g.remarks())
	}
	if want := []string{"near|0.333|", "down|failed|no server"}; !slices.Equal(rows, want) {
		t.Fatalf("the ghosts are %q, want %q", rows, want)
	}
	if near := all[0]; !slices.Equal(near.pieces, squareAt(6)) || !strings.Contains(near.transcript(), replyOneOff) {
		t.Errorf("it lies at %v, with the transcript %q", near.pieces, near.transcript())
	}
}

func TestAGhostJustConcludedReadsAsItWillOnceStored(t *testing.T) {
	db, answer := answeredWorkspace(t)
	g := runningGhost(answer, currentItem(t, db), refine.Options{})
	g.conclude(answer)
	if g.verdict() != "0.333" {
		t.Errorf("its verdict is %q", g.verdict())
	}
}

func TestAnOutdatedGhostIsHiddenAndScoredAgainstWhatItWasShown(t *testing.T) {
	db, _ := answeredWorkspace(t)
	figure, err := db.Current("set", "square")
	check(t, err)
	figure.Pieces = squareAt(6) // which would make the answer perfect
	figure.Action = "move"
	check(t, db.Revise(figure))

	all, err := storedGhosts(t.Context(), db, currentItem(t, db))
	check(t, err)
	g := all[0]
	if !g.hidden || g.canBeAdopted() || g.verdict() != "outdated" || !strings.Contains(g.remarks(), "revision 1") {
		t.Fatalf("the ghost is %+v", g)
	}
	if iou := score.Decimals(g.outdatedScore().IoU); iou != "0.333" {
		t.Errorf("its readout has an IoU of %s", iou)
	}
}

func TestABetterFrameIsFoundOnlyInNumbersThatAModelWrote(t *testing.T) {
	db, answer := answeredWorkspace(t)
	item := currentItem(t, db)
	o := refine.Options{Terms: task.Terms{Frame: task.UnitFrame}}
	inPermille := refine.Read(item, model.Reply{Text: `{"pos": [500, 500]}`}, o)
	moved := inPermille
	moved.Stage = refine.BySearch

	g := runningGhost(answer, item, o)
	g.steps = []refine.Step{inPermille, moved}
	g.showStep(0)
	if other, fits := g.betterFrame(); !fits || other.Frame != task.PermilleFrame || other.IoU < 0.999 {
		t.Errorf("the model's round reads as %+v", other)
	}

	g.showStep(1)
	if other, fits := g.betterFrame(); fits {
		t.Errorf("a move of the search reads as %+v", other)
	}
}

func TestEachWayOfAskingHasARowOfItsOwn(t *testing.T) {
	db, answer := answeredWorkspace(t)
	gs := &ghosts{}
	for _, o := range []refine.Options{{Moves: 5}, {Loops: 1}, {Loops: 3}, {Moves: 9, Polish: true}} {
		g := runningGhost(answer, currentItem(t, db), o)
		g.conclude(answer)
		gs.add(g)
	}

	var names []string
	for _, g := range gs.list {
		names = append(names, modelOf(g)+g.variant())
	}
	if want := []string{"near", "near, refined", "near, agent"}; !slices.Equal(names, want) {
		t.Errorf("the rows are %q", names)
	}
}

func modelOf(g *ghost) string {
	_, name := model.Split(g.respondent.String())
	return name
}
