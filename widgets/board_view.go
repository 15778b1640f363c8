package widgets

import (
	"fyne.io/fyne/v2"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// View returns the magnification, which is 1 for the whole canvas, and the point of the canvas in the middle.
func (b *Board) View() (zoom float64, centre geom.Point) { return b.view.zoom, b.view.centre }

// SetView shows what View returned, as on another board. It does not call OnViewChanged.
func (b *Board) SetView(zoom float64, centre geom.Point) {
	b.view.zoom = zoom
	b.view.lookAt(centre)
	b.Refresh()
}

// SizeFor returns the size at which the board shows the whole canvas with this side.
func (b *Board) SizeFor(canvasSide float32) fyne.Size {
	side := canvasSide * (tangram.Side + canvasMargin) / tangram.Side
	if b.view.tray {
		return fyne.NewSize(side+trayWidth, side)
	}
	return fyne.NewSquareSize(side)
}

// world returns the canvas, widened on an assisted board to whatever lies off it.
func (b *Board) world() geom.Rect {
	if !b.puzzle.Assisted {
		return tangram.Canvas()
	}

	all := geom.Region{tangram.Canvas().Polygon()}
	all = append(all, b.puzzle.Target...)
	all = append(all, tangram.Region(b.Editor().Board().Placed())...)
	if b.underlay.isSet() {
		all = append(all, b.underlay.Bounds.Polygon())
	}
	return geom.Bounds(all...)
}

// changeView is the one way in which the user zooms or pans.
func (b *Board) changeView(change func(*viewport)) {
	if b.puzzle.FixedView {
		return
	}

	b.view.world = b.world()
	before := b.view
	change(&b.view)
	b.Refresh()
	if b.view != before && b.OnViewChanged != nil {
		b.OnViewChanged()
	}
}

// Zoom multiplies the magnification, about the selected pieces if there are any.
func (b *Board) Zoom(factor float64) {
	about := b.view.centre
	if group := b.Editor().Group(); len(group) > 0 {
		about = group.Centre()
	}
	b.changeView(func(v *viewport) { v.zoomAbout(about, factor) })
}

// Pan moves the view by a share of what it shows.
func (b *Board) Pan(by geom.Point) {
	b.changeView(func(v *viewport) { v.lookAt(v.centre.Add(by.Mul(tangram.Side / v.zoom))) })
}

// Fit shows the whole canvas, and on an assisted board the pieces, target and underlay that lie off it.
func (b *Board) Fit() { b.changeView((*viewport).fit) }
