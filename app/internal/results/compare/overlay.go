package compare

import (
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// mostMarkedPieces keeps the arrows of several answers on one board from becoming a thicket.
const mostMarkedPieces = 2

// drawOverlay lays every answer on one board, as ghosts, and names them beside it.
func (p *Page) drawOverlay(box geom.Rect) {
	board, column := p.squareAndColumn(box)
	p.listTracks(column, p.em(0.5), p.writeOverlayEntry)
	p.drawBoard(board, p.overlayScene())
}

func (p *Page) writeOverlayEntry(i int, entry geom.Rect) geom.Rect {
	track := p.comparison.Tracks[i]
	swatch := p.view.Palette.Ghost(i, false)

	below := p.writeHeading(entry, track, &swatch, 1)
	if track.FrameAt(p.view.At).isBlankAnswer() {
		below = p.wrap(below, faintText, track.replyExcerpt(), 1)
	}
	return p.writeProvenance(below, track)
}

func (p *Page) overlayScene() render.Scene {
	item, tracks := p.comparison.Item, p.comparison.Tracks
	colours := p.view.Palette
	silhouette := tangram.Region(item.Truth)
	scene := colours.Target(silhouette)
	if !p.view.Withheld {
		seams := render.Layer{Polygons: silhouette, Style: render.Style{Stroke: colours.Paper, Width: 1}}
		scene = append(scene, seams)
	}

	isAlone := len(tracks) == 1
	hasMarks := !p.view.Withheld && (p.view.singlesOutAPiece() || len(item.Truth) <= mostMarkedPieces)
	for i, track := range tracks {
		pieces := track.FrameAt(p.view.At).Pieces
		scene = append(scene, colours.GhostLayers(pieces, colours.Ghost(i, isAlone))...)
		if hasMarks {
			truth, _ := item.Nearest(pieces)
			ink := colours.Ghost(i, false).Stroke
			scene = append(scene, p.errorMarks(truth, pieces, score.Exact(truth, pieces), ink)...)
		}
	}
	return scene
}
