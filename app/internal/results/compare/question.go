package compare

import (
	"math"
	"slices"

	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// The most letters that a page shows of a question, an option and a reply.
const (
	questionLetters = 600
	optionLetters   = 200
	replyLetters    = 120
)

// drawQuestion shows an item that is not answered on a board: its picture, its words, and what each respondent said.
func (p *Page) drawQuestion(box geom.Rect) {
	box = p.write(box, p.description(p.view.Withheld)...)
	if p.view.Withheld { // showing the answer moves nothing
		box.Min.Y += p.heightOf(box.Size().X, p.description(false)...) - p.heightOf(box.Size().X, p.description(true)...)
	}
	box.Min.Y += p.em(entryGap)

	column, columnHeight := box, p.listHeight((*Page).saidHeight)
	if p.comparison.picture != nil {
		var frame geom.Rect
		frame, column = p.boardAndColumn(box, columnHeight)
		p.drawPicture(frame)
	} else {
		p.spareHeight = math.Floor(max(0, box.Size().Y-columnHeight(box.Size().X)))
	}
	p.writeList(column, (*Page).saidHeight, p.whatWasSaid)
}

func (p *Page) description(withheld bool) []paragraph {
	item := p.comparison.Item
	description := item.Kind().Describe(item)

	text := []paragraph{bodyText.of(phrase.Excerpt(description.Question, questionLetters))}
	for _, option := range description.Options {
		text = append(text, bodyText.of(phrase.Excerpt(option, optionLetters)))
	}
	if !withheld {
		text = append(text, boldText.of("The right answer is "+description.Right+"."))
	}
	return text
}

// drawPicture shows the item's picture as large as fits, up to twice its size beside text of 13 pixels.
func (p *Page) drawPicture(box geom.Rect) {
	picture := p.comparison.picture
	width, height := float64(picture.Bounds().Dx()), float64(picture.Bounds().Dy())
	scale := min(box.Size().X/width, box.Size().Y/height, p.em(1)/6.5)
	if scale > 0 {
		place := rect(box.Min.X, box.Min.Y, scale*width, scale*height)
		p.Insets = append(p.Insets, render.Inset{Box: place, Picture: picture})
	}
}

func (p *Page) saidHeight(i int, width float64) float64 {
	return p.heightOf(width, p.whatWasSaid(i)...)
}

func (p *Page) whatWasSaid(i int) []paragraph {
	track := p.comparison.Tracks[i]
	result := track.Remark()
	if track.HasResult() && !p.view.Withheld {
		result = phrase.Capitalised(track.Verdict()) + ": " + result
	}

	said := []paragraph{bodyText.of(phrase.Excerpt(result, replyLetters))}
	if reply := track.replyExcerpt(); reply != track.Said && track.HasResult() && !track.IsBlank() {
		said = append(said, faintText.of(phrase.Excerpt(reply, replyLetters)))
	}
	return slices.Concat(p.nameOf(i), said, p.provenanceOf(track))
}
