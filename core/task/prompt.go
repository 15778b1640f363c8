package task

import (
	"fmt"
	"strings"

	"tangram-workbench/core/tangram"
)

// Part is a piece of a prompt: text, or else a PNG or JPEG image.
type Part struct {
	Text  string
	Image []byte
	// EndsPreamble marks the last part before the item itself. A provider may cache up to here.
	EndsPreamble bool
}

// Prompt is one user message.
type Prompt []Part

// String returns the prompt's text, with "[image]" where each image goes.
func (p Prompt) String() string {
	texts := make([]string, len(p))
	for i, part := range p {
		texts[i] = part.Text
		if part.Image != nil {
			texts[i] = "[image]"
		}
	}
	return strings.Join(texts, "\n\n")
}

// Prompt words the question with the default template, after the solved examples.
func (q Question) Prompt(examples ...Item) Prompt { return Template{}.Prompt(q, examples...) }

// Text returns the prompt without examples, for where the image is shown or attached apart from it.
func (q Question) Text() string {
	q.Image = nil
	return q.Prompt().String()
}

// pieceList describes each piece by its vertices and its given fields.
func (q Question) pieceList() string {
	lines := []string{"Pieces:"}
	for i, p := range q.Given {
		var corners []string
		for _, v := range (tangram.Piece{Kind: p.Kind, Size: 1}).Polygon() {
			if q.Terms.isYFirst() {
				v.X, v.Y = v.Y, v.X
			}
			corners = append(corners, fmt.Sprintf("(%s, %s)", formatNumber(v.X), formatNumber(v.Y)))
		}
		given := q.Terms.Pose(p, ^q.Task.Asked())
		lines = append(lines, fmt.Sprintf("%d. vertices %s; given: %s", i+1, strings.Join(corners, " "), given))
	}
	return strings.Join(lines, "\n")
}

// answerForm is an answer with words in place of its values.
func (q Question) answerForm() string {
	zeroed := make([]tangram.Piece, len(q.Given))
	for i, p := range q.Given {
		zeroed[i].Kind = p.Kind
	}

	blanks := strings.NewReplacer(
		"[0, 0]", q.Terms.pairInWords(),
		`"angle": 0`, `"angle": degrees`,
		`"size": 0`, `"size": side`,
		"false", "true or false",
	)
	return blanks.Replace(q.Terms.Format(q.Task, zeroed))
}
