// Package runs is the screen on which experiments are written, run and read.
package runs

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/window/ui"
)

// lastOpenKey is where the workspace remembers what was on show.
const lastOpenKey = "runs.open"

// Screen is the Runs screen.
type Screen struct {
	*ui.Host
	content *fyne.Container
	list    *ui.List
	body    *fyne.Container // holds the editor or the report pane
	editor  *editor
	report  *reportPane
	runBar  *runBar

	sources []source
	// openKey is that of the source on show, or editorKey.
	openKey string
	// selecting is set while the program, and not the user, selects in the list.
	selecting bool
}

// New returns the screen.
func New(host *ui.Host) *Screen {
	s := &Screen{Host: host, body: container.NewStack(), openKey: ui.Recall(host, lastOpenKey, firstOpenKey(host))}
	s.editor = newEditor(s)
	s.report = newReportPane(s)
	s.runBar = newRunBar(s)
	s.list = s.NewList(func() int { return len(s.sources) }, newSourceRow, s.fillRow)
	s.list.OnSelected = s.sourceSelected

	newRun := s.Button("New run", theme.ContentAddIcon(), s.showEditor)
	newRun.Importance = widget.HighImportance
	importButton := s.Button("Import predictions…", nil, s.askForPredictions)
	side := container.NewBorder(newRun, importButton, nil, nil, ui.AtLeast(216, s.list))
	main := container.NewBorder(s.runBar.content, nil, nil, nil, s.body)
	s.content = container.NewBorder(nil, nil, container.NewHBox(side, widget.NewSeparator()), nil, main)
	return s
}

// firstOpenKey leads someone who has run from the command line to their results.
func firstOpenKey(host *ui.Host) string {
	runs, err := host.Store.Runs()
	if host.Failed(err) || len(runs) == 0 {
		return editorKey
	}
	return allResultsKey
}

func newSourceRow() fyne.CanvasObject {
	detail := &widget.Label{Truncation: fyne.TextTruncateEllipsis, SizeName: theme.SizeNameCaptionText}
	return container.New(layout.NewCustomPaddedVBoxLayout(-14), ui.Heading(""), detail)
}

func (s *Screen) fillRow(i int, row fyne.CanvasObject) {
	name, detail := s.sources[i].describe()
	lines := row.(*fyne.Container).Objects
	lines[0].(*widget.Label).SetText(name)
	lines[1].(*widget.Label).SetText(detail)
}

func (s *Screen) sourceSelected(i int) {
	if s.selecting {
		return
	}
	s.show(s.sources[i].key)
	fyne.Do(s.Refocus) // the list takes the focus after it reports a click
}

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Runs" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.content }

// Enter implements ui.Screen.
func (s *Screen) Enter(string, string) { s.refresh() }

// Leave implements ui.Screen. A run goes on behind other screens.
func (s *Screen) Leave() {}

// Focus implements ui.Screen.
func (s *Screen) Focus() { s.Window.Canvas().Unfocus() }

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	return []ui.Command{
		{Menu: "Run", Label: "New run", Key: fyne.KeyN, Ctrl: true, Run: s.showEditor},
		{Menu: "Run", Label: "Open an experiment…", Run: s.editor.askForFile},
		{Menu: "Run", Label: "Save the experiment…", Run: s.editor.saveFile},
		{Menu: "Run", Label: "Start or resume…", Key: fyne.KeyR, Ctrl: true, Run: s.startOrResume},
		{Menu: "Run", Label: "Pause or go on", Key: fyne.KeyP, Ctrl: true, Run: s.runBar.togglePause},
		{Menu: "Run", Label: "Cancel", Key: fyne.KeyPeriod, Ctrl: true, Run: s.runBar.cancelRun},
		{Menu: "Run", Label: "Refresh", Key: fyne.KeyF5, Run: s.refresh},
		{Menu: "Run", Label: "Next in the list", Key: fyne.KeyPageDown, Run: s.showNext},
		{Menu: "Run", Label: "Previous in the list", Key: fyne.KeyPageUp, Run: s.showPrevious},
		{Menu: "Run", Label: "Next tab", Key: fyne.KeyRight, Run: func() { s.report.stepTab(1) }},
		{Menu: "Run", Label: "Previous tab", Key: fyne.KeyLeft, Run: func() { s.report.stepTab(-1) }},
		{Menu: "Run", Label: "Import predictions…", Run: s.askForPredictions},
		{Menu: "Run", Label: "Read the stored replies again", Run: s.rescore},
		{Menu: "File", Label: "Export the report…", Key: fyne.KeyE, Ctrl: true, Run: s.report.exportReport},
		{Menu: "File", Label: "Export the run as one file…", Run: s.report.exportBundle},
		{Menu: "Models", Label: "Model settings…", Key: fyne.KeyM, Ctrl: true, Run: s.editor.picker.EditModels},
	}
}

// OpenFile puts an experiment's file in the editor.
func (s *Screen) OpenFile(path string) { s.Failed(s.editor.openFile(path)) }

// openIndex returns the place of the open source in the list, or -1 while the editor is on show.
func (s *Screen) openIndex() int {
	return slices.IndexFunc(s.sources, func(src source) bool { return src.key == s.openKey })
}

func (s *Screen) showNext() {
	next := (s.openIndex() + 1) % len(s.sources)
	s.show(s.sources[next].key)
}

func (s *Screen) showPrevious() {
	previous := s.openIndex() - 1
	if previous < 0 {
		previous = len(s.sources) - 1
	}
	s.show(s.sources[previous].key)
}

func (s *Screen) showEditor() { s.show(editorKey) }

func (s *Screen) refresh() { s.show(s.openKey) }

// show reads the list again, since another program may have added to it, and opens a source, or else the editor.
func (s *Screen) show(key string) {
	runs, err := experiment.Runs(s.Store)
	s.Failed(err)
	studies, err := study.Stored(s.Store)
	if s.Failed(err) {
		return
	}
	s.sources = sourcesOf(runs, studies)
	s.openKey = key

	open := s.openIndex()
	s.markInList(open)
	if open >= 0 {
		s.body.Objects = []fyne.CanvasObject{s.report.content}
		s.report.load(s.sources[open])
		s.Hint("Click a blue number to see its items on the Compare screen.")
	} else {
		s.body.Objects = []fyne.CanvasObject{s.editor.content}
		s.editor.check()
		s.Hint("Pick a preset or write a grid, choose models, and start. " +
			"You see the calls and the cost before anything is sent.")
	}

	s.body.Refresh()
	ui.Remember(s.Host, lastOpenKey, key)
}

// markInList selects a row, or none for -1, without opening it.
func (s *Screen) markInList(i int) {
	s.selecting = true
	defer func() { s.selecting = false }()

	s.list.UnselectAll()
	s.list.Refresh()
	if i >= 0 {
		s.list.Select(i)
	}
}

// startOrResume starts the editor's experiment, or resumes the run on show.
func (s *Screen) startOrResume() {
	var e *experiment.Experiment
	var err error
	open := s.openIndex()
	switch {
	case open < 0:
		e, err = s.editor.experiment()
	case s.sources[open].run != nil:
		e, err = experiment.Parse(s.sources[open].run.Text)
	default:
		return
	}

	if !s.Failed(err) {
		s.runBar.offerToStart(e)
	}
}

func (s *Screen) rescore() {
	var rescored experiment.Rescored
	work := func(ctx context.Context, _ guard.Progress) (err error) {
		rescored, err = experiment.Rescore(ctx, s.Store)
		return err
	}

	s.Work("Reading the replies again", work, func(err error) {
		s.refresh()
		if !s.Failed(err) {
			s.Hint(rescored.String())
		}
	})
}
