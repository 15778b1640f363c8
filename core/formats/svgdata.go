package formats

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/canvas"
	"golang.org/x/net/html"

	"tangram-workbench/core/geom"
)

// ring is a polygon or a subpath, with its curves flattened.
type ring struct {
	corners geom.Polygon
	closed  bool
}

// ringsOf returns the outlines of a shape element. Circles, lines and text have none that could be a piece.
func ringsOf(n *html.Node, viewport geom.Point) ([]ring, error) {
	switch n.Data {
	case "polygon", "polyline":
		return polygonRings(n)
	case "rect":
		return rectRings(n, viewport)
	case "path":
		return pathRings(attr(n, "d"))
	}
	return nil, nil
}

func polygonRings(n *html.Node) ([]ring, error) {
	xy, err := numbers(attr(n, "points"))
	if err != nil {
		return nil, fmt.Errorf("points: %w", err)
	}
	if len(xy)%2 != 0 {
		return nil, errors.New("points: there is an odd count of numbers")
	}

	var corners geom.Polygon
	for pair := range slices.Chunk(xy, 2) {
		corners = append(corners, geom.Pt(pair[0], pair[1]))
	}
	return []ring{{corners: corners, closed: n.Data == "polygon" || endsMeet(corners)}}, nil
}

func rectRings(n *html.Node, viewport geom.Point) ([]ring, error) {
	origin, err := lengths(n, "x", "y", viewport)
	if err != nil {
		return nil, err
	}
	size, err := lengths(n, "width", "height", viewport)
	if err != nil {
		return nil, err
	}

	radius := lengthsOrZero(n, "rx", "ry", viewport)
	if max(radius.X, radius.Y) > 0.3*min(size.X, size.Y) {
		return nil, nil // too round for a piece
	}
	box := geom.Rect{Min: origin, Max: origin.Add(size)}
	return []ring{{corners: box.Polygon(), closed: true}}, nil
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

	for segment := path.Scanner(); segment.Scan(); {
		if segment.Cmd() == canvas.MoveToCmd || len(rings) == 0 {
			rings = append(rings, ring{})
		}
		rings[len(rings)-1].extend(segment)
	}
	for i, r := range rings {
		rings[i].closed = r.closed || endsMeet(r.corners)
	}
	return rings, nil
}

// extend adds the segment that a scanner is at.
func (r *ring) extend(s *canvas.PathScanner) {
	switch s.Cmd() {
	case canvas.QuadToCmd:
		r.corners = append(r.corners, curve(s.Start(), s.CP1(), s.End())...)
	case canvas.CubeToCmd:
		r.corners = append(r.corners, curve(s.Start(), s.CP1(), s.CP2(), s.End())...)
	case canvas.ArcToCmd: // one at a time, because the library takes quadratic time over a whole path
		for part := s.Path().ReplaceArcs().Scanner(); part.Scan(); {
			if part.Cmd() == canvas.CubeToCmd {
				r.extend(part)
			}
		}
	case canvas.CloseCmd:
		r.closed = true
	default:
		r.corners = append(r.corners, geom.Point(s.End()))
	}
}

// curve returns four points along a Bézier curve, which is enough to tell a rounded corner from a letter.
func curve(controls ...canvas.Point) geom.Polygon {
	var points geom.Polygon
	for _, t := range []float64{0.25, 0.5, 0.75, 1} {
		p := slices.Clone(controls)
		for last := len(p) - 1; last > 0; last-- { // de Casteljau's algorithm
			for i := range last {
				p[i] = p[i].Interpolate(p[i+1], t)
			}
		}
		points = append(points, geom.Point(p[0]))
	}
	return points
}

const separators = ", \t\r\n"

var leadingNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)

// numbers reads a list in which commas and spaces are optional, as in "1-2.5.5".
func numbers(list string) ([]float64, error) {
	var values []float64
	for {
		list = strings.TrimLeft(list, separators)
		if list == "" {
			return values, nil
		}

		digits := leadingNumber.FindString(list[:min(len(list), 100)])
		v, err := strconv.ParseFloat(digits, 64)
		if err != nil {
			return nil, fmt.Errorf("%.20q is not a number", list)
		}
		values = append(values, v)
		list = list[len(digits):]
	}
}

var pixelsPer = map[string]float64{
	"": 1, "px": 1,
	"in": 96, "pt": 96.0 / 72, "pc": 16,
	"cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6,
	"em": 16, "ex": 8,
}

// lengths reads a horizontal and a vertical attribute, with their units. A missing one is 0.
func lengths(n *html.Node, xName, yName string, viewport geom.Point) (geom.Point, error) {
	x, err := length(n, xName, viewport.X)
	if err != nil {
		return geom.Point{}, err
	}
	y, err := length(n, yName, viewport.Y)
	if err != nil {
		return geom.Point{}, err
	}
	return geom.Pt(x, y), nil
}

// lengthsOrZero is lengths for attributes that may hold a word, such as "auto". One that cannot be read is 0.
func lengthsOrZero(n *html.Node, xName, yName string, viewport geom.Point) geom.Point {
	x, _ := length(n, xName, viewport.X)
	y, _ := length(n, yName, viewport.Y)
	return geom.Pt(x, y)
}

// length reads an attribute in pixels. A percentage is of the whole.
func length(n *html.Node, name string, whole float64) (float64, error) {
	text := cmp.Or(attr(n, name), "0")
	digits := leadingNumber.FindString(text)
	unit := strings.ToLower(text[len(digits):])

	scale := pixelsPer[unit]
	if unit == "%" {
		scale = whole / 100
	}
	v, err := strconv.ParseFloat(digits, 64)
	if err != nil || scale == 0 {
		return 0, fmt.Errorf("%s: %.20q is not a length", name, text)
	}
	return v * scale, nil
}
