package window

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/window/ui"
)

const quitLabel = "Quit"

// menuNames are in the order of the menu bar, which shows those that have a command.
var menuNames = []string{
	"File", "Edit", "Piece", "Figure", "Question", "Compare", "Run", "Models", "Review", "Study", "View", "Help",
}

// refreshCommands gives a confined screen only its own commands, and the key that leaves it.
func (sh *shell) refreshCommands() {
	if sh.Confined() {
		sh.Commands = append(sh.Screen.Commands(), ui.Command{Key: fyne.KeyQ, Ctrl: true, Run: sh.leave})
		sh.addShortcuts()
	} else {
		sh.setCommands()
	}
	sh.Refocus()
}

// setCommands joins the commands of the screen in front with the window's own, and makes the menus of them.
func (sh *shell) setCommands() {
	sh.Commands = slices.Concat(sh.fileCommands(), sh.Screen.Commands(), sh.viewCommands(), sh.helpCommands())
	quit := ui.Command{Menu: "File", Label: quitLabel, Key: fyne.KeyQ, Ctrl: true, Run: sh.quit}
	sh.Commands = append(sh.Commands, quit)

	sh.Window.SetMainMenu(sh.menuBar())
	sh.addShortcuts()
}

func (sh *shell) fileCommands() []ui.Command {
	return []ui.Command{
		{Menu: "File", Label: "Open or import…", Key: fyne.KeyO, Ctrl: true, Run: sh.askImport},
		{Menu: "File", Label: "Export answers…", Run: sh.exportAnswers},
		{Menu: "File", Label: "Merge a workspace…", Run: sh.askMerge},
		{Menu: "File", Label: "Back up the workspace…", Run: sh.backUp},
	}
}

func (sh *shell) viewCommands() []ui.Command {
	var commands []ui.Command
	for i, screen := range sh.screens {
		commands = append(commands, ui.Command{
			Menu:  "View",
			Label: screen.Title() + " screen",
			Key:   fyne.KeyName(strconv.Itoa(i + 1)),
			Ctrl:  true,
			Run:   func() { sh.show(screen) },
		})
	}

	for _, name := range []themeName{lightTheme, darkTheme, systemTheme} {
		choose := func() { sh.chooseTheme(name) }
		commands = append(commands, ui.Command{Menu: "View", Label: string(name) + " colours", Run: choose})
	}
	return commands
}

func (sh *shell) menuBar() *fyne.MainMenu {
	bar := fyne.NewMainMenu()
	for _, name := range menuNames {
		if items := sh.menuItems(name); len(items) > 0 {
			bar.Items = append(bar.Items, fyne.NewMenu(name, items...))
		}
	}
	return bar
}

func (sh *shell) menuItems(menu string) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, c := range sh.Commands {
		if c.Menu != menu {
			continue
		}
		items = append(items, &fyne.MenuItem{
			Label:    c.MenuLabel(),
			Shortcut: c.Shortcut(),
			IsQuit:   c.Label == quitLabel,
			Action:   func() { sh.Do(c) },
		})
	}
	return items
}

// addShortcuts serves the Ctrl keys where no menu does; a menu's own shortcut fires first.
func (sh *shell) addShortcuts() {
	for _, c := range sh.Commands {
		if c.Ctrl {
			sh.Window.Canvas().AddShortcut(c.Shortcut(), func(fyne.Shortcut) { sh.doKeys(c.Keys()) })
		}
	}
}

// doKeys looks the command up anew, as the canvas keeps its shortcuts across screens.
func (sh *shell) doKeys(keys string) {
	if i := slices.IndexFunc(sh.Commands, func(c ui.Command) bool { return c.Keys() == keys }); i >= 0 {
		sh.Do(sh.Commands[i])
	}
}
