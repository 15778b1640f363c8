package window

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"tangram-workbench/app/internal/window/ui"
)

// smallest is a window on a display of 1440 x 900 at 150%, less its menu bar and padding.
var smallest = fyne.NewSize(940-6, 540-24-6)

// tabSetsIn returns the sets of tabs in an object, with those on its tabs.
func tabSetsIn(o fyne.CanvasObject) (sets []*container.AppTabs) {
	switch o := o.(type) {
	case *fyne.Container:
		for _, child := range o.Objects {
			sets = append(sets, tabSetsIn(child)...)
		}
	case *container.AppTabs:
		sets = append(sets, o)
		for _, tab := range o.Items {
			sets = append(sets, tabSetsIn(tab.Content)...)
		}
	}
	return sets
}

// onEveryPage calls check with each screen in front, and then with each of its tabs.
func onEveryPage(t *testing.T, check func(sh testShell, where string)) {
	sh := newTestShell(t)
	sh.Window.Resize(smallest)
	for _, tab := range sh.tabs {
		screen := tab.screen()
		sh.show(screen)
		screen.Enter("", "")
		check(sh, screen.Title())

		for _, set := range tabSetsIn(screen.Content()) {
			for _, page := range set.Items {
				sh.awaitSaver()
				set.Select(page)
				check(sh, screen.Title()+", "+page.Text)
			}
		}
	}
}

func TestEveryScreenFitsTheSmallestWindow(t *testing.T) {
	onEveryPage(t, func(sh testShell, where string) {
		content := sh.Window.Content()
		for _, size := range []fyne.Size{smallest.AddWidthHeight(1, 1), smallest} { // what wraps needs two passes
			content.Resize(size)
		}
		if needed := content.MinSize(); needed.Max(smallest) != smallest {
			t.Errorf("%s needs %v, and has %v", where, needed, smallest)
		}
	})
}

func TestNoKeyOfASubmenuOrTabHasTwoMeanings(t *testing.T) {
	onEveryPage(t, func(sh testShell, where string) {
		sh.Commands = ui.Flatten(sh.Commands)
		sh.checkCommands(where)
		sh.setCommands()
	})
}

func tickedIn(items []*fyne.MenuItem) (labels []string) {
	for _, item := range items {
		if item.ChildMenu != nil {
			labels = append(labels, tickedIn(item.ChildMenu.Items)...)
		}
		if item.Checked {
			labels = append(labels, strings.Join(strings.Fields(item.Label), " "))
		}
	}
	return labels
}

func TestTicksFollowWhatTheyStandFor(t *testing.T) {
	sh := newTestShell(t)
	view := func() []string {
		bar := sh.Window.MainMenu().Items
		return tickedIn(bar[slices.IndexFunc(bar, func(m *fyne.Menu) bool { return m.Label == "View" })].Items)
	}
	if !slices.Contains(view(), "As the system") {
		t.Fatalf("ticked at first: %q", view())
	}

	bar := sh.Window.MainMenu()
	sh.refreshTicks()
	if sh.Window.MainMenu() != bar {
		t.Error("the menus were made anew although nothing had changed")
	}

	sh.chooseTheme(darkTheme)
	sh.refreshTicks()
	if ticked := view(); !slices.Contains(ticked, "Dark") || slices.Contains(ticked, "As the system") {
		t.Errorf("ticked with dark colours: %q", ticked)
	}
}
