package solve

import (
	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
)

func (gs *ghosts) commands() []ui.Command {
	return []ui.Command{
		ui.TickingCommand(gs.solo, ui.Command{
			Menu: "View", Group: "ghosts", Label: "Solo the chosen ghost", Key: fyne.KeyO,
		}),
		ui.TickingCommand(gs.hideAll, ui.Command{
			Menu: "View", Group: "ghosts", Label: "Hide all ghosts", Key: fyne.KeyV, Shift: true,
		}),
		{
			Menu: "Models", Group: "ghosts", Label: "Choose the next ghost", Key: fyne.KeyG,
			Enabled: gs.hasAny,
			Run:     gs.chooseNext,
		},
		{Menu: "Models", Group: "ghosts", Label: "The chosen ghost", Enabled: gs.hasAny, Submenu: gs.focusedCommands()},
	}
}

func (gs *ghosts) hasAny() bool { return gs.focused != nil }

func (gs *ghosts) focusedCommands() []ui.Command {
	commands := []ui.Command{
		{Group: "use", Label: "Show the transcript", Key: fyne.KeyW, Run: gs.showTranscript},
		{Group: "use", Label: "Adopt the ghost", Key: fyne.KeyG, Ctrl: true, Run: gs.adoptFocused},
		{
			Group: "view", Label: "Hide the ghost", Key: fyne.KeyV,
			Ticked: func() bool { return gs.hasAny() && gs.focused.hidden },
			Run:    func() { gs.setHidden(gs.focused, !gs.focused.hidden) },
		},
		{
			Group: "view", Label: "Outline it in a better frame",
			Ticked: func() bool { return gs.hasAny() && gs.focused.showsAsIf },
			Run:    func() { gs.setAsIf(!gs.focused.showsAsIf) },
		},
		{Group: "steps", Label: "Previous step of the ghost", Key: fyne.KeyJ, Run: func() { gs.step(-1) }},
		{Group: "steps", Label: "Next step of the ghost", Key: fyne.KeyK, Run: func() { gs.step(1) }},
		{
			Group: "keep", Label: "Rename, tag or remove…",
			Run: func() { gs.screen.showMenu(gs.housekeepingCommands(gs.focused)) },
		},
	}

	for i := range commands {
		commands[i].Enabled = gs.hasAny
	}
	return commands
}

// housekeepingCommands rename, tag or remove a ghost's answer. A run's answers are managed with the run.
func (gs *ghosts) housekeepingCommands(g *ghost) []ui.Command {
	switch {
	case g.running:
		return []ui.Command{{Label: "This answer is still on its way"}}
	case g.origin != store.FreePlay:
		return []ui.Command{{Label: "This answer is kept with its run"}}
	case !gs.screen.EnsureSaved():
		return nil
	}
	return panels.AnswerCommands(gs.screen.Host, g.answerID)
}
