package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
)

// svgShapes returns the closed shapes that an SVG file draws, on the page or off it, and the rings of each element with its holes.
func svgShapes(content string) ([]fit.Shape, [][]geom.Polygon, error) {
	tree, err := parseSVG(content)
	if err != nil {
		return nil, nil, err
	}
	if tree.root.Data != "svg" {
		return nil, nil, fmt.Errorf("line %d: the root element is <%.40s>, not <svg>", tree.lines[tree.root], tree.root.Data)
	}
	w := svgWalker{svgTree: tree}
	if err := w.walk(tree.root, place{transform: geom.Scaling(1), viewport: geom.Pt(300, 150)}); err != nil {
		return nil, nil, err
	}
	return w.shapes, w.elements, checkShapes(w.shapes)
}

const maxWork = 3 << 20

// drawn lists the elements that can be or hold a piece.
var drawn = []string{"svg", "symbol", "g", "a", "switch", "use", "path", "polygon", "polyline", "rect"}

type svgWalker struct {
	*svgTree
	shapes   []fit.Shape
	elements [][]geom.Polygon
	visits   int
	work     float64
	path     []*html.Node
}

// place is what an element takes from those around it.
type place struct {
	transform geom.Affine
	style     style
	viewport  geom.Point // what percentages refer to
	group     int
	use       *html.Node // the use element that draws this one, if any
}

// located marks an error that already has its line.
type located struct{ error }

func (w *svgWalker) walk(n *html.Node, at place) error {
	err := w.visit(n, at)
	if _, done := errors.AsType[located](err); err != nil && !done {
		return located{fmt.Errorf("line %d: <%s>: %w", w.lines[n], n.Data, err)}
	}
	return err
}

func (w *svgWalker) visit(n *html.Node, at place) error {
	if w.visits++; w.visits > maxElements || len(w.path) > maxNesting {
		return fmt.Errorf("with its use elements, the drawing is past the limit of %d levels or %d elements", maxNesting, maxElements)
	}
	if !slices.Contains(drawn, n.Data) {
		return nil
	}
	if w.work += w.cost(n, len(w.path)+1); w.work > maxWork {
		return fmt.Errorf("the drawing is past the limit of %d MiB of path data and styling", maxWork>>20)
	}
	if slices.Contains(w.path, n) {
		return errors.New("it refers to itself")
	}
	w.path = append(w.path, n)
	defer func() { w.path = w.path[:len(w.path)-1] }()

	if at.style = w.styleOf(n, at.style); at.style.display == "none" || isZero(at.style.opacity) {
		return nil
	}
	own, err := parseTransform(at.style.transform)
	if err != nil {
		return err
	}
	use := at.use
	at.transform, at.use = own.Then(at.transform), nil
	switch n.Data {
	case "use":
		return w.use(n, at)
	case "svg", "symbol":
		return w.viewport(n, use, at)
	case "g", "a", "switch":
		return w.children(n, at)
	}
	return w.shape(n, at)
}

func (w *svgWalker) children(n *html.Node, at place) error {
	at.group = w.visits
	for child := range n.ChildNodes() {
		if err := w.walk(child, at); err != nil {
			return err
		}
	}
	return nil
}

func (w *svgWalker) use(n *html.Node, at place) error {
	href := attr(n, "href")
	target := w.byID[strings.TrimPrefix(href, "#")]
	if target == nil || !strings.HasPrefix(href, "#") {
		return fmt.Errorf("%.60q is not an element of this file", href)
	}
	origin, err := lengths(n, "x", "y", at.viewport)
	if err != nil {
		return err
	}
	at.transform, at.use = geom.Translation(origin).Then(at.transform), n
	return w.walk(target, at)
}

// viewport enters an svg element, or a symbol that is being used.
func (w *svgWalker) viewport(n, use *html.Node, at place) error {
	if n.Data == "symbol" && use == nil {
		return nil
	}
	box, err := numbers(attr(n, "viewBox"))
	if err != nil {
		return fmt.Errorf("viewBox: %w", err)
	}
	sized := n
	if use != nil && attr(use, "width") != "" {
		sized = use
	}
	size, _ := lengths(sized, "width", "height", at.viewport) // "auto" and the like fill the viewport
	origin, _ := lengths(n, "x", "y", at.viewport)
	at.viewport = geom.Pt(cmp.Or(size.X, at.viewport.X), cmp.Or(size.Y, at.viewport.Y))
	inner := geom.Translation(origin)
	if len(box) == 4 && box[2] > 0 && box[3] > 0 {
		aspect := attr(n, "preserveAspectRatio")
		// The page's own scale does not matter, unless it is stretched on purpose.
		if n != w.root || aspect == "none" && !strings.Contains(attr(n, "width"), "%") && size.X > 0 && size.Y > 0 {
			inner = viewBoxTransform(box, at.viewport, aspect).Then(inner)
		}
		at.viewport = geom.Pt(box[2], box[3])
	}
	at.transform = inner.Then(at.transform)
	return w.children(n, at)
}

func (w *svgWalker) shape(n *html.Node, at place) error {
	s := at.style
	hollow := s.fill == "none" || s.fill == "transparent" || isZero(s.fillOpacity)
	if s.visibility == "hidden" || s.visibility == "collapse" || hollow && cmp.Or(s.stroke, "none") == "none" {
		return nil
	}
	rings, err := ringsOf(n, at.viewport)
	var element []geom.Polygon
	for _, r := range rings {
		if (r.closed || !hollow) && len(r.corners) > 2 {
			element = append(element, r.corners.Transform(at.transform))
		}
	}
	if element != nil {
		w.elements = append(w.elements, element)
	}
	for _, r := range withoutHoles(rings) {
		if r.closed || !hollow { // a fill closes any ring; an open line is only a line
			w.shapes = append(w.shapes, fit.Shape{Corners: r.corners.Transform(at.transform), Group: at.group, Hollow: hollow})
		}
	}
	return err
}

// withoutHoles drops the subpaths that lie within a shape that is not convex,
// such as the triangle in the letter A or a hole in a silhouette.
func withoutHoles(rings []ring) []ring {
	if len(rings) < 2 || len(rings) > 64 {
		return rings
	}
	var hosts []geom.Polygon
	for _, r := range rings {
		if r.corners.Area() < 0.95*geom.Hull(r.corners).Area() {
			hosts = append(hosts, r.corners)
		}
	}
	return slices.DeleteFunc(rings, func(r ring) bool {
		return slices.ContainsFunc(hosts, func(host geom.Polygon) bool {
			return r.corners.Area() < host.Area() && len(rings) < 7 && host.Contains(r.corners.Centroid())
		})
	})
}

func isZero(opacity string) bool {
	v, err := strconv.ParseFloat(strings.TrimSuffix(opacity, "%"), 64)
	return err == nil && v <= 0
}
