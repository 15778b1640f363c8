package compare

import (
	"fmt"
	"image/color"
	"slices"

	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

const (
	densityLevels = 8
	// The canvas is sampled in densityCells by densityCells.
	densityCells    = 200
	densityCellSide = tangram.Side / densityCells
)

var (
	lightestDensity = color.NRGBA{R: 0xfd, G: 0xe7, B: 0xc8, A: 0xff}
	darkestDensity  = color.NRGBA{R: 0x6e, G: 0x1d, B: 0x00, A: 0xff}
)

// drawDensity shows all the people's attempts at once.
func (p *Page) drawDensity(box geom.Rect) {
	c := p.comparison
	attempts := c.peoplesAnswers()
	columnHeight := func(width float64) float64 { return p.heightOf(width, p.aboutDensity(attempts, false)...) }

	board, column := p.boardAndColumn(box, columnHeight)
	p.write(column, p.aboutDensity(attempts, p.view.Withheld)...)
	p.drawBoard(board, nil, func() render.Scene {
		c.densityOnce.Do(func() { c.density = densityScene(attempts) })
		return slices.Concat(c.density, p.silhouetteOutline())
	})
}

func (p *Page) aboutDensity(attempts []*results.Answer, withheld bool) []paragraph {
	if len(attempts) == 0 {
		const advice = "No person has tried this item without help yet. " +
			"Run a study, or take the challenge while the truth is held back."
		return []paragraph{bodyText.of(advice)}
	}

	text := []paragraph{nameText.of(fmt.Sprintf("Attempts by people: %d", len(attempts)))}
	if !withheld {
		text = append(text, bodyText.of(fmt.Sprintf("Mean IoU %.3f", meanValue(attempts))))
	}
	for _, a := range TypicalAnswers(attempts) {
		text = append(text, faintText.of(phrase.Join("; ", a.By.Name(), a.By.Variant())))
	}
	if helped := filter(p.comparison.Item.Answers, (*results.Answer).IsHelped); len(helped) > 0 {
		text = append(text, faintText.of(fmt.Sprintf("Left out as helped: %d", len(helped))))
	}
	return append(text, densityLegend()...)
}

func meanValue(all []*results.Answer) float64 {
	var m mean
	for _, a := range all {
		m.add(a.Value)
	}
	return m.value()
}

// silhouetteOutline has a rim of paper, so that it shows on every shade.
func (p *Page) silhouetteOutline() render.Scene {
	const tolerance = 0.02
	var lines []geom.Polygon
	for _, edge := range tangram.Region(p.comparison.Item.Truth).Boundary(tolerance) {
		lines = append(lines, geom.Polygon{edge.A, edge.B})
	}

	return render.Scene{
		{Polygons: lines, Style: render.Style{Stroke: p.view.Palette.Paper, Width: 4}},
		{Polygons: lines, Style: render.Style{Stroke: p.view.Palette.Text, Width: 2}},
	}
}

func densityLegend() []paragraph {
	legend := []paragraph{smallText.of("The share of them that cover a spot:")}
	for level := densityLevels; level > 0; level-- {
		label := fmt.Sprintf("up to %.1f%%", 100*float64(level)/densityLevels)
		legend = append(legend, paragraph{style: smallText, text: label, key: new(densityStyle(level))})
	}
	return append(legend, faintText.of("The line is the silhouette's outline."))
}

// densityStyle takes a level from 1, the lightest, to densityLevels.
func densityStyle(level int) render.Style {
	return render.Style{Fill: mixed(lightestDensity, darkestDensity, float64(level-1)/(densityLevels-1))}
}

// densityScene shades each spot by the share of the attempts that cover it. Each level lies over the one below.
func densityScene(attempts []*results.Answer) render.Scene {
	var counts coverCounts
	for _, a := range attempts {
		counts.add(tangram.Region(a.Pieces))
	}

	var scene render.Scene
	for level := 1; level <= densityLevels; level++ {
		mostInLevelBelow := (level - 1) * len(attempts) / densityLevels
		scene = append(scene, render.Layer{Polygons: counts.stripsAbove(mostInLevelBelow), Style: densityStyle(level)})
	}
	return scene
}

// coverCounts has, by row and column, how many regions cover a cell. Each row ends in a 0, which ends its last strip.
type coverCounts [densityCells][densityCells + 1]int

func (counts *coverCounts) add(region geom.Region) {
	box := geom.Bounds(region...)
	firstCell := func(from float64) int { return max(0, int(from/densityCellSide)) }
	startsBefore := func(cell int, end float64) bool {
		return cell < densityCells && float64(cell)*densityCellSide < end
	}

	for y := firstCell(box.Min.Y); startsBefore(y, box.Max.Y); y++ {
		for x := firstCell(box.Min.X); startsBefore(x, box.Max.X); x++ {
			// A little off the centre, where the diagonal seams between pieces would pass.
			sample := geom.Pt(float64(x)+0.51, float64(y)+0.503).Mul(densityCellSide)
			if region.Contains(sample) {
				counts[y][x]++
			}
		}
	}
}

// stripsAbove returns the cells with more than a count, joined along each row.
func (counts *coverCounts) stripsAbove(count int) []geom.Polygon {
	corner := func(x, y int) geom.Point { return geom.Pt(float64(x), float64(y)).Mul(densityCellSide) }

	var strips []geom.Polygon
	for y := range counts {
		start := 0
		for x, n := range counts[y] {
			if n > count {
				continue
			}
			if x > start {
				strips = append(strips, geom.Rect{Min: corner(start, y), Max: corner(x, y+1)}.Polygon())
			}
			start = x + 1
		}
	}
	return strips
}
