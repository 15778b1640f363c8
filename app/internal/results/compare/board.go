package compare

import (
	"image/color"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// mostFittedZoom keeps a small piece from filling its board, where it would lose all sense of place.
const mostFittedZoom = 2.5

// contentBounds returns the part of the canvas that has the silhouette and the pieces on or near the canvas.
func contentBounds(item *results.Item, pieces []tangram.Piece) geom.Rect {
	near := tangram.Canvas().Grow(1)
	shapes := tangram.Region(item.Truth)
	for _, piece := range pieces {
		if isIn(near, piece.Pos) {
			box := geom.Bounds(piece.Polygon())
			shapes = append(shapes, geom.Rect{Min: near.Clamp(box.Min), Max: near.Clamp(box.Max)}.Polygon())
		}
	}

	action := geom.Bounds(shapes...)
	return action.Grow(0.05 * max(action.Size().X, action.Size().Y))
}

// action takes in the final answers, or the attempts that a density shows.
func (p *Page) action() geom.Rect {
	shown := p.comparison.Answers()
	if p.view.Mode == Density {
		shown = p.comparison.peoplesAnswers()
	}

	var pieces []tangram.Piece
	for _, a := range shown {
		pieces = append(pieces, a.Pieces...)
	}
	return contentBounds(p.comparison.Item, pieces)
}

// frame shows a part of the canvas as large as a board allows.
func (v *View) frame(part, board geom.Rect) {
	v.FitCanvas()
	scale := min(board.Size().X/part.Size().X, board.Size().Y/part.Size().Y)
	v.Zoom = min(scale/v.pixelsPerUnit(board), mostFittedZoom)
	v.Centre = part.Centre()
}

// pixelsPerUnit leaves a pixel on each side of the canvas for its border.
func (v *View) pixelsPerUnit(board geom.Rect) float64 {
	return v.Zoom * max(min(board.Size().X, board.Size().Y)-2, 1) / tangram.Side
}

// drawBoard shows the part of a scene that the view looks at, and points to any of some pieces that are out of sight.
func (p *Page) drawBoard(box geom.Rect, pieces []tangram.Piece, scene func() render.Scene) {
	p.Boards = append(p.Boards, box)
	if p.isTrial || min(box.Size().X, box.Size().Y) < 1 {
		return
	}

	if p.view.Zoom == 0 {
		p.view.frame(p.action(), box)
	}
	p.Insets = append(p.Insets, p.view.board(box, pieces, scene()))
}

// Thumbnail shows some pieces over an item's silhouette, framed on the two.
func Thumbnail(item *results.Item, pieces []tangram.Piece, box geom.Rect, colours render.Palette) render.Inset {
	v := View{Palette: colours}
	if len(item.Truth) == 0 {
		v.FitCanvas()
		return v.board(box, nil, nil)
	}

	v.frame(contentBounds(item, pieces), box)
	return v.board(box, pieces, append(silhouetteOf(item, colours), colours.PieceLayers(pieces)...))
}

func (v *View) board(box geom.Rect, pieces []tangram.Piece, scene render.Scene) render.Inset {
	scale := v.pixelsPerUnit(box)
	half := box.Size().Mul(0.5 / scale)
	inSight := geom.Rect{Min: v.Centre.Sub(half), Max: v.Centre.Add(half)}

	colours := v.Palette
	card := render.Style{Fill: mixed(colours.Paper, colours.Faint, 0.13)}
	whole := render.Scene{{Polygons: []geom.Polygon{inSight.Polygon()}, Style: card}}

	leavesCanvas := len(pieces) > 0 && !tangram.Canvas().Grow(0.05).Contains(geom.Bounds(tangram.Region(pieces)...))
	if leavesCanvas || inSight.Contains(tangram.Canvas()) { // otherwise a stretch of its edge would only puzzle
		edge := render.Style{Stroke: mixed(colours.Paper, colours.Faint, 0.6), Width: 1, Dash: []float64{4, 3}}
		whole = append(whole, render.Layer{Polygons: []geom.Polygon{tangram.Canvas().Polygon()}, Style: edge})
	}
	whole = append(whole, scene...)
	whole = append(whole, pointers(pieces, inSight, colours)...)

	toBox := geom.Translation(inSight.Min.Mul(-1)).Then(geom.Scaling(scale))
	pen := min(max(min(box.Size().X, box.Size().Y)/260, 0.6), 2)
	return render.Inset{Box: box, View: toBox, Pen: pen, Scene: whole}
}

// silhouetteOf has a hairline, which hides the seams between pieces that do not quite touch.
func silhouetteOf(item *results.Item, colours render.Palette) render.Scene {
	style := render.Style{Fill: colours.Silhouette, Stroke: colours.Silhouette, Width: 1}
	return render.Scene{{Polygons: tangram.Region(item.Truth), Style: style}}
}

// pointers has an arrow at the board's edge, in the piece's colour, for each piece that lies beyond it.
func pointers(pieces []tangram.Piece, inSight geom.Rect, colours render.Palette) render.Scene {
	length := 0.14 * min(inSight.Size().X, inSight.Size().Y)

	var scene render.Scene
	for _, piece := range pieces {
		if isIn(inSight, piece.Pos) || len(geom.Region{piece.Polygon()}.Intersect(geom.Region{inSight.Polygon()})) > 0 {
			continue
		}

		tip := inSight.Grow(-length / 3).Clamp(piece.Pos)
		back := tip.Sub(piece.Pos).Unit().Mul(length)
		dart := geom.Polygon{tip, tip.Add(back.Rotate(25)), tip.Add(back.Mul(0.65)), tip.Add(back.Rotate(-25))}
		scene = append(scene, render.Layer{Polygons: []geom.Polygon{dart}, Style: colours.Piece(piece.Kind)})
	}
	return scene
}

// mixed returns an opaque colour that has a share of the second.
func mixed(first, second color.NRGBA, share float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a)*(1-share) + float64(b)*share + 0.5) }
	return color.NRGBA{R: mix(first.R, second.R), G: mix(first.G, second.G), B: mix(first.B, second.B), A: 0xff}
}
