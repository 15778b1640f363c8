package compare

import (
	"math"

	"fyne.io/fyne/v2"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// How much a notch of the wheel, and a key, zoom in.
const (
	wheelZoom = 1.2
	keyZoom   = 1.25
)

func (v *viewer) tapped(at geom.Point) {
	v.Refocus()
	if v.page == nil {
		return
	}

	track := v.page.HeadingAt(at)
	_, scale := v.page.ToCanvas(at)
	switch {
	case track != nil && !v.view.Withheld:
		v.showDetailsOf(track)
	case v.page.IsOnTimeline(at):
		v.seek(v.page.TimeAt(at.X))
	case scale > 0:
		v.view.Piece = v.page.PieceAt(at)
		v.redraw()
	}
}

// dragged is told where the drag began, and how far it has gone since the last call. The first call has no distance.
func (v *viewer) dragged(from, by geom.Point) {
	if by == (geom.Point{}) {
		v.dragX = from.X
	}
	v.dragX += by.X
	if v.page == nil {
		return
	}

	_, scale := v.page.ToCanvas(from)
	switch {
	case v.page.IsOnTimeline(from):
		v.seek(v.page.TimeAt(v.dragX))
	case scale > 0:
		v.holdZoom()
		v.view.Pan(by.Mul(-1 / scale))
		v.redraw()
	}
}

func (v *viewer) scrolled(at geom.Point, notches float64) {
	if v.page == nil {
		return
	}

	onCanvas, scale := v.page.ToCanvas(at)
	if scale > 0 {
		v.holdZoom()
		v.view.ZoomAbout(onCanvas, math.Pow(wheelZoom, notches))
		v.redraw()
	}
}

// commands adds the viewer's keys to a screen's own. During a challenge the board's keys take their place.
func (v *viewer) commands(own []ui.Command) []ui.Command {
	if v.challenge != nil {
		return v.challenge.commands()
	}

	return append(own,
		ui.Command{Menu: "View", Group: "show", Label: "Show", Submenu: v.showCommands()},
		v.viewCommand("show", "Single out the next piece", fyne.KeyPeriod, v.singleOutNextPiece),
		v.viewCommand("zoom", "Zoom in", fyne.KeyPlus, v.zoomInOnSilhouette),
		v.viewCommand("zoom", "Zoom out", fyne.KeyMinus, v.zoomOut),
		v.viewCommand("time", "Play or pause", fyne.KeyL, v.togglePlay),
		v.viewCommand("time", "A step back in time", fyne.KeyJ, func() { v.seek(v.comparison.PreviousChange(v.view.At)) }),
		v.viewCommand("time", "A step on in time", fyne.KeyK, func() { v.seek(v.comparison.NextChange(v.view.At)) }),
		v.panCommand(fyne.KeyRight, geom.Pt(1, 0)),
		v.panCommand(fyne.KeyDown, geom.Pt(0, 1)),
		v.panCommand(fyne.KeyLeft, geom.Pt(-1, 0)),
		v.panCommand(fyne.KeyUp, geom.Pt(0, -1)),
	)
}

func (v *viewer) viewCommand(group, label string, key fyne.KeyName, change func()) ui.Command {
	run := func() { v.changeView(change) }
	return ui.Command{Menu: "View", Group: group, Label: label, Key: key, Enabled: v.hasItem, Run: run}
}

func (v *viewer) panCommand(key fyne.KeyName, direction geom.Point) ui.Command {
	pan := func() {
		v.holdZoom()
		v.view.Pan(direction.Mul(1 / v.view.Zoom))
	}
	return ui.Command{Label: "Pan the view", Key: key, Ctrl: true, Run: func() { v.changeView(pan) }}
}

// changeView does nothing until an item is on show.
func (v *viewer) changeView(change func()) {
	if v.comparison != nil {
		change()
		v.redraw()
	}
}

func (v *viewer) singleOutNextPiece() { v.view.SingleOutNext(len(v.comparison.Item.Truth)) }

func (v *viewer) zoomInOnSilhouette() {
	silhouette := tangram.Region(v.comparison.Item.Truth)
	v.holdZoom()
	v.view.ZoomAbout(geom.Bounds(silhouette...).Centre(), keyZoom)
}

func (v *viewer) zoomOut() {
	v.holdZoom()
	v.view.ZoomAbout(v.view.Centre, 1/keyZoom)
}

// holdZoom takes over the zoom that the page chose, so that the user's own starts from there.
func (v *viewer) holdZoom() {
	if v.view.Zoom != 0 {
		return
	}

	v.view.FitCanvas()
	if v.page != nil && v.page.View().Zoom != 0 {
		v.view.Zoom, v.view.Centre = v.page.View().Zoom, v.page.View().Centre
	}
}
