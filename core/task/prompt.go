package task

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"tangram-workbench/core/geom"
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

// rules is the default template's first part. Stored replies are found by the bytes of their prompts.
const rules = "You are given an image of a black silhouette on a white square canvas. Place the listed tangram " +
	"pieces so that they cover the silhouette exactly, without overlapping.\n" +
	"\n" +
	"Conventions:\n" +
	"- The canvas runs from 0 to 10 on both axes and fills the whole image. The origin (0, 0) is the " +
	"top left corner, x grows to the right and y grows downwards. Use these units, not pixels.\n" +
	"- \"pos\" is [x, y] of the piece's centroid (its centre of mass).\n" +
	"- \"angle\" is in degrees, clockwise as seen in the image.\n" +
	"- \"size\" is the side of the tangram set's square piece, in canvas units. All pieces of a set " +
	"share one size.\n" +
	"- \"flip\" mirrors the piece.\n" +
	"- Each piece's vertices are listed at angle 0, size 1 and flip false, with the centroid at (0, " +
	"0). A vertex (x, y) is placed in this order: negate x if flip is true; multiply by size; rotate " +
	"to (x*cos(angle) - y*sin(angle), x*sin(angle) + y*cos(angle)); add pos."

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
			corners = append(corners, fmt.Sprintf("(%s, %s)", number(v.X), number(v.Y)))
		}
		given := pieceJSON(p, ^q.Task.Asked())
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
		"[0, 0]", "[x, y]",
		`"angle": 0`, `"angle": degrees`,
		`"size": 0`, `"size": side`,
		"false", "true or false",
	)
	return blanks.Replace(q.Task.Format(zeroed))
}

// Format writes pieces as the answer that the task asks for.
func (t Task) Format(pieces []tangram.Piece) string {
	objects := make([]string, len(pieces))
	for i, p := range pieces {
		fields := t.Asked()
		if p.Kind != tangram.Parallelogram && !p.Flip {
			fields &^= tangram.Flip
		}
		objects[i] = pieceJSON(p, fields)
	}
	return `{"pieces": [` + strings.Join(objects, ", ") + "]}"
}

func pieceJSON(p tangram.Piece, fields tangram.Fields) string {
	text := fmt.Sprintf(`{"type": %q`, p.Kind)
	if fields.Has(tangram.Pos) {
		text += `, "pos": ` + point(p.Pos)
	}
	if fields.Has(tangram.Angle) {
		text += `, "angle": ` + number(p.Angle)
	}
	if fields.Has(tangram.Size) {
		text += `, "size": ` + number(p.Size)
	}
	if fields.Has(tangram.Flip) {
		text += `, "flip": ` + strconv.FormatBool(p.Flip)
	}
	return text + "}"
}

func point(p geom.Point) string { return "[" + number(p.X) + ", " + number(p.Y) + "]" }

// number keeps four decimals, which is a two-hundredth of a pixel. Adding 0 turns -0 into 0.
func number(v float64) string { return strconv.FormatFloat(math.Round(v*1e4)/1e4+0, 'f', -1, 64) }
