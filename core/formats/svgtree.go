package formats

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

const (
	maxElements = 100_000
	maxRules    = 2000
)

// svgTree is a parsed SVG file. Its nodes are html.Nodes so that CSS selectors can match them.
type svgTree struct {
	root  *html.Node
	lines map[*html.Node]int
	byID  map[string]*html.Node
	rules []cssRule // the weakest first
}

type cssRule struct {
	selector     cascadia.Sel
	declarations string
	// Matching may go back over the ancestors, or search among all elements, this many times over.
	climbs, searches float64
}

// entity matches the namespace shorthands that Illustrator declares. Their
// values are not expanded further, so they cannot multiply.
var entity = regexp.MustCompile(`<!ENTITY\s+([\w.-]+)\s+(?:"([^"]{0,500})"|'([^']{0,500})')`)

func parseSVG(content string) (*svgTree, error) {
	decoder := xml.NewDecoder(strings.NewReader(content))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // Text has decoded it
	decoder.Entity = map[string]string{"nbsp": " "}
	t := &svgTree{lines: map[*html.Node]int{}, byID: map[string]*html.Node{}}
	open := []*html.Node{{Type: html.DocumentNode}}
	var css strings.Builder
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if err != nil {
			return nil, xmlError(line, err)
		}
		switch parent := open[len(open)-1]; token := token.(type) {
		case xml.Directive:
			if err := declareEntities(decoder, string(token), content); err != nil {
				return nil, fmt.Errorf("line %d: %w", line, err)
			}
		case xml.CharData:
			if parent.Data == "style" {
				css.Write(token)
			}
		case xml.StartElement:
			if len(open) > maxNesting || len(t.lines) >= maxElements {
				return nil, fmt.Errorf("line %d: past the limit of %d levels of nesting or %d elements", line, maxNesting, maxElements)
			}
			open = append(open, t.add(parent, token, line))
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 1 {
				t.root = parent
				return t, t.readCSS(css.String())
			}
		}
	}
}

func declareEntities(decoder *xml.Decoder, doctype, content string) error {
	const maxUses = 20_000
	declared := entity.FindAllStringSubmatch(doctype, 100)
	if len(declared) > 0 && strings.Count(content, "&") > maxUses {
		return fmt.Errorf("entities are used more than %d times, which is the limit", maxUses)
	}
	for _, m := range declared {
		decoder.Entity[m[1]] = m[2] + m[3]
	}
	return nil
}

func xmlError(line int, err error) error {
	cause := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		line, cause = syntax.Line, syntax.Msg
	}
	if strings.Contains(cause, "EOF") {
		cause = "the file is cut off"
	}
	return fmt.Errorf("line %d: not valid XML: %s", line, cause)
}

func (t *svgTree) add(parent *html.Node, e xml.StartElement, line int) *html.Node {
	n := &html.Node{Type: html.ElementNode, Data: strings.ToLower(e.Name.Local)}
	for _, a := range e.Attr {
		if a.Name.Space == "" || a.Name.Local == "href" { // editors' own attributes share names with SVG's
			n.Attr = append(n.Attr, html.Attribute{Key: a.Name.Local, Val: strings.TrimSpace(a.Value)})
		}
	}
	parent.AppendChild(n)
	t.lines[n] = line
	if id := attr(n, "id"); id != "" && t.byID[id] == nil {
		t.byID[id] = n
	}
	return n
}

func attr(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

var (
	cssComment = regexp.MustCompile(`(?s)/\*.*?\*/`)
	cssAtRule  = regexp.MustCompile(`@[^{;]*(;|\{([^{}]|\{[^{}]*\})*\})`)
)

func (t *svgTree) readCSS(css string) error {
	for block := range strings.SplitSeq(cssAtRule.ReplaceAllString(cssComment.ReplaceAllString(css, ""), ""), "}") {
		selectors, declarations, _ := strings.Cut(block, "{")
		if strings.Count(selectors, "(") > maxNesting {
			continue
		}
		group, _ := cascadia.ParseGroup(strings.TrimSpace(selectors)) // as in a browser, a bad selector matches nothing
		for _, selector := range group {
			text := strings.NewReplacer(" > ", ">", " + ", "+").Replace(selector.String())
			t.rules = append(t.rules, cssRule{selector, declarations, float64(len(strings.Fields(text)) - 1), float64(strings.Count(text, "~") + strings.Count(text, ":"))})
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

// style holds the properties that decide whether and where a shape is drawn.
type style struct {
	display, opacity, transform           string // an element's own
	visibility, fill, fillOpacity, stroke string // inherited
}

func (s *style) set(property, value string) {
	field := map[string]*string{
		"display": &s.display, "opacity": &s.opacity, "transform": &s.transform,
		"visibility": &s.visibility, "fill": &s.fill, "fill-opacity": &s.fillOpacity, "stroke": &s.stroke,
	}[property]
	if value = strings.ToLower(strings.TrimSpace(strings.Replace(value, "!important", "", 1))); field != nil && value != "inherit" {
		*field = value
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
func (t *svgTree) cost(n *html.Node, depth int) (work float64) {
	for _, a := range n.Attr {
		if work += float64(len(a.Val)); a.Key == "d" {
			work += 100 * float64(strings.Count(a.Val, "a")+strings.Count(a.Val, "A"))
		}
	}
	for _, rule := range t.rules {
		work += (float64(len(rule.declarations))/16 + math.Pow(float64(depth), rule.climbs)*math.Pow(float64(len(t.lines)), rule.searches)) / 4
	}
	return work
}

func (t *svgTree) styleOf(n *html.Node, s style) style {
	s.display, s.opacity, s.transform = "", "", ""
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
