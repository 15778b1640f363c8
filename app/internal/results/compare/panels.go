package compare

import (
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// drawPanels gives the truth and each answer a board of its own.
func (p *Page) drawPanels(box geom.Rect) {
	layouts := p.layOutPanels(box, len(p.comparison.Tracks)+1)
	p.drawTruthPanel(layouts[0])
	for i, layout := range layouts[1:] {
		p.drawAnswerPanel(i, layout)
	}
}

// nameOfPanel counts the truth as the first.
func (p *Page) nameOfPanel(i int) []paragraph {
	if i == 0 {
		return []paragraph{p.truthName()}
	}
	return p.nameOf(i - 1)
}

func (p *Page) truthName() paragraph {
	if p.view.Withheld {
		return nameText.of("The silhouette")
	}
	return nameText.of("The truth")
}

func (p *Page) truthRemark() paragraph {
	asked := strings.Join(p.comparison.Item.Task.Asked().Names(), ", ")
	return faintText.of("to find: " + strings.Replace(asked, "pos", "position", 1))
}

func (p *Page) drawTruthPanel(layout panelLayout) {
	p.write(layout.name, p.truthName())
	p.write(layout.result, p.truthRemark())

	item, colours := p.comparison.Item, p.view.Palette
	p.drawBoard(layout.board, nil, func() render.Scene {
		scene := silhouetteOf(item, colours)
		if p.view.Withheld {
			return scene
		}
		scene = append(scene, colours.PieceLayers(item.Truth)...)
		return append(scene, p.highlight(item.Truth, p.view.Piece)...)
	})
}

func (p *Page) drawAnswerPanel(i int, layout panelLayout) {
	track := p.comparison.Tracks[i]
	frame := p.frameOnShow(track)

	p.write(layout.name, p.nameOf(i)...)
	p.write(layout.result, p.resultOf(track, frame)...)
	if p.shows(Tables) && !p.isTrial && len(frame.Pieces) > 0 {
		p.writeErrorTable(layout.table, p.comparison.Item.Tilings().Score(frame.Pieces).Pieces)
	}
	p.write(layout.provenance, p.provenanceOf(track)...)
	p.drawBoard(layout.board, frame.Pieces, func() render.Scene { return p.answerScene(frame) })

	p.headings = append(p.headings, trackBox{track: track, box: layout.name})
	p.panels = append(p.panels, trackBox{track: track, box: layout.board})
}

// frameOnShow has no pieces of an answer that solves the item while the truth is held back.
func (p *Page) frameOnShow(t *Track) Frame {
	if p.view.Withheld && t.Solved {
		return Frame{}
	}
	return t.FrameAt(p.view.At)
}

// answerScene has the pieces in their own colours, whatever is laid over them.
func (p *Page) answerScene(frame Frame) render.Scene {
	item, colours := p.comparison.Item, p.view.Palette
	silhouette, answer := tangram.Region(item.Truth), tangram.Region(frame.Pieces)

	scene := silhouetteOf(item, colours)
	isHatched := p.shows(Hatching) && len(answer) > 0
	if isHatched {
		scene = append(scene, render.Layer{Polygons: silhouette.Minus(answer), Style: colours.Uncovered()})
	}
	scene = append(scene, colours.PieceLayers(frame.Pieces)...)
	if isHatched {
		scene = append(scene,
			render.Layer{Polygons: answer.Minus(silhouette), Style: colours.Outside()},
			render.Layer{Polygons: answer.Overlaps(), Style: colours.Overlapping()})
	}

	if p.marksErrors() {
		truth, _ := item.Nearest(frame.Pieces)
		scene = append(scene, p.errorMarks(truth, frame.Pieces, score.Exact(truth, frame.Pieces), colours.Text)...)
	}
	return append(scene, p.otherReadings(frame, colours.Text)...)
}

// marksErrors is true for a piece that is singled out, even without the arrows.
func (p *Page) marksErrors() bool {
	return p.shows(Arrows) || p.view.singlesOutAPiece() && !p.view.Withheld
}
