package formats

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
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

// encloses reports whether the ring has an inside. A fill closes any ring; an open stroke is only a line.
func (r ring) encloses(hollow bool) bool {
	if len(r.corners) < 3 {
		return false
	}
	if r.closed {
		return true
	}

	size := geom.Bounds(r.corners).Size()
	straight := r.corners.Area() <= 1e-9*size.Dot(size)
	return !hollow && !straight
}

func (r ring) segments() []geom.Segment {
	var all []geom.Segment
	for i := range r.corners {
		if r.closed || i+1 < len(r.corners) {
			all = append(all, r.corners.Edge(i))
		}
	}
	return all
}

func cornersOf(rings []ring) []geom.Polygon {
	polygons := make([]geom.Polygon, len(rings))
	for i, r := range rings {
		polygons[i] = r.corners
	}
	return polygons
}

func closedRings(polygons []geom.Polygon) []ring {
	rings := make([]ring, len(polygons))
	for i, p := range polygons {
		rings[i] = ring{corners: p, closed: true}
	}
	return rings
}

// ringsOf returns the outlines of a shape element, and whether it is an ornament. As in a browser,
// faulty data is drawn up to the fault.
func (t *svgTree) ringsOf(n *html.Node, viewport geom.Point) (rings []ring, ornament bool) {
	var err error
	switch n.Data {
	case "polygon", "polyline":
		rings, err = polygonRings(n)
	case "path":
		rings, err = pathRingsToFault(attr(n, "d"))
	case "line":
		rings = []ring{{corners: geom.Polygon{t.lengths(n, "x1", "y1", viewport), t.lengths(n, "x2", "y2", viewport)}}}
	case "rect", "image":
		return t.rectRings(n, viewport)
	case "circle":
		return ellipse(t.lengths(n, "cx", "cy", viewport), lengthsOrZero(n, "r", "r", viewport)), true
	case "ellipse":
		return ellipse(t.lengths(n, "cx", "cy", viewport), lengthsOrZero(n, "rx", "ry", viewport)), true
	}

	if err != nil {
		t.noteAt(n, "%v, so the rest was skipped", err)
	}
	return slices.DeleteFunc(rings, func(r ring) bool { return len(r.corners) == 0 }), false
}

// polygonRings returns what comes before a fault, along with the error.
func polygonRings(n *html.Node) ([]ring, error) {
	xy, err := parseNumbers(attr(n, "points"))
	if err != nil {
		err = fmt.Errorf("points: %w", err)
	} else if len(xy)%2 != 0 {
		err = errors.New("points: there is an odd count of numbers")
	}

	var corners geom.Polygon
	for i := 1; i < len(xy); i += 2 {
		corners = append(corners, geom.Pt(xy[i-1], xy[i]))
	}
	return []ring{{corners: corners, closed: n.Data == "polygon" || endsMeet(corners)}}, err
}

func (t *svgTree) rectRings(n *html.Node, viewport geom.Point) (rings []ring, ornament bool) {
	origin := t.lengths(n, "x", "y", viewport)
	size := t.lengths(n, "width", "height", viewport)
	if size.X < 0 || size.Y < 0 {
		t.noteAt(n, "its size is negative, so it was skipped")
	}
	if size.X <= 0 || size.Y <= 0 {
		return nil, false
	}

	radius := lengthsOrZero(n, "rx", "ry", viewport)
	tooRound := max(radius.X, radius.Y) > 0.3*min(size.X, size.Y)
	box := geom.Rect{Min: origin, Max: origin.Add(size)}
	return []ring{{corners: box.Polygon(), closed: true}}, tooRound || n.Data == "image"
}

func ellipse(centre, radius geom.Point) []ring {
	const sides = 32
	corners := make(geom.Polygon, sides)
	for i := range corners {
		p := geom.Pt(1, 0).Rotate(float64(i) * 360 / sides)
		corners[i] = centre.Add(geom.Pt(p.X*radius.X, p.Y*radius.Y))
	}
	return []ring{{corners: corners, closed: true}}
}

func endsMeet(p geom.Polygon) bool {
	return len(p) > 3 && p[0].Dist(p[len(p)-1]) <= 0.01*geom.Bounds(p).Size().Len()
}

var (
	notANumber  = regexp.MustCompile(`(?i)nan|inf|undefined`)
	notPathData = regexp.MustCompile(`(?i)nan|inf|undefined|null|[^-+.,\s\demlhvcsqtaz]`)
	lastToken   = regexp.MustCompile(`([-+]?[\d.]+|[^\s,])[\s,]*$`)
)

// pathRingsToFault returns what comes before a fault, along with the error.
func pathRingsToFault(data string) ([]ring, error) {
	const longestCommand = 8 // an arc's letter and numbers
	rings, fault := pathRings(data)
	if fault == nil || data == "none" {
		return rings, nil
	}

	if at := notPathData.FindStringIndex(data); at != nil {
		data = data[:at[0]]
	}
	for range longestCommand {
		if rings, err := pathRings(data); err == nil {
			return rings, fault
		}
		tail := data[max(0, len(data)-100):]
		data = strings.TrimSuffix(data, lastToken.FindString(tail))
	}
	return nil, fault
}

func pathRings(data string) (rings []ring, err error) {
	if strings.ContainsAny(data, "nN") { // each of the words has one, and the pattern is slow over a long path
		if word := notANumber.FindString(data); word != "" {
			return nil, fmt.Errorf("d: %q is not a number", word)
		}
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
