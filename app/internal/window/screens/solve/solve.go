// Package solve is the screen on which a person places pieces, asks models for
// theirs, and reads the errors.
package solve

import (
	"fmt"
	"slices"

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

const placeKey = "solve.place"

// place is where the user is, and where the screen reopens.
type place struct {
	Set    string    `json:"set"`
	Figure string    `json:"figure"`
	Task   task.Task `json:"task"`
	Item   int       `json:"item"`
}

var firstPlace = place{Set: items.Builtin, Figure: "cat", Task: task.Full}

// Screen is the Solve screen.
type Screen struct {
	*ui.Host
	content fyne.CanvasObject
	board   *ui.BoardTools
	library *panels.Library
	readout *widgets.Readout
	ghosts  *ghosts
	asker   *asker
	seen    *panels.Seen

	name, counter *widget.Label
	helped        *widget.Label
	tasks         *widget.Select
	stepper       *fyne.Container

	place   place
	items   []task.Item    // of the open figure and task
	tilings solver.Tilings // of the open item
	attempt store.Answer
	// seenAids is the help that the user has had with the open item, in this attempt or before it.
	seenAids []string
	warning  string // stands in for the hint while no piece is selected
}

// New returns the screen.
func New(host *ui.Host) *Screen {
	s := &Screen{Host: host, readout: widgets.NewReadout(), place: ui.Recall(host, placeKey, firstPlace)}
	s.seen = panels.NewSeen(host)
	s.helped = ui.Note("")
	s.helped.Importance = widget.WarningImportance
	s.helped.SizeName = theme.SizeNameCaptionText

	s.board = host.NewBoardTools("solve.aids", widgets.Aids{Snap: true, Step: 45})
	s.board.OnChanged = s.showScore
	s.board.OnGesture = s.saveGesture
	s.library = panels.NewLibrary(host, func(e store.Entry) { s.openFigure(e.Set, e.Name) })
	s.ghosts = newGhosts(s)
	s.asker = newAsker(s)

	middle := container.NewBorder(s.newToolbar(), s.board.Row, nil, nil, s.board.Board)
	overGhosts := container.NewVBox(s.readout, s.helped, s.board.Legend, widget.NewSeparator(), s.asker.controls)
	side := container.NewBorder(overGhosts, nil, nil, nil, s.ghosts.content)
	s.content = ui.Columns(s.library.Content, middle, side)
	return s
}

func (s *Screen) newToolbar() fyne.CanvasObject {
	s.name = ui.Heading("")
	s.counter = widget.NewLabel("")
	s.stepper = container.NewHBox(
		s.Button("", theme.NavigateBackIcon(), func() { s.stepItem(-1) }),
		s.counter,
		s.Button("", theme.NavigateNextIcon(), func() { s.stepItem(1) }),
	)

	s.tasks = &widget.Select{PlaceHolder: task.TwoPos.Label()} // a list is as wide as its placeholder
	for _, t := range task.All() {
		s.tasks.Options = append(s.tasks.Options, t.Label())
	}
	s.tasks.OnChanged = func(string) { s.openTask(s.tasks.SelectedIndex()) }

	controls := container.NewHBox(
		s.stepper,
		s.tasks,
		s.Button("Hint", nil, s.placeOnePiece),
		s.Button("Show solution", nil, s.showSolution),
		s.Button("New attempt", nil, s.newAttempt),
	)
	return container.NewBorder(nil, nil, nil, controls, s.name)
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
	s.asker.showTerms()
	s.asker.picker.Refresh()
	s.library.Reload()
	if set != "" {
		s.library.ShowSet(set)
	}

	switch {
	case figure != "":
		s.openFigure(set, figure)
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
		{Menu: "Piece", Label: "Hint", Key: fyne.KeyI, Run: s.placeOnePiece},
		{Menu: "Piece", Label: "Show solution", Key: fyne.KeyI, Ctrl: true, Run: s.showSolution},
		{Menu: "Figure", Label: "Generate figures…", Run: s.askGenerate},
		{Menu: "Figure", Label: "Search the library", Key: fyne.KeyF, Ctrl: true, Run: s.library.Search},
		{Menu: "Figure", Label: "Next figure", Key: fyne.KeyPageDown, Run: func() { s.library.Step(1) }},
		{Menu: "Figure", Label: "Previous figure", Key: fyne.KeyPageUp, Run: func() { s.library.Step(-1) }},
		{Menu: "Figure", Label: "Next task", Key: fyne.KeyT, Run: s.nextTask},
		{Menu: "Figure", Label: "Next item", Key: fyne.KeyN, Run: func() { s.stepItem(1) }},
		{Menu: "Figure", Label: "Previous item", Key: fyne.KeyB, Run: func() { s.stepItem(-1) }},
	})
}

func (s *Screen) item() task.Item { return s.items[s.place.Item] }

func (s *Screen) openFigure(set, name string) {
	s.open(place{Set: set, Figure: name, Task: s.place.Task})
}

func (s *Screen) openTask(index int) {
	s.open(place{Set: s.place.Set, Figure: s.place.Figure, Task: task.All()[index]})
	s.Refocus()
}

func (s *Screen) nextTask() { s.openTask(ui.Cycle(s.tasks.SelectedIndex(), 1, len(task.All()))) }

func (s *Screen) stepItem(by int) {
	p := s.place
	p.Item = ui.Cycle(p.Item, by, len(s.items))
	s.open(p)
}

// open stays where it is if the place cannot be shown.
func (s *Screen) open(p place) {
	defer s.showPlace() // which also puts back a control that was changed in vain
	if !s.EnsureSaved() {
		return
	}
	figure, err := s.Store.Current(p.Set, p.Figure)
	if s.Failed(err) {
		return
	}

	all, warning := itemsOf(figure, p.Task)
	if len(all) == 0 {
		return
	}
	p.Item = min(max(p.Item, 0), len(all)-1)
	item := all[p.Item]
	p.Task = item.Task

	attempt, history, err := s.lastAttempt(item)
	if s.Failed(err) {
		return
	}

	s.place = p
	s.items = all
	s.warning = warning
	s.tilings = results.TilingsOf(item.Truth, item.Task)
	s.readout.SetNote(s.tilingNote())
	s.seenAids = s.seen.Aids(item)
	s.startAttempt(attempt, history)
	s.Failed(s.ghosts.load())
	ui.Remember(s.Host, placeKey, p)
}

// itemsOf returns a figure's items under a task, or the full figure if the task has none, and what to warn of.
func itemsOf(figure store.Revision, t task.Task) (all []task.Item, warning string) {
	all = t.Items(figure.Truth())
	if len(all) == 0 {
		all = task.Full.Items(figure.Truth())
		warning = "No two pieces of this figure share an edge, so here is the full figure."
	}

	if flags := figure.Check().Flags; len(flags) > 0 && figure.Status != store.Accepted {
		warning = fmt.Sprintf("This figure needs review on the Annotate screen (%s).", flags[0])
	}
	return all, warning
}

func (s *Screen) showPlace() {
	name := s.place.Set + " / " + s.place.Figure
	if s.place.Task == task.Full && len(s.items) > 0 {
		name += " (" + string(s.tilings.Difficulty()) + ")"
	}
	s.name.SetText(name)

	s.counter.SetText(fmt.Sprintf("%d of %d", s.place.Item+1, len(s.items)))
	ui.SetVisible(s.stepper, s.place.Task != task.Full)
	s.tasks.Selected = s.place.Task.Label()
	s.tasks.Refresh()

	s.library.Highlight(tangram.Figure{Set: s.place.Set, Name: s.place.Figure}.ID())
	s.content.Refresh()
}
