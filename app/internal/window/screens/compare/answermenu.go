package compare

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/geom"
	"tangram-workbench/widgets"
)

// menuLayer lies over a stage, and gives it a context menu. Fyne gives both buttons' clicks to one widget, so the
// layer passes the plain ones on.
type menuLayer struct {
	widget.BaseWidget
	host     *ui.Host
	stage    *widgets.Stage
	commands func(at geom.Point) []ui.Command
}

func newMenuLayer(host *ui.Host, stage *widgets.Stage, commands func(at geom.Point) []ui.Command) *menuLayer {
	l := &menuLayer{host: host, stage: stage, commands: commands}
	l.ExtendBaseWidget(l)
	return l
}

func (l *menuLayer) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(&canvas.Rectangle{})
}

func (l *menuLayer) Tapped(e *fyne.PointEvent) { l.stage.Tapped(e) }

func (l *menuLayer) TappedSecondary(e *fyne.PointEvent) {
	l.host.ShowMenu(l.commands(geom.Pt(float64(e.Position.X), float64(e.Position.Y))), e.AbsolutePosition)
}

// housekeepingOf is empty but for the workspace's own free play.
func (s *Screen) housekeepingOf(set *results.Set, a *results.Answer) []ui.Command {
	if a == nil || !a.By.FreePlay || !set.Stored() || s.sources.shownKey != workspaceKey {
		return nil
	}
	return panels.AnswerCommands(s.Host, a.ID)
}

// panelCommands is the context menu of an answer's panel.
func (s *Screen) panelCommands(at geom.Point) []ui.Command {
	v := s.viewer
	if v.page == nil || v.view.Withheld {
		return nil
	}
	track := v.page.TrackAt(at)
	if track == nil {
		return nil
	}

	details := ui.Command{Group: "look", Label: "Prompt and raw reply…", Run: func() { v.showDetailsOf(track) }}
	return append([]ui.Command{details}, s.housekeepingOf(v.comparison.Set, track.Answer)...)
}

// cellCommands is the context menu of a thumbnail.
func (g *gallery) cellCommands(cell compare.Cell) []ui.Command {
	open := ui.Command{Group: "look", Label: "Open", Run: func() { g.cellTapped(cell) }}
	return append([]ui.Command{open}, g.screen.housekeepingOf(g.set, cell.Answer)...)
}
