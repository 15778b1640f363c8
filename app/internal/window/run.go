// Package window is the window around the screens: tabs, menus, theme, the save
// status, opening files and workspaces, and help.
package window

import (
	"log"
	"time"

	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/assets"
)

const windowTitle = "Tangram Workbench"

// Metadata repeats FyneApp.toml, which Fyne finds only beside the binary or in the working folder.
func Metadata() fyne.AppMetadata {
	return fyne.AppMetadata{
		ID:         "org.tangram.workbench",
		Name:       windowTitle,
		Version:    assets.Version,
		Build:      1,
		Icon:       fyne.NewStaticResource("icon.png", assets.Icon),
		Migrations: map[string]bool{"fyneDo": true},
	}
}

// workbench is what outlasts a workspace: the window, and what it remembers of its user.
type workbench struct {
	app         fyne.App
	window      fyne.Window
	preferences workspace.Preferences

	// shell is nil until a workspace could be opened, and host then serves the page that says so.
	shell *shell
	host  *ui.Host
	// files are those of the command line, until a workspace has taken them.
	files []string
}

func newWorkbench(app fyne.App) *workbench {
	b := &workbench{app: app, window: app.NewWindow(windowTitle), preferences: workspace.LoadPreferences()}
	b.window.SetMaster()
	return b
}

// Run shows the window on a workspace, with the given files opened, until it is closed.
// For "" it is the workspace that the command line would take.
func Run(app fyne.App, dir string, files []string) error {
	b := newWorkbench(app)
	b.files = files

	db, openErr := workspace.Open(dir)
	if openErr == nil {
		b.setShell(db)
	} else {
		log.Println(openErr)
		b.showCannotOpen(openErr)
	}

	b.window.Resize(b.openingSize())
	app.Lifecycle().SetOnStarted(func() { b.started(dir == "") })
	b.window.ShowAndRun()

	if b.shell == nil {
		return openErr
	}
	return b.finish()
}

// started runs once the window is on the display.
func (b *workbench) started(unnamed bool) {
	keepWithinDisplay(b.window, b.openingSize())
	b.host.Started = true
	if b.shell == nil {
		return
	}

	earlier := b.preferences.Recent
	b.startShell()
	if unnamed && len(earlier) > 0 {
		b.offerToReopen(earlier[0])
	}
}

// finish runs when the window has gone, which a signal brings about without asking.
func (b *workbench) finish() error {
	const patience = 5 * time.Second

	b.rememberSize()
	if b.shell.Context.Err() == nil {
		b.shell.Screen.Leave()
	}

	err := b.shell.closeWorkspace(patience)
	if warning := saveWarning(b.shell.SaveState()); warning != "" {
		log.Println(warning)
	}
	return err
}

// changePreferences holds the change for this window even if it cannot be stored. Nobody's work is in them, so that
// is only logged.
func (b *workbench) changePreferences(change func(*workspace.Preferences)) {
	change(&b.preferences)
	if err := workspace.ChangePreferences(change); err != nil {
		log.Println(err)
	}
}
