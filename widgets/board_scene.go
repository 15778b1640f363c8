package widgets

import (
	"image/color"

	"fyne.io/fyne/v2/theme"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// resting returns the placed pieces that no gesture is changing, the selected one last.
func (b *Board) resting() []tangram.Piece {
	var pieces, top []tangram.Piece
	for i, slot := range b.Editor().Board() {
		switch {
		case slot.InTray:
		case i != b.Editor().Selected():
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
		case len(b.puzzle.Seams) > 0:
			scene[i].Style.Fill.A = 170 // the source shows through
		}
	}
	return scene
}

// movingScene is the piece that a gesture is changing, on the canvas.
func (b *Board) movingScene(p tangram.Piece) render.Scene {
	scene := b.pieceLayers([]tangram.Piece{p})
	if !b.aids.Shade {
		return scene
	}

	colours := palette()
	own := geom.Region{p.Polygon()}
	return append(scene,
		layer(own.Minus(b.puzzle.Target), colours.Outside()),
		layer(own.Intersect(tangram.Region(b.resting())), colours.Overlapping()),
	)
}

// restingScene is all else that is on the canvas.
func (b *Board) restingScene() render.Scene {
	colours := palette()
	target := b.puzzle.Target
	pieces := b.resting()
	covered := tangram.Region(pieces)
	shadeTarget := b.aids.Shade && len(target) > 0

	scene := colours.Target(target)
	if shadeTarget {
		scene = append(scene, layer(target.Minus(covered), colours.Uncovered()))
	}
	scene = append(scene, layer(b.puzzle.Seams, render.Style{Stroke: colours.Paper, Width: 1.5}))

	scene = append(scene, b.pieceLayers(pieces)...)
	if shadeTarget {
		scene = append(scene, layer(covered.Minus(target), colours.Outside()))
	}
	if b.aids.Shade {
		scene = append(scene, layer(covered.Overlaps(), colours.Overlapping()))
	}
	return append(scene, b.ghostLayers(colours)...)
}

// ghostLayers puts the focused ghost on top.
func (b *Board) ghostLayers(colours render.Palette) render.Scene {
	var others, focused render.Scene
	for _, g := range b.ghosts {
		layers := colours.GhostLayers(g.Pieces, g.Style(colours))
		if len(g.AsIf) > 0 {
			dotted := render.Style{Stroke: g.Style(colours).Stroke, Width: 3, Dash: []float64{3, 3}}
			layers = append(layers, colours.GhostLayers(g.AsIf, dotted)...)
		}

		if g.Focused {
			focused = layers
		} else {
			others = append(others, layers...)
		}
	}
	return append(others, focused...)
}

// selectionLayers are in screen units: a heavy outline, the pivot, and a handle for each free field.
func (b *Board) selectionLayers(p tangram.Piece) render.Scene {
	accent := themed(theme.ColorNamePrimary)
	white := color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	corners := p.Polygon().Transform(b.view.toScreen())
	scene := render.Scene{
		layer(geom.Region{corners}, render.Style{Stroke: accent, Width: 3}),
		layer(geom.Region{render.Disc(corners.Centroid(), 2.5, 10)}, render.Style{Fill: palette().Ink}),
	}

	turn, size := b.handles(p)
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
		selected := i == b.Editor().Selected()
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
