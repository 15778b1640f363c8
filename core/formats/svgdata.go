package formats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/canvas"
	"golang.org/x/net/html"

	"tangram-workbench/core/geom"
)

type ring struct {
	corners geom.Polygon
	closed  bool
}

// ringsOf returns the outlines of a shape element. Circles, lines and text have none that could be a piece.
func ringsOf(n *html.Node, viewport geom.Point) ([]ring, error) {
	switch n.Data {
	case "polygon", "polyline":
		xy, err := numbers(attr(n, "points"))
		if err == nil && len(xy)%2 != 0 {
			err = errors.New("there is an odd count of numbers")
		}
		if err != nil {
			return nil, fmt.Errorf("points: %w", err)
		}
		var p geom.Polygon
		for pair := range slices.Chunk(xy, 2) {
			p = append(p, geom.Pt(pair[0], pair[1]))
		}
		return []ring{{p, n.Data == "polygon" || endsMeet(p)}}, nil
	case "rect":
		origin, err1 := lengths(n, "x", "y", viewport)
		size, err2 := lengths(n, "width", "height", viewport)
		radius, _ := lengths(n, "rx", "ry", viewport)
		if err := cmp.Or(err1, err2); err != nil || max(radius.X, radius.Y) > 0.3*min(size.X, size.Y) {
			return nil, err
		}
		return []ring{{geom.Rect{Min: origin, Max: origin.Add(size)}.Polygon(), true}}, nil
	case "path":
		return pathRings(attr(n, "d"))
	}
	return nil, nil
}

func endsMeet(p geom.Polygon) bool {
	return len(p) > 3 && p[0].Dist(p[len(p)-1]) <= 0.01*geom.Bounds(p).Size().Len()
}

var notANumber = regexp.MustCompile(`(?i)nan|inf|undefined`)

func pathRings(data string) (rings []ring, err error) {
	if word := notANumber.FindString(data); word != "" {
		return nil, fmt.Errorf("d: %q is not a number", word)
	}
	defer func() {
		if recover() != nil { // the library panics on some degenerate arcs
			rings, err = nil, errors.New("d: the path data cannot be read")
		}
	}()
	path, err := canvas.ParseSVGPath(data)
	if err != nil {
		return nil, fmt.Errorf("d: %w", err)
	}
	for s := path.Scanner(); s.Scan(); {
		if s.Cmd() == canvas.MoveToCmd || len(rings) == 0 {
			rings = append(rings, ring{})
		}
		r := &rings[len(rings)-1]
		switch s.Cmd() {
		case canvas.QuadToCmd:
			r.corners = append(r.corners, curve(s.Start(), s.CP1(), s.End())...)
		case canvas.CubeToCmd:
			r.corners = append(r.corners, curve(s.Start(), s.CP1(), s.CP2(), s.End())...)
		case canvas.ArcToCmd: // one at a time, because the library takes quadratic time over a whole path
			for part := s.Path().ReplaceArcs().Scanner(); part.Scan(); {
				if part.Cmd() == canvas.CubeToCmd {
					r.corners = append(r.corners, curve(part.Start(), part.CP1(), part.CP2(), part.End())...)
				}
			}
		case canvas.CloseCmd:
			r.closed = true
		default:
			r.corners = append(r.corners, geom.Point(s.End()))
		}
	}
	for i, r := range rings {
		rings[i].closed = r.closed || endsMeet(r.corners)
	}
	return rings, nil
}

// curve returns four points along a Bézier curve, which is enough to tell a rounded corner from a letter.
func curve(controls ...canvas.Point) geom.Polygon {
	var points geom.Polygon
	for _, t := range []float64{0.25, 0.5, 0.75, 1} {
		p := slices.Clone(controls)
		for ; len(p) > 1; p = p[:len(p)-1] {
			for i := range len(p) - 1 {
				p[i] = p[i].Interpolate(p[i+1], t)
			}
		}
		points = append(points, geom.Point(p[0]))
	}
	return points
}

var leadingNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)

// numbers reads a list in which commas and spaces are optional, as in "1-2.5.5".
func numbers(list string) ([]float64, error) {
	var values []float64
	for {
		if list = strings.TrimLeft(list, ", \t\r\n"); list == "" {
			return values, nil
		}
		digits := leadingNumber.FindString(list[:min(len(list), 100)])
		v, err := strconv.ParseFloat(digits, 64)
		if err != nil {
			return nil, fmt.Errorf("%.20q is not a number", list)
		}
		values, list = append(values, v), list[len(digits):]
	}
}

var pixelsPer = map[string]float64{"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 96.0 / 72, "pc": 16, "em": 16, "ex": 8}

// lengths reads a horizontal and a vertical attribute, with their units. A missing one is 0.
func lengths(n *html.Node, x, y string, viewport geom.Point) (geom.Point, error) {
	read := func(name string, whole float64) (float64, error) {
		text := cmp.Or(attr(n, name), "0")
		digits := leadingNumber.FindString(text)
		v, err := strconv.ParseFloat(digits, 64)
		scale := pixelsPer[strings.ToLower(text[len(digits):])]
		if text[len(digits):] == "%" {
			scale = whole / 100
		}
		if err != nil || scale == 0 {
			return 0, fmt.Errorf("%s: %.20q is not a length", name, text)
		}
		return v * scale, nil
	}
	px, errX := read(x, viewport.X)
	py, errY := read(y, viewport.Y)
	return geom.Pt(px, py), cmp.Or(errX, errY)
}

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
		args, err := numbers(cssUnits.Replace(call[2]))
		if err != nil {
			return m, fmt.Errorf("transform: %w", err)
		}
		step, ok := transformOf(call[1], args)
		if !ok {
			return m, fmt.Errorf("transform: cannot read %.60q", call[0])
		}
		m, list = step.Then(m), strings.Trim(list[len(call[0]):], ", \t\r\n")
	}
	return m, nil
}

func transformOf(name string, a []float64) (geom.Affine, bool) {
	n := len(a)
	a = append(a, make([]float64, 6)...)
	switch name {
	case "matrix":
		return geom.Affine{A: a[0], B: a[1], C: a[2], D: a[3], E: a[4], F: a[5]}, n == 6
	case "translate":
		return geom.Translation(geom.Pt(a[0], a[1])), n == 1 || n == 2
	case "scale":
		return geom.Affine{A: a[0], D: a[max(n-1, 0)]}, n == 1 || n == 2
	case "rotate":
		pivot := geom.Pt(a[1], a[2])
		return geom.Translation(pivot.Mul(-1)).Then(geom.Rotation(a[0])).Then(geom.Translation(pivot)), n == 1 || n == 3
	case "skewx":
		return geom.Affine{A: 1, C: math.Tan(a[0] * math.Pi / 180), D: 1}, n == 1
	case "skewy":
		return geom.Affine{A: 1, B: math.Tan(a[0] * math.Pi / 180), D: 1}, n == 1
	}
	return geom.Affine{}, false
}

// viewBoxTransform maps a viewBox into a viewport as preserveAspectRatio says.
func viewBoxTransform(box []float64, viewport geom.Point, aspect string) geom.Affine {
	sx, sy := viewport.X/box[2], viewport.Y/box[3]
	if strings.Contains(aspect, "slice") {
		sx, sy = max(sx, sy), max(sx, sy)
	} else if aspect != "none" {
		sx, sy = min(sx, sy), min(sx, sy)
	}
	share := func(axis string) float64 {
		switch {
		case strings.Contains(aspect, axis+"Min"):
			return 0
		case strings.Contains(aspect, axis+"Max"):
			return 1
		}
		return 0.5
	}
	return geom.Affine{A: sx, D: sy, E: share("x")*(viewport.X-sx*box[2]) - sx*box[0], F: share("Y")*(viewport.Y-sy*box[3]) - sy*box[1]}
}
