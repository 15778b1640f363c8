package formats

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// unappliedProperties are the CSS properties that move or reshape an element, and that the reader does not apply.
var unappliedProperties = []string{
	"d", "x", "y", "width", "height", "offset", "offset-path", "animation", "animation-name", "perspective", "zoom",
}

// paintAttributes can be animated without any change to the geometry.
var paintAttributes = []string{"fill", "stroke", "color", "stroke-width", "stroke-dashoffset", "stroke-opacity"}

func (t *svgTree) place(n *html.Node) string {
	return fmt.Sprintf("line %d: <%.40s>", t.lines[n], n.Data)
}

func (t *svgTree) noteAt(n *html.Node, format string, args ...any) {
	t.note("%s: %s", t.place(n), fmt.Sprintf(format, args...))
}

func (t *svgTree) doubtAt(n *html.Node, format string, args ...any) {
	t.doubt("%s: %s", t.place(n), fmt.Sprintf(format, args...))
}

// doubtMotion raises a doubt for an element that may change the drawing once it is shown.
func (t *svgTree) doubtMotion(n *html.Node) {
	switch n.Data {
	case "script":
		t.doubtAt(n, "a script may change the drawing, and was not run")
	case "animate", "animatetransform", "animatemotion", "set":
		if !slices.Contains(paintAttributes, attr(n, "attributeName")) {
			t.doubtAt(n, "an animation was not applied")
		}
	}
}

// doubtUnapplied raises a doubt for styling that changes an element's geometry and is not applied.
func (w *svgWalker) doubtUnapplied(n *html.Node, s *style) {
	sizesAShape := n.Data == "rect" || n.Data == "use" || n.Data == "svg" && n != w.root
	for _, property := range s.unapplied {
		if sizesAShape || !slices.Contains([]string{"x", "y", "width", "height"}, property) {
			w.doubtAt(n, "the CSS property %s was not applied", property)
		}
	}

	id, _ := localURL(s.filter)
	if filter := w.byID[id]; filter != nil && w.reshapes(filter) {
		w.doubtAt(n, "a filter that moves or reshapes it was not applied")
	}
}

// reshapes reports whether a filter changes a shape, and does not just lay it over a shadow.
func (w *svgWalker) reshapes(filter *html.Node) bool {
	moves := false
	for step := range filter.ChildNodes() {
		w.work++
		switch step.Data {
		case "fedisplacementmap":
			return true
		case "feoffset", "femorphology", "fetile", "feimage":
			moves = true
		}
	}
	if !moves {
		return false
	}

	last := filter.LastChild.Data
	return last != "femerge" && last != "feblend" && last != "fecomposite"
}

// doubtAtRule raises a doubt for a conditional or imported style that may place the shapes.
func (t *svgTree) doubtAtRule(rule string) {
	head, body, _ := strings.Cut(strings.ToLower(rule), "{")
	onlyInPrint := strings.Contains(head, "print") && !strings.Contains(head, ",") && !strings.Contains(head, "not ")
	switch {
	case strings.HasPrefix(head, "@import") && !strings.Contains(head, "font"):
		t.doubt("a style sheet in another file was not read")
	case strings.Contains(head, "keyframes"), onlyInPrint, strings.Contains(head, "font-face"):
		// these do not place anything on a screen, or do so only through an animation property
	case placingProperty.MatchString(body):
		t.doubt("the styles under %.40q were not applied", strings.TrimSpace(head))
	}
}
