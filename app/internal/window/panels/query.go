package panels

import "strings"

// Query is the words typed in a search field, in lower case.
type Query []string

// ParseQuery returns the query for what was typed. An empty one matches everything.
func ParseQuery(typed string) Query { return strings.Fields(strings.ToLower(typed)) }

// Matches reports whether every word is in one of the texts, in any case.
func (q Query) Matches(texts ...string) bool {
	if len(q) == 0 {
		return true
	}

	all := strings.ToLower(strings.Join(texts, " "))
	for _, word := range q {
		if !strings.Contains(all, word) {
			return false
		}
	}
	return true
}
