// Package window is the window around the screens: tabs, menus, theme, the save
// status, opening files, and help.
package window

import (
	"context"
	"errors"
	"log"
	"path/filepath"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"tangram-workbench/app/internal/guard"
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

// Run shows the window on a workspace, with the given files opened, until it is closed.
func Run(app fyne.App, dir string, files []string) error {
	window := app.NewWindow(windowTitle)
	db, err := workspace.Open(dir)
	if err != nil {
		showCannotOpen(window, err)
		return err
	}

	guard.LogTo(filepath.Join(db.Dir(), "errors.log"))
	release, first := db.Claim("window")
	defer release()

	ctx, cancel := context.WithCancel(context.Background())
	sh := newShell(ctx, app, window, db)
	sh.SecondWindow = !first
	app.Lifecycle().SetOnStarted(func() { sh.start(files) })
	window.ShowAndRun()

	sh.Screen.Leave() // a signal ends the window without asking
	sh.Flush()
	if warning := saveWarning(sh.SaveState()); warning != "" {
		log.Println(warning)
	}

	cancel()
	sh.AwaitBackground(5 * time.Second)
	return errors.Join(sh.studies.Close(), db.Close()) // in this order, since the server writes until it is closed
}

func showCannotOpen(window fyne.Window, err error) {
	log.Println(err)

	message := ui.Note("The workspace cannot be opened, and was left as it is.\n\n" + err.Error())
	window.SetContent(container.NewPadded(message))
	window.Resize(fyne.NewSize(560, 180))
	window.ShowAndRun()
}
