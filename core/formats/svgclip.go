package formats

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"tangram-workbench/core/geom"
)

// clipAndMask cuts the marks that an element has drawn, from the first on, down to what shows of them.
func (w *svgWalker) clipAndMask(n *html.Node, at inherited, first int) error {
	if err := w.clipBy(at.style.clipPath, "clippath", n, at, first); err != nil {
		return err
	}
	return w.clipBy(at.style.mask, "mask", n, at, first)
}

// clipBy applies the value of a clip-path or mask property, which should refer to an element of that kind.
func (w *svgWalker) clipBy(value, kind string, n *html.Node, at inherited, first int) error {
	if !isSet(value) {
		return nil
	}
	id, isLocal := localURL(value)
	if !isLocal {
		return w.clipByCSS(value, n, at, first)
	}
	source := w.byID[id]
	if source == nil || source.Data != kind || slices.Contains(w.ancestors, source) {
		w.noteAt(n, "%.60q is no clip path or mask that it can use, and was ignored", "#"+id)
		return nil
	}

	space, err := w.spaceOf(n, at, cmp.Or(attr(source, "clipPathUnits"), attr(source, "maskContentUnits")))
	if err != nil {
		return err
	}
	w.ancestors = append(w.ancestors, source)
	defer func() { w.ancestors = w.ancestors[:len(w.ancestors)-1] }()

	inside := inherited{transform: space, style: w.styleInPlace(source), viewport: at.viewport}
	shown, known, err := w.stencilOf(source, inside)
	if err != nil {
		return err
	}
	if !known {
		w.doubtAt(n, "the outline of its clip path or mask is not known, so that was not applied")
		return nil
	}

	w.clipFrom(first, n, shown)
	if kind == "mask" {
		return w.clipToMaskArea(source, n, at, first)
	}
	return w.clipBy(inside.style.clipPath, kind, n, at, first)
}

// localURL returns the id in "url(#id)".
func localURL(value string) (id string, ok bool) {
	inner, isURL := strings.CutPrefix(value, "url(")
	inner, rest, _ := strings.Cut(inner, ")")
	id, isLocal := strings.CutPrefix(strings.Trim(inner, ` "'`), "#")
	return id, isURL && isLocal && rest == ""
}

// spaceOf maps the units of an element's clip path or mask onto the page.
func (w *svgWalker) spaceOf(n *html.Node, at inherited, units string) (geom.Affine, error) {
	if units == "objectBoundingBox" {
		box, err := w.boundingBox(n, at)
		size := box.Size()
		return geom.Affine{A: size.X, D: size.Y, E: box.Min.X, F: box.Min.Y}.Then(at.transform), err
	}
	if n.Data == "use" {
		return geom.Translation(w.lengths(n, "x", "y", at.viewport)).Then(at.transform), nil
	}
	return at.transform, nil
}

// stencilOf returns what a clipPath or mask element lets through, and whether that could be worked out.
func (w *svgWalker) stencilOf(source *html.Node, at inherited) (shown stencil, known bool, err error) {
	isMask := source.Data == "mask"
	if !isMask {
		own, err := w.ownTransform(source, at)
		if err != nil {
			return nil, false, err
		}
		at.transform = own.Then(at.transform)
		at.style.inClipPath = true
	}
	marks, err := w.drawAside(func() error { return w.children(source, at) })
	if err != nil {
		return nil, false, err
	}

	byLightness := isMask && at.style.maskType != "alpha"
	for _, m := range marks {
		part := cornersOf(m.rings)
		if len(part) == 0 || isMask && !m.style.isPlainFill() || !w.canAfford(stencil{part}) {
			return nil, false, nil
		}
		if !byLightness || !isBlack(m.style.fill) {
			shown = append(shown, partsOf(part, m.style)...)
			continue
		}

		if !w.canAfford(append(stencil{part}, shown...)) {
			return nil, false, nil
		}
		shown = shown.without(part)
	}
	return shown, true, nil
}

// clipToMaskArea applies the rectangle outside which a mask shows nothing, if the mask gives one.
func (w *svgWalker) clipToMaskArea(mask, n *html.Node, at inherited, first int) error {
	units := cmp.Or(attr(mask, "maskUnits"), "objectBoundingBox")
	extent := at.viewport
	if units == "objectBoundingBox" {
		extent = geom.Pt(1, 1)
	}
	size := lengthsOrZero(mask, "width", "height", extent)
	if size.X <= 0 || size.Y <= 0 {
		return nil
	}

	origin := extent.Mul(-0.1)
	if attr(mask, "x") != "" || attr(mask, "y") != "" {
		origin = lengthsOrZero(mask, "x", "y", extent)
	}
	space, err := w.spaceOf(n, at, units)
	w.clipFrom(first, n, stencil{{geom.Rect{Min: origin, Max: origin.Add(size)}.Polygon().Transform(space)}})
	return err
}

// clipByCSS applies "polygon(...)", which is measured from the element's box. Any other shape raises a doubt.
func (w *svgWalker) clipByCSS(value string, n *html.Node, at inherited, first int) error {
	box, err := w.boundingBox(n, at)
	if err != nil {
		return err
	}

	corners, ok := cssPolygon(strings.ToLower(value), box)
	if !ok {
		w.doubtAt(n, "the clip path or mask %.40q was not applied", value)
		return nil
	}
	w.clipFrom(first, n, stencil{{corners.Transform(at.transform)}})
	return nil
}

func cssPolygon(value string, box geom.Rect) (geom.Polygon, bool) {
	list, ok := strings.CutPrefix(value, "polygon(")
	list, reference, _ := strings.Cut(list, ")")
	if !ok || reference != "" && reference != " fill-box" {
		return nil, false
	}

	var corners geom.Polygon
	for pair := range strings.SplitSeq(list, ",") {
		p, ok := parsePosition(strings.Fields(pair), box)
		if !ok {
			return nil, false
		}
		corners = append(corners, p)
	}
	return corners, true
}

// clipFrom replaces the marks from the first on by what a stencil shows of them.
func (w *svgWalker) clipFrom(first int, n *html.Node, shown stencil) {
	var clipped []mark
	for _, m := range w.marks[first:] {
		rings := cornersOf(m.rings)
		switch {
		case len(rings) == 0 || shown.plainlyShows(rings):
			clipped = append(clipped, m)
		case w.canAfford(append(stencil{rings}, shown...)):
			clipped = append(clipped, shown.cut(m)...)
		default:
			w.doubtAt(n, "it is too intricate to clip or mask, so that was not applied")
			clipped = append(clipped, m)
		}
	}
	w.marks = append(w.marks[:first], clipped...)
}

// canAfford reports whether some outlines are simple enough to cut with each other, and counts the work.
func (w *svgWalker) canAfford(parts stencil) bool {
	const maxCorners, maxClipWork = 300, 2_000_000
	if w.clipWork > maxClipWork {
		return false
	}

	rings := slices.Concat(parts...)
	corners := len(slices.Concat(rings...))
	w.clipWork += corners
	if corners > maxCorners || !isWithinLimits(rings...) {
		return false
	}

	edges := len(geom.Edges(rings...))
	w.clipWork += 500 + edges*edges
	return edges <= 2*maxCorners
}
