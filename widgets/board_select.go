package widgets

import (
	"slices"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Select selects piece i, or none for -1.
func (b *Board) Select(i int) { b.selectSeveral([]int{i}) }

// SelectAll selects every piece that is not in the tray, if the board is assisted and its pieces can be moved.
func (b *Board) SelectAll() {
	if !b.selectsSeveral() {
		return
	}

	var placed []int
	for i, slot := range b.Editor().Board() {
		if !slot.InTray {
			placed = append(placed, i)
		}
	}
	b.selectSeveral(placed)
}

func (b *Board) selectSeveral(indexes []int) {
	b.Finish()
	b.Editor().SelectSeveral(indexes)
	b.changed()
}

// selectsSeveral needs free positions, since several pieces cannot even be turned without being moved.
func (b *Board) selectsSeveral() bool {
	return b.puzzle.Assisted && b.Editor().Free().Has(tangram.Pos) && !b.piecesHidden
}

// selectedOnBoard returns the selected pieces, unless they are hidden or in the tray.
func (b *Board) selectedOnBoard() edit.Group {
	editor := b.Editor()
	if i := editor.Selected(); i < 0 || editor.Board()[i].InTray || b.piecesHidden {
		return nil
	}
	return editor.Group()
}

// selectByPress changes the selection as the mouse goes down on a piece, or on none for -1. A press on a selected
// piece may begin a drag of them all, so what it does as a click is returned, to be done later.
func (b *Board) selectByPress(kind dragKind, piece int, adding bool) (clicked func()) {
	editor := b.Editor()
	selection := editor.Selection()

	switch {
	case kind == banding && adding:
		b.Finish()
	case !b.selectsSeveral() || piece < 0 || editor.Board()[piece].InTray:
		b.Select(piece)
	case kind != moving: // a handle
		b.Finish()
	case editor.IsSelected(piece) && adding:
		b.Finish()
		return func() { b.selectSeveral(slices.DeleteFunc(selection, func(i int) bool { return i == piece })) }
	case editor.IsSelected(piece):
		b.Finish()
		return func() { b.Select(piece) }
	case adding:
		b.selectSeveral(append(selection, piece))
	default:
		b.Select(piece)
	}
	return nil
}

// stretchBand draws the band out to a point of the canvas, and selects every piece that it touches.
func (b *Board) stretchBand(to geom.Point) {
	band := geom.Bounds(geom.Polygon{b.drag.from, to})
	b.layers.showBand(geom.Bounds(band.Polygon().Transform(b.view.toScreen())))

	editor := b.Editor()
	taken := geom.Region{band.Grow(1e-3).Polygon()} // a level stroke has no area of its own
	selection := slices.Clone(b.drag.kept)
	for i, slot := range editor.Board() {
		if !slot.InTray && len(taken.Intersect(geom.Region{slot.Polygon()})) > 0 {
			selection = append(selection, i)
		}
	}

	before := editor.Selection()
	editor.SelectSeveral(selection)
	if !slices.Equal(before, editor.Selection()) {
		b.changed()
	}
}
