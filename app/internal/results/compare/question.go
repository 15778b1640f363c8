package compare

import (
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// drawQuestion shows an item that is not answered on a board: its words and picture, beside what each respondent said.
func (p *Page) drawQuestion(box geom.Rect) {
	question, column := box, box
	if len(p.comparison.Tracks) > 0 {
		question.Max.X = box.Min.X + 0.58*box.Size().X
		column.Min.X = question.Max.X + p.em(1.5)
	}

	p.drawPicture(p.writeDescription(question))
	p.listTracks(column, p.em(0.7), p.writeWhatWasSaid)
}

// writeDescription returns what is left of the box.
func (p *Page) writeDescription(box geom.Rect) geom.Rect {
	item := p.comparison.Item
	description := item.Kind().Describe(item)

	box = p.wrap(box, questionText, description.Question, 6)
	for _, option := range description.Options {
		box = p.wrap(box, bodyText, option, 2)
	}
	if !p.view.Withheld {
		box = p.write(box, boldText, "The right answer is "+description.Right+".")
	}
	box.Min.Y += p.em(0.5)
	return box
}

// drawPicture shows the item's picture, if it has one, as large as fits, up to twice its size beside text of 13 pixels.
func (p *Page) drawPicture(box geom.Rect) {
	picture := p.comparison.picture
	if picture == nil {
		return
	}

	width, height := float64(picture.Bounds().Dx()), float64(picture.Bounds().Dy())
	scale := min(box.Size().X/width, box.Size().Y/height, p.view.TextSize/6.5)
	place := rect(box.Min.X, box.Min.Y, scale*width, scale*height)
	p.Insets = append(p.Insets, render.Inset{Box: place, Picture: picture})
}

func (p *Page) writeWhatWasSaid(i int, entry geom.Rect) geom.Rect {
	track := p.comparison.Tracks[i]
	result := track.Remark()
	if track.HasResult() && !p.view.Withheld {
		result = capitalised(track.Verdict()) + ": " + result
	}

	below := p.write(entry, boldText, track.Name())
	below = p.write(below, bodyText, result)
	if excerpt := track.replyExcerpt(); excerpt != track.Said {
		below = p.wrap(below, faintText, excerpt, 2)
	}

	clickable := entry
	clickable.Max.Y = below.Min.Y
	p.headings = append(p.headings, trackBox{track: track, box: clickable})
	return p.writeProvenance(below, track)
}

// capitalised takes a word that starts with an ASCII letter.
func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
