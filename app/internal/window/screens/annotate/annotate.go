// Package annotate is the screen on which a person reviews and corrects fitted figures.
package annotate

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

const (
	figuresTab = iota
	secondPassTab
	labelsTab
)

const placeKey = "annotate.place"

// place is the open figure, where the screen reopens.
type place struct {
	Set    string `json:"set"`
	Figure string `json:"figure"`
}

// Screen is the Annotate screen.
type Screen struct {
	*ui.Host
	tabs   *container.AppTabs
	second *secondPass
	labels *labels

	// The figures' tab shows the editor, or the empty page while there is no set to review.
	editor, emptyPage *fyne.Container
	side              *fyne.Container
	board             *ui.BoardTools
	queue             *queue
	inspector         *inspector
	preview           *preview
	source            *sourceTools
	readout           *widgets.Readout
	name, flags       *widget.Label
	note              *widget.Entry

	// figure is the open figure's newest revision; its Name is empty if none is open.
	figure store.Revision
	// firstFit has the pieces as they were last imported.
	firstFit []tangram.Piece
}

// New returns the screen.
func New(host *ui.Host) *Screen {
	s := &Screen{Host: host, second: newSecondPass(host), labels: newLabels(host)}
	s.board = host.NewBoardTools("annotate.aids", widgets.Aids{Snap: true, Shade: true})
	s.board.OnChanged = s.showFit
	s.board.OnGesture = s.saveGesture
	s.queue = newQueue(s)
	s.inspector = newInspector(s)
	s.preview = newPreview(s)
	s.source = newSourceTools(s)

	overBoard := container.NewVBox(s.newToolbar(), s.source.row, s.preview.bar)
	middle := container.NewBorder(overBoard, s.board.Row, nil, nil, s.board.Board)
	s.editor = ui.Columns(s.queue.content, middle, s.newSide())
	s.emptyPage = s.newEmptyPage()

	s.tabs = container.NewAppTabs(
		container.NewTabItem("Figures", container.NewStack(s.editor, s.emptyPage)),
		container.NewTabItem("Second pass", s.second.content),
		container.NewTabItem("Labels of questions", s.labels.content),
	)
	s.tabs.OnSelected = func(*container.TabItem) {
		if s.EnsureSaved() {
			s.Enter("", "")
		}
		s.RefreshCommands()
	}
	return s
}

func (s *Screen) newToolbar() fyne.CanvasObject {
	s.name = ui.Heading("")
	buttons := container.NewHBox(
		s.Button("Tighten", nil, s.preview.proposeOrApply),
		s.Button("Resize set…", nil, s.askResizeSet),
		s.Button("Revert", nil, s.revert),
		s.Button("History", theme.HistoryIcon(), s.showHistory),
	)
	return container.NewBorder(nil, nil, nil, buttons, s.name)
}

func (s *Screen) newSide() fyne.CanvasObject {
	s.readout = widgets.NewReadout()
	s.flags = ui.Note("")
	s.flags.Importance = widget.WarningImportance
	s.side = container.NewVBox(s.readout, s.board.Legend, widget.NewSeparator(), s.inspector.content, s.flags)

	s.note = widget.NewEntry()
	s.note.PlaceHolder = "Note (N); Enter flags the figure with it"
	s.note.OnSubmitted = func(string) { s.flag() }
	verdicts := container.NewGridWithRows(1,
		ui.Primary(s.Button("Accept (A)", nil, s.accept)),
		s.Button("Reject (R)", nil, s.reject),
		s.Button("Flag (G)", nil, s.flag),
	)

	bottom := container.NewVBox(widget.NewSeparator(), s.note, verdicts)
	return container.NewBorder(nil, bottom, nil, nil, container.NewVScroll(s.side))
}

func (s *Screen) newEmptyPage() *fyne.Container {
	buttons := container.NewHBox(
		ui.Primary(s.Button("Import drawings…", theme.FolderOpenIcon(), s.Import)),
		s.Button("New figure…", theme.ContentAddIcon(), s.askNewFigure),
	)
	return container.NewCenter(container.NewVBox(
		widget.NewLabelWithStyle("Nothing to review yet", fyne.TextAlignCenter, fyne.TextStyle{Bold: true}),
		widget.NewLabel("Drop a folder of drawings on this window. "+
			"Each is fitted to the five templates and queued here, the worst fit first."),
		container.NewCenter(buttons),
	))
}

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Annotate" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.tabs }

func (s *Screen) onLabels() bool { return s.tabs.SelectedIndex() == labelsTab }

func (s *Screen) onSecondPass() bool { return s.tabs.SelectedIndex() == secondPassTab }

// Leave implements ui.Screen.
func (s *Screen) Leave() {
	s.board.Finish()
	s.second.leave()
}

// Focus implements ui.Screen.
func (s *Screen) Focus() {
	s.Window.Canvas().Unfocus()
	switch {
	case s.onSecondPass():
		s.second.focus()
	case s.editor.Visible() && !s.onLabels():
		s.Window.Canvas().Focus(s.board.Board)
	}
}

// Enter implements ui.Screen.
func (s *Screen) Enter(set, figure string) {
	at := place{set, figure}
	switch {
	case set != "":
		s.tabs.SelectIndex(figuresTab)
	case s.onSecondPass():
		s.second.enter(s.queue.set())
		return
	case s.onLabels():
		s.labels.browser.Load("")
		return
	default:
		at = ui.Recall(s.Host, placeKey, at)
	}

	found := s.queue.load(at)
	ui.SetVisible(s.editor, found)
	ui.SetVisible(s.emptyPage, !found)
	if !found {
		s.Hint("Import drawings, or make a figure on an empty board.")
	}
}

// reload reads the workspace again, after a change to many figures.
func (s *Screen) reload(set, figure string) {
	if s.EnsureSaved() {
		s.Enter(set, figure)
		s.Refocus()
	}
}

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	if s.onLabels() {
		return s.labels.commands()
	}
	if s.onSecondPass() {
		return s.second.commands()
	}

	commands := s.figureCommands()
	for i, c := range commands {
		commands[i].Run = func() { s.runOnFigure(c) }
	}
	newFigure := ui.Command{Menu: "Figure", Label: "New figure…", Key: fyne.KeyN, Ctrl: true, Run: s.askNewFigure}
	return append(commands, newFigure)
}

// figureCommands returns those that need an open figure.
func (s *Screen) figureCommands() []ui.Command {
	return slices.Concat(s.board.Commands(), s.inspector.commands(), s.source.commands(), []ui.Command{
		{Menu: "Figure", Label: "Next in the queue", Key: fyne.KeyPageDown, Run: func() { s.queue.step(1) }},
		{Menu: "Figure", Label: "Previous in the queue", Key: fyne.KeyPageUp, Run: func() { s.queue.step(-1) }},
		{Menu: "Figure", Label: "Tighten, then apply", Key: fyne.KeyT, Run: s.preview.proposeOrApply},
		{Menu: "Figure", Label: "Resize the set…", Run: s.askResizeSet},
		{Menu: "Figure", Label: "Centre and scale on the canvas", Run: s.normalize},
		{Menu: "Figure", Label: "Revert to the automatic fit", Run: s.revert},
		{Menu: "Figure", Label: "History…", Run: s.showHistory},
		{Menu: "Review", Label: "Accept", Key: fyne.KeyA, Run: s.accept},
		{Menu: "Review", Label: "Reject", Key: fyne.KeyR, Run: s.reject},
		{Menu: "Review", Label: "Flag", Key: fyne.KeyG, Run: s.flag},
		{Menu: "Review", Label: "Write a note", Key: fyne.KeyN, Run: func() { s.FocusSoon(s.note) }},
		{Menu: "Review", Label: "Tighten the whole queue…", Run: s.tightenQueue},
		{Menu: "Review", Label: "Accept all unflagged…", Run: s.askAcceptUnflagged},
		{Menu: "File", Label: "Export data set…", Key: fyne.KeyE, Ctrl: true, Run: s.askExport},
	})
}

func (s *Screen) runOnFigure(c ui.Command) {
	if c.Key == fyne.KeyEscape {
		s.preview.discard()
	}
	if s.figure.Name != "" {
		c.Run()
	}
}
