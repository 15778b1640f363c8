package compare

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// grid is how panels are arranged: in so many columns, with the errors beside the board or below it.
type grid struct {
	columns, rows int
	beside        bool
	side          float64 // of a board
	// listed is how many pieces have a row of errors.
	listed int
}

const tableWidth = 11.5 // in the view's type

// bestGrid lists every piece if the boards stay legible, and otherwise fewer.
func (p *Page) bestGrid(box geom.Rect, panels, pieces int) (g grid) {
	for _, listed := range []int{pieces, 5, 4, 3, 2} {
		if g = p.gridFor(box, panels, min(listed, pieces)); g.side >= 8.5*p.view.Type {
			break
		}
	}
	return g
}

// gridFor gives the boards as much room as it can.
func (p *Page) gridFor(box geom.Rect, panels, pieces int) (best grid) {
	t := p.view.Type
	head := p.line(strong) + p.line(body) + p.footer()
	table := p.line(small) * float64(pieces+1)
	best = grid{columns: panels, rows: 1, side: math.Inf(-1)}
	for columns := 1; columns <= panels; columns++ {
		rows := (panels + columns - 1) / columns
		w, h := box.Size().X/float64(columns)-t, box.Size().Y/float64(rows)-t/2-head
		for _, g := range []grid{{columns, rows, false, min(w, h-table), pieces}, {columns, rows, true, min(w-tableWidth*t, h), pieces}} {
			cramped := max(0, 14*t-w) // names and errors need some width
			if g.beside {
				cramped = max(0, table-h)
			}
			if g.side-9*cramped > best.side {
				best = grid{columns, rows, g.beside, g.side - 9*cramped, pieces}
			}
		}
	}
	return best
}

func (p *Page) footer() float64 {
	if p.view.Provenance {
		return 3 * p.line(tiny)
	}
	return 0
}

var tiny = style{size: 0.75, faint: true}

func (e *Comparison) panels(p *Page, box geom.Rect) {
	t, first := p.view.Type, min(1, results.MaxPanels-len(e.Tracks)) // the truth has a panel if there is room
	g := p.bestGrid(box, len(e.Tracks)+first, len(e.Item.Truth))
	w, h := box.Size().X/float64(g.columns), box.Size().Y/float64(g.rows)
	// Where the boards are bound by the width, the height that is left lets the failures and the condition wrap.
	used := t/2 + p.line(strong) + p.line(body) + p.footer() + max(g.side, 0) + p.line(small)*float64(g.listed+1)
	spare := max(0, min(3, int((h-used)/p.line(small))))
	remarkLines := 1 + (spare+1)/2
	p.unused = math.Floor(float64(g.rows) * max(0, h-used-p.line(small)*(float64(spare)+0.5)))
	for i := range len(e.Tracks) + first {
		cell := rect(box.Min.X+w*float64(i%g.columns), box.Min.Y+h*float64(i/g.columns)+t/4, w-t, h-t/2)
		inner := cell
		inner.Min.Y, inner.Max.Y = cell.Min.Y+p.line(strong)+p.line(body)+p.line(small)*float64(remarkLines-1), cell.Max.Y-p.footer()
		side := max(t, min(inner.Size().X, inner.Size().Y-p.line(small)*float64(g.listed+1)))
		table := rect(inner.Min.X, inner.Min.Y+side, min(inner.Size().X, max(side, 14*t)), inner.Size().Y-side)
		end := table.Min.Y + p.line(small)*float64(g.listed+1)
		if g.beside {
			side = max(t, min(inner.Size().X-tableWidth*t, inner.Size().Y))
			table = rect(inner.Min.X+side+t/2, inner.Min.Y, min(inner.Size().X-side-t/2, 15*t), inner.Size().Y)
			end = inner.Min.Y + min(inner.Size().Y, max(side, p.line(small)*float64(g.listed+1)))
		}
		board := rect(inner.Min.X, inner.Min.Y, side, side)
		if cell.Max.X = max(table.Max.X, min(cell.Max.X, cell.Min.X+24*t)); i < first {
			e.truthPanel(p, cell, board)
			continue
		}
		e.panel(p, i-first, cell, board, table, remarkLines)
		if foot := rect(cell.Min.X, end, w-t, p.footer()+p.line(tiny)*float64(spare/2)); p.view.Provenance {
			p.provenance(foot, e.Tracks[i-first])
		}
	}
}

func (p *Page) provenance(box geom.Rect, t *Track) geom.Rect {
	for i, text := range t.Provenance() {
		if text != "" && (i > 0 || !p.view.Withheld) {
			lines := 1
			if i == 2 && box.Size().Y >= 1.9*p.line(tiny) { // the condition is the long one
				lines = 2
			}
			box = p.wrap(box, tiny, text, lines)
		}
	}
	return box
}

func (e *Comparison) truthPanel(p *Page, cell, board geom.Rect) {
	scene, name, remark := p.view.Palette.Target(tangram.Region(e.Item.Truth)), "The silhouette", "what every respondent saw"
	if !p.view.Withheld {
		scene, name, remark = append(scene, p.view.Palette.PieceLayers(e.Item.Truth)...), "The truth", "asked for: "+strings.Join(e.Item.Task.Asked().Names(), ", ")
		scene = append(scene, p.singled(e.Item.Truth, p.view.Piece)...)
	}
	p.write(p.write(cell, strong, name), aside, remark)
	p.board(board, scene)
}

// head writes a track's name and score, and below them what went wrong.
func (e *Comparison) head(p *Page, i int, box geom.Rect, f Frame, swatch bool, remarkLines int) geom.Rect {
	t, name, verdict := e.Tracks[i], box, "IoU "+score.Decimals(f.IoU)
	p.Heads[t] = rect(box.Min.X, box.Min.Y, box.Size().X, p.line(strong)+p.line(small))
	remark := cmp.Or(f.Label, t.Remark())
	switch {
	case p.view.Withheld:
		verdict, remark = "", ""
	case !t.HasResult():
		verdict = "no result"
	case remark == "" && t.NearestScore().Solved:
		remark = "solved"
		if _, stored := e.Item.Nearest(t.Pieces); !stored {
			remark = "solved, by another valid tiling"
		}
	}
	if swatch {
		p.Insets = append(p.Insets, render.Swatch(rect(box.Min.X, box.Min.Y+2, 2*p.view.Type, p.line(strong)-4), p.view.Palette.Ghost(i, false)))
		name.Min.X += 2.3 * p.view.Type
	}
	if t.Outdated {
		remark = strings.TrimSuffix("the figure has changed since, "+remark, ", ")
	}
	below := p.write(name, strong, t.Name())
	below.Min.X = box.Min.X
	p.write(below, style{size: 0.95, bold: true}, verdict)
	if below.Min.X += 5.3 * p.view.Type; verdict == "" {
		below.Min.X = box.Min.X
	}
	below.Min.Y++
	p.wrap(below, small, remark, remarkLines)
	below.Min.Y += p.line(small) * float64(remarkLines)
	below.Min.X = box.Min.X
	return below
}

func (e *Comparison) panel(p *Page, i int, cell, board, table geom.Rect, remarkLines int) {
	t, c := e.Tracks[i], p.view.Palette
	f := t.FrameAt(p.view.At)
	e.head(p, i, cell, f, e.Moves(), remarkLines)
	p.tracks[board] = t
	want, got := tangram.Region(e.Item.Truth), tangram.Region(f.Pieces)
	scene := c.Target(want)
	switch {
	case len(f.Pieces) == 0 && f.Label == "":
		p.wrap(table, aside, t.words(), max(1, int(table.Size().Y/p.line(aside))))
	case p.view.Withheld:
		scene = append(scene, c.PieceLayers(f.Pieces)...)
	default:
		truth, _ := e.Item.Nearest(f.Pieces)
		s := score.Exact(truth, f.Pieces)
		// One quiet colour for what is right lets the three faults stand out, in grey too.
		scene = append(c.Target(nil), render.Layer{Polygons: got, Style: c.Covered()}, render.Layer{Polygons: want.Minus(got), Style: c.Uncovered()}, render.Layer{Polygons: got.Minus(want), Style: c.Outside()},
			render.Layer{Polygons: got.Overlaps(), Style: c.Overlapping()}, render.Layer{Polygons: got, Style: render.Style{Stroke: c.Ink, Width: 1}})
		scene = append(scene, p.marks(truth, f.Pieces, s, c.Text)...)
		p.errors(table, s, e.Item.Task.Asked())
	}
	p.board(board, scene)
}

// singled outlines the piece at an index, if there is one.
func (p *Page) singled(pieces []tangram.Piece, i int) render.Scene {
	if i < 0 || i >= len(pieces) {
		return nil
	}
	return p.view.Palette.GhostLayers(pieces[i:i+1], render.Style{Stroke: p.view.Palette.Text, Width: 2.5})
}

// marks draws an arrow from each piece to its place, and an arc for its angle error. If a piece is singled out, only that has them.
func (p *Page) marks(truth, answer []tangram.Piece, s score.Score, ink color.NRGBA) (scene render.Scene) {
	var lines, heads []geom.Polygon
	tip := 0.32 / max(p.view.Zoom, 1)
	for i, piece := range s.Pieces {
		if piece.Paired < 0 || p.view.Piece >= 0 && p.view.Piece != i {
			continue
		}
		from, to := answer[piece.Paired].Canonical(), truth[i].Canonical()
		if way := to.Pos.Sub(from.Pos); way.Len() > tip/2 {
			back := way.Unit().Mul(-min(tip, way.Len()))
			lines = append(lines, geom.Polygon{from.Pos, to.Pos.Add(back.Mul(0.8))})
			heads = append(heads, geom.Polygon{to.Pos, to.Pos.Add(back.Rotate(24)), to.Pos.Add(back.Rotate(-24))})
		}
		if turn := geom.Wrap(to.Angle-from.Angle, to.Kind.Period()); math.Abs(turn) >= 3 {
			lines = append(lines, arc(from, turn)...)
		}
		if p.view.Piece == i {
			scene = append(p.singled(answer, piece.Paired), p.view.Palette.GhostLayers(truth[i:i+1], render.Style{Stroke: ink, Width: 1.5, Dash: []float64{4, 4}})...)
		}
	}
	rim := render.Style{Stroke: p.view.Palette.Paper, Width: 4.2}
	return append(scene, render.Layer{Polygons: lines, Style: rim}, render.Layer{Polygons: heads, Style: render.Style{Stroke: rim.Stroke, Width: 2.2}},
		render.Layer{Polygons: lines, Style: render.Style{Stroke: ink, Width: 2}}, render.Layer{Polygons: heads, Style: render.Style{Fill: ink}})
}

// arc starts towards the piece's first corner, and ends where that corner should point.
func arc(p tangram.Piece, turn float64) (lines []geom.Polygon) {
	arm, steps := p.Polygon()[0].Sub(p.Pos).Unit().Mul(min(0.3*p.Size, 0.8)), 1+int(math.Abs(turn)/15)
	at := func(i int) geom.Point { return p.Pos.Add(arm.Rotate(turn * float64(i) / float64(steps))) }
	for i := range steps {
		lines = append(lines, geom.Polygon{at(i), at(i + 1)})
	}
	return append(lines, geom.Polygon{p.Pos, at(0)})
}

// errors is a table with a row for each piece, and a column for each field that was asked for.
func (p *Page) errors(box geom.Rect, s score.Score, asked tangram.Fields) {
	optional := func(format string, v *float64, scale float64) string {
		if v == nil {
			return "–"
		}
		return fmt.Sprintf(format, *v*scale)
	}
	row := func(st style, name string, cells ...string) {
		shown := []string{cells[0]}
		for k, field := range []tangram.Fields{tangram.Pos, tangram.Angle, tangram.Size} {
			if asked.Has(field) {
				shown = append(shown, cells[k+1])
			}
		}
		width := min(3.2*p.view.Type, (box.Size().X-3*p.view.Type)/float64(len(shown)))
		right := st
		right.right = true
		for k, text := range shown {
			p.write(geom.Rect{Min: box.Min, Max: geom.Pt(box.Max.X-width*float64(len(shown)-1-k), box.Max.Y)}, right, text)
		}
		below := p.write(geom.Rect{Min: box.Min, Max: geom.Pt(box.Max.X-width*float64(len(shown))+p.view.Type/2, box.Max.Y)}, st, name)
		box.Min.Y = below.Min.Y
	}
	heading, order := "piece", make([]int, len(s.Pieces))
	for i := range order {
		order[i] = i
	}
	if room := max(0, int((box.Size().Y+2)/p.line(small))-1); room < len(order) { // the piece that is singled out, and then the worst
		rank := func(i int) float64 { return s.Pieces[i].IoU - map[bool]float64{true: 2}[i == p.view.Piece] }
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(rank(i), rank(j)) })
		heading, order = "worst", order[:room]
	}
	row(aside, heading, "IoU", "pos", "angle", "size")
	for _, i := range order {
		piece := s.Pieces[i]
		angle := optional("%.0f°", piece.AngleError, 1)
		if piece.FlipError != nil && *piece.FlipError {
			angle = "flip"
		}
		row(style{size: small.size, bold: i == p.view.Piece}, strings.Replace(strings.TrimSuffix(piece.Kind.Label(), " triangle"), "parallelogram", "parall.", 1),
			score.Decimals(piece.IoU)[:4], optional("%.2f", piece.PosError, 1), angle, optional("%.0f%%", piece.SizeError, 100))
	}
}
