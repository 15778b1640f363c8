package solve

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/widgets"
)

// ghosts is the list of answers beside the board: the user's own, and those that are drawn over it. The focused ghost
// is filled, the others are faded, and it alone has details.
type ghosts struct {
	screen  *Screen
	content *container.Scroll
	list    []*ghost // the oldest first
	focused *ghost
	// isOwnChosen gives the readout to the user's pieces and not to the focused ghost.
	isOwnChosen bool
	playing     *fyne.Animation

	rows, details    *fyne.Container
	views            *fyne.Container
	solo, hideAll    *widget.Check
	own              *answerRow
	rowOf            map[*ghost]*answerRow
	timeline         *widgets.Timeline
	caption, remarks *widget.Label
	background       *widget.Label
	asIf             *widget.Check
	adopt, replay    *widget.Button
}

func newGhosts(s *Screen) *ghosts {
	gs := &ghosts{
		screen:   s,
		rows:     container.New(layout.NewCustomPaddedVBoxLayout(-theme.Padding())), // labels have margins enough
		timeline: widgets.NewTimeline(),
		caption:  ui.Note(""),
		remarks:  ui.Warning(""),

		background: ui.Small(ui.Note("")),
	}
	gs.timeline.OnPicked = gs.seek
	gs.asIf = widget.NewCheck("", gs.setAsIf)
	gs.own = gs.newOwnRow()

	gs.solo = gs.newViewCheck("Solo", "solve.solo")
	gs.hideAll = gs.newViewCheck("Hide all", "solve.hide all")
	gs.views = container.NewBorder(nil, nil, nil, container.NewHBox(gs.solo, gs.hideAll), ui.Heading("Ghosts"))

	gs.adopt = s.Button("Adopt", nil, gs.adoptFocused)
	gs.replay = s.Button("Replay", theme.MediaPlayIcon(), gs.replayFocused)
	buttons := container.NewGridWithRows(1, s.Button("Transcript", nil, gs.showTranscript), gs.adopt, gs.replay)
	gs.details = container.NewPadded(
		container.NewVBox(buttons, gs.timeline, gs.caption, gs.remarks, gs.asIf, gs.background))

	besideScrollBar := layout.NewCustomPaddedLayout(0, 0, 0, theme.ScrollBarSize())
	gs.content = container.NewVScroll(container.New(besideScrollBar, container.NewVBox(s.asker.controls, gs.rows)))
	return gs
}

// newViewCheck returns a tick box that changes which ghosts are drawn, and is remembered under the key.
func (gs *ghosts) newViewCheck(label, key string) *widget.Check {
	s := gs.screen
	return &widget.Check{Text: label, Checked: ui.Recall(s.Host, key, false), OnChanged: func(on bool) {
		ui.Remember(s.Host, key, on)
		gs.draw()
		s.Refocus()
	}}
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

	gs.focus(gs.newest())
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

	if g.running {
		gs.showProgress(g)
	} else {
		gs.showEnd(g)
	}

	if gs.isAnimated(g) && gs.playing == nil {
		gs.play()
	}
}

// showProgress leaves the list as it is, since a search sends hundreds of steps at once.
func (gs *ghosts) showProgress(g *ghost) {
	if verdict := gs.rowOf[g].verdict; verdict.Text != g.verdict() {
		verdict.SetText(g.verdict())
	}

	switch {
	case g != gs.focused:
		gs.draw()
	case !g.hasTimeline(): // or else its glide shows each step in turn
		gs.showDetails()
	}
}

func (gs *ghosts) showEnd(g *ghost) {
	gs.list = slices.DeleteFunc(gs.list, func(other *ghost) bool { return other != g && g.replaces(other) })
	if !slices.Contains(gs.list, gs.focused) {
		gs.focused = g
	}
	gs.rebuild()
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

// choose focuses a ghost, and gives it the readout.
func (gs *ghosts) choose(g *ghost) {
	gs.isOwnChosen = g == nil
	gs.focus(g)
	gs.reveal()
}

// chooseOwn gives the readout to the user's pieces. The focused ghost stays as it is drawn.
func (gs *ghosts) chooseOwn() {
	if !gs.isOwnChosen {
		gs.isOwnChosen = true
		gs.markChosen()
	}
}

func (gs *ghosts) chooseNext() {
	if gs.isOwnChosen {
		gs.choose(gs.focused)
		return
	}
	gs.choose(gs.list[ui.Cycle(slices.Index(gs.list, gs.focused), -1, len(gs.list))]) // the list reads from the newest
}

// newest returns the last ghost, or nil. A model that is being asked goes before a baseline that was asked with it.
func (gs *ghosts) newest() *ghost {
	for _, g := range slices.Backward(gs.list) {
		if g.running && !g.respondent.IsBaseline() {
			return g
		}
	}

	if len(gs.list) == 0 {
		return nil
	}
	return gs.list[len(gs.list)-1]
}

// showAsked brings the answers that have just been asked for into view.
func (gs *ghosts) showAsked() {
	gs.hideAll.SetChecked(false)
	gs.choose(gs.newest())
}

func (gs *ghosts) step(by int) {
	gs.isOwnChosen = false
	gs.markChosen()
	gs.seek(gs.focused.shownStep + by)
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
	return widgets.Ghost{
		Index:   g.dash(),
		Colour:  g.look.Colour.NRGBA(),
		Focused: g == gs.focused,
		Inked:   g.respondent.IsBaseline() && g.look.Colour == results.BaselineColour,
	}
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

func (gs *ghosts) showDetails() {
	defer gs.draw()
	gs.screen.showReadout()
	g := gs.focused
	if g == nil {
		return
	}

	ui.ShowText(gs.remarks, g.remarks())
	ui.SetEnabled(g.canBeAdopted(), gs.adopt)
	for _, o := range []fyne.CanvasObject{gs.timeline, gs.caption, gs.replay} {
		ui.SetVisible(o, g.hasTimeline() && g.showsAStep())
	}
	ui.ShowText(gs.background, g.background())

	other, fitsBetter := g.betterFrame()
	gs.asIf.Text = "Outline it as if in " + string(other.Frame)
	gs.asIf.Checked = g.showsAsIf
	ui.SetVisible(gs.asIf, fitsBetter)

	if g.showsAStep() {
		gs.timeline.ShowSteps(g.steps, g.shownStep)
		gs.caption.SetText(g.describeStep(g.shownStep))
	}
	gs.rows.Refresh()
}

func (gs *ghosts) tilingNote(g *ghost) string {
	if g.outdated != nil {
		return "Errors are against the tiling that was stored then."
	}
	return gs.screen.tilingNote()
}

func (gs *ghosts) visible() []widgets.Ghost {
	if gs.hideAll.Checked {
		return nil
	}

	var shown []widgets.Ghost
	for _, g := range gs.list {
		isFocused := g == gs.focused
		if gs.solo.Checked && !isFocused {
			continue
		}
		if g.hidden || len(g.pieces) == 0 || g.failed() && !isFocused { // a broken-off answer can still be replayed
			continue
		}

		drawn := gs.outline(g)
		drawn.Pieces = g.pieces
		drawn.Faded = !isFocused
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

func (gs *ghosts) showTranscript() {
	text := panels.NewLongText(gs.focused.transcript())
	gs.screen.Show(dialog.NewCustom("Transcript", "Close", text, gs.screen.Window), fyne.NewSize(760, 600))
}
