package window

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
)

const (
	newWorkspaceLabel  = "New workspace…"
	openWorkspaceLabel = "Open a workspace…"
)

// workspaceCommands lead to other workspaces, and to the welcome.
func (sh *shell) workspaceCommands() []ui.Command {
	const group = "workspaces"
	commands := []ui.Command{
		{Menu: "File", Group: group, Label: newWorkspaceLabel, Run: sh.bench.askNew},
		{Menu: "File", Group: group, Label: openWorkspaceLabel, Run: sh.bench.askOpen},
	}
	if recent := sh.bench.recentCommands(sh.Store.Dir()); len(recent) > 0 {
		commands = append(commands, ui.Command{Menu: "File", Group: group, Label: "Recent workspaces", Submenu: recent})
	}

	return append(commands,
		ui.Command{Menu: "File", Group: group, Label: "Manage the workspace…", Run: sh.workspaceTab.button.OnTapped},
		ui.Command{Menu: "Help", Group: "welcome", Label: "Where to start", Run: sh.showWelcome},
	)
}

// recentCommands lead to the recent workspaces but the open one. The usual one is never out of reach.
func (b *workbench) recentCommands(open string) []ui.Command {
	var commands []ui.Command
	for _, dir := range b.preferences.Recent {
		if dir != open {
			commands = append(commands, ui.Command{Label: recentLabel(dir), Run: func() { b.openRecent(dir) }})
		}
	}

	usual := workspace.Usual()
	if usual != "" && usual != open && !slices.Contains(b.preferences.Recent, usual) {
		openUsual := func() { b.switchTo(usual, workspace.Open) }
		commands = append(commands, ui.Command{Label: recentLabel(usual), Run: openUsual})
	}
	return commands
}

// recentLabel has the end of the path, which tells two workspaces of one name apart.
func recentLabel(dir string) string {
	const most = 36
	if workspace.IsDefault(dir) {
		return workspace.Name(dir)
	}

	parent := []rune(files.Printable(filepath.Dir(dir)))
	if len(parent) > most {
		parent = append([]rune("…"), parent[len(parent)-most:]...)
	}
	return ui.Quoted(workspace.Name(dir)) + " in " + string(parent)
}

// openRecent leaves a workspace that is not found in the list unless told otherwise, since its disk may come back.
func (b *workbench) openRecent(dir string) {
	_, err := workspace.Find(dir)
	if err == nil {
		b.switchTo(dir, workspace.OpenExisting)
		return
	}

	message := ui.Note(err.Error() + "." + b.whatStaysOpen())
	b.host.Ask("The workspace cannot be opened", "Take it off the list", message, questionSize, func() error {
		b.changePreferences(func(p *workspace.Preferences) { p.Forget(dir) })
		b.host.RefreshCommands()
		return nil
	})
}

// offerToReopen follows a launch that named no workspace. That opens the command line's, wherever the user last was.
func (b *workbench) offerToReopen(last string) {
	if !workspace.SameFolder(last, b.shell.Store.Dir()) {
		label := "Back to the workspace " + ui.Quoted(workspace.Name(last))
		b.shell.OfferAction(label, theme.FolderOpenIcon(), func() { b.openRecent(last) })
	}
}

func (b *workbench) askOpen() {
	intro := ui.Note("A workspace is a folder with a workspace.db in it. A backup is one too.")
	path := widget.NewEntry()
	fields := []*widget.FormItem{
		{Text: "Its folder", Widget: b.host.FolderField(path)},
	}

	b.host.Form("Open a workspace", "Open", intro, fields, func() error {
		dir, err := workspace.Find(ui.PathOf(path))
		if err != nil {
			return err
		}
		b.switchTo(dir, workspace.OpenExisting)
		return nil
	})
}

func (b *workbench) askNew() {
	intro := ui.Note("A workspace keeps one project's figures, studies, runs and models in a folder of its own. " +
		"A new one has only the built-in figures and questions.")
	name := &widget.Entry{PlaceHolder: "such as Pilot study"}
	parent := ui.Entry(b.folderForNew())
	fields := []*widget.FormItem{
		{Text: "Name", Widget: name},
		{Text: "In the folder", Widget: b.host.FolderField(parent)},
	}

	b.host.Form("New workspace", "Create", intro, fields, func() error {
		dir, err := workspace.NewFolder(ui.PathOf(parent), strings.TrimSpace(name.Text))
		if err != nil {
			return err
		}
		b.switchTo(dir, workspace.Open)
		return nil
	})
}

// folderForNew is beside the last workspace whose place the user chose, or else the home folder.
func (b *workbench) folderForNew() string {
	for _, dir := range b.preferences.Recent {
		if !workspace.IsDefault(dir) {
			return filepath.Dir(dir)
		}
	}
	home, _ := os.UserHomeDir() // without one the field is empty
	return home
}

// showCannotOpen stands in for the shell, until the user has opened another workspace.
func (b *workbench) showCannotOpen(cause error) {
	b.app.Settings().SetTheme(compactTheme{theme.DefaultTheme(), systemTheme})
	b.host = &ui.Host{Window: b.window, Context: context.Background(), HintLine: ui.OneLine("")}
	b.host.Confined = func() bool { return false }
	b.window.Canvas().SetOnTypedKey(b.host.TypedKey)

	reason := ui.Note(cause.Error())
	reason.Selectable = true
	buttons := container.NewHBox(
		ui.Primary(widget.NewButtonWithIcon(openWorkspaceLabel, theme.FolderOpenIcon(), b.askOpen)),
		widget.NewButtonWithIcon(newWorkspaceLabel, theme.FolderNewIcon(), b.askNew),
	)
	recent := container.NewVBox()
	b.host.RefreshCommands = func() { b.listRecent(recent) }
	b.listRecent(recent)

	heading := ui.Heading("The workspace cannot be opened, and was left as it is.")
	page := container.NewVBox(heading, reason, buttons, recent)
	b.window.SetContent(container.NewVScroll(container.NewCenter(ui.AtLeast(600, page))))
}

func (b *workbench) listRecent(list *fyne.Container) {
	list.RemoveAll()
	for i, c := range b.recentCommands("") {
		if i == 0 {
			list.Add(ui.Small(ui.Heading("Recent workspaces")))
		}

		button := widget.NewButtonWithIcon(c.Label, theme.FolderIcon(), c.Run)
		button.Importance = widget.LowImportance
		button.Alignment = widget.ButtonAlignLeading
		list.Add(button)
	}
}
