package window

import (
	"context"
	"errors"
	"path/filepath"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/window/panels/itemexport"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

// shell is all that the window shows and does for one workspace. Another workspace gets another shell.
type shell struct {
	*ui.Host
	app   fyne.App
	bench *workbench

	// tabs has every tab, in the order of the bar. Those that the shell calls on have a field too.
	tabs                              []*tab
	solveTab, compareTab, annotateTab *tab
	runsTab, studyTab, questionsTab   *tab
	workspaceTab                      *tab

	frame fyne.CanvasObject
	// page has the welcome over the body, which holds the screen in front.
	page, welcome, body *fyne.Container
	sharingSign         *fyne.Container
	status              *saveStatus
	// shortcuts are those that the canvas was given, by name.
	shortcuts map[string]fyne.Shortcut

	// leave is set while the window is confined, and behind is then the screen to return to.
	leave  func()
	behind ui.Screen
	// windowed is the size to return to after filling the display. Until windowedBy the window may still be
	// on its way back.
	windowed   fyne.Size
	windowedBy time.Time

	// The saver outlives the work, which saves what it has got as it is stopped.
	stopWork, stopSaver context.CancelFunc
	releaseClaim        func()
	closing             sync.Once
	closeErr            error
}

// setShell fills the window with a workspace, which the shell then owns.
func (b *workbench) setShell(db *store.Store) {
	guard.LogTo(filepath.Join(db.Dir(), "errors.log"))
	b.window.SetTitle(titleOf(db.Dir()))
	b.shell = newShell(b, db)
	b.host = b.shell.Host
}

func titleOf(dir string) string {
	if workspace.IsDefault(dir) {
		return windowTitle
	}
	return workspace.Name(dir) + " — " + windowTitle
}

// startShell needs the window to be on the display.
func (b *workbench) startShell() {
	b.changePreferences(func(p *workspace.Preferences) { p.NoteOpened(b.shell.Store.Dir()) })
	b.shell.start(b.files)
	b.files = nil
}

func newShell(b *workbench, db *store.Store) *shell {
	sh := &shell{app: b.app, bench: b, shortcuts: map[string]fyne.Shortcut{}}
	working, stopWork := context.WithCancel(context.Background())
	saving, stopSaver := context.WithCancel(context.Background())
	release, first := db.Claim("window")
	sh.stopWork = stopWork
	sh.stopSaver = stopSaver
	sh.releaseClaim = release

	sh.Host = &ui.Host{
		Window:          b.window,
		Store:           db,
		Keys:            &workspace.Keys{},
		Context:         working,
		HintLine:        ui.OneLine(""),
		SecondWindow:    !first,
		Import:          sh.askImport,
		ImportDrawings:  sh.askImportDrawings,
		Merge:           sh.askMerge,
		ExportItems:     func(from ui.Items) { itemexport.Ask(sh.Host, from) },
		Confine:         sh.confine,
		Release:         sh.release,
		Confined:        func() bool { return sh.leave != nil },
		RefreshCommands: sh.refreshCommands,
		Reload:          func() { sh.show(sh.Screen) },
		ShowReport:      func(st *study.Study) { sh.showRuns().ShowStudy(st) },
		Compare:         sh.showInCompare,
	}
	sh.status = newSaveStatus(sh.Host)
	sh.Saver = ui.NewSaver(saving, sh.status.refreshSoon)
	sh.restoreTheme()
	sh.makeTabs()
	sh.makeFrame()

	sh.setContent(sh.frame)
	b.window.Canvas().SetOnTypedKey(sh.TypedKey)
	b.window.SetOnDropped(sh.dropped)
	b.window.SetCloseIntercept(sh.closeRequested)

	sh.putInFront(sh.lastScreen())
	return sh
}

func (sh *shell) makeFrame() {
	tabBar := container.NewHBox()
	for _, t := range sh.tabs {
		if t != sh.workspaceTab {
			tabBar.Add(t.button)
		}
	}
	sh.workspaceTab.button.Icon = theme.FolderIcon()
	atRight := container.NewHBox(sh.workspaceTab.button, ui.AtLeast(72, sh.status.word)) // which fits "Not saved"

	// The sign has a study's name in it, which must not widen the window.
	sh.sharingSign = container.NewHBox(layout.NewSpacer())
	bar := container.NewBorder(nil, nil, tabBar, atRight, container.NewHScroll(sh.sharingSign))
	top := container.NewVBox(bar, widget.NewSeparator())
	bottom := container.NewVBox(widget.NewSeparator(), sh.HintBar())

	sh.welcome = container.NewStack()
	sh.body = container.NewStack()
	sh.page = container.NewBorder(sh.welcome, nil, nil, nil, sh.body)
	sh.frame = container.NewBorder(top, bottom, nil, nil, sh.page)
}

// start enters the first screen, which waits until now since lists can scroll to their selection only once they have
// a size.
func (sh *shell) start(files []string) {
	sh.Started = true
	sh.listen()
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
	if screen != sh.Screen {
		sh.WithdrawAction()
	}

	sh.putInFront(screen)
	if sh.Started {
		screen.Enter(set, figure)
	}
	sh.Refocus()
	sh.rememberScreen()
}

func (sh *shell) putInFront(screen ui.Screen) {
	sh.Screen = screen
	sh.highlightTab()
	sh.placeWelcome()
	sh.body.Objects = []fyne.CanvasObject{screen.Content()}
	sh.page.Refresh()
	sh.setCommands()
}

// addShortcut gives the canvas a shortcut until the workspace is closed.
func (sh *shell) addShortcut(shortcut fyne.Shortcut, handler func(fyne.Shortcut)) {
	sh.shortcuts[shortcut.ShortcutName()] = shortcut
	sh.Window.Canvas().AddShortcut(shortcut, handler)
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

	proceed := func() { sh.askIfCalling(sh.closeIfSaved) }
	if studies := sh.studyScreen(); studies != nil {
		studies.AskBeforeQuit(proceed)
		return
	}
	proceed()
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

// closeWorkspace stops the work, waits for it and then for its writes, and lets go of the workspace. It is safe off the
// UI thread, and a second call waits for the first.
func (sh *shell) closeWorkspace(patience time.Duration) error {
	sh.closing.Do(func() {
		sh.stopWork()
		sh.AwaitBackground(patience)
		for !sh.Flush() && sh.SaveState().Retrying == nil {
			continue // the writes are slow, but none is failing
		}
		sh.stopSaver()

		if studies := sh.studyScreen(); studies != nil {
			sh.closeErr = studies.Close() // first, since the server writes until it is closed
		}
		sh.closeErr = errors.Join(sh.closeErr, sh.Store.Close())
		sh.releaseClaim()
	})
	return sh.closeErr
}
