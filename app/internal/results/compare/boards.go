package compare

import (
	"fmt"
	"image/color"
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// beside splits a box into a square and the column to its right.
func (p *Page) beside(box geom.Rect) (square, column geom.Rect) {
	side := min(box.Size().Y, box.Size().X-22*p.view.Type)
	return rect(box.Min.X, box.Min.Y, side, side), rect(box.Min.X+side+p.view.Type, box.Min.Y, box.Size().X-side-p.view.Type, box.Size().Y)
}

// overlay lays every answer on one board, as ghosts.
func (e *Comparison) overlay(p *Page, box geom.Rect) {
	c := p.view.Palette
	board, column := p.beside(box)
	scene := c.Target(tangram.Region(e.Item.Truth))
	if !p.view.Withheld {
		scene = append(scene, render.Layer{Polygons: tangram.Region(e.Item.Truth), Style: render.Style{Stroke: c.Paper, Width: 1}})
	}
	room := column.Size().Y / float64(max(len(e.Tracks), 1))
	for i, t := range e.Tracks {
		f := t.FrameAt(p.view.At)
		scene = append(scene, c.GhostLayers(f.Pieces, c.Ghost(i, len(e.Tracks) == 1))...)
		entry := rect(column.Min.X, column.Min.Y, column.Size().X, room)
		below := e.head(p, i, entry, f, true, 1)
		if truth, _ := e.Item.Nearest(f.Pieces); !p.view.Withheld && (p.view.Piece >= 0 || len(truth) <= 2) {
			scene = append(scene, p.marks(truth, f.Pieces, score.Exact(truth, f.Pieces), c.Ghost(i, false).Stroke)...)
		}
		if len(f.Pieces) == 0 && f.Label == "" {
			below = p.wrap(below, aside, t.words(), 1)
		}
		if p.view.Provenance {
			below = p.provenance(below, t)
		}
		column.Min.Y = min(below.Min.Y+p.view.Type/2, entry.Max.Y)
	}
	p.board(board, scene)
}

const densityLevels = 8

func densityStyle(level int) render.Style {
	const lightest, darkest = 0xfde7c8, 0x6e1d00
	mix := func(shift int) uint8 {
		return uint8((lightest>>shift&0xff*(densityLevels-level) + darkest>>shift&0xff*(level-1)) / (densityLevels - 1))
	}
	return render.Style{Fill: color.NRGBA{mix(16), mix(8), mix(0), 255}}
}

// densityOf shades each spot by the share of the attempts that cover it. Each level lies over the one below, as strips.
func densityOf(attempts []*results.Answer) (scene render.Scene) {
	const cells = 200
	const step = tangram.Side / cells
	var counts [cells][cells + 1]int
	for _, a := range attempts {
		region := tangram.Region(a.Pieces)
		box := geom.Bounds(region...)
		for y := max(0, int(box.Min.Y/step)); y < cells && float64(y)*step < box.Max.Y; y++ {
			for x := max(0, int(box.Min.X/step)); x < cells && float64(x)*step < box.Max.X; x++ {
				if region.Contains(geom.Pt(float64(x)+0.51, float64(y)+0.503).Mul(step)) {
					counts[y][x]++
				}
			}
		}
	}
	for level := 1; level <= densityLevels; level++ {
		layer := render.Layer{Style: densityStyle(level)}
		for y := range cells {
			from := 0
			for x, n := range counts[y] {
				if n*densityLevels > (level-1)*len(attempts) {
					continue
				}
				if x > from {
					layer.Polygons = append(layer.Polygons, geom.Rect{Min: geom.Pt(float64(from), float64(y)).Mul(step), Max: geom.Pt(float64(x), float64(y+1)).Mul(step)}.Polygon())
				}
				from = x + 1
			}
		}
		scene = append(scene, layer)
	}
	return scene
}

// crowd shows all the people's attempts at once.
func (e *Comparison) crowd(p *Page, box geom.Rect) {
	c, people := p.view.Palette, e.People()
	if e.density == nil {
		e.density = densityOf(people)
	}
	board, column := p.beside(box)
	var outline []geom.Polygon
	for _, s := range tangram.Region(e.Item.Truth).Boundary(0.02) {
		outline = append(outline, geom.Polygon{s.A, s.B})
	}
	p.board(board, slices.Concat(c.Target(nil), e.density, render.Scene{{Polygons: outline, Style: render.Style{Stroke: c.Paper, Width: 4}}, {Polygons: outline, Style: render.Style{Stroke: c.Text, Width: 2}}}))
	if len(people) == 0 {
		p.wrap(column, body, "No person has tried this item yet. Run a study, or take the challenge.", 4)
		return
	}
	var sum float64
	for _, a := range people {
		sum += a.Value
	}
	column = p.write(column, strong, fmt.Sprintf("Attempts by people: %d", len(people)))
	if !p.view.Withheld {
		column = p.write(column, body, "Mean IoU "+score.Decimals(sum/float64(len(people))))
	}
	for _, a := range Typical(people) {
		column = p.write(column, aside, a.By.Label)
	}
	column = p.write(p.write(column, body, ""), small, "The share of them that cover a spot:")
	for level := densityLevels; level > 0; level-- {
		p.Insets = append(p.Insets, render.Swatch(rect(column.Min.X, column.Min.Y, 3*p.view.Type, p.line(small)+2), densityStyle(level)))
		column.Min.Y = p.write(rect(column.Min.X+3.4*p.view.Type, column.Min.Y, column.Size().X, column.Size().Y), small, fmt.Sprintf("up to %.1f%%", 100*float64(level)/densityLevels)).Min.Y
	}
	p.write(column, aside, "The line is the silhouette's outline.")
}

// quiz shows the picture and the question beside what each respondent said.
func (e *Comparison) quiz(p *Page, box geom.Rect) {
	q, left, column := e.Item.Quiz, box, box
	if len(e.Tracks) > 0 {
		left.Max.X = box.Min.X + 0.58*box.Size().X
		column.Min.X = left.Max.X + 1.5*p.view.Type
	}
	left = p.wrap(left, style{size: 1.1}, q.Text, 6)
	for i := 0; i < len(q.Options) && q.Form == task.Letter && !q.Pictorial; i++ {
		left = p.wrap(left, body, q.Answers()[i]+". "+q.Options[i], 2)
	}
	if !p.view.Withheld {
		left = p.write(left, strong, "The right answer is "+q.Right+".")
	}
	if left.Min.Y += p.view.Type / 2; e.Picture != nil {
		w, h := float64(e.Picture.Bounds().Dx()), float64(e.Picture.Bounds().Dy())
		k := min(left.Size().X/w, left.Size().Y/h, p.view.Type/6.5)
		p.Insets = append(p.Insets, render.Inset{Box: rect(left.Min.X, left.Min.Y, k*w, k*h), Picture: e.Picture})
	}
	room := column.Size().Y / float64(max(len(e.Tracks), 1))
	for _, t := range e.Tracks {
		entry := rect(column.Min.X, column.Min.Y, column.Size().X, room)
		below := p.write(p.write(entry, strong, t.Name()), body, t.verdict(p.view.Withheld))
		if words := t.words(); words != t.Said {
			below = p.wrap(below, aside, words, 2)
		}
		if p.Heads[t] = (geom.Rect{Min: entry.Min, Max: geom.Pt(entry.Max.X, below.Min.Y)}); p.view.Provenance {
			below = p.provenance(below, t)
		}
		column.Min.Y = min(below.Min.Y+p.view.Type*0.7, entry.Max.Y)
	}
}

func (t *Track) verdict(withheld bool) string {
	if withheld || !t.HasResult() {
		return t.Remark()
	}
	return map[bool]string{true: "Right: ", false: "Wrong: "}[t.Value == 1] + t.Remark()
}
