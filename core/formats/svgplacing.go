package formats

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"tangram-workbench/core/geom"
)

// beyondTheReader matches what is valid in a browser, and cannot be worked out here.
var beyondTheReader = regexp.MustCompile(
	`(calc|var|min|max|clamp|env|perspective|3d|rotate[xy])\(|\d(r?em|v[whimax]+|ch)\b`)

// ownTransform returns an element's transform about its origin. What a browser would ignore is ignored.
func (w *svgWalker) ownTransform(n *html.Node, at inherited) (geom.Affine, error) {
	s := at.style
	identity := geom.Scaling(1)
	css := s.individualTransforms()
	if css+s.cssTransform+s.transform == "" {
		return identity, nil
	}

	box, err := w.referenceBox(n, at)
	if err != nil {
		return identity, err
	}
	m, ok := w.readTransform(n, transformList{text: s.cssTransform, inCSS: true, box: box.Size()})
	if !ok {
		m, _ = w.readTransform(n, transformList{text: s.transform, box: box.Size()})
	}
	outer, _ := w.readTransform(n, transformList{text: css, inCSS: true, box: box.Size()})

	origin := box.Min
	if s.origin != "" {
		origin, ok = parsePosition(strings.Fields(s.origin), box)
		if !ok {
			w.doubtAt(n, "the transform-origin %.40q was not applied", s.origin)
			origin = box.Min
		}
	}
	return geom.Translation(origin.Mul(-1)).Then(m).Then(outer).Then(geom.Translation(origin)), nil
}

// readTransform returns the identity and false for a list that is empty or cannot be read.
func (w *svgWalker) readTransform(n *html.Node, list transformList) (geom.Affine, bool) {
	m, err := list.parse()
	if err == nil {
		return m, list.text != ""
	}

	// Programs differ over faulty CSS, so its author may have seen it applied.
	if list.inCSS || beyondTheReader.MatchString(list.text) {
		w.doubtAt(n, "transform: %v, so it was not applied", err)
	} else {
		w.noteAt(n, "transform: %v, so it was ignored", err)
	}
	return geom.Scaling(1), false
}

// referenceBox returns the box that transform-box names.
func (w *svgWalker) referenceBox(n *html.Node, at inherited) (geom.Rect, error) {
	switch at.style.box {
	case "fill-box", "content-box":
		return w.boundingBox(n, at)
	case "stroke-box", "border-box":
		if at.style.stroked() || n.FirstChild != nil {
			w.doubtAt(n, "it was placed by its box without the stroke")
		}
		return w.boundingBox(n, at)
	}
	return geom.Rect{Max: at.viewport}, nil
}

var sideShares = map[string]string{"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}

// parsePosition reads a CSS position in a box, such as "top left" or "50% 10px". A third word is a depth.
func parsePosition(words []string, box geom.Rect) (geom.Point, bool) {
	if len(words) == 0 || len(words) > 3 {
		return geom.Point{}, false
	}

	x, y := words[0], "center"
	if len(words) > 1 {
		y = words[1]
	}
	if x == "top" || x == "bottom" || y == "left" || y == "right" {
		x, y = y, x
	}

	dx, okX := parseLength(cmp.Or(sideShares[x], x), box.Size().X)
	dy, okY := parseLength(cmp.Or(sideShares[y], y), box.Size().Y)
	return box.Min.Add(geom.Pt(dx, dy)), okX && okY
}

// individualTransforms writes the properties translate, rotate and scale as one list, in the order in which they apply.
func (s *style) individualTransforms() string {
	call := func(name, value string) string {
		if !isSet(value) {
			return ""
		}
		return name + "(" + strings.Join(strings.Fields(value), ",") + ")"
	}
	return call("translate", s.translate) + call("rotate", s.rotate) + call("scale", s.scale)
}
