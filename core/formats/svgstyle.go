package formats

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

const maxRules = 2000

type cssRule struct {
	selector     cascadia.Sel
	declarations string
	// Matching may go back over the ancestors, or search among all elements, this many times over.
	climbs, searches float64
}

var (
	cssComment = regexp.MustCompile(`(?s)/\*.*?\*/`)
	cssAtRule  = regexp.MustCompile(`@[^{;]*(;|\{([^{}]|\{[^{}]*\})*\})`)

	placingProperty = regexp.MustCompile(`transform|translate|rotate|scale|clip-path|mask|display|visibility|` +
		`offset-path|animation|perspective|zoom|(^|[{;\s])([dxy]|opacity)\s*:|fill\s*:\s*none`)
)

func (t *svgTree) readCSS(css string) error {
	css = cssComment.ReplaceAllString(css, "")
	css = cssAtRule.ReplaceAllStringFunc(css, func(rule string) string {
		t.doubtAtRule(rule)
		return ""
	})

	for css != "" {
		var block string
		block, css = cutBlock(css)
		selectors, body, _ := strings.Cut(block, "{")
		declarations, hasNested := withoutNestedRules(body)
		if hasNested {
			t.doubt("the styles nested in %.40q were not applied", strings.TrimSpace(selectors))
		}
		if strings.Count(selectors, "(") > maxNesting {
			continue
		}
		group, _ := cascadia.ParseGroup(strings.TrimSpace(selectors)) // as in a browser, a bad selector matches nothing
		for _, selector := range group {
			t.rules = append(t.rules, newCSSRule(selector, declarations))
		}
		if len(t.rules) > maxRules {
			return fmt.Errorf("the style sheet has more than %d rules, which is the limit", maxRules)
		}
	}

	slices.SortStableFunc(t.rules, func(a, b cssRule) int {
		sa, sb := a.selector.Specificity(), b.selector.Specificity()
		return slices.Compare(sa[:], sb[:])
	})
	return nil
}

// cutBlock cuts at the brace that closes the first block, or at a stray one.
func cutBlock(css string) (block, rest string) {
	depth := 0
	for i := range len(css) {
		switch css[i] {
		case '{':
			depth++
		case '}':
			depth--
			if depth <= 0 {
				return css[:i], css[i+1:]
			}
		}
	}
	return css, ""
}

// withoutNestedRules returns a rule's own declarations, from before, between and after the rules within it.
func withoutNestedRules(body string) (declarations string, hasNested bool) {
	var own strings.Builder
	for {
		before, _, found := strings.Cut(body, "{")
		if !found {
			return own.String() + body, hasNested
		}

		hasNested = true
		selectorAt := strings.LastIndex(before, ";") + 1
		own.WriteString(before[:selectorAt])
		_, body = cutBlock(body[selectorAt:])
	}
}

func newCSSRule(selector cascadia.Sel, declarations string) cssRule {
	// A parent or the sibling before is one step away, so only the spaces that remain mean a climb.
	text := strings.NewReplacer(" > ", ">", " + ", "+").Replace(selector.String())
	return cssRule{
		selector:     selector,
		declarations: declarations,
		climbs:       float64(len(strings.Fields(text)) - 1),
		searches:     float64(strings.Count(text, "~") + strings.Count(text, ":")),
	}
}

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

func (s *style) stroked() bool { return s.stroke != "" && s.stroke != "none" }

func (s *style) invisible() bool {
	return s.visibility == "hidden" || s.visibility == "collapse" || s.hollow() && !s.stroked()
}

func (s *style) overflows() bool { return s.overflow == "visible" || s.overflow == "auto" }

func (s *style) faint() bool {
	translucent := func(opacity string) bool {
		v, ok := parseLength(opacity, 1)
		return ok && v < 1
	}
	return translucent(s.opacity) || translucent(s.fillOpacity) || s.filter != "" && s.filter != "none"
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
