package formats

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/disintegration/imaging"
	"github.com/tdewolff/canvas"
	"golang.org/x/net/html"

	"tangram-workbench/core/geom"
)

// maxDrawnElements limits the elements that are visited to show a file.
const maxDrawnElements = 5000

// shapeAttributes are those that give a shape its outline.
var shapeAttributes = []string{
	"d", "points", "x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "x1", "y1", "x2", "y2",
}

// svgDrawer shows a file for a person to check the fit against, so it shares no geometry with svgWalker: each shape
// goes, with its transforms as they are written, to the SVG reader of tdewolff/canvas. That reader has no use
// elements, no hiding and no opacity, and would load fonts, so it is given one visible shape at a time.
type svgDrawer struct {
	*svgTree
	painter  *painter
	viewport geom.Point
	visits   int
	work     float64
	leftOut  []string
}

// enclosure is what an element takes from those around it.
type enclosure struct {
	style      *style
	transforms []string
	opacity    float64
	ancestors  []*html.Node
}

// drawSVG draws the part of a file that lies around a figure.
func drawSVG(content string, placing geom.Affine, around geom.Rect) (Original, error) {
	const longestSide = 1400
	tree, err := parseSVG(content)
	if err != nil {
		return Original{}, err
	}

	scale := longestSide / max(around.Size().X, around.Size().Y)
	page := pixelsAround(geom.Rect{Max: around.Size().Mul(scale)})
	toPixels := placing.Then(geom.Translation(around.Min.Mul(-1))).Then(geom.Scaling(scale))
	d := svgDrawer{
		svgTree:  tree,
		painter:  &painter{img: image.NewRGBA(page), toPixels: toPixels},
		viewport: rootViewport(tree),
	}
	if err := d.draw(tree.root, enclosure{style: &style{}, opacity: 1}); err != nil {
		return Original{}, err
	}

	return Original{
		Image:   onPaper(imaging.Clone(d.painter.img)),
		Bounds:  geom.Rect{Min: around.Min, Max: around.Min.Add(pointOf(page.Max).Mul(1 / scale))},
		LeftOut: d.leftOut,
	}, nil
}

// rootViewport returns the size that percentages refer to.
func rootViewport(tree *svgTree) geom.Point {
	w := svgWalker{svgTree: tree}
	if box := w.viewBox(tree.root); box != nil {
		return geom.Pt(box[2], box[3])
	}
	size := lengthsOrZero(tree.root, "width", "height", defaultViewport)
	return geom.Pt(cmp.Or(size.X, defaultViewport.X), cmp.Or(size.Y, defaultViewport.Y))
}

func (d *svgDrawer) leaveOut(what string) {
	if !slices.Contains(d.leftOut, what) {
		d.leftOut = append(d.leftOut, what)
	}
}

func (d *svgDrawer) draw(n *html.Node, at enclosure) error {
	if !slices.Contains(drawnElements, n.Data) || slices.Contains(at.ancestors, n) {
		return nil
	}
	d.visits++
	d.work += d.cost(n, len(at.ancestors)+1) + float64(len(strings.Join(at.transforms, "")))
	if d.visits > maxDrawnElements || d.work > maxWork || len(at.ancestors) > maxNesting {
		return errTooIntricate
	}

	at.style = d.styleOf(n, at.style)
	isUnusedSymbol := n.Data == "symbol" && len(at.ancestors) > 0 && at.ancestors[len(at.ancestors)-1].Data != "use"
	if at.style.display == "none" || isZero(at.style.opacity) || isUnusedSymbol {
		return nil
	}
	if feature := d.beyondTheDrawer(n, at.style); feature != "" {
		return fmt.Errorf("it uses %s", feature)
	}
	if isSet(at.style.filter) {
		d.leaveOut("filters")
	}

	at.ancestors = append(slices.Clip(at.ancestors), n)
	at.transforms = append(slices.Clip(at.transforms), at.style.transform)
	at.opacity *= parseOpacity(at.style.opacity)
	return d.drawContent(n, at)
}

func (d *svgDrawer) drawContent(n *html.Node, at enclosure) error {
	switch n.Data {
	case "text":
		d.leaveOut("text")
	case "image":
		d.leaveOut("embedded pictures")
	case "use":
		used := d.byID[strings.TrimPrefix(attr(n, "href"), "#")]
		if used == nil {
			return nil
		}
		by := lengthsOrZero(n, "x", "y", d.viewport)
		at.transforms = append(at.transforms, fmt.Sprintf("translate(%g %g)", by.X, by.Y))
		return d.draw(used, at)
	case "svg", "g", "a":
		for child := range n.ChildNodes() {
			if err := d.draw(child, at); err != nil {
				return err
			}
		}
	default:
		return d.drawShape(n, at)
	}
	return nil
}

// beyondTheDrawer names what an element has that would put its shapes in a wrong place, or else returns "".
func (d *svgDrawer) beyondTheDrawer(n *html.Node, s *style) string {
	switch {
	case n.Data == "switch":
		return "a switch element"
	case n.Data == "symbol", n.Data == "svg" && n != d.root:
		return "symbols or nested drawings"
	case n == d.root && d.isRootDisplaced():
		return "a stretched or shifted page"
	case isSet(s.clipPath), isSet(s.mask):
		return "clipping or masks"
	case strings.Contains(s.transform, "skew"):
		return "a skew"
	case s.isPlacedByCSS() && n != d.root:
		return "CSS to place its shapes"
	}
	return ""
}

func (d *svgDrawer) isRootDisplaced() bool {
	shifted := lengthsOrZero(d.root, "x", "y", d.viewport) != geom.Point{}
	return shifted || attr(d.root, "preserveAspectRatio") == "none"
}

func (s *style) isPlacedByCSS() bool {
	aboutAnOrigin := isSet(s.transform) && s.origin+s.box != ""
	return aboutAnOrigin || isSet(s.cssTransform) || s.individualTransforms() != "" || len(s.unapplied) > 0
}

func (d *svgDrawer) drawShape(n *html.Node, at enclosure) (err error) {
	if at.style.invisible() {
		return nil
	}
	defer func() {
		if recover() != nil { // the library panics on some paths
			err = fmt.Errorf("the shape on line %d could not be drawn", d.lines[n])
		}
	}()

	drawn, err := canvas.ParseSVG(strings.NewReader(d.documentOf(n, at)))
	if err != nil {
		return fmt.Errorf("the shape on line %d could not be drawn", d.lines[n])
	}

	// The library gives millimetres, with y up.
	perMillimetre := d.viewport.X / drawn.W
	shape := &paintedShape{
		painter:       d.painter,
		toFile:        geom.Affine{A: perMillimetre, D: -perMillimetre, F: d.viewport.Y},
		fillOpacity:   at.opacity * parseOpacity(at.style.fillOpacity),
		strokeOpacity: at.opacity * parseOpacity(at.style.strokeOpacity),
		evenOdd:       at.style.evenOdd(),
	}
	drawn.RenderTo(shape)
	return shape.err
}

// documentOf returns an SVG file that has only one shape.
func (d *svgDrawer) documentOf(n *html.Node, at enclosure) string {
	var b strings.Builder
	write := func(name, value string) { fmt.Fprintf(&b, ` %s="%s"`, name, html.EscapeString(oneLine(value))) }

	fmt.Fprintf(&b, `<svg viewBox="0 0 %g %g">`, d.viewport.X, d.viewport.Y)
	for _, transform := range at.transforms {
		b.WriteString("<g")
		write("transform", commaBetweenCalls.Replace(oneLine(transform)))
		b.WriteString(">")
	}

	b.WriteString("<" + n.Data)
	for _, a := range n.Attr {
		if slices.Contains(shapeAttributes, a.Key) {
			write(a.Key, a.Val)
		}
	}
	write("fill", d.colourOf(cmp.Or(at.style.fill, "black")))
	write("stroke", d.colourOf(cmp.Or(at.style.stroke, "none")))
	write("stroke-width", cmp.Or(at.style.strokeWidth, "1"))
	b.WriteString("/>" + strings.Repeat("</g>", len(at.transforms)) + "</svg>")
	return b.String()
}

// commaBetweenCalls takes out what the library would read as a part of the next function's name.
var commaBetweenCalls = strings.NewReplacer("),", ") ", ") ,", ") ")

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// colourOf stands grey in for the paints that the library does not read.
func (d *svgDrawer) colourOf(paint string) string {
	switch {
	case paint == "transparent":
		return "none"
	case strings.HasPrefix(paint, "url("):
		d.leaveOut("gradients and patterns")
		return "darkgray"
	case strings.Contains(paint, "(") && (!strings.HasPrefix(paint, "rgb(") || strings.ContainsAny(paint, "%./")):
		d.leaveOut("some colours")
		return "darkgray"
	}
	return paint
}

var errTooIntricate = errors.New("it has too much detail to draw")
