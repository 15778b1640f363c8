package compare

import (
	"image/color"
	"math"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

const (
	// arrowHeadLength is in the canvas's units, before any zoom.
	arrowHeadLength = 0.32

	// These are in degrees.
	arrowHeadSpread = 24
	leastMarkedTurn = 3
	arcSegment      = 15
)

// errorMarks draws an arrow from each piece to its place, and an arc for its angle error.
// If a piece is singled out, only that has them, and its place is outlined.
func (p *Page) errorMarks(truth, answer []tangram.Piece, scored score.Score, ink color.NRGBA) render.Scene {
	headLength := arrowHeadLength / max(p.view.Zoom, 1)
	var outlines render.Scene
	var lines, heads []geom.Polygon
	for i, piece := range scored.Pieces {
		isMarked := !p.view.singlesOutAPiece() || p.view.Piece == i
		if piece.Paired < 0 || !isMarked {
			continue
		}

		from, to := answer[piece.Paired].Canonical(), truth[i].Canonical()
		if to.Pos.Sub(from.Pos).Len() > headLength/2 {
			shaft, head := arrow(from.Pos, to.Pos, headLength)
			lines = append(lines, shaft)
			heads = append(heads, head)
		}
		if turn := geom.Wrap(to.Angle-from.Angle, to.Kind.Period()); math.Abs(turn) >= leastMarkedTurn {
			lines = append(lines, arc(from, turn)...)
		}
		if p.view.Piece == i {
			dashed := render.Style{Stroke: ink, Width: 1.5, Dash: []float64{4, 4}}
			outlines = append(p.highlight(answer, piece.Paired), p.view.Palette.GhostLayers(truth[i:i+1], dashed)...)
		}
	}

	// A rim of paper keeps the marks legible on any colour.
	paper := p.view.Palette.Paper
	return append(outlines,
		render.Layer{Polygons: lines, Style: render.Style{Stroke: paper, Width: 4.2}},
		render.Layer{Polygons: heads, Style: render.Style{Stroke: paper, Width: 2.2}},
		render.Layer{Polygons: lines, Style: render.Style{Stroke: ink, Width: 2}},
		render.Layer{Polygons: heads, Style: render.Style{Fill: ink}},
	)
}

// highlight outlines the piece at an index, if there is one.
func (p *Page) highlight(pieces []tangram.Piece, i int) render.Scene {
	if i < 0 || i >= len(pieces) {
		return nil
	}
	return p.view.Palette.GhostLayers(pieces[i:i+1], render.Style{Stroke: p.view.Palette.Text, Width: 2.5})
}

// arrow ends its shaft inside its head, so that the tip stays sharp.
func arrow(from, to geom.Point, headLength float64) (shaft, head geom.Polygon) {
	way := to.Sub(from)
	back := way.Unit().Mul(-min(headLength, way.Len()))

	shaft = geom.Polygon{from, to.Add(back.Mul(0.8))}
	head = geom.Polygon{to, to.Add(back.Rotate(arrowHeadSpread)), to.Add(back.Rotate(-arrowHeadSpread))}
	return shaft, head
}

// arc starts towards the piece's first corner, and ends where that corner should point.
func arc(piece tangram.Piece, turn float64) []geom.Polygon {
	radius := min(0.3*piece.Size, 0.8)
	arm := piece.Polygon()[0].Sub(piece.Pos).Unit().Mul(radius)
	segments := 1 + int(math.Abs(turn)/arcSegment)
	point := func(i int) geom.Point { return piece.Pos.Add(arm.Rotate(turn * float64(i) / float64(segments))) }

	var lines []geom.Polygon
	for i := range segments {
		lines = append(lines, geom.Polygon{point(i), point(i + 1)})
	}
	return append(lines, geom.Polygon{piece.Pos, point(0)})
}
