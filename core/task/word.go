package task

import (
	"regexp"
	"slices"
	"strings"
)

// wordReader reads which of a quiz's options a reply writes out.
type wordReader struct{ options []string }

func (r wordReader) declared(text string) (said string, hedged bool) {
	clause := text
	if end := strings.IndexAny(text, ".(,;"); end >= 0 {
		clause = text[:end]
	}
	return r.undeclared(clause), len(r.namedIn(clause)) > 1
}

var denied = regexp.MustCompile(`(?i)(\bnot|n't|\bneither|\bnor|\brather than)\s+(an?\s+)?\w+`)

// undeclared returns the only option that a text names without denying it.
func (r wordReader) undeclared(text string) string {
	named := r.namedIn(denied.ReplaceAllString(text, " "))
	if len(named) > 1 { // an answer alone on the first line stands, whatever its reasons mention
		const slack = 6 // bytes, for an article and punctuation
		first, _, _ := strings.Cut(text, "\n")
		named = slices.DeleteFunc(r.namedIn(first), func(option string) bool { return len(first) > len(option)+slack })
	}

	if len(named) != 1 {
		return ""
	}
	return named[0]
}

// namedIn returns the options that a text names.
func (r wordReader) namedIn(text string) []string {
	text = spelledAsOptions(text)

	var named []string
	for _, option := range r.options {
		if strings.Contains(text, strings.ToLower(option)) {
			named = append(named, option)
		}
	}
	return named
}

// spelledAsOptions returns a text in lower case, with "none of the above" as the polygon questions spell it.
func spelledAsOptions(text string) string {
	return strings.ReplaceAll(strings.ToLower(text), "none of the above", "none of above")
}
