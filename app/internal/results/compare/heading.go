package compare

import (
	"slices"
	"strings"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
)

// writeHeading writes a track's name, after a swatch if there is one, and below it the score and what went wrong.
// It returns what is left of the box.
func (p *Page) writeHeading(box geom.Rect, t *Track, swatch *render.Style, remarkLines int) geom.Rect {
	clickable := rect(box.Min.X, box.Min.Y, box.Size().X, p.lineHeight(boldText)+p.lineHeight(smallText))
	p.headings = append(p.headings, trackBox{track: t, box: clickable})

	name := box
	if swatch != nil {
		p.drawSwatch(rect(box.Min.X, box.Min.Y+2, p.em(2), p.lineHeight(boldText)-4), *swatch)
		name.Min.X += p.em(2.3)
	}
	box.Min.Y = p.write(name, boldText, t.Name()).Min.Y

	remark := box
	remark.Min.Y++ // onto the baseline of the larger score
	if !p.view.Withheld {
		p.write(box, scoreText, t.scoreAt(p.view.At))
		remark.Min.X += p.em(5.3)
	}
	p.wrap(remark, smallText, p.remarkOn(t), remarkLines)

	box.Min.Y = remark.Min.Y + p.lineHeight(smallText)*float64(remarkLines)
	return box
}

// scoreAt is the answer's verdict, or on the way there the IoU so far.
func (t *Track) scoreAt(at float64) string {
	frame := t.FrameAt(at)
	if frame.Label == "" || !t.HasResult() {
		return t.Verdict()
	}
	return "IoU " + score.Decimals(frame.IoU)
}

// remarkOn names any help at every moment of the timeline, and while the truth is held back.
func (p *Page) remarkOn(t *Track) string {
	var parts []string
	if t.Outdated {
		parts = append(parts, "the figure has changed since")
	}

	help := results.DescribeHelp(t.Help)
	switch moment := t.FrameAt(p.view.At).Label; {
	case p.view.Withheld:
		parts = append(parts, help)
	case moment != "":
		parts = append(parts, help, moment)
	default:
		parts = append(parts, t.Remark(), t.howSolved())
	}

	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.Join(parts, ", ")
}

// howSolved is empty for an answer that is not solved.
func (t *Track) howSolved() string {
	if !t.NearestScore().Solved {
		return ""
	}
	if _, isStored := t.Item.Nearest(t.Pieces); !isStored {
		return "solved, by another valid tiling"
	}
	return "solved"
}

func (p *Page) provenanceHeight() float64 {
	if !p.view.Provenance {
		return 0
	}
	return 3 * p.lineHeight(finePrint)
}

// writeProvenance says, if the view asks for it, where an answer stands, which version gave it when, and under what
// condition. It returns what is left of the box.
func (p *Page) writeProvenance(box geom.Rect, t *Track) geom.Rect {
	if !p.view.Provenance {
		return box
	}

	if !p.view.Withheld {
		box = p.wrap(box, finePrint, t.standingInWords(), 1)
	}
	box = p.wrap(box, finePrint, t.versionAndDate(), 1)

	conditionLines := 1
	if box.Size().Y >= 1.9*p.lineHeight(finePrint) {
		conditionLines = 2
	}
	return p.wrap(box, finePrint, t.By.Describe(), conditionLines)
}
