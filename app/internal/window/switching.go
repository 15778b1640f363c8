package window

import (
	"errors"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

// switchPatience is how long work that cannot be stopped, such as an export, may hold up a switch.
const switchPatience = time.Minute

const cutOffWarning = "Calls to models that are under way are cut off. They may still be billed, and a resumed run " +
	"asks them again. To avoid that, press Cancel and let them finish. For a run, press Stop on the Runs screen " +
	"and wait until it has ended."

var questionSize = fyne.NewSize(520, 0)

// opener is workspace.Open, which makes a workspace if need be, or workspace.OpenExisting.
type opener func(dir string) (*store.Store, error)

// switchTo leaves the open workspace, and stops its work, only once the other has opened.
func (b *workbench) switchTo(dir string, open opener) {
	proceed := func() { b.openAndEnter(dir, open) }
	switch {
	case b.shell == nil:
		proceed()
	case b.shell.Confined():
	case workspace.SameFolder(dir, b.shell.Store.Dir()):
		b.shell.Hint("That workspace is the one that is open.")
	default:
		b.shell.askIfRunning(func() { b.shell.askIfUnsaved(proceed) })
	}
}

// askIfRunning calls proceed, but asks first if that would stop any work.
func (sh *shell) askIfRunning(proceed func()) {
	var running []string
	for _, screen := range sh.builtScreens() {
		if busy, ok := screen.(ui.Busy); ok && busy.Running() != "" {
			running = append(running, "•  "+busy.Running())
		}
	}
	if len(running) == 0 {
		proceed()
		return
	}

	warning := "Leaving this workspace stops:\n" + strings.Join(running, "\n") + "\n\n" +
		"What has come in so far is kept. When you are back, you can resume a run and share a study again."
	if len(sh.workWithModels()) > 0 {
		warning += "\n\n" + cutOffWarning
	}
	sh.Ask("Stop the work that is going on?", "Stop and switch", ui.Note(warning), questionSize, func() error {
		proceed()
		return nil
	})
}

// workWithModels lists the work that may have paid calls under way, which is all but a study's.
func (sh *shell) workWithModels() []string {
	var running []string
	for _, screen := range sh.builtScreens() {
		busy, ok := screen.(ui.Busy)
		if ok && busy.Running() != "" && screen != ui.Screen(sh.studyScreen()) {
			running = append(running, "•  "+busy.Running())
		}
	}
	return running
}

// askIfCalling calls quit, but asks first if that could cut off calls to models.
func (sh *shell) askIfCalling(quit func()) {
	running := sh.workWithModels()
	if len(running) == 0 {
		quit()
		return
	}

	warning := ui.Note("Quitting stops:\n" + strings.Join(running, "\n") + "\n\n" +
		"What has come in so far is kept, and a run can be resumed.\n\n" + cutOffWarning)
	sh.Ask("Stop the work that is going on?", "Stop and quit", warning, questionSize, func() error {
		quit()
		return nil
	})
}

// askIfUnsaved asks only about writes that have failed. Closing waits for those that are merely slow.
func (sh *shell) askIfUnsaved(proceed func()) {
	sh.Screen.Leave()
	sh.Flush()
	if saveWarning(sh.SaveState()) == "" {
		proceed()
		return
	}

	warning := ui.Note("Your last changes to this workspace could not be saved.")
	sh.Ask("Switch without saving?", "Switch and lose them", warning, questionSize, func() error {
		proceed()
		return nil
	})
}

func (b *workbench) openAndEnter(dir string, open opener) {
	var db *store.Store
	work := func() (err error) {
		db, err = open(dir)
		return err
	}

	b.host.Wait("Opening "+ui.Quoted(workspace.Name(dir)), work, func(err error) {
		switch {
		case err != nil:
			b.host.Tell("The workspace cannot be opened", err.Error()+"."+b.whatStaysOpen())
		case b.shell == nil:
			b.enter(db)
		default:
			b.replaceShell(db)
		}
	})
}

func (b *workbench) whatStaysOpen() string {
	if b.shell == nil {
		return ""
	}
	return "\n\nYou are still in " + ui.Quoted(workspace.Name(b.shell.Store.Dir())) + "."
}

// replaceShell closes the old workspace off the UI thread, since its work may need that to come to an end.
func (b *workbench) replaceShell(db *store.Store) {
	old := b.shell
	colours := ui.Recall(old.Host, themeKey, systemTheme)
	old.leaveWindow()

	go func() {
		err := guard.Do(func() error { return old.closeWorkspace(switchPatience) })
		err = errors.Join(err, inheritTheme(db, colours))
		fyne.Do(func() {
			b.enter(db)
			b.tellOfLosses(old, err)
		})
	}()
}

// inheritTheme keeps the colours from changing on the way to a workspace in which none were chosen.
func inheritTheme(db *store.Store, colours themeName) error {
	chosen, err := store.State[themeName](db, themeKey)
	if err != nil || chosen != "" || colours == systemTheme {
		return err
	}
	return store.SetState(db, themeKey, colours)
}

// leaveWindow stops the shell's work, and takes from the window all that leads back to the shell.
func (sh *shell) leaveWindow() {
	sh.Screen.Leave()
	sh.stopWork()

	canvas := sh.Window.Canvas()
	canvas.Unfocus()
	for _, overlay := range slices.Backward(canvas.Overlays().List()) {
		canvas.Overlays().Remove(overlay)
	}

	sh.Commands = nil
	for _, shortcut := range sh.shortcuts {
		canvas.RemoveShortcut(shortcut)
	}
	canvas.SetOnTypedKey(nil)
	sh.Window.SetOnDropped(func(fyne.Position, []fyne.URI) {})
	sh.Window.SetCloseIntercept(func() {}) // the last writes are under way
	sh.Window.SetMainMenu(nil)

	closing := widget.NewLabel("Saving and closing " + ui.Quoted(workspace.Name(sh.Store.Dir())) + "…")
	sh.Window.SetContent(container.NewCenter(closing))
}

// enter shows a workspace in a window that is on the display already.
func (b *workbench) enter(db *store.Store) {
	b.setShell(db)
	b.startShell()

	if !workspace.SameFolder(db.Dir(), workspace.Usual()) {
		b.shell.Hint("To use this workspace from the command line, add --workspace " + db.Dir())
	}
}

// tellOfLosses reports what the workspace that was left could not save.
func (b *workbench) tellOfLosses(old *shell, closing error) {
	state := old.SaveState()
	lines := lostLines(state.Lost)
	if state.Retrying != nil {
		lines = append(lines, "Could not save the last changes: "+state.Retrying.Error()+".")
	}
	if closing != nil {
		lines = append(lines, closing.Error())
	}

	if len(lines) > 0 {
		title := ui.Quoted(workspace.Name(old.Store.Dir())) + " did not close cleanly"
		b.shell.Tell(title, strings.Join(lines, "\n"))
	}
}
