package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"tangram-workbench/core/geom"
)

// maxWork limits the sum of the costs of the elements that are visited.
const maxWork = 3 << 20

// drawnElements lists the elements that draw something, or hold one that does.
var drawnElements = []string{
	"svg", "symbol", "g", "a", "switch", "use",
	"path", "polygon", "polyline", "rect", "line", "circle", "ellipse", "image", "text",
}

// mark is what one element draws, on the page.
type mark struct {
	// rings is empty for text, whose outline is not known.
	rings []ring
	style *style
	group int
	// ornament is set for a disc or a picture, which is no piece unless it is clipped to one.
	ornament bool
	// faint is set for what is translucent or filtered, as a shadow is.
	faint bool
}

type svgWalker struct {
	*svgTree
	marks     []mark
	visits    int
	work      float64
	clipWork  int
	ancestors []*html.Node // of the element being visited, through use elements too
}

// inherited is what an element takes from those around it.
type inherited struct {
	transform geom.Affine
	style     *style
	viewport  geom.Point // what percentages refer to
	group     int        // the same for the children of one element
	use       *html.Node // the use element that draws this one, if any
	faint     bool
	// measuring is set while a bounding box is found, which takes in what is unpainted or clipped away.
	measuring bool
}

// lineError marks an error that already has its line.
type lineError struct{ error }

func (w *svgWalker) walk(n *html.Node, at inherited) error {
	err := w.visit(n, at)
	if _, done := errors.AsType[lineError](err); err != nil && !done {
		return lineError{fmt.Errorf("%s: %w", w.place(n), err)}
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
		w.noteAt(n, "it refers to itself, which was skipped")
		return nil
	}

	w.ancestors = append(w.ancestors, n)
	err := w.draw(n, at)
	w.ancestors = w.ancestors[:len(w.ancestors)-1]
	return err
}

func (w *svgWalker) draw(n *html.Node, at inherited) error {
	at.style = w.styleOf(n, at.style)
	if at.style.display == "none" || isZero(at.style.opacity) && !at.measuring {
		return nil
	}
	at.faint = at.faint || at.style.faint()
	w.doubtUnapplied(n, at.style)

	own, err := w.ownTransform(n, at)
	if err != nil {
		return err
	}
	at.transform = own.Then(at.transform)

	first := len(w.marks)
	if err := w.content(n, at); err != nil {
		return err
	}
	if at.measuring || first == len(w.marks) {
		return nil
	}
	return w.clipAndMask(n, at, first)
}

// content draws an element without its own transform, clip path and mask.
func (w *svgWalker) content(n *html.Node, at inherited) error {
	use := at.use
	at.use = nil // it does not reach the children
	switch n.Data {
	case "use":
		return w.use(n, at)
	case "svg", "symbol":
		return w.viewport(n, use, at)
	case "g", "a":
		return w.children(n, at)
	case "switch":
		return w.firstChoice(n, at)
	}
	w.shape(n, at)
	return nil
}

// drawAside returns what a function draws, and keeps it out of the drawing.
func (w *svgWalker) drawAside(draw func() error) ([]mark, error) {
	drawn := w.marks
	w.marks = nil
	err := draw()

	marks := w.marks
	w.marks = drawn
	return marks, err
}

// boundingBox returns the box around an element in its own coordinates.
func (w *svgWalker) boundingBox(n *html.Node, at inherited) (geom.Rect, error) {
	at.transform = geom.Scaling(1)
	at.measuring = true
	w.work += w.cost(n, len(w.ancestors))
	marks, err := w.drawAside(func() error { return w.content(n, at) })

	var outlines []geom.Polygon
	for _, m := range marks {
		if len(m.rings) == 0 && len(marks) > 1 {
			w.doubtAt(n, "it is placed by a box around text, whose size is not known")
		}
		outlines = append(outlines, cornersOf(m.rings)...)
	}
	if len(outlines) == 0 {
		return geom.Rect{}, err
	}
	return geom.Bounds(outlines...), err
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

// firstChoice draws the child of a switch that a browser in English would.
func (w *svgWalker) firstChoice(n *html.Node, at inherited) error {
	at.group = w.visits
	for child := range n.ChildNodes() {
		understood := strings.Contains(cmp.Or(attr(child, "systemLanguage"), "en"), "en")
		if understood && attr(child, "requiredExtensions") == "" && slices.Contains(drawnElements, child.Data) {
			return w.walk(child, at)
		}
	}
	return nil
}

func (w *svgWalker) use(n *html.Node, at inherited) error {
	href := attr(n, "href")
	id, local := strings.CutPrefix(href, "#")
	if !local && href != "" {
		w.doubtAt(n, "%.60q is not an element of this file, and was not read", href)
		return nil
	}
	if w.byID[id] == nil {
		w.noteAt(n, "%.60q is not an element of this file, and was skipped", href)
		return nil
	}

	at.transform = geom.Translation(w.lengths(n, "x", "y", at.viewport)).Then(at.transform)
	at.use = n
	return w.walk(w.byID[id], at)
}

// viewport enters an svg element, or a symbol that is being used.
func (w *svgWalker) viewport(n, use *html.Node, at inherited) error {
	if n.Data == "symbol" && use == nil {
		return nil
	}

	sized := n
	if use != nil && attr(use, "width") != "" {
		sized = use
	}
	size := lengthsOrZero(sized, "width", "height", at.viewport) // "auto" and the like fill the viewport
	origin := lengthsOrZero(n, "x", "y", at.viewport)
	at.viewport = geom.Pt(cmp.Or(size.X, at.viewport.X), cmp.Or(size.Y, at.viewport.Y))
	window := geom.Rect{Min: origin, Max: origin.Add(size)}.Polygon().Transform(at.transform)
	hasSize := size.X > 0 && size.Y > 0

	inner := geom.Translation(origin)
	if box := w.viewBox(n); box != nil {
		aspect := attr(n, "preserveAspectRatio")
		// The page's own scale does not matter, unless it is stretched on purpose.
		stretched := aspect == "none" && !strings.Contains(attr(n, "width"), "%") && hasSize
		if n != w.root || stretched {
			inner = viewBoxTransform(box, at.viewport, aspect).Then(inner)
		}
		at.viewport = geom.Pt(box[2], box[3])
	}
	at.transform = inner.Then(at.transform)

	first := len(w.marks)
	err := w.children(n, at)
	if n != w.root && hasSize && !at.measuring && !at.style.overflows() {
		w.clipFrom(first, n, stencil{{window}})
	}
	return err
}

// viewBox returns four numbers, or nil.
func (w *svgWalker) viewBox(n *html.Node) []float64 {
	box, err := parseNumbers(attr(n, "viewBox"))
	if err != nil {
		w.noteAt(n, "viewBox: %v, so it was ignored", err)
		return nil
	}
	if len(box) != 4 || box[2] <= 0 || box[3] <= 0 {
		return nil
	}
	return box
}

func (w *svgWalker) shape(n *html.Node, at inherited) {
	if at.style.invisible() && !at.measuring {
		return
	}

	m := mark{style: at.style, group: at.group, faint: at.faint}
	m.rings, m.ornament = w.ringsOf(n, at.viewport)
	for i, r := range m.rings {
		m.rings[i].corners = r.corners.Transform(at.transform)
	}
	if len(m.rings) > 0 || n.Data == "text" {
		w.marks = append(w.marks, m)
	}
}
