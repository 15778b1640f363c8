// Package plural puts an English noun in the number that a count needs.
package plural

import (
	"strconv"
	"strings"
)

// Count returns "1 answer" or "2 answers".
func Count(n int, noun string) string { return strconv.Itoa(n) + " " + Noun(n, noun) }

// Noun returns a noun as it stands after the count n. Of a phrase it changes the last word.
// Its only irregular noun is "person".
func Noun(n int, noun string) string {
	switch {
	case n == 1:
		return noun
	case endsIn(noun, "person"):
		return strings.TrimSuffix(noun, "person") + "people"
	case endsIn(noun, "s", "x", "ch", "sh"):
		return noun + "es"
	case endsIn(noun, "y") && !endsIn(noun, "ay", "ey", "oy", "uy"):
		return strings.TrimSuffix(noun, "y") + "ies"
	}
	return noun + "s"
}

func endsIn(noun string, endings ...string) bool {
	for _, ending := range endings {
		if strings.HasSuffix(noun, ending) {
			return true
		}
	}
	return false
}
