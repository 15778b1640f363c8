// Package solve is the screen on which a person places pieces, asks models for
// theirs, and reads the errors.
package solve

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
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
	columns *ui.SideColumns
	side    *side
	board   *ui.BoardTools
	banner  *banner
	library *panels.Library
	readout *widgets.Readout
	ghosts  *ghosts
	asker   *asker

	seen     *panels.Seen
	progress *progress

	name, counter *widget.Label
	helped        *widget.Label
	tasks         *ui.DropDown[task.Task]
	stepper       *fyne.Container
	// readoutSize is the least that the readout needed when the side was last laid out.
	readoutSize fyne.Size

	place   place
	items   []task.Item    // of the open figure and task
	tilings solver.Tilings // of the open item
	attempt store.Answer
	// attemptTitle is the name that the user has given the attempt, if any.
	attemptTitle string
	// seenAids is the help that the user has had with the open item, in this attempt or before it.
	seenAids []string
	warning  string // stands in for the hint while no piece is selected
}

// New returns the screen.
func New(host *ui.Host) *Screen {
	s := &Screen{Host: host, readout: widgets.NewReadout(), place: ui.Recall(host, placeKey, firstPlace)}
	s.seen = panels.NewSeen(host)
	s.helped = ui.Warning("")

	s.board = host.NewBoardTools("solve.aids", widgets.Aids{Snap: true, Step: 45})
	s.board.OnChanged = s.boardChanged
	s.board.OnGesture = s.saveGesture
	s.banner = newBanner(host, s.openNextUnsolved)
	s.library = panels.NewLibrary(host,
		func(e store.Entry) { s.openFigure(e.Set, e.Name) },
		func(e store.Entry) panels.Mark { return s.progress.ofFigure(s.Context, e) },
	)
	s.asker = newAsker(s)
	s.ghosts = newGhosts(s)

	middle := container.NewBorder(s.newToolbar(), s.board.Row, nil, nil, s.board.Board, s.banner.content)
	belowReadout := container.NewVBox(s.board.Legend, widget.NewSeparator())
	s.side = newSide(s.readout, container.NewBorder(belowReadout, nil, nil, nil, s.ghosts.content),
		s.ghosts.wantedHeight)
	s.readout.OfferFolding(s.foldTable)
	s.columns = host.NewColumns("solve",
		ui.Side{Name: "Library", Content: s.library.Content},
		middle,
		ui.Side{Name: "Answers", Content: s.side.content, Width: 328},
	)
	s.content = s.columns.Content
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

	s.tasks = ui.NewDropDown[task.Task](s.openChosenTask)
	for _, t := range task.All() {
		s.tasks.Add(t.Label(), t)
	}
	s.tasks.FitOptions()

	return ui.Toolbar(
		ui.Stretch(150, s.name),
		s.stepper,
		ui.Outlined(s.tasks),
		container.NewHBox(
			s.Button("Hint", nil, s.placeOnePiece),
			s.Button("Show solution", nil, s.showSolution),
			s.Button("New attempt", nil, s.newAttempt),
		),
	)
}

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Solve" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.content }

// ItemsOnShow implements ui.ShowsItems.
func (s *Screen) ItemsOnShow() ui.Items {
	open, _ := s.library.Find(s.place.Set, s.place.Figure)
	return ui.Items{Set: open.InSet}
}

// Leave implements ui.Screen.
func (s *Screen) Leave() { s.board.Finish() }

// Focus implements ui.Screen.
func (s *Screen) Focus() { s.Window.Canvas().Focus(s.board.Board) }

// Running implements ui.Busy.
func (s *Screen) Running() string {
	switch calls := len(s.asker.running); calls {
	case 0:
		return ""
	case 1:
		return "1 call to a model"
	default:
		return fmt.Sprintf("%d calls to models", calls)
	}
}

// Enter implements ui.Screen.
func (s *Screen) Enter(set, figure string) {
	s.progress = newProgress(s.Store, answers.Person(workspace.Author()))
	s.asker.showTerms()
	s.asker.picker.Refresh()
	s.library.Reload()

	if named, exists := s.library.Find(set, figure); exists {
		s.library.ShowSet(named.InSet)
		s.openFigure(set, figure)
	} else {
		s.reopen(set)
	}
	if len(s.items) == 0 {
		s.open(firstPlace)
	}
}

// reopen goes back to where the user was, unless that is not in the given set, or has been removed.
func (s *Screen) reopen(set string) {
	s.library.Highlight(s.place.Set, s.place.Figure)
	if set != "" {
		s.library.ShowSet(set)
	}

	_, exists := s.library.Find(s.place.Set, s.place.Figure)
	neighbour, hasNeighbour := s.library.Neighbour()
	switch {
	case set != "" && !s.library.ShowsCurrent() && hasNeighbour:
		s.library.Step(1)
	case exists:
		s.open(s.place)
	case hasNeighbour:
		s.openFigure(neighbour.Set, neighbour.Name)
	default:
		s.open(firstPlace) // a built-in figure cannot be removed
	}
}

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	return slices.Concat(s.board.Commands(), s.attemptCommands(), s.figureCommands(),
		s.asker.commands(), s.ghosts.commands(), s.readoutCommands(), s.columns.Commands())
}

func (s *Screen) attemptCommands() []ui.Command {
	return []ui.Command{
		{Menu: "Edit", Group: "attempt", Label: "New attempt", Key: fyne.KeyN, Ctrl: true, Run: s.newAttempt},
		{
			Menu: "Edit", Group: "attempt", Label: "Rename, tag or remove the attempt…",
			Enabled: s.attemptHasBegun,
			Run:     func() { s.showMenu(s.ownCommands()) },
		},
		{Menu: "Piece", Group: "place", Label: "Put back in the tray", Key: fyne.KeyDelete, Run: s.board.PutBack},
		{Menu: "Piece", Group: "help", Label: "Hint", Key: fyne.KeyI, Run: s.placeOnePiece},
		{Menu: "Piece", Group: "help", Label: "Show solution", Key: fyne.KeyI, Ctrl: true, Run: s.showSolution},
	}
}

func (s *Screen) figureCommands() []ui.Command {
	search := func() {
		s.columns.ShowLeft()
		s.library.Search()
	}

	commands := []ui.Command{
		{Group: "figures", Label: "Next figure", Key: fyne.KeyPageDown, Run: func() { s.library.Step(1) }},
		{Group: "figures", Label: "Previous figure", Key: fyne.KeyPageUp, Run: func() { s.library.Step(-1) }},
		{Group: "figures", Label: "Next unsolved", Key: fyne.KeyU, Run: s.openNextUnsolved},
		{Group: "figures", Label: "Search the library", Key: fyne.KeyF, Ctrl: true, Run: search},
		{Group: "items", Label: "Next task", Key: fyne.KeyT, Run: s.tasks.ChooseNext},
		{Group: "items", Label: "Next item", Key: fyne.KeyN, Run: func() { s.stepItem(1) }},
		{Group: "items", Label: "Previous item", Key: fyne.KeyB, Run: func() { s.stepItem(-1) }},
		{Group: "library", Label: "Rename, tag, move or remove…", Run: func() { s.showMenu(s.library.Commands()) }},
		{Group: "library", Label: "Generate figures…", Run: s.askGenerate},
	}
	for i := range commands {
		commands[i].Menu = "Figure"
	}
	return commands
}

// showMenu opens a context menu from the menu bar. It goes on the board, since either panel may be folded.
func (s *Screen) showMenu(commands []ui.Command) {
	s.ShowMenu(commands, fyne.CurrentApp().Driver().AbsolutePositionForObject(s.board.Board))
}

func (s *Screen) item() task.Item { return s.items[s.place.Item] }

func (s *Screen) openFigure(set, name string) {
	s.open(place{Set: set, Figure: name, Task: s.place.Task})
}

func (s *Screen) openChosenTask() {
	s.open(place{Set: s.place.Set, Figure: s.place.Figure, Task: s.tasks.Value()})
	s.Refocus()
}

func (s *Screen) stepItem(by int) {
	p := s.place
	p.Item = ui.Cycle(p.Item, by, len(s.items))
	s.open(p)
}

// open stays where it is if the place cannot be shown.
func (s *Screen) open(p place) {
	defer s.showPlace() // which also resets the list of tasks if the place does not open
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
		warning = fmt.Sprintf("This figure needs review on the Annotate screen (%s).", flags[0].Label())
	}
	return all, warning
}

func (s *Screen) showPlace() {
	entry, _ := s.library.Find(s.place.Set, s.place.Figure)
	name := cmp.Or(entry.InSet, s.place.Set) + " / " + cmp.Or(entry.Title, s.place.Figure)
	if s.place.Task == task.Full && len(s.items) > 0 {
		name += " (" + string(s.tilings.Difficulty()) + ")"
	}
	s.name.SetText(name)

	s.counter.SetText(fmt.Sprintf("%d of %d", s.place.Item+1, len(s.items)))
	ui.SetVisible(s.stepper, s.place.Task != task.Full)
	s.tasks.Set(s.place.Task)

	s.library.Highlight(s.place.Set, s.place.Figure)
	s.content.Refresh()
}
