package formats

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// style holds the properties that decide whether and where a shape is drawn.
type style struct {
	paint
	display, opacity, overflow       string
	clipPath, mask, maskType, filter string
	// transform is the attribute, and cssTransform the property that overrides it.
	transform, cssTransform  string
	translate, rotate, scale string
	origin, box              string
	unapplied                []string // the names of properties
}

// paint is the part of a style that children inherit.
type paint struct {
	visibility, fill, fillOpacity, stroke string
	fillRule, clipRule                    string
	strokeWidth, strokeOpacity            string
	// inClipPath is set where only the outline counts, however it is painted.
	inClipPath bool
}

func (s *style) hollow() bool {
	return !s.inClipPath && (s.fill == "none" || s.fill == "transparent" || isZero(s.fillOpacity))
}

func (s *style) stroked() bool { return isSet(s.stroke) }

func (s *style) invisible() bool {
	return s.visibility == "hidden" || s.visibility == "collapse" || s.hollow() && !s.stroked()
}

func (s *style) overflows() bool { return s.overflow == "visible" || s.overflow == "auto" }

func (s *style) faint() bool {
	return parseOpacity(s.opacity) < 1 || parseOpacity(s.fillOpacity) < 1 || isSet(s.filter)
}

func (s *style) evenOdd() bool {
	if s.inClipPath {
		return s.clipRule == "evenodd"
	}
	return s.fillRule == "evenodd"
}

// isPlainFill reports whether a shape in a mask acts by its outline alone.
func (s *style) isPlainFill() bool {
	cutByStroke := s.stroked() && isBlack(s.stroke) != isBlack(s.fill)
	return !s.hollow() && !cutByStroke && !strings.HasPrefix(s.fill, "url(")
}

var nearBlack = regexp.MustCompile(
	`^(|black|currentcolor|#[01]{3}f?|#([01].){3}(ff)?|rgba?\((\s*[012]?\d%?\s*[,)\s]){3}(\s*1\))?)$`)

func isBlack(colour string) bool { return nearBlack.MatchString(colour) }

// styleFields gives the place of each property that may be an attribute too.
var styleFields = map[string]func(*style) *string{
	"display":          func(s *style) *string { return &s.display },
	"opacity":          func(s *style) *string { return &s.opacity },
	"overflow":         func(s *style) *string { return &s.overflow },
	"visibility":       func(s *style) *string { return &s.visibility },
	"fill":             func(s *style) *string { return &s.fill },
	"fill-opacity":     func(s *style) *string { return &s.fillOpacity },
	"fill-rule":        func(s *style) *string { return &s.fillRule },
	"clip-rule":        func(s *style) *string { return &s.clipRule },
	"stroke":           func(s *style) *string { return &s.stroke },
	"stroke-width":     func(s *style) *string { return &s.strokeWidth },
	"stroke-opacity":   func(s *style) *string { return &s.strokeOpacity },
	"clip-path":        func(s *style) *string { return &s.clipPath },
	"mask":             func(s *style) *string { return &s.mask },
	"mask-image":       func(s *style) *string { return &s.mask },
	"mask-type":        func(s *style) *string { return &s.maskType },
	"filter":           func(s *style) *string { return &s.filter },
	"transform":        func(s *style) *string { return &s.transform },
	"transform-origin": func(s *style) *string { return &s.origin },
	"transform-box":    func(s *style) *string { return &s.box },
}

func (s *style) set(property, value string) {
	field := styleFields[property]
	if field == nil || value == "inherit" {
		return
	}
	if !strings.HasPrefix(value, "url(") { // an id keeps its case
		value = strings.ToLower(value)
	}
	*field(s) = value
}

// setFromCSS is set for a declaration, which has more properties than there are attributes.
func (s *style) setFromCSS(property, value string) {
	switch property {
	case "transform":
		s.cssTransform = strings.ToLower(value)
	case "translate":
		s.translate = strings.ToLower(value)
	case "rotate":
		s.rotate = strings.ToLower(value)
	case "scale":
		s.scale = strings.ToLower(value)
	default:
		s.set(property, value)
	}

	inEffect := value != "none" && value != "auto"
	if inEffect && slices.Contains(unappliedProperties, property) && !slices.Contains(s.unapplied, property) {
		s.unapplied = append(s.unapplied, property)
	}
}

// declare applies the declarations that are marked important, or else those that are not.
func (s *style) declare(declarations string, important bool) {
	for declaration := range strings.SplitSeq(declarations, ";") {
		property, value, ok := strings.Cut(declaration, ":")
		value, _, marked := strings.Cut(value, "!")
		if ok && marked == important {
			property = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(property)), "-webkit-")
			s.setFromCSS(property, strings.TrimSpace(value))
		}
	}
}

// cost bounds the work of reading an element at a depth, in about the time of reading a byte.
func (t *svgTree) cost(n *html.Node, depth int) float64 {
	const perArc = 100
	var work float64
	for _, a := range n.Attr {
		work += float64(len(a.Val))
		if a.Key == "d" {
			work += perArc * float64(strings.Count(a.Val, "a")+strings.Count(a.Val, "A"))
		}
	}

	for _, rule := range t.rules {
		declaring := float64(len(rule.declarations)) / 16
		matching := math.Pow(float64(depth), rule.climbs) * math.Pow(float64(len(t.lines)), rule.searches)
		work += (declaring + matching) / 4
	}
	return work
}

// styleOf lays over the parent's style an element's attributes, then the style sheet, then its own style.
func (t *svgTree) styleOf(n *html.Node, parent *style) *style {
	s := &style{paint: parent.paint}
	for _, a := range n.Attr {
		s.set(a.Key, a.Val)
	}

	var blocks []string
	for _, rule := range t.rules {
		if rule.selector.Match(n) {
			blocks = append(blocks, rule.declarations)
		}
	}
	blocks = append(blocks, cssComment.ReplaceAllString(attr(n, "style"), ""))

	for _, block := range blocks {
		s.declare(block, false)
	}
	for _, block := range blocks {
		s.declare(block, true)
	}
	return s
}

// styleInPlace returns the style of an element that inherits from where it stands, and not from what refers to it.
func (w *svgWalker) styleInPlace(n *html.Node) *style {
	if n.Type != html.ElementNode {
		return &style{}
	}
	w.work += 10 + w.cost(n, len(w.ancestors))
	if w.work > maxWork { // the next visit reports it
		return &style{}
	}
	return w.styleOf(n, w.styleInPlace(n.Parent))
}

func isZero(opacity string) bool {
	v, err := strconv.ParseFloat(strings.TrimSuffix(opacity, "%"), 64)
	return err == nil && v <= 0
}

// isSet reports whether a property has a value other than "none".
func isSet(property string) bool { return property != "" && property != "none" }

// parseOpacity reads an opacity, which is 1 unless it is given.
func parseOpacity(opacity string) float64 {
	v, ok := parseLength(opacity, 1)
	if !ok {
		return 1
	}
	return min(max(v, 0), 1)
}
