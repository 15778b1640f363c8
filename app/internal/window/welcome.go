package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
)

// job is one of the things that people come to the workbench for.
type job struct {
	label, caption string
	icon           fyne.Resource
	tab            *tab
}

func (sh *shell) jobs() []job {
	pencil := theme.DocumentCreateIcon()
	return []job{
		{"Collect human attempts", "Study: give people puzzles, here or by link.", theme.AccountIcon(), sh.studyTab},
		{"Show model failures side by side", "Compare: people and models on one figure.", theme.GridIcon(), sh.compareTab},
		{"Correct fitted templates", "Annotate: import drawings and check them.", pencil, sh.annotateTab},
	}
}

// newWelcome returns the strip that stands over the puzzle until it is dismissed. It never takes the keyboard.
func (sh *shell) newWelcome() fyne.CanvasObject {
	cards := container.NewGridWithRows(1)
	for _, job := range sh.jobs() {
		button := sh.Button(job.label, job.icon, func() { sh.show(job.tab.screen()) })
		caption := ui.Small(ui.OneLine(job.caption))
		caption.Alignment = fyne.TextAlignCenter
		cards.Add(container.New(layout.NewCustomPaddedVBoxLayout(-2), button, caption))
	}

	dismiss := sh.Button("Dismiss", theme.CancelIcon(), sh.dismissWelcome)
	dismiss.Importance = widget.LowImportance
	strip := container.NewBorder(nil, nil, nil, container.NewVBox(dismiss), cards)
	return container.NewVBox(container.New(layout.NewCustomPaddedLayout(3, -4, 3, 0), strip), widget.NewSeparator())
}

// placeWelcome shows the strip only over Solve, where a first launch opens.
func (sh *shell) placeWelcome() {
	sh.welcome.RemoveAll()
	wanted := sh.solveTab.holds(sh.Screen) && !sh.bench.preferences.WelcomeHidden
	if wanted {
		sh.welcome.Add(sh.newWelcome())
	}
	ui.SetVisible(sh.welcome, wanted)
}

func (sh *shell) dismissWelcome() {
	sh.bench.changePreferences(func(p *workspace.Preferences) { p.WelcomeHidden = true })
	sh.placeWelcome()
	sh.page.Refresh()
	sh.Hint("To see these shortcuts again, choose Where to start in the Help menu.")
}

func (sh *shell) showWelcome() {
	sh.bench.changePreferences(func(p *workspace.Preferences) { p.WelcomeHidden = false })
	sh.show(sh.solveTab.screen())
}
