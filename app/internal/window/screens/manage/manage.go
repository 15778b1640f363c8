// Package manage is the Workspace screen, on which sets, figures, runs and free-play answers are renamed, tagged,
// moved and removed, and the trash is restored or emptied.
package manage

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
)

// Links lead from the screen to the rest of the window.
type Links struct {
	NewWorkspace, OpenWorkspace func()
	// ShowFigures shows a figure, or for no name a set.
	ShowFigures   func(set, name string)
	ShowQuestions func(set string)
}

// Screen is the Workspace screen.
type Screen struct {
	*ui.Host
	links   Links
	keeper  *panels.Housekeeper
	content fyne.CanvasObject
	tabs    *container.AppTabs
	// lists are in the order of the tabs.
	lists []*list
}

// New returns the screen.
func New(host *ui.Host, links Links) *Screen {
	s := &Screen{Host: host, links: links, keeper: panels.NewHousekeeper(host), tabs: container.NewAppTabs()}
	for _, topic := range s.topics() {
		l := newList(s, topic)
		s.lists = append(s.lists, l)
		s.tabs.Append(container.NewTabItem(topic.title, l.content))
	}
	s.tabs.OnSelected = func(*container.TabItem) {
		s.inFront().reload()
		s.RefreshCommands()
	}

	s.content = container.NewBorder(s.newHeader(), nil, nil, nil, s.tabs)
	return s
}

func (s *Screen) newHeader() fyne.CanvasObject {
	dir := s.Store.Dir()
	name := ui.Heading(workspace.Name(dir))
	name.SizeName = theme.SizeNameSubHeadingText
	buttons := container.NewHBox(
		s.Button("Show in folder", theme.FolderIcon(), func() { s.ShowFolder(dir) }),
		s.Button("Copy the path", theme.ContentCopyIcon(), s.copyPath),
		s.Button("Open another…", theme.FolderOpenIcon(), s.links.OpenWorkspace),
		s.Button("New…", theme.FolderNewIcon(), s.links.NewWorkspace),
	)

	use := "The command line, and the next launch, open another workspace unless they are given --workspace and this path."
	if workspace.SameFolder(dir, workspace.Usual()) {
		use = "The command line, and the next launch, open this workspace unless they are given another."
	}
	where := ui.Small(ui.Note(files.Printable(dir) + "\n" + use))
	return container.NewVBox(container.NewBorder(nil, nil, nil, container.NewCenter(buttons), name), where)
}

func (s *Screen) copyPath() {
	s.Copy(s.Store.Dir(), "Copied "+s.Store.Dir())
}

func (s *Screen) inFront() *list { return s.lists[s.tabs.SelectedIndex()] }

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Workspace" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.content }

// Enter implements ui.Screen.
func (s *Screen) Enter(string, string) {
	s.keeper.ForgetUndo()
	s.inFront().reload()
	s.Hint("Click a row to select it. Tick boxes, Shift and Ctrl select several, and a right-click has the commands.")
}

// Leave implements ui.Screen.
func (s *Screen) Leave() {}

// Focus implements ui.Screen.
func (s *Screen) Focus() { s.Window.Canvas().Unfocus() }

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	l := s.inFront()
	commands := []ui.Command{
		{
			Menu: "Edit", Group: "undo", Label: "Undo", Key: fyne.KeyZ, Ctrl: true,
			Enabled: s.keeper.CanUndo, Run: s.keeper.Undo,
		},
		{Menu: "Edit", Group: "choose", Label: "Select all", Key: fyne.KeyA, Ctrl: true, Run: func() { l.chooseAll(true) }},
		{Menu: "Edit", Group: "choose", Label: "Select none", Key: fyne.KeyEscape, Run: func() { l.chooseAll(false) }},
		{Menu: "Edit", Group: "choose", Label: "Search", Key: fyne.KeyF, Ctrl: true, Run: l.focusSearch},
		{Menu: "View", Group: "lists", Label: "Refresh", Key: fyne.KeyF5, Run: l.reload},
		{Label: "Next row", Key: fyne.KeyDown, Run: func() { l.step(1) }},
		{Label: "Previous row", Key: fyne.KeyUp, Run: func() { l.step(-1) }},
		{Label: "Next list", Key: fyne.KeyRight, Run: func() { s.stepTab(1) }},
		{Label: "Previous list", Key: fyne.KeyLeft, Run: func() { s.stepTab(-1) }},
	}
	return append(commands, l.commands()...)
}

func (s *Screen) stepTab(by int) {
	s.tabs.SelectIndex(ui.Cycle(s.tabs.SelectedIndex(), by, len(s.lists)))
}
