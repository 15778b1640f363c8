// Package solve is the screen on which a person places pieces, asks models for
// theirs, and reads the errors.
package solve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
	"tangram-workbench/widgets"
)

// place is where the user is, and where the screen reopens.
type place struct {
	Set    string    `json:"set"`
	Figure string    `json:"figure"`
	Task   task.Task `json:"task"`
	Item   int       `json:"item"`
}

var firstPlace = place{items.Builtin, "cat", task.Full, 0}

// Screen is the Solve screen.
type Screen struct {
	*ui.Host
	content fyne.CanvasObject
	board   *ui.BoardTools
	library *panels.Library
	readout *widgets.Readout
	ghosts  *ghosts
	asker   *asker

	name, counter *widget.Label
	tasks         *widget.Select
	stepper       *fyne.Container

	place   place
	items   []task.Item
	tilings solver.Tilings
	attempt store.Answer
	warning string
}

// New returns the screen.
func New(d *ui.Host) *Screen {
	s := &Screen{Host: d, readout: widgets.NewReadout(), name: ui.Heading(""), counter: widget.NewLabel("")}
	s.place = ui.Recall(d, "solve.place", firstPlace)
	s.board = d.NewBoardTools("solve.aids", widgets.Aids{Snap: true, Step: 45})
	s.board.OnChanged, s.board.OnGesture = s.showScore, s.saveGesture
	s.library = panels.NewLibrary(d, func(e store.Entry) { s.open(place{e.Set, e.Name, s.place.Task, 0}) })
	s.ghosts = newGhosts(s)
	s.asker = newAsker(s)
	s.tasks = &widget.Select{PlaceHolder: task.TwoPos.Label()}
	for _, t := range task.All() {
		s.tasks.Options = append(s.tasks.Options, t.Label())
	}
	s.tasks.OnChanged = func(string) { s.setTask(s.tasks.SelectedIndex()) }
	s.stepper = container.NewHBox(d.Button("", theme.NavigateBackIcon(), func() { s.step(-1) }), s.counter, d.Button("", theme.NavigateNextIcon(), func() { s.step(1) }))
	top := container.NewBorder(nil, nil, nil, container.NewHBox(s.stepper, s.tasks, d.Button("Hint", nil, s.hint), d.Button("Show solution", nil, s.showSolution), d.Button("New attempt", nil, s.newAttempt)), s.name)
	side := container.NewBorder(container.NewVBox(s.readout, s.board.Legend, widget.NewSeparator(), s.asker.controls), nil, nil, nil, s.ghosts.content)
	s.content = ui.Columns(s.library.Content, container.NewBorder(top, s.board.Row, nil, nil, s.board.Board), side)
	return s
}

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Solve" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.content }

// Leave implements ui.Screen.
func (s *Screen) Leave() { s.board.Finish() }

// Focus implements ui.Screen.
func (s *Screen) Focus() { s.Window.Canvas().Focus(s.board.Board) }

// Enter implements ui.Screen.
func (s *Screen) Enter(set, figure string) {
	s.library.Reload()
	if set != "" {
		s.library.ShowSet(set)
	}
	switch {
	case figure != "":
		s.open(place{set, figure, s.place.Task, 0})
	case set != "" && set != s.place.Set:
		s.library.Step(1)
	default:
		s.open(s.place)
	}
	if len(s.items) == 0 {
		s.open(firstPlace)
	}
}

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	return slices.Concat(s.board.Commands(), s.asker.commands(), s.ghosts.commands(), []ui.Command{
		{Menu: "Piece", Label: "Put back in the tray", Key: fyne.KeyDelete, Run: s.board.PutBack},
		{Menu: "Edit", Label: "New attempt", Key: fyne.KeyN, Ctrl: true, Run: s.newAttempt},
		{Menu: "Piece", Label: "Hint", Key: fyne.KeyI, Run: s.hint},
		{Menu: "Piece", Label: "Show solution", Key: fyne.KeyI, Ctrl: true, Run: s.showSolution},
		{Menu: "Figure", Label: "Generate figures…", Run: s.generate},
		{Menu: "Figure", Label: "Search the library", Key: fyne.KeyF, Ctrl: true, Run: s.library.Search},
		{Menu: "Figure", Label: "Next figure", Key: fyne.KeyPageDown, Run: func() { s.library.Step(1) }},
		{Menu: "Figure", Label: "Previous figure", Key: fyne.KeyPageUp, Run: func() { s.library.Step(-1) }},
		{Menu: "Figure", Label: "Next task", Key: fyne.KeyT, Run: func() { s.setTask((s.tasks.SelectedIndex() + 1) % len(task.All())) }},
		{Menu: "Figure", Label: "Next item", Key: fyne.KeyN, Run: func() { s.step(1) }},
		{Menu: "Figure", Label: "Previous item", Key: fyne.KeyB, Run: func() { s.step(-1) }},
	})
}

func (s *Screen) item() task.Item { return s.items[s.place.Item] }

func (s *Screen) setTask(index int) {
	s.open(place{s.place.Set, s.place.Figure, task.All()[index], 0})
	s.Refocus()
}

func (s *Screen) step(by int) {
	p := s.place
	p.Item = (p.Item + by + len(s.items)) % len(s.items)
	s.open(p)
}

func (s *Screen) open(p place) {
	defer s.showPlace()
	if !s.EnsureSaved() {
		return
	}
	r, err := s.Store.Current(p.Set, p.Figure)
	if s.Failed(err) {
		return
	}
	items, warning := p.Task.Items(r.Truth()), ""
	if len(items) == 0 {
		p.Task, items = task.Full, task.Full.Items(r.Truth())
		warning = "No two pieces of this figure share an edge, so here is the full figure."
	}
	if len(items) == 0 {
		return
	}
	if flags := r.Check().Flags; len(flags) > 0 && r.Status != store.Accepted {
		warning = fmt.Sprintf("This figure needs review on the Annotate screen (%s).", flags[0])
	}
	p.Item = min(max(p.Item, 0), len(items)-1)
	answers, err := s.Store.AnswersTo(items[p.Item].ID)
	if s.Failed(err) {
		return
	}
	attempt, history, err := s.lastAttempt(items[p.Item], answers)
	if s.Failed(err) {
		return
	}
	s.place, s.items, s.warning = p, items, warning
	s.tilings = results.TilingsOf(s.item().Truth, p.Task)
	s.start(attempt, history)
	s.Failed(s.ghosts.load(answers))
	ui.Remember(s.Host, "solve.place", p)
}

func (s *Screen) showPlace() {
	if s.name.SetText(s.place.Set + " / " + s.place.Figure); s.place.Task == task.Full && len(s.items) > 0 {
		s.name.SetText(s.name.Text + " (" + string(s.tilings.Difficulty()) + ")")
	}
	s.counter.SetText(fmt.Sprintf("%d of %d", s.place.Item+1, len(s.items)))
	ui.SetVisible(s.stepper, s.place.Task != task.Full)
	s.tasks.Selected = s.place.Task.Label()
	s.tasks.Refresh()
	s.library.Mark(tangram.Figure{Set: s.place.Set, Name: s.place.Figure}.ID())
	s.content.Refresh()
}

// showScore runs for every mouse event of a drag.
func (s *Screen) showScore() {
	board, selected := s.board.Editor().Board(), s.board.Editor().Selected()
	placed := board.Placed()
	result, row := s.judge(placed), -1
	if selected >= 0 && !board[selected].InTray {
		row = len(board[:selected].Placed())
	}
	s.readout.ShowScore(result, row)
	switch {
	case result.Solved && len(placed) == len(board):
		s.Hint("Solved. Page Down opens the next figure, or ask a model to compare.")
	case selected < 0 && len(placed) < len(board):
		s.Hint(cmp.Or(s.warning, "Drag a piece from the tray onto the silhouette, or press its number and Enter. F1 lists all the keys."))
	case selected < 0:
		s.Hint(cmp.Or(s.warning, "Click a piece, or press its number, to change it."))
	default:
		s.Hint(howTo(s.place.Task.Asked()))
	}
}

func howTo(free tangram.Fields) string {
	var ways, locked []string
	for _, field := range []struct {
		tangram.Fields
		name, way string
	}{
		{tangram.Pos, "position", "Move: drag or arrows (Ctrl suspends snapping)."},
		{tangram.Angle, "angle", "Turn: round handle, wheel, Q, E."},
		{tangram.Size, "size", "Resize: square handle, Z, X."},
		{tangram.Flip, "flip", "Flip: right-click, F."},
	} {
		if free.Has(field.Fields) {
			ways = append(ways, field.way)
		} else {
			locked = append(locked, field.name)
		}
	}
	return strings.Join(ways, "   ") + "   Shift makes steps fine.   Given, so locked: " + strings.Join(locked, ", ") + "."
}
