package panels

import "strings"

// query is the words typed in a search field, in lower case.
type query []string

func parseQuery(typed string) query { return strings.Fields(strings.ToLower(typed)) }

// matches reports whether every word is in one of the texts, in any case.
func (q query) matches(texts ...string) bool {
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
