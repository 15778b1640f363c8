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
)

func (t *svgTree) readCSS(css string) error {
	css = cssComment.ReplaceAllString(css, "")
	css = cssAtRule.ReplaceAllString(css, "")

	for block := range strings.SplitSeq(css, "}") {
		selectors, declarations, _ := strings.Cut(block, "{")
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
	display, opacity, transform           string // an element's own
	visibility, fill, fillOpacity, stroke string // inherited
}

func (s *style) hollow() bool {
	return s.fill == "none" || s.fill == "transparent" || isZero(s.fillOpacity)
}

func (s *style) invisible() bool {
	unstroked := s.stroke == "" || s.stroke == "none"
	return s.visibility == "hidden" || s.visibility == "collapse" || s.hollow() && unstroked
}

func (s *style) set(property, value string) {
	value = strings.Replace(value, "!important", "", 1)
	value = strings.ToLower(strings.TrimSpace(value))
	if value == "inherit" {
		return
	}

	switch property {
	case "display":
		s.display = value
	case "opacity":
		s.opacity = value
	case "transform":
		s.transform = value
	case "visibility":
		s.visibility = value
	case "fill":
		s.fill = value
	case "fill-opacity":
		s.fillOpacity = value
	case "stroke":
		s.stroke = value
	}
}

func (s *style) declare(declarations string) {
	for declaration := range strings.SplitSeq(declarations, ";") {
		if property, value, ok := strings.Cut(declaration, ":"); ok {
			s.set(strings.ToLower(strings.TrimSpace(property)), value)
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
func (t *svgTree) styleOf(n *html.Node, parent style) style {
	s := style{visibility: parent.visibility, fill: parent.fill, fillOpacity: parent.fillOpacity, stroke: parent.stroke}
	for _, a := range n.Attr {
		s.set(a.Key, a.Val)
	}
	for _, rule := range t.rules {
		if rule.selector.Match(n) {
			s.declare(rule.declarations)
		}
	}
	s.declare(attr(n, "style"))
	return s
}

func isZero(opacity string) bool {
	v, err := strconv.ParseFloat(strings.TrimSuffix(opacity, "%"), 64)
	return err == nil && v <= 0
}
