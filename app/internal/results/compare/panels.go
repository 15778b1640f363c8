package compare

import (
	"strings"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// drawPanels gives each answer a board of its own, after one for the truth if there is room.
func (p *Page) drawPanels(box geom.Rect) {
	const gapAboveLegend = 4
	box.Max.Y -= p.lineHeight(smallText) + gapAboveLegend
	legend := rect(box.Min.X, box.Max.Y+gapAboveLegend, box.Size().X, p.lineHeight(smallText))

	tracks := len(p.comparison.Tracks)
	layouts, spareHeight := p.layOutPanels(box, min(tracks+1, results.MaxPanels))
	p.spareHeight = spareHeight
	if len(layouts) > tracks {
		p.drawTruthPanel(layouts[0])
		layouts = layouts[1:]
	}
	for i, layout := range layouts {
		p.drawAnswerPanel(i, layout)
	}

	if !p.view.Withheld {
		p.drawLegend(legend)
	}
}

func (p *Page) drawTruthPanel(layout panelLayout) {
	item, colours := p.comparison.Item, p.view.Palette
	scene := colours.Target(tangram.Region(item.Truth))
	name, remark := "The silhouette", "what every respondent saw"
	if !p.view.Withheld {
		name = "The truth"
		remark = "asked for: " + strings.Join(item.Task.Asked().Names(), ", ")
		scene = append(scene, colours.PieceLayers(item.Truth)...)
		scene = append(scene, p.highlight(item.Truth, p.view.Piece)...)
	}

	below := p.write(layout.heading, boldText, name)
	p.write(below, faintText, remark)
	p.drawBoard(layout.board, scene)
}

func (p *Page) drawAnswerPanel(i int, layout panelLayout) {
	item, colours := p.comparison.Item, p.view.Palette
	track := p.comparison.Tracks[i]
	frame := track.FrameAt(p.view.At)

	var swatch *render.Style
	if p.comparison.HasTimeline() { // the swatch is the key to its curve
		swatch = new(colours.Ghost(i, false))
	}
	p.writeHeading(layout.heading, track, swatch, layout.remarkLines)

	silhouette := tangram.Region(item.Truth)
	scene := colours.Target(silhouette)
	switch {
	case frame.isBlankAnswer():
		lines := max(1, int(layout.table.Size().Y/p.lineHeight(faintText)))
		p.wrap(layout.table, faintText, track.replyExcerpt(), lines)
	case p.view.Withheld:
		scene = append(scene, colours.PieceLayers(frame.Pieces)...)
	default:
		truth, _ := item.Nearest(frame.Pieces)
		scored := score.Exact(truth, frame.Pieces)
		scene = coverage(colours, silhouette, tangram.Region(frame.Pieces))
		scene = append(scene, p.errorMarks(truth, frame.Pieces, scored, colours.Text)...)
		p.writeErrorTable(layout.table, scored.Pieces)
	}
	p.drawBoard(layout.board, scene)
	p.panels = append(p.panels, trackBox{track: track, box: layout.board})

	p.writeProvenance(layout.provenance, track)
}

// coverage has one quiet colour for what is right, which lets the three faults stand out, in grey too.
func coverage(colours render.Palette, silhouette, answer geom.Region) render.Scene {
	return append(colours.Target(nil),
		render.Layer{Polygons: answer, Style: colours.Covered()},
		render.Layer{Polygons: silhouette.Minus(answer), Style: colours.Uncovered()},
		render.Layer{Polygons: answer.Minus(silhouette), Style: colours.Outside()},
		render.Layer{Polygons: answer.Overlaps(), Style: colours.Overlapping()},
		render.Layer{Polygons: answer, Style: render.Style{Stroke: colours.Ink, Width: 1}},
	)
}

func (p *Page) drawLegend(box geom.Rect) {
	colours := p.view.Palette
	keys := []render.Key{
		{Label: "covered", Style: colours.Covered()},
		{Label: "missed", Style: colours.Uncovered()},
		{Label: "outside", Style: colours.Outside()},
		{Label: "overlap", Style: colours.Overlapping()},
	}

	for _, key := range keys {
		p.drawSwatch(rect(box.Min.X, box.Min.Y, p.em(2), box.Size().Y), key.Style)
		box.Min.X += p.em(2.3)
		p.write(box, smallText, key.Label)
		box.Min.X += p.em(4.2)
	}
	p.write(box, faintText, "An arrow leads to where a piece belongs. An arc spans its angle error.")
}
