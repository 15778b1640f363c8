// Package window is the window around the screens: tabs, menus, theme, the save
// status, opening files, and help.
package window

import (
	"context"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"time"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/screens/compare"
	"tangram-workbench/app/internal/window/screens/questions"
	"tangram-workbench/app/internal/window/screens/runs"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/screens/annotate"
	"tangram-workbench/app/internal/window/screens/solve"
	"tangram-workbench/app/internal/window/screens/studies"
	"tangram-workbench/assets"
	"tangram-workbench/core/store"
)

const title = "Tangram Workbench"

// Metadata repeats FyneApp.toml, which Fyne finds only beside the binary or in the working folder.
func Metadata() fyne.AppMetadata {
	return fyne.AppMetadata{
		ID: "org.tangram.workbench", Name: title, Version: assets.Version, Build: 1,
		Icon: fyne.NewStaticResource("icon.png", assets.Icon), Migrations: map[string]bool{"fyneDo": true},
	}
}

type shell struct {
	*ui.Host
	app     fyne.App
	screens []ui.Screen
	compare *compare.Screen
	runs    *runs.Screen
	tabs    []*widget.Button
	body    *fyne.Container
	status  *saveStatus
	frame   fyne.CanvasObject
	// leave is set while the window is confined, and behind is then the screen to return to.
	leave  func()
	behind ui.Screen
}

// Run shows the window on a workspace, with the given files opened, until it is closed.
func Run(app fyne.App, dir string, files []string) error {
	window := app.NewWindow(title)
	s, err := workspace.Open(dir)
	if err != nil {
		window.SetContent(container.NewPadded(ui.Note("The workspace cannot be opened, and was left as it is.\n\n" + err.Error())))
		window.Resize(fyne.NewSize(560, 180))
		log.Println(err)
		window.ShowAndRun()
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	guard.LogTo(filepath.Join(s.Dir(), "errors.log"))
	release, first := s.Claim("window")
	defer release()
	sh := build(ctx, app, window, s)
	sh.SecondWindow = !first
	app.Lifecycle().SetOnStarted(func() {
		sh.Started = true
		sh.Screen.Enter("", "")
		sh.Refocus()
		if sh.SecondWindow {
			sh.Tell("This workspace is open in another window", "Both windows save to it. This one starts new attempts, and cannot run a participant, so that neither overwrites the other's work.")
		}
		if len(files) > 0 && sh.leave == nil {
			sh.open(files)
		}
	})
	window.ShowAndRun()
	sh.Screen.Leave() // a signal ends the window without asking
	sh.Flush()
	cancel()
	sh.AwaitBackground(5 * time.Second)
	return s.Close()
}

func build(ctx context.Context, app fyne.App, window fyne.Window, s *store.Store) *shell {
	sh := &shell{app: app, body: container.NewStack()}
	sh.Host = &ui.Host{Window: window, Store: s, Context: ctx, Import: sh.askImport, Merge: sh.askMerge, Confine: sh.confine, Release: sh.release,
		Confined: func() bool { return sh.leave != nil }, RefreshCommands: sh.recommand, Keys: &workspace.Keys{}}
	sh.HintLine = &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	sh.status = newSaveStatus(sh.Host)
	sh.Saver = ui.NewSaver(ctx, func() { fyne.Do(sh.status.refresh) })
	sh.setTheme(ui.Recall(sh.Host, "theme", systemTheme))
	sh.compare, sh.runs = compare.New(sh.Host), runs.New(sh.Host)
	sh.screens = []ui.Screen{solve.New(sh.Host), sh.compare, annotate.New(sh.Host), sh.runs, studies.New(sh.Host), questions.New(sh.Host)}
	sh.Compare = func(set *results.Set, title string, answers []*results.Answer) {
		sh.compare.ShowCell(set, title, answers)
		sh.goTo(sh.compare.Title(), "")
	}
	bar := container.NewHBox()
	for i, screen := range sh.screens {
		sh.tabs = append(sh.tabs, widget.NewButton(screen.Title(), func() { sh.show(i, "", "") }))
		bar.Add(sh.tabs[i])
	}
	top := container.NewVBox(container.NewBorder(nil, nil, bar, sh.status.word), widget.NewSeparator())
	sh.frame = container.NewBorder(top, container.NewVBox(widget.NewSeparator(), sh.HintLine), nil, nil, sh.body)
	sh.setContent(sh.frame)
	window.Canvas().SetOnTypedKey(sh.TypedKey)
	window.SetOnDropped(sh.dropped)
	window.SetCloseIntercept(sh.quit)
	window.SetMaster()
	sh.goTo(ui.Recall(sh.Host, "screen", ""), "")
	window.Resize(fyne.NewSize(1280, 720))
	return sh
}

func (sh *shell) goTo(title, set string) {
	sh.show(max(0, slices.IndexFunc(sh.screens, func(s ui.Screen) bool { return s.Title() == title })), set, "")
}

func (sh *shell) recommand() {
	if sh.leave == nil {
		sh.setCommands()
	} else {
		sh.Commands = append(sh.Screen.Commands(), ui.Command{Key: fyne.KeyQ, Ctrl: true, Run: sh.leave})
		sh.addShortcuts()
	}
	sh.Refocus()
}

func (sh *shell) show(index int, set, figure string) {
	if !sh.EnsureSaved() {
		return
	}
	sh.Screen = sh.screens[index]
	for i, tab := range sh.tabs {
		if tab.Importance = widget.LowImportance; i == index {
			tab.Importance = widget.HighImportance
		}
		tab.Refresh()
	}
	sh.body.Objects = []fyne.CanvasObject{sh.Screen.Content()}
	sh.body.Refresh()
	sh.setCommands()
	if sh.Started { // lists can scroll to their selection only once they have a size
		sh.Screen.Enter(set, figure)
	}
	sh.Refocus()
	ui.Remember(sh.Host, "screen", sh.Screen.Title())
}

func (sh *shell) setContent(content fyne.CanvasObject) {
	sh.Window.SetContent(container.NewBorder(sh.status.banner, nil, nil, nil, content))
	sh.status.refresh()
}

func (sh *shell) confine(s ui.Screen, leave func()) {
	sh.behind, sh.Screen, sh.leave = sh.Screen, s, leave
	sh.setTheme(participantTheme)
	sh.Window.SetMainMenu(nil)
	sh.recommand()
	sh.setContent(s.Content())
	sh.Window.SetFullScreen(true)
}

func (sh *shell) release() {
	sh.Screen.Leave()
	sh.Screen, sh.leave = sh.behind, nil
	sh.Window.SetFullScreen(false)
	sh.setTheme(ui.Recall(sh.Host, "theme", systemTheme))
	sh.setContent(sh.frame)
	sh.setCommands()
	sh.show(slices.Index(sh.screens, sh.Screen), "", "")
}

// addShortcuts serves the Ctrl keys where no menu does; a menu's own shortcut fires first.
// It looks each up anew, as the canvas keeps them across screens.
func (sh *shell) addShortcuts() {
	for _, c := range sh.Commands {
		if c.Ctrl {
			sh.Window.Canvas().AddShortcut(c.Shortcut(), func(fyne.Shortcut) {
				if i := slices.IndexFunc(sh.Commands, func(now ui.Command) bool { return now.Keys() == c.Keys() }); i >= 0 {
					sh.Do(sh.Commands[i])
				}
			})
		}
	}
}

func (sh *shell) quit() {
	if sh.leave != nil {
		sh.Do(ui.Command{Run: sh.leave})
		return
	}
	if sh.EnsureSaved() && len(sh.SaveState().Lost) == 0 {
		sh.Window.Close()
		return
	}
	sh.Ask("Quit without saving?", "Quit and lose them", ui.Note("Your last changes could not be saved."), fyne.NewSize(440, 0), func() error {
		sh.Window.Close()
		return nil
	})
}

func (sh *shell) setCommands() {
	sh.Commands = []ui.Command{
		{Menu: "File", Label: "Open or import…", Key: fyne.KeyO, Ctrl: true, Run: sh.askImport},
		{Menu: "File", Label: "Export answers…", Run: sh.exportAnswers},
		{Menu: "File", Label: "Merge a workspace…", Run: sh.askMerge},
		{Menu: "File", Label: "Back up the workspace…", Run: sh.backUp},
	}
	sh.Commands = append(sh.Commands, sh.Screen.Commands()...)
	for i, screen := range sh.screens {
		sh.Commands = append(sh.Commands, ui.Command{Menu: "View", Label: screen.Title() + " screen", Key: fyne.KeyName(fmt.Sprint(i + 1)), Ctrl: true, Run: func() { sh.show(i, "", "") }})
	}
	for _, name := range []themeName{lightTheme, darkTheme, systemTheme} {
		sh.Commands = append(sh.Commands, ui.Command{Menu: "View", Label: string(name) + " colours", Run: func() {
			sh.setTheme(name)
			ui.Remember(sh.Host, "theme", name)
		}})
	}
	sh.Commands = append(append(sh.Commands, sh.helpCommands()...), ui.Command{Menu: "File", Label: "Quit", Key: fyne.KeyQ, Ctrl: true, Run: sh.quit})
	sh.Window.SetMainMenu(sh.menus())
	sh.addShortcuts()
}

func (sh *shell) menus() *fyne.MainMenu {
	main := fyne.NewMainMenu()
	for _, name := range []string{"File", "Edit", "Piece", "Figure", "Question", "Compare", "Run", "Models", "Review", "Study", "View", "Help"} {
		menu := fyne.NewMenu(name)
		for _, c := range sh.Commands {
			if c.Menu == name {
				menu.Items = append(menu.Items, &fyne.MenuItem{Label: c.MenuLabel(), Shortcut: c.Shortcut(), IsQuit: c.Label == "Quit", Action: func() { sh.Do(c) }})
			}
		}
		if len(menu.Items) > 0 {
			main.Items = append(main.Items, menu)
		}
	}
	return main
}
