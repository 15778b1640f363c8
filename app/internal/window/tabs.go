package window

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/screens/annotate"
	"tangram-workbench/app/internal/window/screens/compare"
	"tangram-workbench/app/internal/window/screens/manage"
	"tangram-workbench/app/internal/window/screens/questions"
	"tangram-workbench/app/internal/window/screens/runs"
	"tangram-workbench/app/internal/window/screens/solve"
	"tangram-workbench/app/internal/window/screens/studies"
	"tangram-workbench/app/internal/window/ui"
)

const screenKey = "screen"

// tab leads to a screen, which is built when it is first wanted so that the window opens quickly.
type tab struct {
	title  string
	button *widget.Button
	build  func() ui.Screen
	built  ui.Screen // nil until then
}

func (t *tab) screen() ui.Screen {
	if t.built == nil {
		t.built = t.build()
	}
	return t.built
}

func (t *tab) holds(screen ui.Screen) bool { return t.built != nil && t.built == screen }

func (sh *shell) makeTabs() {
	sh.solveTab = sh.addTab("Solve", func() ui.Screen { return solve.New(sh.Host) })
	sh.compareTab = sh.addTab("Compare", func() ui.Screen { return compare.New(sh.Host) })
	sh.annotateTab = sh.addTab("Annotate", func() ui.Screen { return annotate.New(sh.Host) })
	sh.runsTab = sh.addTab("Runs", func() ui.Screen { return runs.New(sh.Host) })
	sh.studyTab = sh.addTab("Study", sh.newStudyScreen)
	sh.questionsTab = sh.addTab("Questions", func() ui.Screen { return questions.New(sh.Host) })
	sh.workspaceTab = sh.addTab("Workspace", sh.newWorkspaceScreen)
}

func (sh *shell) addTab(title string, build func() ui.Screen) *tab {
	t := &tab{title: title, build: build}
	t.button = widget.NewButton(title, func() { sh.show(t.screen()) })
	sh.tabs = append(sh.tabs, t)
	return t
}

func (sh *shell) newStudyScreen() ui.Screen {
	screen := studies.New(sh.Host)
	sh.sharingSign.Add(screen.SharingSign(func() { sh.show(screen) }))
	return screen
}

func (sh *shell) newWorkspaceScreen() ui.Screen {
	return manage.New(sh.Host, manage.Links{
		NewWorkspace:  sh.bench.askNew,
		OpenWorkspace: sh.bench.askOpen,
		ShowFigures:   sh.showFigures,
		ShowQuestions: sh.showQuestions,
	})
}

// studyScreen returns nil if it was never shown, and so shares nothing.
func (sh *shell) studyScreen() *studies.Screen {
	screen, _ := sh.studyTab.built.(*studies.Screen)
	return screen
}

func (sh *shell) builtScreens() []ui.Screen {
	var screens []ui.Screen
	for _, t := range sh.tabs {
		if t.built != nil {
			screens = append(screens, t.built)
		}
	}
	return screens
}

// lastScreen returns the screen that was in front when the workspace was closed, or else the first.
func (sh *shell) lastScreen() ui.Screen {
	title := ui.Recall(sh.Host, screenKey, "")
	i := slices.IndexFunc(sh.tabs, func(t *tab) bool { return t.title == title })
	return sh.tabs[max(0, i)].screen()
}

// rememberScreen passes over the Workspace screen, from which one leaves a workspace, and in which nobody works.
func (sh *shell) rememberScreen() {
	if !sh.workspaceTab.holds(sh.Screen) {
		ui.Remember(sh.Host, screenKey, sh.Screen.Title())
	}
}

func (sh *shell) highlightTab() {
	for _, t := range sh.tabs {
		t.button.Importance = widget.LowImportance
		if t.holds(sh.Screen) {
			t.button.Importance = widget.HighImportance
		}
		t.button.Refresh()
	}
}

// screenCommands bring each screen to the front.
func (sh *shell) screenCommands() []ui.Command {
	var commands []ui.Command
	for i, t := range sh.tabs {
		commands = append(commands, ui.Command{
			Menu:   "View",
			Group:  "screens",
			Label:  t.title + " screen",
			Key:    fyne.KeyName(strconv.Itoa(i + 1)),
			Ctrl:   true,
			Ticked: func() bool { return t.holds(sh.Screen) },
			Run:    t.button.OnTapped,
		})
	}
	return commands
}

func (sh *shell) compareScreen() *compare.Screen { return sh.compareTab.screen().(*compare.Screen) }

func (sh *shell) showInCompare(set *results.Set, title string, answers []*results.Answer) {
	sh.compareScreen().ShowCell(set, title, answers)
	sh.show(sh.compareScreen())
}

func (sh *shell) openDeck(path string) {
	sh.compareScreen().OpenFile(path)
	sh.show(sh.compareScreen())
}

func (sh *shell) showRuns() *runs.Screen {
	screen := sh.runsTab.screen().(*runs.Screen)
	sh.show(screen)
	return screen
}

func (sh *shell) showQuestions(set string) { sh.showAt(sh.questionsTab.screen(), set, "") }

// showFigures shows a figure, or for "" a set, on Annotate if that is in front, and else on Solve.
func (sh *shell) showFigures(set, name string) {
	if sh.annotateTab.holds(sh.Screen) {
		sh.showAt(sh.Screen, set, name)
		return
	}
	sh.showAt(sh.solveTab.screen(), set, name)
}
