package formats

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"tangram-workbench/core/geom"
)

var (
	transformCall = regexp.MustCompile(`^[\s,]*([a-z]+)\s*\(([^)]*)\)`)
	cssUnits      = strings.NewReplacer("px", "", "deg", "")
)

// parseTransform reads a transform list that is in lower case.
func parseTransform(list string) (geom.Affine, error) {
	m := geom.Scaling(1)
	for list != "" && list != "none" {
		call := transformCall.FindStringSubmatch(list)
		if call == nil {
			return m, fmt.Errorf("transform: cannot read %.40q", list)
		}
		whole, name, arguments := call[0], call[1], call[2]

		args, err := numbers(cssUnits.Replace(arguments))
		if err != nil {
			return m, fmt.Errorf("transform: %w", err)
		}
		step, ok := transformOf(name, args)
		if !ok {
			return m, fmt.Errorf("transform: cannot read %.60q", whole)
		}

		m = step.Then(m)
		list = strings.Trim(list[len(whole):], separators)
	}
	return m, nil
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
