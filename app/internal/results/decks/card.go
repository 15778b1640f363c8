package decks

import (
	"image/color"
	"strings"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// Card draws a title or chart slide as large as fits a size.
func Card(slide results.Slide, size geom.Point, colours render.Palette) render.Page {
	c := &card{colours: colours}
	if slide.Chart != nil {
		c.addChart(slide.Caption, *slide.Chart)
	} else {
		c.addTitle(slide.Caption, slide.Subtitle)
	}
	return c.page(size)
}

var slideSize = geom.Pt(compare.SlideSize.Width, compare.SlideSize.Height)

// card is laid out in the pixels of slideSize.
type card struct {
	colours render.Palette
	scene   render.Scene
	texts   []render.Text
}

const (
	cardMargin = 64
	// leading is the height of a line, in sizes of its text.
	leading = 1.25
)

func (c *card) page(size geom.Point) render.Page {
	scale := min(size.X/slideSize.X, size.Y/slideSize.Y)
	corner := size.Sub(slideSize.Mul(scale)).Mul(0.5)
	box := geom.Rect{Min: corner, Max: size.Sub(corner)}

	page := render.Page{Size: size, Ground: c.colours.Ground}
	page.Insets = []render.Inset{{Box: box, View: geom.Scaling(scale), Pen: scale, Scene: c.scene}}
	for _, t := range c.texts {
		t.At = corner.Add(t.At.Mul(scale))
		t.Size *= scale
		page.Texts = append(page.Texts, t)
	}
	return page
}

func (c *card) fill(shape geom.Polygon, colour color.NRGBA) {
	c.scene = append(c.scene, render.Layer{Polygons: []geom.Polygon{shape}, Style: render.Style{Fill: colour}})
}

// bar fills a rectangle about its middle.
func (c *card) bar(middle geom.Point, width, height float64, colour color.NRGBA) {
	half := geom.Pt(width/2, height/2)
	c.fill(geom.Rect{Min: middle.Sub(half), Max: middle.Add(half)}.Polygon(), colour)
}

// paragraph is lines in one style.
type paragraph struct {
	style render.Text
	lines []string
}

// fitted wraps a text, and makes it smaller until it fits a room.
func fitted(t render.Text, room geom.Point) paragraph {
	const shrink, smallest = 0.94, 4

	for {
		p := paragraph{style: t}
		for line := range strings.Lines(t.Text) {
			part := t
			part.Text = strings.TrimSpace(line)
			p.lines = append(p.lines, part.Wrap(room.X)...)
		}
		if p.height() <= room.Y || t.Size < smallest {
			return p
		}
		t.Size *= shrink
	}
}

func (p paragraph) height() float64 { return float64(len(p.lines)) * p.style.Size * leading }

// write puts a paragraph below a point, and returns where it ends.
func (c *card) write(p paragraph, top geom.Point) float64 {
	for i, line := range p.lines {
		t := p.style
		t.Text = line
		t.At = top.Add(geom.Pt(0, (float64(i)+0.5)*t.Size*leading))
		c.texts = append(c.texts, t)
	}
	return top.Y + p.height()
}

func (c *card) addTitle(title, subtitle string) {
	const left, gap, ruleWidth = 1.5 * cardMargin, 32, 36
	width := slideSize.X - 2*left

	head := fitted(render.Text{Text: title, Size: 72, Bold: true, Colour: c.colours.Text}, geom.Pt(width, 320))
	rest := fitted(render.Text{Text: subtitle, Size: 36, Colour: c.colours.Faint}, geom.Pt(width, 200))
	top := (slideSize.Y - head.height() - 2*gap - rest.height()) / 2

	rule := c.write(head, geom.Pt(left, top)) + gap
	for i, kind := range tangram.Kinds() {
		c.bar(geom.Pt(left+(float64(i)+0.5)*ruleWidth, rule), ruleWidth, 8, c.colours.Piece(kind).Fill)
	}
	c.write(rest, geom.Pt(left, rule+gap))
}
