package solve

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/score"
	"tangram-workbench/widgets"
)

// ghosts is the list of answers beside the board. The focused one is filled, and its own readout follows the list.
type ghosts struct {
	screen  *Screen
	content *container.Scroll
	list    []*ghost // the oldest first
	focused *ghost
	// dashed has the ways of asking in the order of their dashes, so that each keeps its own until the window closes.
	dashed  []string
	playing *fyne.Animation

	rows, details    *fyne.Container
	readout          *widgets.Readout
	timeline         *widgets.Timeline
	caption, remarks *widget.Label
	background       *widget.Label
	asIf             *widget.Check
	adopt, replay    *widget.Button
}

func newGhosts(s *Screen) *ghosts {
	gs := &ghosts{
		screen:   s,
		rows:     container.NewVBox(),
		readout:  widgets.NewReadout(),
		timeline: widgets.NewTimeline(),
		caption:  ui.Note(""),
		remarks:  ui.Note(""),

		background: ui.Small(ui.Note("")),
	}
	gs.remarks.Importance = widget.WarningImportance
	gs.timeline.OnPicked = gs.seek
	gs.asIf = widget.NewCheck("", gs.setAsIf)

	gs.adopt = s.Button("Adopt", nil, gs.adoptFocused)
	gs.replay = s.Button("Replay", theme.MediaPlayIcon(), gs.replayFocused)
	buttons := container.NewGridWithRows(1, s.Button("Transcript", nil, gs.showTranscript), gs.adopt, gs.replay)
	gs.details = container.NewVBox(buttons, gs.timeline, gs.caption, gs.remarks, gs.asIf, gs.background, gs.readout)
	gs.content = container.NewVScroll(gs.rows)
	return gs
}

func (gs *ghosts) commands() []ui.Command {
	commands := []ui.Command{
		{Label: "Focus the next ghost", Key: fyne.KeyG, Run: gs.focusNext},
		{Label: "Hide or show the ghost", Key: fyne.KeyV, Run: func() { gs.setHidden(gs.focused, !gs.focused.hidden) }},
		{Label: "Adopt the ghost", Key: fyne.KeyG, Ctrl: true, Run: gs.adoptFocused},
		{Label: "Show the transcript", Key: fyne.KeyW, Run: gs.showTranscript},
		{Label: "As if in a better frame, on or off", Run: func() { gs.setAsIf(!gs.focused.showsAsIf) }},
		{Label: "Previous step of the ghost", Key: fyne.KeyJ, Run: func() { gs.seek(gs.focused.shownStep - 1) }},
		{Label: "Next step of the ghost", Key: fyne.KeyK, Run: func() { gs.seek(gs.focused.shownStep + 1) }},
	}

	for i, c := range commands {
		commands[i].Menu = "Models"
		commands[i].Run = func() {
			if gs.focused != nil {
				c.Run()
			}
		}
	}
	return commands
}

// load lists the stored answers to the open item, and those still on their way, even if the former cannot be read.
func (gs *ghosts) load() error {
	s := gs.screen
	stored, err := storedGhosts(s.Context, s.Store, s.item())

	gs.list = nil
	for _, g := range stored {
		if s.asker.running[g.answerID] == nil {
			gs.add(g)
		}
	}
	for _, g := range s.asker.running {
		if g.item.ID == s.item().ID {
			gs.add(g)
		}
	}

	gs.focusNewest()
	return err
}

func (gs *ghosts) add(g *ghost) {
	gs.list = append(slices.DeleteFunc(gs.list, g.replaces), g)
}

// changed shows a ghost's new step, or its end.
func (gs *ghosts) changed(g *ghost) {
	if !gs.isAnimated(g) {
		g.showKept()
	}
	if !slices.Contains(gs.list, g) { // another item is open
		return
	}

	gs.list = slices.DeleteFunc(gs.list, func(other *ghost) bool { return other != g && g.replaces(other) })
	if !slices.Contains(gs.list, gs.focused) {
		gs.focused = g
	}
	gs.rebuild()

	if gs.isAnimated(g) && gs.playing == nil {
		gs.play()
	}
}

// isAnimated reports whether a ghost glides through its steps as they come.
func (gs *ghosts) isAnimated(g *ghost) bool { return g == gs.focused && g.hasTimeline() }

func (gs *ghosts) focus(g *ghost) {
	gs.stopPlaying()
	if gs.focused != nil {
		gs.focused.showKept()
	}

	gs.focused = g
	gs.rebuild()
}

func (gs *ghosts) focusNewest() {
	if len(gs.list) == 0 {
		gs.focus(nil)
		return
	}
	gs.focus(gs.list[len(gs.list)-1])
}

func (gs *ghosts) focusNext() {
	gs.focus(gs.list[ui.Cycle(slices.Index(gs.list, gs.focused), 1, len(gs.list))])
}

func (gs *ghosts) setHidden(g *ghost, hidden bool) {
	g.hidden = hidden
	gs.rebuild()
	gs.screen.Refocus()
}

func (gs *ghosts) setAsIf(on bool) {
	gs.focused.showsAsIf = on
	if _, fitsBetter := gs.focused.betterFrame(); on && !fitsBetter {
		gs.screen.Hint("This answer fits no other frame much better than its own.")
	}
	gs.showDetails()
	gs.screen.Refocus()
}

// outline returns how a ghost is drawn, without its pieces.
func (gs *ghosts) outline(g *ghost) widgets.Ghost {
	key := string(g.respondent) + g.variant()
	if !slices.Contains(gs.dashed, key) {
		gs.dashed = append(gs.dashed, key)
	}
	return widgets.Ghost{Index: slices.Index(gs.dashed, key), Colour: g.look.Colour.NRGBA(), Focused: g == gs.focused}
}

// rename gives the ghosts the names and colours that their respondents have now.
func (gs *ghosts) rename() {
	names := gs.screen.asker.picker.Names()
	for _, g := range gs.list {
		names = names.With(g.respondent)
	}
	for _, g := range gs.list {
		g.look = names.Of(g.respondent)
	}
}

// rebuild lists the newest answer first.
func (gs *ghosts) rebuild() {
	gs.rename()

	var rows []fyne.CanvasObject
	for _, g := range slices.Backward(gs.list) {
		rows = append(rows, gs.row(g))
	}
	if gs.focused != nil {
		rows = append(rows, gs.details)
	} else {
		rows = append(rows, ui.Note("Press Ask to lay answers over the board as dashed ghosts. "+
			"The baselines need no key; add your own models from the list above."))
	}
	gs.rows.Objects = rows

	gs.showDetails()
	gs.content.Refresh()
}

func (gs *ghosts) row(g *ghost) fyne.CanvasObject {
	outline := gs.outline(g)
	swatch := widgets.NewPicture(fyne.NewSize(30, 16))
	swatch.ShowStyle(outline.Style)

	name := ui.OneLine(g.look.Name + g.variant())
	name.TextStyle.Bold = g == gs.focused
	labels := container.NewBorder(nil, nil, swatch, widget.NewLabel(g.verdict()), name)

	button := gs.screen.Button("", nil, func() { gs.focus(g) })
	button.Importance = widget.LowImportance
	shown := &widget.Check{Checked: !g.hidden, OnChanged: func(on bool) { gs.setHidden(g, !on) }}
	return container.NewBorder(nil, nil, shown, nil, container.NewStack(button, labels))
}

func (gs *ghosts) showDetails() {
	defer gs.draw()
	g := gs.focused
	if g == nil {
		return
	}

	gs.remarks.SetText(g.remarks())
	ui.SetVisible(gs.remarks, gs.remarks.Text != "")
	ui.SetEnabled(g.canBeAdopted(), gs.adopt)
	ui.SetVisible(gs.readout, g.showsAStep())
	for _, o := range []fyne.CanvasObject{gs.timeline, gs.caption, gs.replay} {
		ui.SetVisible(o, g.hasTimeline() && g.showsAStep())
	}
	gs.background.SetText(g.background())
	ui.SetVisible(gs.background, gs.background.Text != "")

	other, fitsBetter := g.betterFrame()
	gs.asIf.Text = "Outline it as if in " + string(other.Frame)
	gs.asIf.Checked = g.showsAsIf
	ui.SetVisible(gs.asIf, fitsBetter)

	if g.showsAStep() {
		gs.readout.SetNote(gs.tilingNote(g))
		gs.readout.ShowScore(gs.scoreOfShownStep(g), -1)
		gs.timeline.ShowSteps(g.steps, g.shownStep)
		gs.caption.SetText(g.describeStep(g.shownStep))
	}
	gs.rows.Refresh()
}

// scoreOfShownStep is against the nearest valid tiling, or for an outdated ghost against the figure that it was shown.
func (gs *ghosts) scoreOfShownStep(g *ghost) score.Score {
	pieces := g.steps[g.shownStep].Pieces
	if g.outdated != nil {
		return judge(g.outdated.truth, pieces).Exact
	}
	return gs.screen.tilings.Score(pieces)
}

func (gs *ghosts) tilingNote(g *ghost) string {
	if g.outdated != nil {
		return "Errors are against the tiling that was stored then."
	}
	return gs.screen.tilingNote()
}

func (gs *ghosts) visible() []widgets.Ghost {
	var shown []widgets.Ghost
	for _, g := range gs.list {
		isFocused := g == gs.focused
		if g.hidden || len(g.pieces) == 0 || g.failed() && !isFocused { // a broken-off answer can still be replayed
			continue
		}

		drawn := gs.outline(g)
		drawn.Pieces = g.pieces
		if g.showsAsIf && isFocused {
			other, _ := g.betterFrame()
			drawn.AsIf = other.Pieces
		}
		shown = append(shown, drawn)
	}
	return shown
}

func (gs *ghosts) draw() {
	visible := gs.visible()
	if len(visible) > 0 {
		gs.screen.noteSeen(results.AidGhosts)
	}
	gs.screen.board.SetGhosts(visible)
}

func (gs *ghosts) adoptFocused() {
	if g := gs.focused; g.canBeAdopted() {
		gs.screen.adopt(g.steps[g.shownStep].Pieces)
	}
}

func (gs *ghosts) showTranscript() {
	text := panels.NewLongText(gs.focused.transcript())
	gs.screen.Show(dialog.NewCustom("Transcript", "Close", text, gs.screen.Window), fyne.NewSize(760, 600))
}
