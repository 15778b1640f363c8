package window

import (
	"context"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/screens/annotate"
	"tangram-workbench/app/internal/window/screens/compare"
	"tangram-workbench/app/internal/window/screens/questions"
	"tangram-workbench/app/internal/window/screens/runs"
	"tangram-workbench/app/internal/window/screens/solve"
	"tangram-workbench/app/internal/window/screens/studies"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

const screenKey = "screen"

type shell struct {
	*ui.Host
	app fyne.App

	// screens has every screen, in the order of the tabs. Those that the shell calls on have a field too.
	screens   []ui.Screen
	solve     *solve.Screen
	compare   *compare.Screen
	annotate  *annotate.Screen
	runs      *runs.Screen
	studies   *studies.Screen
	questions *questions.Screen

	tabs   []*widget.Button
	body   *fyne.Container
	status *saveStatus
	frame  fyne.CanvasObject

	// leave is set while the window is confined, and behind is then the screen to return to.
	leave  func()
	behind ui.Screen
	// windowed is the size to return to after filling the display. Until windowedBy the window may still be
	// on its way back.
	windowed   fyne.Size
	windowedBy time.Time
}

func newShell(ctx context.Context, app fyne.App, window fyne.Window, db *store.Store) *shell {
	sh := &shell{app: app}
	sh.Host = &ui.Host{
		Window:          window,
		Store:           db,
		Keys:            &workspace.Keys{},
		Context:         ctx,
		HintLine:        ui.OneLine(""),
		Import:          sh.askImport,
		Merge:           sh.askMerge,
		Confine:         sh.confine,
		Release:         sh.release,
		Confined:        func() bool { return sh.leave != nil },
		RefreshCommands: sh.refreshCommands,
		Compare:         sh.showInCompare,
	}
	sh.status = newSaveStatus(sh.Host)
	sh.Saver = ui.NewSaver(ctx, func() { fyne.Do(sh.status.refresh) })
	sh.restoreTheme()
	sh.makeScreens()
	sh.makeFrame()

	sh.setContent(sh.frame)
	window.Canvas().SetOnTypedKey(sh.TypedKey)
	window.SetOnDropped(sh.dropped)
	window.SetCloseIntercept(sh.closeRequested)
	window.SetMaster()

	sh.show(sh.lastScreen())
	window.Resize(fyne.NewSize(1280, 720))
	return sh
}

func (sh *shell) makeScreens() {
	sh.solve = solve.New(sh.Host)
	sh.compare = compare.New(sh.Host)
	sh.annotate = annotate.New(sh.Host)
	sh.runs = runs.New(sh.Host)
	sh.studies = studies.New(sh.Host)
	sh.questions = questions.New(sh.Host)
	sh.screens = []ui.Screen{sh.solve, sh.compare, sh.annotate, sh.runs, sh.studies, sh.questions}
}

func (sh *shell) makeFrame() {
	tabBar := container.NewHBox()
	for _, screen := range sh.screens {
		tab := widget.NewButton(screen.Title(), func() { sh.show(screen) })
		sh.tabs = append(sh.tabs, tab)
		tabBar.Add(tab)
	}

	signs := container.NewHBox(sh.studies.SharingSign(func() { sh.show(sh.studies) }), sh.status.word)
	top := container.NewVBox(container.NewBorder(nil, nil, tabBar, signs), widget.NewSeparator())
	bottom := container.NewVBox(widget.NewSeparator(), sh.HintBar())
	sh.body = container.NewStack()
	sh.frame = container.NewBorder(top, bottom, nil, nil, sh.body)
}

// lastScreen returns the screen that was in front when the window closed, or else the first.
func (sh *shell) lastScreen() ui.Screen {
	title := ui.Recall(sh.Host, screenKey, "")
	i := slices.IndexFunc(sh.screens, func(s ui.Screen) bool { return s.Title() == title })
	return sh.screens[max(0, i)]
}

// start runs once the window is on the display.
func (sh *shell) start(files []string) {
	sh.Started = true
	sh.Screen.Enter("", "")
	sh.Refocus()

	if sh.SecondWindow {
		sh.Tell("This workspace is open in another window", "Both windows save to it. This one starts new attempts, "+
			"and cannot run a participant, so that neither overwrites the other's work.")
	}
	if len(files) > 0 && !sh.Confined() {
		sh.open(files)
	}
}

// show brings a screen to the front, as it was left.
func (sh *shell) show(screen ui.Screen) { sh.showAt(screen, "", "") }

// showAt brings a screen to the front, on a figure or a set.
func (sh *shell) showAt(screen ui.Screen, set, figure string) {
	if !sh.EnsureSaved() {
		return
	}

	sh.Screen = screen
	sh.highlightTab()
	sh.body.Objects = []fyne.CanvasObject{screen.Content()}
	sh.body.Refresh()
	sh.setCommands()

	if sh.Started { // lists can scroll to their selection only once they have a size
		screen.Enter(set, figure)
	}
	sh.Refocus()
	ui.Remember(sh.Host, screenKey, sh.Screen.Title())
}

func (sh *shell) highlightTab() {
	for i, tab := range sh.tabs {
		tab.Importance = widget.LowImportance
		if sh.screens[i] == sh.Screen {
			tab.Importance = widget.HighImportance
		}
		tab.Refresh()
	}
}

func (sh *shell) showInCompare(set *results.Set, title string, answers []*results.Answer) {
	sh.compare.ShowCell(set, title, answers)
	sh.show(sh.compare)
}

func (sh *shell) setContent(content fyne.CanvasObject) {
	sh.Window.SetContent(container.NewBorder(sh.status.banner, nil, nil, nil, content))
	sh.status.refresh()
}

func (sh *shell) confine(screen ui.Screen, leave func()) {
	sh.behind = sh.Screen
	sh.Screen = screen
	sh.leave = leave

	sh.setTheme(participantTheme)
	sh.Window.SetMainMenu(nil)
	sh.refreshCommands()
	sh.setContent(screen.Content())
	sh.fillDisplay()
}

func (sh *shell) release() {
	sh.Screen.Leave()
	sh.Screen = sh.behind
	sh.leave = nil

	sh.returnToWindow()
	sh.setContent(sh.frame)
	sh.restoreTheme() // only what is on show gets the theme's icons
	sh.setCommands()  // show does not get this far while a write is waiting
	sh.show(sh.Screen)
}

// closeRequested answers the window's close button, and Alt+F4.
func (sh *shell) closeRequested() {
	if attended, ok := sh.Screen.(ui.Attended); ok {
		attended.RefuseClose()
		return
	}
	sh.quit()
}

func (sh *shell) quit() {
	if sh.Confined() {
		sh.Do(ui.Command{Run: sh.leave})
		return
	}
	sh.studies.AskBeforeQuit(sh.closeIfSaved)
}

func (sh *shell) closeIfSaved() {
	if sh.EnsureSaved() && len(sh.SaveState().Lost) == 0 {
		sh.Window.Close()
		return
	}

	warning := ui.Note("Your last changes could not be saved.")
	sh.Ask("Quit without saving?", "Quit and lose them", warning, fyne.NewSize(440, 0), func() error {
		sh.Window.Close()
		return nil
	})
}
