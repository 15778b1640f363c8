// Package plural words counts in English: "1 answer", "2 answers", "a, b and 3 more".
package plural

import (
	"fmt"
	"slices"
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

// Pick returns the words that agree with the count n, as in Pick(n, "is", "are").
func Pick(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

func endsIn(noun string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(noun, ending) })
}

// FirstFew lists at most so many names, and counts the rest: "a, b and 3 more".
func FirstFew(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
