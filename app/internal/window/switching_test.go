package window

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// until runs the UI thread until something holds.
func (sh testShell) until(what string, holds func() bool) {
	sh.t.Helper()
	giveUp := time.After(time.Minute)
	for !holds() {
		select {
		case call := <-sh.calls:
			call()
		case <-time.After(10 * time.Millisecond):
		case <-giveUp:
			sh.t.Fatalf("never saw %s; the dialog says: %s", what, sh.dialogWords())
		}
	}
}

func (sh testShell) dialogWords() string { return wordsIn(sh.Window.Canvas().Overlays().Top()) }

// wordsIn returns the texts of the labels that are on show.
func wordsIn(o fyne.CanvasObject) string {
	if o == nil || !o.Visible() {
		return ""
	}

	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *widget.Label:
		return o.Text + "\n"
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}

	var words strings.Builder
	for _, child := range children {
		words.WriteString(wordsIn(child))
	}
	return words.String()
}

// buttonIn returns nil if there is no button with the label.
func buttonIn(content fyne.CanvasObject, label string) *widget.Button {
	for _, o := range test.LaidOutObjects(content) {
		if button, ok := o.(*widget.Button); ok && button.Text == label {
			return button
		}
	}
	return nil
}

func (sh testShell) awaitDialog(words string) {
	sh.t.Helper()
	sh.until(words, func() bool { return strings.Contains(sh.dialogWords(), words) })
}

// successor waits for the shell that takes this one's place.
func (sh testShell) successor() testShell {
	sh.t.Helper()
	sh.until("another workspace", func() bool { return sh.bench.shell != sh.shell })
	return testShell{sh.bench.shell, sh.t, sh.calls}
}

func (sh testShell) openFirstRecent() {
	i := slices.IndexFunc(sh.Commands, func(c ui.Command) bool { return c.Label == "Recent workspaces" })
	sh.Commands[i].Submenu[0].Run()
}

// busyScreen stands for a screen with a model call under way.
type busyScreen struct{ ui.Screen }

func (busyScreen) Running() string { return "2 calls to models" }

// goroutinesIn counts those that the window's packages have started.
func goroutinesIn() int {
	stacks := make([]byte, 1<<22)
	stacks = stacks[:runtime.Stack(stacks, true)]
	return strings.Count(string(stacks), "created by tangram-workbench/") + strings.Count(string(stacks), "(*Host).Go.")
}

func TestSwitchingAsksThenKeepsWhatTheStoppedWorkSavesAndLetsGoOfTheRest(t *testing.T) {
	other := filepath.Join(t.TempDir(), "other")
	old := newTestShell(t)
	old.bench.startShell()
	old.awaitSaver()
	atRest := goroutinesIn()
	for _, tab := range old.tabs {
		old.show(tab.screen())
	}

	old.tabs = append(old.tabs, &tab{built: busyScreen{}, button: widget.NewButton("", nil)})
	old.Go(func() error {
		<-old.Context.Done()
		old.Save("a paid reply", func() error { return store.SetState(old.Store, "reply", "kept") })
		return nil
	}, func(error) { t.Error("the old screen was called back") })

	old.bench.switchTo(other, workspace.Open)
	old.awaitDialog("2 calls to models")
	old.awaitDialog("may still be billed")
	old.tapInDialog("Cancel")
	old.quit()
	old.awaitDialog("Quitting stops")
	old.awaitDialog("may still be billed")
	old.tapInDialog("Cancel")
	if _, err := os.Stat(other); err == nil || old.Context.Err() != nil {
		t.Fatal("Cancel made the workspace, or stopped the work")
	}

	old.bench.switchTo(other, workspace.Open)
	old.tapInDialog("Stop and switch")
	sh := old.successor()
	sh.until("the old goroutines end", func() bool { return goroutinesIn() <= atRest })

	if title := sh.Window.Title(); title != "other — Tangram Workbench" || sh.dialogWords() != "" {
		t.Errorf("the title is %q, and a dialog says %q", title, sh.dialogWords())
	}
	if err := guard.Do(func() error { panic("a test's") }); !strings.Contains(err.Error(), other) {
		t.Errorf("the error log is the old one: %v", err)
	}
	if _, err := old.Store.Version(); err == nil {
		t.Error("the old workspace is still open")
	}

	sh.openFirstRecent()
	back := sh.successor()
	if reply := ui.Recall(back.Host, "reply", ""); reply != "kept" || back.SecondWindow {
		t.Errorf("the reply is %q, and the workspace still claimed: %v", reply, back.SecondWindow)
	}
}

func TestAWorkspaceThatCannotBeOpenedLeavesThisOneOpenAndAtWork(t *testing.T) {
	sh := newTestShell(t)
	folderWith := func(content string) string {
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, "workspace.db"), []byte(content), 0o600))
		return dir
	}

	newer, err := workspace.Open(t.TempDir())
	check(t, err)
	check(t, newer.Close())
	db, err := sql.Open("sqlite", filepath.Join(newer.Dir(), "workspace.db"))
	check(t, err)
	_, err = db.Exec(`PRAGMA user_version = 99`)
	check(t, errors.Join(err, db.Close()))

	for dir, want := range map[string]string{
		t.TempDir():                       "is not a workspace",
		folderWith(""):                    "is empty",
		folderWith("a letter, and no db"): "is damaged or is no workspace",
		newer.Dir():                       "from a newer Tangram Workbench",
	} {
		sh.bench.switchTo(dir, workspace.OpenExisting)
		sh.awaitDialog(want)
		sh.tapInDialog("Close")
	}
	if sh.bench.shell != sh.shell || sh.Context.Err() != nil {
		t.Error("the workspace was left")
	}
}

func TestAVanishedWorkspaceIsNotMadeAgainAndCanBeForgotten(t *testing.T) {
	sh := newTestShell(t)
	gone := filepath.Join(t.TempDir(), "gone")
	sh.bench.changePreferences(func(p *workspace.Preferences) { p.NoteOpened(gone) })

	sh.RefreshCommands()
	sh.openFirstRecent()
	sh.awaitDialog(gone + " is not there")
	sh.tapInDialog("Take it off the list")

	if _, err := os.Stat(gone); err == nil || slices.Contains(workspace.LoadPreferences().Recent, gone) {
		t.Error("it was made, or is still listed")
	}
}

func TestSwitchingAwayFromUnsavedChangesTakesConsent(t *testing.T) {
	other := t.TempDir()
	sh := newTestShell(t)
	sh.Save("your attempt", func() error { return &fs.PathError{Op: "write", Err: errors.New("the disk is full")} })
	sh.until("the failure", func() bool { return sh.SaveState().Retrying != nil })

	sh.bench.switchTo(other, workspace.Open)
	sh.awaitDialog("could not be saved")
	sh.tapInDialog("Switch and lose them")
	sh.successor().awaitDialog("the disk is full")
}

func TestThePageOfARefusedWorkspaceLeadsToAnother(t *testing.T) {
	b, calls := newTestWorkbench(t)
	b.showCannotOpen(errors.New("it is damaged"))

	buttonIn(b.window.Content(), "Default workspace").OnTapped()
	for b.shell == nil {
		(<-calls)()
	}

	if b.shell.Store.Dir() != workspace.Usual() || b.window.Title() != "Tangram Workbench" {
		t.Errorf("it opened %s, titled %q", b.shell.Store.Dir(), b.window.Title())
	}
	check(t, b.finish())
}

func TestALaunchThatNamesNoWorkspaceOffersTheLastOne(t *testing.T) {
	last, err := workspace.Open(filepath.Join(t.TempDir(), "pilot"))
	check(t, err)
	check(t, last.Close())
	sh := newTestShell(t)
	sh.bench.changePreferences(func(p *workspace.Preferences) { p.NoteOpened(last.Dir()) })

	sh.bench.started(true)
	buttonIn(sh.Window.Content(), "Back to the workspace “pilot”").OnTapped()
	if dir := sh.successor().Store.Dir(); dir != last.Dir() {
		t.Errorf("it opened %s", dir)
	}
}

func TestOnlyTheScreenInFrontIsBuiltAtFirst(t *testing.T) {
	sh := newTestShell(t)
	sh.bench.startShell()
	if built := sh.builtScreens(); len(built) != 1 {
		t.Errorf("%d screens are built", len(built))
	}
}
