package task

import (
	"fmt"
	"strings"
)

// introduction starts the default rules, and the conventions follow it. Stored replies are found by the bytes of their
// prompts, so neither may change.
const introduction = "You are given an image of a black silhouette on a white square canvas. Place the listed " +
	"tangram pieces so that they cover the silhouette exactly, without overlapping.\n\n"

// conventions states all that a model needs to write pieces in these terms.
func (t Terms) conventions() string {
	lines := []string{
		"Conventions:",
		"- " + t.canvasRule(),
		`- "pos" is ` + t.pairInWords() + " of the piece's centroid (its centre of mass).",
		`- "angle" is in degrees, clockwise as seen in the image.`,
		`- "size" is the side of the tangram set's square piece, in ` + t.unitInWords() + ". " +
			"All pieces of a set share one size.",
		`- "flip" mirrors the piece.`,
		"- Each piece's vertices are listed at angle 0, size 1 and flip false, with the centroid at (0, 0). " +
			"A vertex (x, y) is placed in this order: negate x if flip is true; multiply by size; " +
			"rotate to (x*cos(angle) - y*sin(angle), x*sin(angle) + y*cos(angle)); add pos.",
	}

	if t.isYFirst() {
		lines = append(lines, "- Every pair of numbers in the list of pieces and in your answer has y first.")
	}
	if t.Form == CornersForm {
		lines = append(lines, `- Answer with each piece's "corners" where they lie on the canvas, each as `+
			t.pairInWords()+", in any order. Keep each piece's shape, and all that is given for it.")
	}
	switch t.Guides {
	case AxesGuides:
		lines = append(lines, "- The blue marks along the top and left edges are labelled in these units.")
	case GridGuides:
		lines = append(lines, "- The blue grid lines are labelled in these units along the top and left edges.")
	}
	return strings.Join(lines, "\n")
}

func (t Terms) canvasRule() string {
	const axes = "The origin (0, 0) is the top left corner, x grows to the right and y grows downwards."
	if t.Frame == PixelFrame {
		return fmt.Sprintf("The canvas is the whole image, which is %[1]d by %[1]d pixels. %s Use pixels.",
			t.imageSize(), axes)
	}
	return fmt.Sprintf("The canvas runs from 0 to %g on both axes and fills the whole image. %s "+
		"Use these units, not pixels.", t.Side(), axes)
}

func (t Terms) unitInWords() string {
	if t.Frame == PixelFrame {
		return "pixels"
	}
	return "canvas units"
}

func (t Terms) pairInWords() string {
	if t.isYFirst() {
		return "[y, x]"
	}
	return "[x, y]"
}

func (t Terms) viewInWords() string {
	if t.View == ApartView {
		return "on an empty canvas like the silhouette's"
	}
	return "over the silhouette, which shows through"
}
