package formats

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"tangram-workbench/core/geom"
)

var (
	transformCall = regexp.MustCompile(`^[\s,]*([a-z3]+)\s*\(([^)]*)\)`)
	numberAndUnit = regexp.MustCompile(`^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)([a-z%]*)`)

	degreesPer = map[string]float64{"": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.Pi, "turn": 360}
	factorPer  = map[string]float64{"": 1, "%": 0.01}
)

// transformList is the value of a transform attribute or property, in lower case.
type transformList struct {
	text string
	// inCSS is set for a property, whose lengths and angles need their units.
	inCSS bool
	// box is the size that percentages refer to.
	box geom.Point
}

func (l transformList) parse() (geom.Affine, error) {
	m := geom.Scaling(1)
	for rest := l.text; isSet(rest); {
		call := transformCall.FindStringSubmatch(rest)
		if call == nil {
			return m, fmt.Errorf("cannot read %.40q", rest)
		}

		args, readable := l.arguments(call[1], call[2])
		step, known := transformOf(inThePlane(call[1], args))
		if !readable || !known || l.inCSS && call[1] == "rotate" && len(args) > 1 {
			return m, fmt.Errorf("cannot read %.60q", call[0])
		}

		m = step.Then(m)
		rest = strings.Trim(rest[len(call[0]):], separators)
	}
	return m, nil
}

// arguments reads those of a function, in pixels and degrees.
func (l transformList) arguments(name, list string) ([]float64, bool) {
	var args []float64
	for {
		list = strings.TrimLeft(list, separators)
		if list == "" {
			return args, true
		}
		match := numberAndUnit.FindStringSubmatch(list[:min(len(list), 100)])
		if match == nil {
			return nil, false
		}

		v, err := strconv.ParseFloat(match[1], 64)
		scale, needsUnit := l.unit(name, len(args), match[2])
		if err != nil || scale == 0 || needsUnit && l.inCSS && match[2] == "" && v != 0 {
			return nil, false
		}
		args = append(args, v*scale)
		list = list[len(match[0]):]
	}
}

// unit returns what a unit is worth in a function's argument, or 0 if it has no place there.
func (l transformList) unit(name string, argument int, unit string) (scale float64, neededInCSS bool) {
	switch {
	case strings.HasPrefix(name, "scale"), strings.HasPrefix(name, "matrix"), name == "rotate3d" && argument < 3:
		return factorPer[unit], false
	case strings.HasPrefix(name, "skew"), strings.HasPrefix(name, "rotate") && (argument == 0 || name == "rotate3d"):
		return degreesPer[unit], true
	case unit == "em", unit == "ex": // the size of the font is not known
		return 0, true
	case unit != "%":
		return pixelsPer[unit], true
	case name == "translatey", argument == 1:
		return l.box.Y / 100, true
	}
	return l.box.X / 100, true
}

// inThePlane rewrites a function of CSS as the one of SVG that does the same to a flat drawing, if there is one.
func inThePlane(name string, a []float64) (string, []float64) {
	switch fmt.Sprintf("%s/%d", name, len(a)) {
	case "translatex/1":
		return "translate", a
	case "translatey/1":
		return "translate", []float64{0, a[0]}
	case "translatez/1":
		return "translate", []float64{0}
	case "translate3d/3":
		return "translate", a[:2]
	case "scalex/1":
		return "scale", []float64{a[0], 1}
	case "scaley/1":
		return "scale", []float64{1, a[0]}
	case "scale3d/3":
		return "scale", a[:2]
	case "rotatez/1":
		return "rotate", a
	case "skew/1", "skew/2":
		a = append(a, 0)
		return "matrix", []float64{1, math.Tan(a[1] * math.Pi / 180), math.Tan(a[0] * math.Pi / 180), 1, 0, 0}
	}
	return name, a
}

// transformOf reports false for an unknown function or a wrong count of arguments.
func transformOf(name string, args []float64) (geom.Affine, bool) {
	n := len(args)
	var a [6]float64 // one that is left out is 0
	copy(a[:], args)

	switch name {
	case "matrix":
		return geom.Affine{A: a[0], B: a[1], C: a[2], D: a[3], E: a[4], F: a[5]}, n == 6
	case "translate":
		return geom.Translation(geom.Pt(a[0], a[1])), n == 1 || n == 2
	case "scale":
		if n == 1 {
			return geom.Affine{A: a[0], D: a[0]}, true
		}
		return geom.Affine{A: a[0], D: a[1]}, n == 2
	case "rotate":
		pivot := geom.Pt(a[1], a[2])
		about := geom.Translation(pivot.Mul(-1)).Then(geom.Rotation(a[0])).Then(geom.Translation(pivot))
		return about, n == 1 || n == 3
	case "skewx":
		return geom.Affine{A: 1, C: math.Tan(a[0] * math.Pi / 180), D: 1}, n == 1
	case "skewy":
		return geom.Affine{A: 1, B: math.Tan(a[0] * math.Pi / 180), D: 1}, n == 1
	}
	return geom.Affine{}, false
}

// viewBoxTransform maps a viewBox into a viewport as preserveAspectRatio says.
func viewBoxTransform(box []float64, viewport geom.Point, aspect string) geom.Affine {
	left, top := box[0], box[1]
	width, height := box[2], box[3]
	sx, sy := viewport.X/width, viewport.Y/height
	if strings.Contains(aspect, "slice") {
		sx = max(sx, sy)
		sy = sx
	} else if aspect != "none" {
		sx = min(sx, sy)
		sy = sx
	}

	return geom.Affine{
		A: sx,
		D: sy,
		E: alignment(aspect, "x")*(viewport.X-sx*width) - sx*left,
		F: alignment(aspect, "Y")*(viewport.Y-sy*height) - sy*top,
	}
}

// alignment returns the share of the spare room that goes before the box. The axis is spelt as in "xMinYMax".
func alignment(aspect, axis string) float64 {
	switch {
	case strings.Contains(aspect, axis+"Min"):
		return 0
	case strings.Contains(aspect, axis+"Max"):
		return 1
	}
	return 0.5
}
