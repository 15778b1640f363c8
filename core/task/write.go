package task

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Format writes pieces as the answer that the task asks for, in the default terms.
func (t Task) Format(pieces []tangram.Piece) string { return Terms{}.Format(t, pieces) }

// Format writes pieces as the answer that a task asks for.
func (t Terms) Format(asked Task, pieces []tangram.Piece) string {
	objects := make([]string, len(pieces))
	for i, p := range pieces {
		if t.Form == CornersForm {
			objects[i] = t.corners(p)
			continue
		}

		fields := asked.Asked()
		if p.Kind != tangram.Parallelogram && !p.Flip {
			fields &^= tangram.Flip
		}
		objects[i] = t.Pose(p, fields)
	}
	return `{"pieces": [` + strings.Join(objects, ", ") + "]}"
}

// Pose writes a piece's type and some of its fields as a JSON object, in the frame.
func (t Terms) Pose(p tangram.Piece, fields tangram.Fields) string {
	text := fmt.Sprintf(`{"type": %q`, p.Kind)
	if fields.Has(tangram.Pos) {
		text += `, "pos": ` + t.point(p.Pos)
	}
	if fields.Has(tangram.Angle) {
		text += `, "angle": ` + formatNumber(p.Angle)
	}
	if fields.Has(tangram.Size) {
		text += `, "size": ` + t.measure(p.Size*t.unit())
	}
	if fields.Has(tangram.Flip) {
		text += `, "flip": ` + strconv.FormatBool(p.Flip)
	}
	return text + "}"
}

func (t Terms) corners(p tangram.Piece) string {
	var points []string
	for _, corner := range p.Polygon() {
		points = append(points, t.point(corner))
	}
	return fmt.Sprintf(`{"type": %q, "corners": [%s]}`, p.Kind, strings.Join(points, ", "))
}

func (t Terms) point(p geom.Point) string {
	first, second := t.pair(p)
	return "[" + t.measure(first) + ", " + t.measure(second) + "]"
}

// measure writes a number in the frame's unit, about as finely in each frame.
func (t Terms) measure(v float64) string {
	switch t.Frame {
	case UnitFrame:
		return formatRounded(v, 1e5)
	case PixelFrame, PermilleFrame, PermilleYXFrame:
		return formatRounded(v, 1e2)
	}
	return formatNumber(v)
}

// formatNumber keeps four decimals, which on the canvas is a two-hundredth of a pixel.
func formatNumber(v float64) string { return formatRounded(v, 1e4) }

// formatRounded writes v to the nearest of so many parts of 1. Adding 0 turns -0 into 0.
func formatRounded(v, parts float64) string {
	return strconv.FormatFloat(math.Round(v*parts)/parts+0, 'f', -1, 64)
}
