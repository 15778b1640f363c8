// Package annotate is the screen on which a person reviews and corrects fitted figures.
package annotate

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
	"tangram-workbench/widgets"
)

const (
	figuresTab = iota
	secondPassTab
	labelsTab
)

const (
	placeKey     = "annotate.place"
	queueWidth   = 252
	detailsWidth = 304
)

// place is a figure's id, or a set alone. The screen reopens at the figure that was open.
type place struct {
	Set    string `json:"set"`
	Figure string `json:"figure"`
}

// Screen is the Annotate screen.
type Screen struct {
	*ui.Host
	content fyne.CanvasObject
	tabs    *container.AppTabs
	header  *header
	second  *secondPass
	labels  *labels

	// The figures' tab shows the editor, or the empty page while there is no set to review.
	editor, emptyPage *fyne.Container
	columns           *ui.SideColumns
	queue             *queue
	grid              *grid
	page              *figurePage
	board             *ui.BoardTools
	inspector         *inspector
	preview           *preview
	source            *sourceTools

	// onGrid is set while the queue fills the editor as thumbnails. No figure is open then.
	onGrid bool
	// figure is the open figure's newest revision; its Name is empty if none is open.
	figure store.Revision
	log    undoLog
}

// New returns the screen.
func New(host *ui.Host) *Screen {
	s := &Screen{Host: host, second: newSecondPass(host), labels: newLabels(host)}
	s.second.openFigure = s.reload
	s.second.record = s.record
	s.makeEditor()
	s.emptyPage = newMessagePage("Nothing to review yet",
		"Drop a folder of drawings on this window.\nThe pieces are fitted to each, and the worst fit is shown first.",
		ui.Primary(s.Button("Import drawings…", theme.FolderOpenIcon(), s.ImportDrawings)),
		s.Button("New figure…", theme.ContentAddIcon(), s.askNewFigure),
	)
	s.emptyPage.Hide()

	s.tabs = container.NewAppTabs(
		container.NewTabItem("Figures", container.NewStack(s.editor, s.emptyPage)),
		container.NewTabItem("Second pass", s.second.content),
		container.NewTabItem("Labels of questions", s.labels.content),
	)
	s.tabs.OnSelected = func(*container.TabItem) {
		if s.EnsureSaved() {
			s.Enter("", "")
		}
		s.header.show()
		s.RefreshCommands()
	}

	s.header = newHeader(s)
	s.content = container.NewStack(s.tabs, s.header.content)
	return s
}

func (s *Screen) makeEditor() {
	s.board = s.NewBoardTools("annotate.aids", widgets.Aids{Snap: true, Shade: true})
	s.board.OnChanged = s.showFit
	s.board.OnGesture = s.saveGesture
	s.board.OnUndo = s.undo
	s.board.OnRedo = s.redo

	source := func() fit.Source { return s.figure.Source }
	s.inspector = newInspector(s.Host, s.board, source, func() { s.page.findings.Refresh() })
	s.preview = newPreview(s)
	s.source = newSourceTools(s)
	s.queue = newQueue(s)
	s.grid = newGrid(s)
	s.page = newFigurePage(s)

	s.columns = s.NewColumns("annotate",
		ui.Side{Name: "Queue", Content: s.queue.newPanel(s.grid), Width: queueWidth},
		s.page.middle,
		ui.Side{Name: "Details", Content: s.page.side, Width: detailsWidth},
	)
	s.editor = s.columns.Content
}

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Annotate" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.content }

func (s *Screen) onFigures() bool { return s.tabs.SelectedIndex() == figuresTab }

func (s *Screen) onLabels() bool { return s.tabs.SelectedIndex() == labelsTab }

func (s *Screen) onSecondPass() bool { return s.tabs.SelectedIndex() == secondPassTab }

// ItemsOnShow implements ui.ShowsItems.
func (s *Screen) ItemsOnShow() ui.Items {
	if s.onLabels() {
		return s.labels.browser.ItemsOnShow()
	}
	return ui.Items{Set: s.queue.set()}
}

// Leave implements ui.Screen.
func (s *Screen) Leave() {
	s.finishEditing()
	s.second.leave()
}

// Focus implements ui.Screen.
func (s *Screen) Focus() {
	s.Window.Canvas().Unfocus()
	switch {
	case s.onSecondPass():
		s.second.focus()
	case s.onFigures() && s.hasFigure():
		s.Window.Canvas().Focus(s.board.Board)
	}
}

// Enter implements ui.Screen.
func (s *Screen) Enter(set, figure string) {
	switch {
	case set != "":
		s.tabs.SelectIndex(figuresTab)
		if figure != "" {
			s.setView(false)
		}
		s.queue.load(place{set, figure})
	case s.onSecondPass():
		s.second.enter(s.queue.set())
		return
	case s.onLabels():
		s.labels.browser.Load("")
		return
	case s.queue.set() == "":
		s.queue.load(ui.Recall(s.Host, placeKey, place{}))
	default:
		s.queue.reread()
	}

	found := s.queue.set() != ""
	ui.SetVisible(s.editor, found)
	ui.SetVisible(s.emptyPage, !found)
	s.header.show()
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

// switchView shows the queue as a grid, or its current figure on the board.
func (s *Screen) switchView(onGrid bool) {
	if onGrid == s.onGrid || !s.EnsureSaved() {
		return
	}

	s.setView(onGrid)
	s.queue.open(s.queue.current)
	s.Refocus()
}

// setView changes the layout and the commands. The caller then opens a figure.
func (s *Screen) setView(onGrid bool) {
	if onGrid == s.onGrid {
		return
	}

	s.onGrid = onGrid
	s.closeFigure()
	s.grid.selection.clear()
	ui.SetVisible(s.queue.rows, !onGrid)
	ui.SetVisible(s.grid.content, onGrid)
	ui.SetVisible(s.grid.bar, onGrid)
	s.columns.FillWithLeft(onGrid)
	s.editor.Refresh()
	s.header.show()
	s.RefreshCommands()
}
