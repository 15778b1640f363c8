package window

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"github.com/BurntSushi/toml"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

func TestMetadataEqualsTheFile(t *testing.T) {
	var file struct {
		Details    struct{ ID, Name, Version string }
		Migrations map[string]bool
	}
	if _, err := toml.DecodeFile("../../../FyneApp.toml", &file); err != nil {
		t.Fatal(err)
	}

	m := Metadata()
	sameDetails := file.Details.ID == m.ID && file.Details.Name == m.Name && file.Details.Version == m.Version
	if !sameDetails || !reflect.DeepEqual(file.Migrations, m.Migrations) {
		t.Errorf("the file has %+v", file)
	}
}

// queuedDriver holds what fyne.Do is given, which Fyne's test driver would run at once on the caller's goroutine.
type queuedDriver struct {
	fyne.Driver
	calls chan func()
}

func (d queuedDriver) DoFromGoroutine(call func(), _ bool) { d.calls <- call }

type queuedApp struct {
	fyne.App
	driver queuedDriver
}

func (a queuedApp) Driver() fyne.Driver { return a.driver }

// testShell is the real shell on a new workspace, without a display. The test's goroutine is its UI thread.
type testShell struct {
	*shell
	t     *testing.T
	calls chan func()
}

func newTestShell(t *testing.T) testShell {
	b, calls := newTestWorkbench(t)
	db, err := workspace.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}

	b.setShell(db)
	t.Cleanup(func() {
		if err := b.shell.closeWorkspace(time.Minute); err != nil {
			t.Error(err)
		}
	})
	return testShell{b.shell, t, calls}
}

// newTestWorkbench has a user of its own, with no preferences and no default workspace.
func newTestWorkbench(t *testing.T) (b *workbench, calls chan func()) {
	home := t.TempDir()
	for _, name := range []string{"HOME", "AppData", "LocalAppData"} {
		t.Setenv(name, home)
	}
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "TANGRAM_WORKSPACE"} {
		t.Setenv(name, "")
	}

	headless := test.NewTempApp(t)
	app := queuedApp{headless, queuedDriver{headless.Driver(), make(chan func(), 10_000)}}
	fyne.SetCurrentApp(app)
	return newWorkbench(app), app.driver.calls
}

// awaitSaver runs the UI thread until no write is queued, and the status says so.
func (sh testShell) awaitSaver() {
	for sh.SaveState().Waiting > 0 || len(sh.calls) > 0 || sh.status.word.Text == "Saving…" {
		call := <-sh.calls
		call()
	}
}

// show does not depend on how fast the disk is.
func (sh testShell) show(screen ui.Screen) {
	sh.awaitSaver()
	sh.shell.show(screen)
}

func (sh testShell) tapInDialog(label string) {
	sh.t.Helper()
	if dialog := sh.Window.Canvas().Overlays().Top(); dialog != nil {
		if button := buttonIn(dialog, label); button != nil {
			button.OnTapped()
			return
		}
	}
	sh.t.Fatalf("no dialog has a button %q", label)
}

// checkCommands fails for a key with two meanings, and for a command in a menu that the bar never shows.
func (sh testShell) checkCommands(where string) {
	taken := map[string]string{string(fyne.KeySpace): "Pan"}
	for _, c := range sh.Commands {
		if c.Menu != "" && !slices.Contains(menuNames, c.Menu) {
			sh.t.Errorf("%s: %q is in the unknown menu %q", where, c.Label, c.Menu)
		}
		if c.Key == "" {
			continue
		}

		if other, clash := taken[c.Keys()]; clash {
			sh.t.Errorf("%s: %s is both %q and %q", where, c.Keys(), other, c.Label)
		}
		taken[c.Keys()] = c.Label
	}
}

func TestNoKeyHasTwoMeaningsOnAnyScreen(t *testing.T) {
	sh := newTestShell(t)
	for _, tab := range sh.tabs {
		screen := tab.screen()
		sh.show(screen)
		if sh.Screen != screen || screen.Title() != tab.title {
			t.Fatalf("%s did not come to the front", screen.Title())
		}
		sh.checkCommands(screen.Title())

		// A screen with tabs of its own may have other commands on each.
		if tabs, ok := screen.Content().(*container.AppTabs); ok {
			for _, tab := range tabs.Items {
				tabs.Select(tab)
				sh.checkCommands(screen.Title() + ", " + tab.Text)
			}
		}
	}
}

func TestALostWriteIsShownUntilItIsDismissedAndLaterOnesAreSaved(t *testing.T) {
	sh := newTestShell(t)
	closed := false
	sh.Window.SetOnClosed(func() { closed = true })

	sh.Save("your change to nowhere", func() error { return sh.Store.Revise(store.Revision{Name: "nowhere"}) })
	ui.Remember(sh.Host, "later", 7)
	sh.awaitSaver()

	if got := ui.Recall(sh.Host, "later", 0); got != 7 {
		t.Errorf("the later write left %d", got)
	}
	status := sh.status
	if !strings.HasPrefix(status.message.Text, "Could not save your change to nowhere: figure /nowhere: ") {
		t.Errorf("the banner says %q", status.message.Text)
	}
	if !status.banner.Visible() || status.word.Text != "Not saved" {
		t.Errorf("the status is %q, and the banner visible: %v", status.word.Text, status.banner.Visible())
	}

	sh.quit()
	if closed {
		t.Fatal("the window closed without a word of what was lost")
	}
	sh.tapInDialog("Cancel")

	status.details.OnTapped()
	sh.tapInDialog("Dismiss")
	sh.awaitSaver()
	if status.banner.Visible() || status.word.Text != "Saved" {
		t.Errorf("after Dismiss the status is %q, and the banner visible: %v", status.word.Text, status.banner.Visible())
	}
}
