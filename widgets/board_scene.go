package widgets

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2/theme"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// resting returns the placed pieces that no gesture is changing, the selected ones last.
func (b *Board) resting() []tangram.Piece {
	var pieces, top []tangram.Piece
	for i, slot := range b.Editor().Board() {
		switch {
		case slot.InTray:
			continue
		case !b.Editor().IsSelected(i):
			pieces = append(pieces, slot.Piece)
		case !b.inGesture():
			top = append(top, slot.Piece)
		}
	}
	return append(pieces, top...)
}

func (b *Board) pieceLayers(pieces []tangram.Piece) render.Scene {
	scene := palette().PieceLayers(pieces)
	for i := range scene {
		switch {
		case b.puzzle.SeeThrough:
			scene[i].Style.Fill.A = 105
		case b.underlay.isSet():
			scene[i].Style.Fill.A = 130
		case len(b.puzzle.Seams) > 0:
			scene[i].Style.Fill.A = 170 // the source shows through
		}
	}
	return scene
}

// shadesMoving reports whether pieces are shaded during a gesture. Several are too slow to be, until it ends.
func (b *Board) shadesMoving(group edit.Group) bool { return b.aids.Shade && len(group) == 1 }

// movingScene is the pieces that a gesture is changing, on the canvas.
func (b *Board) movingScene(group edit.Group) render.Scene {
	scene := b.pieceLayers(group)
	if !b.shadesMoving(group) {
		return scene
	}

	colours := palette()
	own := tangram.Region(group)
	if len(b.puzzle.Target) > 0 || !b.puzzle.Assisted {
		scene = append(scene, layer(own.Minus(b.puzzle.Target), colours.Outside()))
	}
	return append(scene, layer(own.Intersect(tangram.Region(b.resting())), colours.Overlapping()))
}

// paperScene is what lies under an underlay.
func paperScene() render.Scene { return palette().Target(nil) }

// restingScene is all else that is on the canvas, above the underlay if there is one.
func (b *Board) restingScene() render.Scene {
	colours := palette()
	if b.piecesHidden {
		return b.bareScene(colours)
	}

	target := b.puzzle.Target
	pieces := b.resting()
	covered := tangram.Region(pieces)
	shadeTarget := b.aids.Shade && len(target) > 0

	var uncovered geom.Region
	groupMoves := b.inGesture() && len(b.Editor().Selection()) > 1
	if shadeTarget && !groupMoves {
		uncovered = target.Minus(covered)
	}

	scene := append(b.targetLayers(colours, uncovered), b.pieceLayers(pieces)...)
	if shadeTarget {
		outside := covered.Minus(target)
		scene = append(scene, layer(outside, colours.Outside()), b.sliverLayer(colours, slices.Concat(outside, uncovered)))
	}
	if b.aids.Shade {
		scene = append(scene, layer(covered.Overlaps(), colours.Overlapping()))
	}
	return append(scene, ghostLayers(b.ghosts, colours)...)
}

// sliverLayer paints solid, on an assisted board, those faults that are too thin for hatching to show.
func (b *Board) sliverLayer(colours render.Palette, faults geom.Region) render.Layer {
	const (
		hairline  = 0.015 // on the canvas; any drawing has such gaps between its pieces
		hatchable = 4     // on the screen
	)
	if !b.puzzle.Assisted {
		return render.Layer{}
	}

	slivers := slices.DeleteFunc(faults, func(part geom.Polygon) bool {
		var perimeter float64
		for i := range part {
			perimeter += part.Edge(i).Len()
		}
		thickness := 2 * part.Area() / perimeter
		return thickness < hairline || thickness*b.view.scale() > hatchable
	})
	hue := colours.Outside().Stroke
	return layer(slivers, render.Style{Fill: hue, Stroke: hue, Width: 1.5})
}

// bareScene is the source alone. Nothing of ours is drawn over an underlay, so that it can be judged as it is.
func (b *Board) bareScene(colours render.Palette) render.Scene {
	if b.underlay.isSet() {
		return nil
	}
	return b.targetLayers(colours, nil)
}

// targetLayers fill the target, or only outline it over an underlay.
func (b *Board) targetLayers(colours render.Palette, uncovered geom.Region) render.Scene {
	if !b.underlay.isSet() {
		return append(colours.Target(b.puzzle.Target),
			layer(uncovered, colours.Uncovered()),
			layer(b.puzzle.Seams, render.Style{Stroke: colours.Paper, Width: 1.5}),
		)
	}

	lines := make(geom.Region, len(b.outline))
	for i, guide := range b.outline {
		lines[i] = geom.Polygon{guide.A, guide.B}
	}
	tint := colours.Uncovered()
	tint.Fill.A = 90
	tint.Stroke.A = 120
	return render.Scene{layer(uncovered, tint), layer(lines, render.Style{Stroke: colours.Faint, Width: 1})}
}

// selectionLayers are in screen units: a heavy outline on each piece, the pivot, and a handle for each free field.
// Several pieces have a box that carries the handles, except during a gesture.
func (b *Board) selectionLayers(group edit.Group) render.Scene {
	accent := themed(theme.ColorNamePrimary)
	white := color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	toScreen := b.view.toScreen()
	shapes := tangram.Region(group).Transform(toScreen)

	var scene render.Scene
	if len(group) > 1 {
		scene = append(scene, layer(shapes, render.Style{Stroke: white, Width: 5}))
	}
	scene = append(scene,
		layer(shapes, render.Style{Stroke: accent, Width: 3}),
		layer(geom.Region{render.Disc(toScreen.Apply(group.Centre()), 2.5, 10)}, render.Style{Fill: palette().Ink}),
	)
	if len(group) > 1 {
		if b.inGesture() {
			return scene
		}
		scene = append(scene, layer(geom.Region{b.frameOf(group)}, render.Style{Stroke: accent, Width: 1.5}))
	}

	turn, size := b.handles(group...)
	if b.Editor().Free().Has(tangram.Angle) {
		scene = append(scene,
			layer(geom.Region{{turn.A, turn.B}}, render.Style{Stroke: accent, Width: 2}),
			layer(geom.Region{render.Disc(turn.B, handleRadius+1, 24)}, render.Style{Fill: accent}),
			layer(geom.Region{render.Disc(turn.B, handleRadius-2, 24)}, render.Style{Fill: white}),
		)
	}
	if b.Editor().Free().Has(tangram.Size) {
		knob := squareAround(size, handleRadius-2)
		scene = append(scene, layer(geom.Region{knob}, render.Style{Fill: white, Stroke: accent, Width: 2.5}))
	}
	return scene
}

// trayLayers are in screen units. A piece that is out leaves its outline behind.
func (b *Board) trayLayers() render.Scene {
	if !b.view.tray {
		return nil
	}

	panel := geom.Rect{Min: geom.Pt(b.view.area().Max.X, 0), Max: b.view.size}
	panelStyle := render.Style{Fill: themed(theme.ColorNameHeaderBackground)}
	scene := render.Scene{layer(geom.Region{panel.Polygon()}, panelStyle)}

	colours := palette()
	board := b.Editor().Board()
	for i, slot := range board {
		selected := b.Editor().IsSelected(i)
		style := colours.Piece(slot.Kind)
		if !slot.InTray || selected && b.inGesture() {
			style = render.Style{Stroke: themed(theme.ColorNamePlaceHolder), Width: 1, Dash: []float64{3, 3}}
		} else if selected {
			style.Stroke = themed(theme.ColorNamePrimary)
			style.Width = 3
		}

		cell := b.view.trayCell(i, len(board))
		slot.Size = min(cell.Size().X, cell.Size().Y) / 3
		scene = append(scene, layer(geom.Region{centredIn(slot.Polygon(), cell)}, style))
	}
	return scene
}
