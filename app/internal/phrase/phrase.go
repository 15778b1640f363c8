// Package phrase puts words together for people: parts that may be missing, lists, quotations and excerpts.
package phrase

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// If returns the text if the condition holds, and otherwise "", which Join and List leave out.
func If(holds bool, text string) string {
	if !holds {
		return ""
	}
	return text
}

// NonEmpty returns the parts that are not "".
func NonEmpty(parts ...string) []string {
	return slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" })
}

// Join puts a separator between the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(NonEmpty(parts...), separator)
}

// List writes the parts that are not empty as "a, b and c", with a conjunction such as "and" or "or".
func List(conjunction string, parts ...string) string {
	parts = NonEmpty(parts...)
	last := len(parts) - 1
	if last < 1 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:last], ", ") + " " + conjunction + " " + parts[last]
}

// Strings returns names of any string type as plain strings.
func Strings[Name ~string](names []Name) []string {
	plain := make([]string, len(names))
	for i, name := range names {
		plain[i] = string(name)
	}
	return plain
}

// Quote trims a text and puts it in quotation marks. Unlike %q, it escapes nothing.
func Quote(text string) string { return `"` + strings.TrimSpace(text) + `"` }

// QuoteEach applies Quote to each text.
func QuoteEach(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Quote(text)
	}
	return quoted
}

// Number writes a number with as few digits as it needs, and never with an exponent.
func Number(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// Capitalised returns the text with its first letter in upper case.
func Capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Excerpt returns the start of a text on one line. If it has more letters than that, "…" stands for the rest.
func Excerpt(text string, letters int) string {
	all := []rune(strings.Join(strings.Fields(text), " "))
	if len(all) <= letters {
		return string(all)
	}
	return string(all[:letters]) + "…"
}
