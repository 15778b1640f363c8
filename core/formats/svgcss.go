package formats

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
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
