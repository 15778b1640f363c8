package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
)

// menuNames are in the order of the menu bar, which shows those that have a command.
var menuNames = []string{
	"File", "Edit", "View", "Piece", "Figure", "Review", "Question", "Compare", "Run", "Study", "Models", "Help",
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
	sh.Commands = slices.Concat(
		sh.workspaceCommands(), sh.fileCommands(), sh.Screen.Commands(), sh.viewCommands(), sh.helpCommands())
	quit := ui.Command{Menu: "File", Group: "quit", Label: "Quit", Key: fyne.KeyQ, Ctrl: true, Run: sh.quit}
	sh.Commands = append(sh.Commands, quit)

	sh.Window.SetMainMenu(sh.menuBar())
	sh.addShortcuts()
}

func (sh *shell) fileCommands() []ui.Command {
	return []ui.Command{
		{Menu: "File", Group: "import", Label: "Open or import…", Key: fyne.KeyO, Ctrl: true, Run: sh.askImport},
		{Menu: "File", Group: "export", Label: "Export answers…", Run: sh.exportAnswers},
		{Menu: "File", Group: "export", Label: ui.ExportItemsLabel, Run: sh.exportItemsOnShow},
		{Menu: "File", Group: "import", Label: "Merge a workspace…", Run: sh.askMerge},
		{Menu: "File", Group: "workspaces", Label: "Back up the workspace…", Run: sh.backUp},
	}
}

func (sh *shell) exportItemsOnShow() {
	var onShow ui.Items
	if screen, ok := sh.Screen.(ui.ShowsItems); ok {
		onShow = screen.ItemsOnShow()
	}
	sh.ExportItems(onShow)
}

// viewCommands are in submenus, so that the screen's own entries leave the menu short enough for a small window.
func (sh *shell) viewCommands() []ui.Command {
	screens := ui.Command{Menu: "View", Group: "window", Label: "Go to", Submenu: sh.screenCommands()}
	return []ui.Command{screens, sh.themeCommand()}
}

func (sh *shell) menuBar() *fyne.MainMenu {
	bar := fyne.NewMainMenu()
	for _, name := range menuNames {
		if items := ui.MenuItems(sh.commandsIn(name), sh.Do); len(items) > 0 {
			bar.Items = append(bar.Items, fyne.NewMenu(name, items...))
		}
	}

	file := bar.Items[0].Items
	file[len(file)-1].IsQuit = true // or Fyne adds its own, which asks nothing
	return bar
}

func (sh *shell) commandsIn(menu string) []ui.Command {
	return slices.DeleteFunc(slices.Clone(sh.Commands), func(c ui.Command) bool { return c.Menu != menu })
}

// listen keeps the menus' ticks true, whatever changes them.
func (sh *shell) listen() { sh.Listen(sh.refreshTicks) }

// refreshTicks leaves the menus alone while one is open, since making them anew would close it.
func (sh *shell) refreshTicks() {
	bar := sh.Window.MainMenu()
	_, isOpen := sh.Window.Canvas().Focused().(interface{ Child() *widget.Menu })
	if bar == nil || isOpen {
		return
	}

	isStale := func(menu *fyne.Menu) bool { return !ui.AreCurrent(menu.Items, sh.commandsIn(menu.Label)) }
	if slices.ContainsFunc(bar.Items, isStale) {
		sh.Window.SetMainMenu(sh.menuBar())
	}
}

// addShortcuts serves the Ctrl keys where no menu does; a menu's own shortcut fires first.
func (sh *shell) addShortcuts() {
	for _, c := range ui.Flatten(sh.Commands) {
		if c.Ctrl {
			sh.addShortcut(c.Shortcut(), func(fyne.Shortcut) { sh.doKeys(c.Keys()) })
		}
	}
}

// doKeys looks the command up anew, as the canvas keeps its shortcuts across screens.
func (sh *shell) doKeys(keys string) {
	commands := ui.Flatten(sh.Commands)
	if i := slices.IndexFunc(commands, func(c ui.Command) bool { return c.Keys() == keys }); i >= 0 {
		sh.Do(commands[i])
	}
}
