// Package prose words lists for error messages.
package prose

import "strings"

// OneOf lists two or more names as "a, b or c".
func OneOf[Name ~string](names []Name) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}

	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
