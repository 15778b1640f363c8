package compare

import (
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// drawOverlay lays every answer on one board, as ghosts, and names them beside it.
func (p *Page) drawOverlay(box geom.Rect) {
	board, column := p.boardAndColumn(box, p.listHeight((*Page).overlayEntryHeight))
	p.writeList(column, (*Page).overlayEntryHeight, p.overlayEntry)

	var pieces []tangram.Piece
	for _, track := range p.comparison.Tracks {
		pieces = append(pieces, p.frameOnShow(track).Pieces...)
	}
	p.drawBoard(board, pieces, p.overlayScene)
}

func (p *Page) overlayEntry(i int) []paragraph {
	track := p.comparison.Tracks[i]
	return slices.Concat(p.nameOf(i), p.resultOf(track, p.frameOnShow(track)), p.provenanceOf(track))
}

func (p *Page) overlayEntryHeight(i int, width float64) float64 {
	track := p.comparison.Tracks[i]
	return p.heightOf(width, append(p.nameOf(i), p.provenanceOf(track)...)...) + p.mostResultHeight(width, track)
}

func (p *Page) overlayScene() render.Scene {
	item, tracks := p.comparison.Item, p.comparison.Tracks
	colours := p.view.Palette
	scene := silhouetteOf(item, colours)
	if !p.view.Withheld {
		seams := render.Layer{Polygons: tangram.Region(item.Truth), Style: render.Style{Stroke: colours.Paper, Width: 1}}
		scene = append(scene, seams)
	}

	for i, track := range tracks {
		frame, pen := p.frameOnShow(track), p.penOf(i)
		scene = append(scene, colours.GhostLayers(frame.Pieces, pen)...)
		scene = append(scene, p.otherReadings(frame, pen.Stroke)...)
		if p.marksErrors() {
			truth, _ := item.Nearest(frame.Pieces)
			scene = append(scene, p.errorMarks(truth, frame.Pieces, score.Exact(truth, frame.Pieces), pen.Stroke)...)
		}
	}
	return scene
}
