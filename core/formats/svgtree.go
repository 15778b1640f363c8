package formats

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

const maxElements = 100_000

// svgTree is a parsed SVG file. Its nodes are html.Nodes so that CSS selectors can match them.
type svgTree struct {
	root  *html.Node
	lines map[*html.Node]int
	byID  map[string]*html.Node
	rules []cssRule // the weakest first
	remarks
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

		parent := open[len(open)-1]
		switch token := token.(type) {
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
				return nil, fmt.Errorf("line %d: past the limit of %d levels of nesting or %d elements",
					line, maxNesting, maxElements)
			}
			open = append(open, t.add(parent, token, line))
		case xml.EndElement:
			open = open[:len(open)-1]
			if len(open) == 1 {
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
	t.doubtMotion(n)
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
