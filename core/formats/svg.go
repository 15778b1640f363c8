package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
)

// svgDrawing reads the closed shapes that an SVG file draws, on the page or off it.
func svgDrawing(content string) (drawing, error) {
	tree, err := parseSVG(content)
	if err != nil {
		return drawing{}, err
	}
	if root := tree.root; root.Data != "svg" {
		return drawing{}, fmt.Errorf("line %d: the root element is <%.40s>, not <svg>", tree.lines[root], root.Data)
	}

	w := svgWalker{svgTree: tree}
	page := inherited{transform: geom.Scaling(1), viewport: geom.Pt(300, 150)} // a browser's default size
	if err := w.walk(tree.root, page); err != nil {
		return drawing{}, err
	}
	if err := checkShapes(w.shapes); err != nil {
		return drawing{}, err
	}

	d := drawing{outline: func() (outline, error) { return svgOutline(w.elements) }}
	d.fitted, d.fitErr = fitFigures(w.shapes)
	return d, nil
}

// maxWork limits the sum of the costs of the elements that are visited.
const maxWork = 3 << 20

// drawnElements lists the elements that can be or hold a piece.
var drawnElements = []string{"svg", "symbol", "g", "a", "switch", "use", "path", "polygon", "polyline", "rect"}

type svgWalker struct {
	*svgTree
	shapes    []fit.Shape
	elements  [][]geom.Polygon // the rings of each element, with its holes
	visits    int
	work      float64
	ancestors []*html.Node // of the element being visited, through use elements too
}

// inherited is what an element takes from those around it.
type inherited struct {
	transform geom.Affine
	style     style
	viewport  geom.Point // what percentages refer to
	group     int        // the same for the children of one element
	use       *html.Node // the use element that draws this one, if any
}

// lineError marks an error that already has its line.
type lineError struct{ error }

func (w *svgWalker) walk(n *html.Node, at inherited) error {
	err := w.visit(n, at)
	if _, done := errors.AsType[lineError](err); err != nil && !done {
		return lineError{fmt.Errorf("line %d: <%s>: %w", w.lines[n], n.Data, err)}
	}
	return err
}

func (w *svgWalker) visit(n *html.Node, at inherited) error {
	w.visits++
	if w.visits > maxElements || len(w.ancestors) > maxNesting {
		return fmt.Errorf("with its use elements, the drawing is past the limit of %d levels or %d elements",
			maxNesting, maxElements)
	}
	if !slices.Contains(drawnElements, n.Data) {
		return nil
	}

	w.work += w.cost(n, len(w.ancestors)+1)
	if w.work > maxWork {
		return fmt.Errorf("the drawing is past the limit of %d MiB of path data and styling", maxWork>>20)
	}
	if slices.Contains(w.ancestors, n) {
		return errors.New("it refers to itself")
	}

	w.ancestors = append(w.ancestors, n)
	err := w.draw(n, at)
	w.ancestors = w.ancestors[:len(w.ancestors)-1]
	return err
}

func (w *svgWalker) draw(n *html.Node, at inherited) error {
	at.style = w.styleOf(n, at.style)
	if at.style.display == "none" || isZero(at.style.opacity) {
		return nil
	}

	own, err := parseTransform(at.style.transform)
	if err != nil {
		return err
	}
	at.transform = own.Then(at.transform)

	use := at.use
	at.use = nil // it does not reach the children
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

func (w *svgWalker) children(n *html.Node, at inherited) error {
	at.group = w.visits
	for child := range n.ChildNodes() {
		if err := w.walk(child, at); err != nil {
			return err
		}
	}
	return nil
}

func (w *svgWalker) use(n *html.Node, at inherited) error {
	href := attr(n, "href")
	target := w.byID[strings.TrimPrefix(href, "#")]
	if target == nil || !strings.HasPrefix(href, "#") {
		return fmt.Errorf("%.60q is not an element of this file", href)
	}
	origin, err := lengths(n, "x", "y", at.viewport)
	if err != nil {
		return err
	}

	at.transform = geom.Translation(origin).Then(at.transform)
	at.use = n
	return w.walk(target, at)
}

// viewport enters an svg element, or a symbol that is being used.
func (w *svgWalker) viewport(n, use *html.Node, at inherited) error {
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
	size := lengthsOrZero(sized, "width", "height", at.viewport) // "auto" and the like fill the viewport
	origin := lengthsOrZero(n, "x", "y", at.viewport)
	at.viewport = geom.Pt(cmp.Or(size.X, at.viewport.X), cmp.Or(size.Y, at.viewport.Y))

	inner := geom.Translation(origin)
	if len(box) == 4 && box[2] > 0 && box[3] > 0 {
		aspect := attr(n, "preserveAspectRatio")
		// The page's own scale does not matter, unless it is stretched on purpose.
		stretched := aspect == "none" && !strings.Contains(attr(n, "width"), "%") && size.X > 0 && size.Y > 0
		if n != w.root || stretched {
			inner = viewBoxTransform(box, at.viewport, aspect).Then(inner)
		}
		at.viewport = geom.Pt(box[2], box[3])
	}

	at.transform = inner.Then(at.transform)
	return w.children(n, at)
}

func (w *svgWalker) shape(n *html.Node, at inherited) error {
	if at.style.invisible() {
		return nil
	}
	rings, err := ringsOf(n, at.viewport)
	if err != nil {
		return err
	}

	hollow := at.style.hollow()
	encloses := func(r ring) bool { return r.closed || !hollow } // a fill closes any ring; an open line is only a line

	var element []geom.Polygon
	for _, r := range rings {
		if encloses(r) && len(r.corners) > 2 {
			element = append(element, r.corners.Transform(at.transform))
		}
	}
	if element != nil {
		w.elements = append(w.elements, element)
	}

	for _, r := range withoutHoles(rings) {
		if encloses(r) {
			corners := r.corners.Transform(at.transform)
			w.shapes = append(w.shapes, fit.Shape{Corners: corners, Group: at.group, Hollow: hollow})
		}
	}
	return nil
}

// withoutHoles drops the subpaths that lie within a shape that is not convex,
// such as the triangle in the letter A or a hole in a silhouette. Seven or more may be a whole set, and are all kept.
func withoutHoles(rings []ring) []ring {
	if len(rings) < 2 || len(rings) >= 7 {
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
			return r.corners.Area() < host.Area() && host.Contains(r.corners.Centroid())
		})
	})
}
