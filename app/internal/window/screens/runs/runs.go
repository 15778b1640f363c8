// Package runs is the screen on which experiments are written, run and read.
package runs

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
)

// lastOpenKey is where the workspace remembers what was on show.
const lastOpenKey = "runs.open"

// Screen is the Runs screen.
type Screen struct {
	*ui.Host
	columns *ui.SideColumns
	list    *sourceList
	// main has the bar of a run above body, which holds the editor or the report pane.
	main, body *fyne.Container
	editor     *editor
	report     *reportPane
	runBar     *runBar

	listing listing
	// readings counts those that the UI thread has made, so that an older one from the background is dropped.
	readings int
	watching bool
	// costedAt is the workspace's version when the draft's cost was last asked for.
	costedAt string
	// openKey is that of the source on show, or editorKey.
	openKey string
}

// New returns the screen.
func New(host *ui.Host) *Screen {
	s := &Screen{Host: host, body: container.NewStack(), openKey: ui.Recall(host, lastOpenKey, firstOpenKey(host))}
	s.editor = newEditor(s)
	s.report = newReportPane(s)
	s.runBar = newRunBar(s)
	s.list = newSourceList(s)

	newRun := s.Button("New run", theme.ContentAddIcon(), s.showEditor)
	importButton := form.QuietButton("Import predictions…", theme.DownloadIcon(), s.askForPredictions)
	side := container.NewBorder(container.NewPadded(newRun), importButton, nil, nil, s.list.content)
	s.main = container.NewBorder(s.runBar.content, nil, nil, nil, s.body)
	s.columns = host.NewColumns("runs", ui.Side{Name: "Results", Content: side, Width: 216}, s.main, ui.Side{})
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

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Runs" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.columns.Content }

// Enter implements ui.Screen.
func (s *Screen) Enter(string, string) {
	s.refresh()
	s.watch()
}

// Leave implements ui.Screen. A run goes on behind other screens.
func (s *Screen) Leave() {}

// Focus implements ui.Screen.
func (s *Screen) Focus() { s.Window.Canvas().Unfocus() }

// Running implements ui.Busy.
func (s *Screen) Running() string {
	if !s.runBar.isRunning() {
		return ""
	}
	return "the run “" + s.runBar.name + "”"
}

func (s *Screen) isInFront() bool { return s.Screen == s }

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	showsReport := func() bool { return s.openKey != editorKey }
	running := s.runBar.isRunning

	commands := []ui.Command{{Menu: "Run", Group: "new", Label: "New run", Key: fyne.KeyN, Ctrl: true, Run: s.showEditor}}
	commands = append(commands, s.editor.commands()...)
	commands = append(commands, []ui.Command{
		{Menu: "Run", Group: "job", Label: "Run or resume", Key: fyne.KeyR, Ctrl: true, Run: s.runOrResume,
			Enabled: func() bool { return !showsReport() || s.report.source.canStartAgain() }},
		{Menu: "Run", Group: "job", Label: "Pause or go on", Key: fyne.KeyP, Ctrl: true, Run: s.runBar.togglePause,
			Enabled: running},
		{Menu: "Run", Group: "job", Label: "Stop", Key: fyne.KeyPeriod, Ctrl: true, Run: s.runBar.stop, Enabled: running},
		{Menu: "Run", Group: "go", Label: "Search the list", Key: fyne.KeyF, Ctrl: true, Enabled: s.list.search.Visible,
			Run: func() { s.Window.Canvas().Focus(s.list.search) }},
		{Menu: "Run", Group: "go", Label: "Next in the list", Key: fyne.KeyPageDown, Run: func() { s.step(1) }},
		{Menu: "Run", Group: "go", Label: "Previous in the list", Key: fyne.KeyPageUp, Run: func() { s.step(-1) }},
		{Menu: "Run", Group: "go", Label: "Next tab", Key: fyne.KeyRight, Run: func() { s.report.view.step(1) },
			Enabled: showsReport},
		{Menu: "Run", Group: "go", Label: "Previous tab", Key: fyne.KeyLeft, Run: func() { s.report.view.step(-1) },
			Enabled: showsReport},
		{Menu: "Run", Group: "go", Label: "Refresh", Key: fyne.KeyF5, Run: s.refresh},
		{Menu: "Run", Group: "answers", Label: "Import predictions…", Run: s.askForPredictions},
		{Menu: "Run", Group: "answers", Label: "Read the stored replies again", Run: s.rescore},
		{Menu: "File", Group: "export", Label: "Export the report…", Key: fyne.KeyE, Ctrl: true, Run: s.report.exportReport,
			Enabled: showsReport},
		{Menu: "File", Group: "export", Label: "Export the run as one file…", Run: s.report.exportBundle,
			Enabled: showsReport},
	}...)
	return append(commands, s.columns.Commands()...)
}

// OpenFile puts an experiment's file in the editor.
func (s *Screen) OpenFile(path string) { s.Failed(s.editor.openFile(path)) }

// ShowStudy opens a frozen study's report.
func (s *Screen) ShowStudy(frozen *study.Study) { s.show(study.Prefix + frozen.ID) }

// openSource is false while the editor is on show.
func (s *Screen) openSource() (source, bool) {
	i := s.list.indexOf(s.openKey)
	if i < 0 {
		return source{}, false
	}
	return s.list.sources[i], true
}

func (s *Screen) step(by int) {
	if n := len(s.list.shown); n > 0 {
		s.show(s.list.inRow(ui.Cycle(s.list.rowOf(s.openKey), by, n)).key)
	}
}

func (s *Screen) showEditor() { s.show(editorKey) }

func (s *Screen) refresh() { s.show(s.openKey) }

// reread reports whether the workspace could be read.
func (s *Screen) reread() bool {
	fresh, err := s.listing.reread(s.Store)
	s.listing = fresh
	s.readings++
	return !s.Failed(err)
}

// show opens a source or the editor. In place of a source that is gone, it opens all results.
func (s *Screen) show(key string) {
	s.reread() // after an error the list stays as it was
	sources := s.listing.sources(s.runBar)
	if key != editorKey && !slices.ContainsFunc(sources, func(from source) bool { return from.key == key }) {
		key = allResultsKey
	}
	s.openKey = key
	s.list.set(sources, key)

	if from, isSource := s.openSource(); isSource {
		s.body.Objects = []fyne.CanvasObject{s.report.content}
		s.report.load(from)
		s.Hint("Click a blue number to see its items on the Compare screen. Right-click a run to rename or remove it.")
	} else {
		s.body.Objects = []fyne.CanvasObject{s.editor.content}
		s.costedAt = s.listing.version
		s.editor.enter()
		s.Hint("Say what to ask, of whom and how. Nothing is sent until you press Run.")
	}

	s.body.Refresh()
	s.columns.Content.Refresh()
	ui.Remember(s.Host, lastOpenKey, key)
}

// nameOf returns what the list calls a runner's run, which may have been renamed since an earlier start.
func (s *Screen) nameOf(runner *experiment.Runner) string {
	if i := s.list.indexOf(runner.ID); i >= 0 {
		return s.list.sources[i].run.Name
	}
	return runner.Name
}

func (s *Screen) runOrResume() {
	if from, isSource := s.openSource(); isSource {
		s.resume(from)
		return
	}
	s.runDraft()
}

func (s *Screen) runDraft() {
	e, err := experiment.Parse(s.editor.draft.Text)
	if !s.Failed(err) {
		s.runBar.launch(e, s.editor.costs.shown, "")
	}
}

func (s *Screen) resume(from source) {
	if !from.canStartAgain() {
		return
	}
	e, err := experiment.Parse(from.run.Text)
	if !s.Failed(err) {
		s.runBar.launch(e, nil, from.run.ID)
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
