package compare

import (
	"cmp"
	"slices"

	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
)

// penOf is the line that stands for a track: its respondent's colour, in a dash of its own.
func (p *Page) penOf(i int) render.Style {
	pen := p.view.Palette.Ghost(i, false)
	pen.Stroke = p.comparison.Tracks[i].By.Colour()
	return pen
}

// nameOf starts with the respondent's colour, or with its line where the page has that.
func (p *Page) nameOf(i int) []paragraph {
	row := p.comparison.Tracks[i].By
	name := paragraph{style: nameText, text: row.Name(), key: &render.Style{Fill: row.Colour()}}

	hasLines := p.view.Mode == Overlay || p.hasTimeline()
	if hasLines && p.comparison.Item.Kind().OnBoard() {
		name.key = new(p.penOf(i))
	}
	return []paragraph{name, faintText.of(row.Variant())}
}

// resultOf is the score and the words on a track at one of its frames.
// Any help is named at every moment, and while the truth is held back.
func (p *Page) resultOf(t *Track, f Frame) []paragraph {
	words := p.otherReadingsInWords(f)
	if t.Outdated {
		words = append(words, "the figure has changed since")
	}
	words = append(words, results.DescribeHelp(t.Help))

	style := scoreText
	if p.view.Mode == Overlay || p.fit.isFigure {
		style = nameText
	}
	remarkStyle := bodyText
	if p.fit.isFigure {
		remarkStyle = smallText
	}

	remarkWith := func(last string) paragraph { return remarkStyle.of(phrase.Join("; ", append(words, last)...)) }
	switch {
	case p.view.Withheld:
		return []paragraph{remarkWith(phrase.If(t.Solved, "held back"))}
	case f.Label != "" && t.HasResult():
		return []paragraph{style.of("IoU " + score.Decimals(f.IoU)), remarkWith(f.Label)}
	}
	remark := remarkWith(cmp.Or(t.howSolved(), Fault(t.Answer)))
	return []paragraph{style.of(t.Verdict()), remark, faintText.of(t.howTypical())}
}

// mostResultHeight is enough for every moment of the track.
func (p *Page) mostResultHeight(width float64, t *Track) float64 {
	letters := func(f Frame) int { return len(f.Label) + len(phrase.Join("; ", p.otherReadingsInWords(f)...)) }
	wordiest := slices.MaxFunc(t.Frames, func(a, b Frame) int { return cmp.Compare(letters(a), letters(b)) })
	return max(p.heightOf(width, p.resultOf(t, t.FrameAt(1))...), p.heightOf(width, p.resultOf(t, wordiest)...))
}

// howSolved is empty for an answer that is not solved.
func (t *Track) howSolved() string {
	switch {
	case !t.Solved:
		return ""
	case t.isAnotherTiling:
		return "solved, in another valid way"
	}
	return "solved"
}

// provenanceOf says which version gave an answer, when and under what condition, and quotes one that has no pieces.
func (p *Page) provenanceOf(t *Track) []paragraph {
	const quotedLetters = 80
	if !p.shows(Provenance) {
		return nil
	}

	lines := []paragraph{faintText.of(t.versionAndDate()), faintText.of(t.By.Describe())}
	if t.HasResult() && t.IsBlank() {
		lines = append(lines, faintText.of(phrase.Excerpt(t.replyExcerpt(), quotedLetters)))
	}
	return lines
}
