package solve

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// player is the screen on a workspace whose set "mine" has the squares a, b and c.
type player struct {
	*Screen
	t *testing.T
}

func newPlayer(t *testing.T) player {
	db, err := workspace.Open(t.TempDir())
	check(t, err)
	t.Cleanup(func() { db.Close() })

	var incoming []store.Incoming
	for i, name := range []string{"a", "b", "c"} {
		figure := fit.Figure{Pieces: squareAt(3 + float64(i))}
		incoming = append(incoming, store.Incoming{Name: name, Origin: name, Figure: figure})
	}
	_, err = db.Import("mine", incoming, "ann", time.Now())
	check(t, err)

	window := test.NewTempApp(t).NewWindow("")
	host := &ui.Host{Window: window, Store: db, Context: t.Context(), HintLine: ui.OneLine("")}
	host.Saver = ui.NewSaver(t.Context(), func() {})
	s := New(host)
	host.Screen = s
	s.Content().Resize(fyne.NewSize(1280, 640))

	p := player{s, t}
	t.Cleanup(func() { host.AwaitBackground(time.Minute) })
	s.Enter("mine", "b")
	return p
}

func (p player) awaitSaving() {
	for !p.EnsureSaved() {
		p.t.Log("waiting for the disk")
	}
}

// tidy changes the workspace and enters the screen again, as a context menu does.
func (p player) tidy(change func(housekeeping.Keeper) error) {
	p.t.Helper()
	p.awaitSaving()
	check(p.t, change(housekeeping.In(p.Store, time.Now())))
	p.Enter("", "")
	if p.Window.Canvas().Overlays().Top() != nil {
		p.t.Fatal("a dialog has opened")
	}
}

func (p player) solve() {
	p.board.Replace("move", edit.NewBoard(p.item().Truth))
	p.awaitSaving()
}

func figureNamed(name string) store.Thing {
	return store.Thing{Kind: store.FigureKind, ID: "mine/" + name}
}

func TestTheScreenFollowsRenamesAndRemovals(t *testing.T) {
	p := newPlayer(t)
	set := store.Thing{Kind: store.SetKind, ID: "mine"}
	for _, step := range []struct {
		change func(housekeeping.Keeper) error
		want   string
	}{
		{func(k housekeeping.Keeper) error { return k.Remove(figureNamed("b")) }, "mine / c"},
		{func(k housekeeping.Keeper) error { return k.Rename("box", figureNamed("c")) }, "mine / box"},
		{func(k housekeeping.Keeper) error { return k.Rename("ours", set) }, "ours / box"},
		{func(k housekeeping.Keeper) error { return k.Remove(set) }, "builtin / "},
	} {
		p.tidy(step.change)
		if !strings.HasPrefix(p.name.Text, step.want) || !p.library.ShowsCurrent() {
			t.Fatalf("the screen shows %q, want %q", p.name.Text, step.want)
		}
	}
}

func TestRemovingTheAttemptClearsTheBoardAndTheMark(t *testing.T) {
	p := newPlayer(t)
	entry, _ := p.library.Find("mine", "b")
	p.solve()
	p.tidy(func(k housekeeping.Keeper) error {
		return k.Rename("first try", store.Thing{Kind: store.AnswerKind, ID: p.attempt.ID})
	})
	if p.progress.ofFigure(t.Context(), entry) != panels.Solved || p.attemptTitle != "first try" {
		t.Fatalf("the attempt %q is not marked as solved", p.attemptTitle)
	}

	p.tidy(func(k housekeeping.Keeper) error {
		return k.Remove(store.Thing{Kind: store.AnswerKind, ID: p.attempt.ID})
	})
	placed := p.board.Editor().Board().Placed()
	if len(placed) > 0 || p.banner.card.Visible() || p.progress.ofFigure(t.Context(), entry) != panels.Unsolved {
		t.Errorf("the attempt is still there, with %v", placed)
	}
}

func TestNextUnsolvedPassesOverTheSolvedAndStopsAtTheEnd(t *testing.T) {
	p := newPlayer(t)
	var opened []string
	for range 3 {
		p.solve()
		p.openNextUnsolved()
		opened = append(opened, p.place.Figure)
	}
	if !slices.Equal(opened, []string{"c", "a", "a"}) || !strings.HasPrefix(p.HintLine.Text, "Nothing else") {
		t.Errorf("it opened %v, and says %q", opened, p.HintLine.Text)
	}
}

// answerAt stores a model's answer to the figure c, and opens that.
func (p player) answerAt(reply string) {
	figure, err := p.Store.Current("mine", "c")
	check(p.t, err)
	item := task.Full.Items(figure.Truth())[0]
	steps := []refine.Step{refine.Read(item, model.Reply{Text: reply}, refine.Options{})}
	answer := answers.Conclude(answers.New(item, "compat:m", store.FreePlay, time.Now()), steps, nil)
	check(p.t, answers.SaveSteps(p.Store, answer, time.Now(), steps...))

	p.awaitSaving()
	p.Enter("mine", "c")
}

func TestGhostsThatAreAllHiddenAreNoHelp(t *testing.T) {
	p := newPlayer(t)
	p.ghosts.hideAll.SetChecked(true)
	p.answerAt(`{"type": "square", "pos": [6, 5], "angle": 0}`)
	p.solve()
	if p.banner.mark != panels.Solved {
		t.Errorf("the attempt had the aids %v", p.attempt.Aids)
	}

	p.ghosts.hideAll.SetChecked(false)
	p.newAttempt()
	p.solve()
	if p.banner.mark != panels.SolvedWithHelp || !slices.Contains(p.attempt.Aids, results.AidGhosts) {
		t.Errorf("after the ghost was shown, the attempt had the aids %v", p.attempt.Aids)
	}
}

func TestAnAnswerOffTheCanvasIsAdoptedOnlyOnceThatIsConfirmed(t *testing.T) {
	p := newPlayer(t)
	p.answerAt(`{"type": "square", "pos": [256, 256], "angle": 0}`)
	p.ghosts.adoptFocused()
	dialog := p.Window.Canvas().Overlays().Top()
	if dialog == nil || p.attemptHasBegun() {
		t.Fatal("it was adopted without a warning")
	}

	for _, o := range test.LaidOutObjects(dialog) {
		if button, ok := o.(*widget.Button); ok && button.Text == "Adopt anyway" {
			test.Tap(button)
		}
	}
	p.awaitSaving()
	zoom, _ := p.board.View()
	if placed := p.board.Editor().Board().Placed(); len(placed) != 1 || placed[0].Pos != geom.Pt(256, 256) || zoom > 0.1 {
		t.Errorf("the board has %v at a zoom of %v", placed, zoom)
	}
}
