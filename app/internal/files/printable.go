package files

import (
	"fmt"
	"strings"
	"unicode"
)

// Printable spells out control characters, as in \u001b, but keeps tabs and the ends of lines.
// Inside a JSON string, that is the same text. A byte that is not UTF-8 becomes U+FFFD.
func Printable(text string) string {
	if isPlainASCII(text) { // as nearly all is, and score --batch prints thousands of lines a second
		return text
	}

	var out strings.Builder
	out.Grow(len(text))
	for i, r := range text {
		isLayout := r == '\n' || r == '\t' || strings.HasPrefix(text[i:], "\r\n")
		if unicode.IsControl(r) && !isLayout {
			fmt.Fprintf(&out, `\u%04x`, r)
			continue
		}
		out.WriteRune(r)
	}
	return out.String()
}

func isPlainASCII(text string) bool {
	for i := range len(text) {
		isPrintable := text[i] >= ' ' && text[i] <= '~'
		if !isPrintable && text[i] != '\n' {
			return false
		}
	}
	return true
}
