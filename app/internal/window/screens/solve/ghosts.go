package solve

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

// ghosts is the list of answers beside the board. The focused one is filled, and its own readout follows the list.
type ghosts struct {
	screen  *Screen
	content *container.Scroll
	list    []*ghost
	focused *ghost
	// styles gives each respondent one colour and dash for as long as the window is open.
	styles  []string
	playing *fyne.Animation

	rows, details    *fyne.Container
	readout          *widgets.Readout
	timeline         *widgets.Timeline
	caption, remarks *widget.Label
	adopt, replay    *widget.Button
}

func newGhosts(s *Screen) *ghosts {
	g := &ghosts{screen: s, rows: container.NewVBox(), readout: widgets.NewReadout(), timeline: widgets.NewTimeline(), caption: ui.Note(""), remarks: ui.Note("")}
	g.remarks.Importance = widget.WarningImportance
	g.timeline.OnPicked = g.seek
	g.adopt, g.replay = s.Button("Adopt", nil, g.adoptFocused), s.Button("Replay", theme.MediaPlayIcon(), g.replayFocused)
	buttons := container.NewGridWithRows(1, s.Button("Raw reply", nil, g.showReply), g.adopt, g.replay)
	g.details = container.NewVBox(buttons, g.remarks, g.timeline, g.caption, g.readout)
	g.content = container.NewVScroll(g.rows)
	return g
}

func (g *ghosts) commands() []ui.Command {
	focused := func(do func()) func() {
		return func() {
			if g.focused != nil {
				do()
			}
		}
	}
	return []ui.Command{
		{Menu: "Models", Label: "Focus the next ghost", Key: fyne.KeyG, Run: focused(func() { g.focus(g.list[(slices.Index(g.list, g.focused)+1)%len(g.list)]) })},
		{Menu: "Models", Label: "Hide or show the ghost", Key: fyne.KeyV, Run: focused(func() { g.setHidden(g.focused, !g.focused.hidden) })},
		{Menu: "Models", Label: "Adopt the ghost", Key: fyne.KeyG, Ctrl: true, Run: focused(g.adoptFocused)},
		{Menu: "Models", Label: "Show the raw reply", Key: fyne.KeyW, Run: focused(g.showReply)},
		{Menu: "Models", Label: "Previous step of the refinement", Key: fyne.KeyJ, Run: focused(func() { g.seek(g.focused.at - 1) })},
		{Menu: "Models", Label: "Next step of the refinement", Key: fyne.KeyK, Run: focused(func() { g.seek(g.focused.at + 1) })},
	}
}

// load lists the stored answers, and those still on their way.
func (g *ghosts) load(all []store.Answer) error {
	g.list = nil
	defer func() { g.focus(g.last()) }()
	settings, err := answers.LoadSettings(g.screen.Store)
	if err != nil {
		return err
	}
	for _, a := range all {
		if !answers.By(a).IsPerson() && g.screen.asker.running[a.ID] == nil {
			stored, err := storedGhost(g.screen.Store, a, settings)
			if err != nil {
				return err
			}
			g.add(stored)
		}
	}
	for _, running := range g.screen.asker.running {
		if running.answer.Item == g.screen.item().ID {
			g.add(running)
		}
	}
	return nil
}

func (g *ghosts) last() *ghost {
	if len(g.list) == 0 {
		return nil
	}
	return g.list[len(g.list)-1]
}

func (g *ghosts) add(added *ghost) {
	g.list = append(slices.DeleteFunc(g.list, added.replaces), added)
}

// changed shows a ghost's new step, or its end.
func (g *ghosts) changed(c *ghost) {
	if c != g.focused || !c.refined {
		c.goTo(refine.Kept(c.steps))
	}
	if !slices.Contains(g.list, c) {
		return
	}
	g.list = slices.DeleteFunc(g.list, func(old *ghost) bool { return old != c && c.replaces(old) })
	if !slices.Contains(g.list, g.focused) {
		g.focused = c
	}
	if g.rebuild(); c == g.focused && c.refined && g.playing == nil {
		g.play()
	}
}

func (g *ghosts) focus(c *ghost) {
	if g.stop(); g.focused != nil {
		g.focused.goTo(refine.Kept(g.focused.steps))
	}
	g.focused = c
	g.rebuild()
}

func (g *ghosts) setHidden(c *ghost, hidden bool) {
	c.hidden = hidden
	g.rebuild()
	g.screen.Refocus()
}

func (g *ghosts) style(c *ghost) int {
	if !slices.Contains(g.styles, c.name()) {
		g.styles = append(g.styles, c.name())
	}
	return slices.Index(g.styles, c.name())
}

// rebuild lists the newest answer first.
func (g *ghosts) rebuild() {
	g.rows.Objects = nil
	for _, c := range slices.Backward(g.list) {
		g.rows.Objects = append(g.rows.Objects, g.row(c))
	}
	if g.focused != nil {
		g.rows.Objects = append(g.rows.Objects, g.details)
	} else {
		g.rows.Objects = append(g.rows.Objects, ui.Note("Press Ask to lay answers over the board as dashed ghosts. The baselines need no key; add your own models from the list above."))
	}
	g.showDetails()
	g.content.Refresh()
}

func (g *ghosts) row(c *ghost) fyne.CanvasObject {
	swatch, style := widgets.NewPicture(fyne.NewSize(30, 16)), g.style(c)
	swatch.ShowStyle(func(colours render.Palette) render.Style { return colours.Ghost(style, c == g.focused) })
	name := &widget.Label{Text: c.name(), Truncation: fyne.TextTruncateEllipsis, TextStyle: fyne.TextStyle{Bold: c == g.focused}}
	button := g.screen.Button("", nil, func() { g.focus(c) })
	button.Importance = widget.LowImportance
	shown := &widget.Check{Checked: !c.hidden, OnChanged: func(on bool) { g.setHidden(c, !on) }}
	return container.NewBorder(nil, nil, shown, nil, container.NewStack(button, container.NewBorder(nil, nil, swatch, widget.NewLabel(c.verdict()), name)))
}

func (g *ghosts) showDetails() {
	defer g.draw()
	c := g.focused
	if c == nil {
		return
	}
	g.remarks.SetText(c.remarks())
	ui.SetVisible(g.remarks, g.remarks.Text != "")
	ui.SetEnabled(len(c.pieces) > 0 && !c.answer.Outdated, g.adopt)
	ui.SetVisible(g.readout, c.at >= 0)
	for _, o := range []fyne.CanvasObject{g.timeline, g.caption, g.replay} {
		ui.SetVisible(o, c.refined && c.at >= 0)
	}
	if c.at >= 0 {
		judged := g.screen.judge(c.steps[c.at].Pieces)
		if c.answer.Outdated {
			judged = score.Exact(c.answer.Truth, c.steps[c.at].Pieces)
		}
		g.readout.ShowScore(judged, -1)
		g.timeline.ShowSteps(c.steps, c.at)
		g.caption.SetText(c.describe(c.at))
	}
	g.rows.Refresh()
}

func (g *ghosts) visible() []widgets.Ghost {
	var shown []widgets.Ghost
	for _, c := range g.list {
		if !c.hidden && !c.failed() && len(c.pieces) > 0 {
			shown = append(shown, widgets.Ghost{Pieces: c.pieces, Index: g.style(c), Focused: c == g.focused})
		}
	}
	return shown
}

func (g *ghosts) draw() { g.screen.board.SetGhosts(g.visible()) }

func (g *ghosts) adoptFocused() {
	if c := g.focused; c.at >= 0 && len(c.pieces) > 0 && !c.answer.Outdated {
		g.screen.adopt(c.steps[c.at].Pieces)
	}
}

func (g *ghosts) showReply() { g.screen.Tell("Raw reply", g.focused.transcript()) }

func (g *ghosts) seek(step int) {
	if g.stop(); step >= 0 && step < len(g.focused.steps) {
		g.focused.goTo(step)
	}
	g.showDetails()
}

func (g *ghosts) stop() {
	if g.playing != nil {
		g.playing.Stop()
		g.playing = nil
	}
}

func (g *ghosts) replayFocused() {
	g.stop()
	g.focused.goTo(-1)
	g.play()
}

// play glides the focused ghost through the steps that it has not shown yet, and rests on the kept one.
func (g *ghosts) play() {
	c := g.focused
	if g.playing = nil; c.at+1 >= len(c.steps) {
		if !c.running {
			g.seek(refine.Kept(c.steps))
		}
		return
	}
	from, duration := c.pieces, 700*time.Millisecond
	if c.goTo(c.at + 1); c.steps[c.at].Stage == refine.BySearch {
		duration = max(60*time.Millisecond, min(300*time.Millisecond, 6*time.Second/time.Duration(len(c.steps))))
	}
	to := c.pieces
	c.pieces = between(from, to, 0)
	g.showDetails()
	var glide *fyne.Animation
	glide = fyne.NewAnimation(duration, func(t float32) {
		if g.playing != glide {
			return
		}
		c.pieces = between(from, to, float64(t))
		if g.draw(); t == 1 {
			c.pieces = to
			g.play()
		}
	})
	g.playing = glide
	glide.Start()
}

// between returns the poses part of the way from one answer to another with the same pieces.
func between(from, to []tangram.Piece, t float64) []tangram.Piece {
	if len(from) != len(to) {
		return to
	}
	poses := slices.Clone(to)
	for i, p := range from {
		poses[i].Pos = p.Pos.Add(to[i].Pos.Sub(p.Pos).Mul(t))
		poses[i].Angle = to[i].Angle - geom.Wrap(to[i].Angle-p.Angle, p.Kind.Period())*(1-t)
		poses[i].Size = p.Size + (to[i].Size-p.Size)*t
	}
	return poses
}
